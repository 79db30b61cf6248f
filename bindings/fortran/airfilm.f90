! airfilm for Fortran: the functions of airfilm.h, which describes them, under the same names.
!
! Handles are type(c_ptr). A map is an array (nx, ny). Where a device is optional, leaving it out means the best.
! A stiffness arrives rows first, so stiffness(j, i) is the entry in row i and column j.
module airfilm
  use, intrinsic :: iso_c_binding
  implicit none

  enum, bind(c)
    enumerator :: airfilm_ok = 0, airfilm_no_answer, airfilm_bad_input, airfilm_system
    enumerator :: airfilm_cpu = 0, airfilm_cuda_gpu
    enumerator :: airfilm_fukui_kaneko = 0, airfilm_first_order, airfilm_one_and_a_half_order, airfilm_second_order
    enumerator :: airfilm_continuum
    enumerator :: airfilm_leading = 0, airfilm_trailing, airfilm_inner, airfilm_outer
    enumerator :: airfilm_ambient = 0, airfilm_closed, airfilm_pressure
    enumerator :: airfilm_float32 = 0, airfilm_float64, airfilm_complex64, airfilm_complex128
    enumerator :: airfilm_periodic = 1, airfilm_transposed = 2, airfilm_factored = 4
    enumerator :: airfilm_solved = 0, airfilm_pivoted, airfilm_singular, airfilm_not_finite
  end enum

  type, bind(c) :: airfilm_device
    integer(c_int) :: backend = airfilm_cpu, index = 0, threads = 0
    type(c_ptr) :: stream = c_null_ptr
  end type

  type, bind(c) :: airfilm_slider
    real(c_double) :: length, width, thickness = 0, base_recess = 0, crown = 0, camber = 0, twist = 0
    real(c_double) :: taper_length = 0, taper_angle = 0
  end type

  type, bind(c) :: airfilm_gas
    real(c_double) :: ambient_pressure, viscosity, mean_free_path, accommodation = 1
    integer(c_int) :: rarefaction = airfilm_fukui_kaneko
  end type

  type, bind(c) :: airfilm_disk
    real(c_double) :: speed = 0, rotation = 0, radius = 0, skew = 0, seek_velocity = 0
  end type

  type, bind(c) :: airfilm_attitude
    real(c_double) :: height = 0, pitch = 0, roll = 0
  end type

  type, bind(c) :: airfilm_suspension
    real(c_double) :: load, x, y, pitch_torque = 0, roll_torque = 0
  end type

  type, bind(c) :: airfilm_result
    type(airfilm_attitude) :: attitude
    real(c_double) :: min_gap, min_gap_x, min_gap_y, load, negative_load, center_of_force(2)
    real(c_double) :: max_pressure, min_pressure, residual, stiffness(3, 3)
    integer(c_int) :: has_stiffness, nx, ny
  end type

  type, bind(c) :: airfilm_force
    real(c_double) :: normal, x, y, pitch_moment, roll_moment
  end type

  type, bind(c) :: airfilm_loads
    type(airfilm_force) :: film, shear, intermolecular, electrostatic, contact
    real(c_double) :: negative_load, max_pressure, min_pressure, residual
    integer(c_int) :: iterations, cycles
  end type

  abstract interface
    integer(c_int) function airfilm_progress(user, residual) bind(c)
      import
      type(c_ptr), value :: user
      real(c_double), value :: residual
    end function
  end interface

  interface
    integer(c_int) function airfilm_best_device(device) bind(c)
      import
      type(airfilm_device), intent(out) :: device
    end function

    integer(c_int) function airfilm_case_create(problem) bind(c)
      import
      type(c_ptr), intent(out) :: problem
    end function
    subroutine airfilm_case_destroy(problem) bind(c)
      import
      type(c_ptr), value :: problem
    end subroutine
    integer(c_int) function airfilm_case_set_slider(problem, slider) bind(c)
      import
      type(c_ptr), value :: problem
      type(airfilm_slider), intent(in) :: slider
    end function
    integer(c_int) function airfilm_case_add_rail(problem, count, points, recess) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: count
      real(c_double), intent(in) :: points(2, *)
      real(c_double), value :: recess
    end function
    integer(c_int) function airfilm_case_set_gas(problem, gas) bind(c)
      import
      type(c_ptr), value :: problem
      type(airfilm_gas), intent(in) :: gas
    end function
    integer(c_int) function airfilm_case_set_disk(problem, disk) bind(c)
      import
      type(c_ptr), value :: problem
      type(airfilm_disk), intent(in) :: disk
    end function
    integer(c_int) function airfilm_case_set_edge(problem, edge, kind, pressure) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: edge, kind
      real(c_double), value :: pressure
    end function
    integer(c_int) function airfilm_case_set_attitude(problem, attitude) bind(c)
      import
      type(c_ptr), value :: problem
      type(airfilm_attitude), intent(in) :: attitude
    end function
    integer(c_int) function airfilm_case_set_suspension(problem, suspension) bind(c)
      import
      type(c_ptr), value :: problem
      type(airfilm_suspension), intent(in) :: suspension
    end function
    integer(c_int) function airfilm_case_set_grid(problem, nx, ny, x, y) bind(c)
      import
      type(c_ptr), value :: problem
      integer(c_int), value :: nx, ny
      real(c_double), intent(in), optional :: x(*), y(*)
    end function
    integer(c_int) function airfilm_case_set_tolerance(problem, tolerance) bind(c)
      import
      type(c_ptr), value :: problem
      real(c_double), value :: tolerance
    end function
    integer(c_int) function airfilm_case_request_stiffness(problem) bind(c)
      import
      type(c_ptr), value :: problem
    end function

    integer(c_int) function airfilm_solver_create(solver, device) bind(c)
      import
      type(c_ptr), intent(out) :: solver
      type(airfilm_device), intent(in), optional :: device
    end function
    subroutine airfilm_solver_destroy(solver) bind(c)
      import
      type(c_ptr), value :: solver
    end subroutine
    integer(c_int) function airfilm_solver_set_progress(solver, progress, user) bind(c)
      import
      type(c_ptr), value :: solver
      procedure(airfilm_progress) :: progress
      type(c_ptr), value :: user
    end function
    integer(c_int) function airfilm_solver_solve(solver, problem, answer) bind(c)
      import
      type(c_ptr), value :: solver, problem
      type(airfilm_result), intent(out) :: answer
    end function
    integer(c_int) function airfilm_solver_copy_maps(solver, x, y, pressure, gap) bind(c)
      import
      type(c_ptr), value :: solver
      real(c_double), intent(out), optional :: x(*), y(*), pressure(*), gap(*)
    end function

    integer(c_int) function airfilm_film_create(film, problem, device) bind(c)
      import
      type(c_ptr), intent(out) :: film
      type(c_ptr), value :: problem
      type(airfilm_device), intent(in), optional :: device
    end function
    subroutine airfilm_film_destroy(film) bind(c)
      import
      type(c_ptr), value :: film
    end subroutine
    integer(c_int) function airfilm_film_set_progress(film, progress, user) bind(c)
      import
      type(c_ptr), value :: film
      procedure(airfilm_progress) :: progress
      type(c_ptr), value :: user
    end function
    integer(c_int) function airfilm_film_set_gap(film, gap, row_stride) bind(c)
      import
      type(c_ptr), value :: film
      real(c_double), intent(in) :: gap(*)
      integer(c_int64_t), value :: row_stride
    end function
    integer(c_int) function airfilm_film_set_attitude(film, attitude) bind(c)
      import
      type(c_ptr), value :: film
      type(airfilm_attitude), intent(in) :: attitude
    end function
    integer(c_int) function airfilm_film_set_disk(film, disk) bind(c)
      import
      type(c_ptr), value :: film
      type(airfilm_disk), intent(in) :: disk
    end function
    integer(c_int) function airfilm_film_solve_steady(film, loads) bind(c)
      import
      type(c_ptr), value :: film
      type(airfilm_loads), intent(out) :: loads
    end function
    integer(c_int) function airfilm_film_try_step(film, seconds, loads) bind(c)
      import
      type(c_ptr), value :: film
      real(c_double), value :: seconds
      type(airfilm_loads), intent(out) :: loads
    end function
    integer(c_int) function airfilm_film_accept_step(film) bind(c)
      import
      type(c_ptr), value :: film
    end function
    integer(c_int) function airfilm_film_time(film, time) bind(c)
      import
      type(c_ptr), value :: film
      real(c_double), intent(out) :: time
    end function
    integer(c_int) function airfilm_film_pressure(film, data, row_stride) bind(c)
      import
      type(c_ptr), value :: film
      type(c_ptr), intent(out) :: data
      integer(c_int64_t), intent(out) :: row_stride
    end function
    integer(c_int) function airfilm_film_copy_pressure(film, to, row_stride) bind(c)
      import
      type(c_ptr), value :: film
      real(c_double), intent(inout) :: to(*)
      integer(c_int64_t), value :: row_stride
    end function
    integer(c_int) function airfilm_film_stiffness(film, stiffness) bind(c)
      import
      type(c_ptr), value :: film
      real(c_double), intent(out) :: stiffness(3, 3)
    end function

    subroutine airfilm_tridiagonal_destroy(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end subroutine
    integer(c_int) function airfilm_tridiagonal_solve(plan, lower, diagonal, upper, rhs, solution) bind(c)
      import
      type(c_ptr), value :: plan
      type(*), intent(in) :: lower(*), diagonal(*), upper(*)
      type(*) :: rhs(*), solution(*)
    end function
    integer(c_int) function airfilm_tridiagonal_factor(plan, lower, diagonal, upper) bind(c)
      import
      type(c_ptr), value :: plan
      type(*), intent(in) :: lower(*), diagonal(*), upper(*)
    end function
    integer(c_int) function airfilm_tridiagonal_solve_factored(plan, rhs, solution) bind(c)
      import
      type(c_ptr), value :: plan
      type(*) :: rhs(*), solution(*)
    end function
    integer(c_int) function airfilm_tridiagonal_check(plan) bind(c)
      import
      type(c_ptr), value :: plan
    end function
    integer(c_int) function airfilm_tridiagonal_statuses(plan, statuses) bind(c)
      import
      type(c_ptr), value :: plan
      integer(c_int8_t), intent(out) :: statuses(*)
    end function
  end interface

  private :: text_at, packed_strides

contains

  function airfilm_last_error() result(message)
    character(:), allocatable :: message
    interface
      type(c_ptr) function c_last_error() bind(c, name="airfilm_last_error")
        import
      end function
    end interface
    call text_at(c_last_error(), message)
  end function

  function airfilm_version() result(version)
    character(:), allocatable :: version
    interface
      type(c_ptr) function c_version() bind(c, name="airfilm_version")
        import
      end function
    end interface
    call text_at(c_version(), version)
  end function

  ! A plan for whole arrays of the given shape, whose systems run along dimension `dim`, counted from 1.
  ! `band_shape` has 1 in the dimensions along which the bands are shared. The statuses are in Fortran's order.
  integer(c_int) function airfilm_tridiagonal_create(plan, device, element, shape, dim, flags, band_shape) &
      result(status)
    type(c_ptr), intent(out) :: plan
    type(airfilm_device), intent(in) :: device
    integer(c_int), intent(in) :: element
    integer, intent(in) :: shape(:), dim
    integer(c_int), intent(in), optional :: flags
    integer, intent(in), optional :: band_shape(size(shape))
    integer(c_int64_t) :: extents(size(shape)), strides(size(shape)), band_strides(size(shape))
    integer(c_int) :: rank, axis, all_flags
    interface
      integer(c_int) function c_tridiagonal_create(plan, device, element, dimensions, shape, strides, band_strides, &
                                                   axis, flags) bind(c, name="airfilm_tridiagonal_create")
        import
        type(c_ptr), intent(out) :: plan
        type(airfilm_device), intent(in) :: device
        integer(c_int), value :: element, dimensions, axis, flags
        integer(c_int64_t), intent(in) :: shape(*), strides(*), band_strides(*)
      end function
      integer(c_int) function c_refuse(cause) bind(c, name="airfilm_refuse")
        import
        character(kind=c_char), intent(in) :: cause(*)
      end function
    end interface

    if (present(band_shape)) then
      if (any(band_shape /= shape .and. band_shape /= 1)) then
        plan = c_null_ptr
        status = c_refuse('each extent of band_shape must be 1, or that of shape'//c_null_char)
        return
      end if
    end if
    rank = int(size(shape), c_int)
    extents = shape(rank:1:-1)
    strides = packed_strides(shape)
    band_strides = strides
    if (present(band_shape)) band_strides = packed_strides(band_shape)
    all_flags = 0
    if (present(flags)) all_flags = flags
    axis = int(rank - dim, c_int)
    if (dim > rank) axis = int(dim, c_int)  ! C would count a negative axis from the end; this one it refuses.
    status = c_tridiagonal_create(plan, device, element, rank, extents, strides, band_strides, axis, all_flags)
  end function

  ! In C's order of dimensions, and zero where the extent is 1.
  pure function packed_strides(shape) result(strides)
    integer, intent(in) :: shape(:)
    integer(c_int64_t) :: strides(size(shape))
    integer :: k
    do k = 1, size(shape)
      strides(size(shape) + 1 - k) = merge(product(int(shape(:k - 1), c_int64_t)), 0_c_int64_t, shape(k) /= 1)
    end do
  end function

  subroutine text_at(address, text)
    type(c_ptr), intent(in) :: address
    character(:), allocatable, intent(out) :: text
    character(kind=c_char), pointer :: letters(:)
    interface
      pure integer(c_size_t) function c_strlen(text) bind(c, name="strlen")
        import
        type(c_ptr), value :: text
      end function
    end interface
    call c_f_pointer(address, letters, [c_strlen(address)])
    allocate (character(size(letters)) :: text)
    text = transfer(letters, text)
  end subroutine

end module
