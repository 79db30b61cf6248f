! Calls each function of the Fortran modules, so that a type or an interface that differs from C's shows.
module fortran_checks
  use airfilm
  implicit none
  integer, parameter :: dp = c_double

contains

  subroutine expect(holds, what)
    logical, intent(in) :: holds
    character(*), intent(in) :: what
    if (.not. holds) error stop 'wrong: '//what
  end subroutine

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= airfilm_ok) error stop airfilm_last_error()
  end subroutine

  subroutine expect_failure(status, expected, words)
    integer(c_int), intent(in) :: status, expected
    character(*), intent(in) :: words
    character(:), allocatable :: message
    message = airfilm_last_error()
    call expect(status == expected .and. index(message, words) > 0, 'the failure "'//words//'": '//message)
  end subroutine

  elemental logical function near(a, b)
    real(dp), intent(in) :: a, b
    near = abs(a - b) <= 1e-4_dp*abs(b)
  end function

  integer(c_int) function cancel(user, residual) bind(c)
    type(c_ptr), value :: user
    real(dp), value :: residual
    real(dp), pointer :: seen
    call c_f_pointer(user, seen)
    seen = residual
    cancel = 0
  end function

  ! A slider that flies, and then its film alone at the same attitude on the same nodes.
  subroutine test_solver_and_film()
    integer, parameter :: nx = 33, ny = 21
    real(dp), parameter :: rail(2, 4) = reshape([0, 1, 10, 1, 10, 6, 0, 7]*1e-4_dp, [2, 4])
    type(c_ptr) :: problem, solver, film, address
    type(airfilm_device) :: device
    type(airfilm_result) :: flight
    type(airfilm_loads) :: loads
    real(dp) :: x(nx), y(ny), pressure(nx, ny), gap(nx, ny), copy(nx, ny), stiffness(3, 3), time
    real(dp), target :: seen
    real(dp), pointer :: view(:, :)
    integer(c_int64_t) :: stride

    call check(airfilm_case_create(problem))
    call check(airfilm_case_set_slider(problem, airfilm_slider(1e-3_dp, 8e-4_dp, base_recess=1e-6_dp, &
                                                               taper_length=1e-4_dp, taper_angle=5e-3_dp)))
    call check(airfilm_case_add_rail(problem, 4, rail, 0.0_dp))
    call check(airfilm_case_set_disk(problem, airfilm_disk(speed=12)))
    call check(airfilm_case_set_edge(problem, airfilm_trailing, airfilm_pressure, 1.1e5_dp))
    call check(airfilm_case_set_attitude(problem, airfilm_attitude(8e-8_dp, 1e-4_dp)))
    call check(airfilm_case_set_suspension(problem, airfilm_suspension(0.015_dp, 5.5e-4_dp, 3.7e-4_dp)))
    call check(airfilm_case_set_grid(problem, nx, ny))
    call check(airfilm_case_request_stiffness(problem))
    call check(airfilm_best_device(device))
    call check(airfilm_solver_create(solver, device))
    call check(airfilm_solver_solve(solver, problem, flight))
    call check(airfilm_solver_copy_maps(solver, x, y, pressure, gap))
    call expect(flight%nx == nx .and. flight%ny == ny .and. flight%has_stiffness == 1, 'the end of the result')
    call expect(near(flight%load, 0.015_dp) .and. all(near(flight%center_of_force, [5.5e-4_dp, 3.7e-4_dp])), 'the load')
    call expect(near(x(nx), 1e-3_dp) .and. near(y(ny), 8e-4_dp) .and. near(pressure(nx, 2), 1.1e5_dp), 'the maps')
    call expect(near(maxval(pressure), flight%max_pressure) .and. minval(gap) > 0, 'the extremes')

    seen = -1
    call check(airfilm_solver_set_progress(solver, cancel, c_loc(seen)))
    block
      type(airfilm_result) :: none
      call expect_failure(airfilm_solver_solve(solver, problem, none), airfilm_no_answer, 'cancel')
    end block
    call expect(seen > 0, 'the residual that progress saw')

    call check(airfilm_case_set_grid(problem, nx, ny, x, y))
    call check(airfilm_film_create(film, problem, airfilm_device(airfilm_cpu, threads=1)))
    call check(airfilm_film_set_attitude(film, flight%attitude))
    call check(airfilm_film_solve_steady(film, loads))
    call check(airfilm_film_stiffness(film, stiffness))
    call check(airfilm_film_copy_pressure(film, copy, 0_c_int64_t))
    call check(airfilm_film_pressure(film, address, stride))
    call c_f_pointer(address, view, [int(stride), ny])
    call expect(near(loads%film%normal, flight%load) .and. near(loads%max_pressure, flight%max_pressure), 'the loads')
    call expect(all(near(copy, pressure)) .and. all(near(view(:nx, :), pressure)), 'the pressure of the film')
    call expect(all(abs(stiffness(:2, :2)/flight%stiffness(:2, :2) - 1) < 0.01), 'the stiffness')

    call check(airfilm_film_set_disk(film, airfilm_disk(speed=15)))
    call check(airfilm_film_try_step(film, 1e-5_dp, loads))
    call check(airfilm_film_accept_step(film))
    call check(airfilm_film_time(film, time))
    call expect(near(time, 1e-5_dp) .and. loads%film%normal > flight%load .and. loads%iterations > 0, 'the step')
    call check(airfilm_film_set_disk(film, airfilm_disk(speed=5)))
    call check(airfilm_film_set_progress(film, cancel, c_loc(seen)))
    call expect_failure(airfilm_film_try_step(film, 1e-5_dp, loads), airfilm_no_answer, 'cancel')

    call airfilm_film_destroy(film)
    call airfilm_solver_destroy(solver)
    call airfilm_case_destroy(problem)
  end subroutine

  subroutine test_tridiagonal()
    complex(dp) :: side(2, 5, 3), diagonal(2, 5, 3), x(2, 5, 3), rhs(2, 5, 3)
    integer(c_int8_t) :: statuses(2, 3)
    type(c_ptr) :: plan
    type(airfilm_device) :: cpu
    integer :: k

    x = reshape([(cmplx(k, 1, dp), k=1, size(x))], shape(x))
    side = -1
    diagonal = (4, 1)
    rhs = diagonal*x - cshift(x, 1, dim=2) - cshift(x, -1, dim=2)
    call check(airfilm_tridiagonal_create(plan, cpu, airfilm_complex128, shape(x), 2, airfilm_periodic + airfilm_factored))
    call check(airfilm_tridiagonal_factor(plan, side, diagonal, side))
    call check(airfilm_tridiagonal_solve_factored(plan, rhs, rhs))
    call expect(all(abs(rhs - x) < 1e-12), 'the periodic solution')

    diagonal(2, :, 1) = 2
    call check(airfilm_tridiagonal_solve(plan, side, diagonal, side, rhs, x))
    call check(airfilm_tridiagonal_statuses(plan, statuses))
    call expect(statuses(2, 1) == airfilm_singular .and. count(statuses == airfilm_solved) == 5, 'the statuses')
    call airfilm_tridiagonal_destroy(plan)
    call expect_failure(airfilm_tridiagonal_create(plan, cpu, airfilm_float32, shape(x), 4), airfilm_bad_input, 'axis')
    call expect_failure(airfilm_tridiagonal_create(plan, cpu, airfilm_float32, shape(x), 0), airfilm_bad_input, 'axis')
    call expect_failure(airfilm_tridiagonal_create(plan, cpu, airfilm_float32, [8, 100], 1, band_shape=[8, 50]), &
                        airfilm_bad_input, 'band_shape')
  end subroutine

  subroutine test_files()
    use airfilm_io
    character(80) :: path = 'configs/wide-wedge.yaml'
    type(c_ptr) :: problem
    call check(airfilm_case_read(problem, path))
    call airfilm_case_destroy(problem)
    call expect_failure(airfilm_case_read(problem, 'missing.yaml'), airfilm_bad_input, 'missing.yaml')
  end subroutine

end module

program fortran_test
  use fortran_checks
  implicit none
  call test_solver_and_film()
  call test_tridiagonal()
  call test_files()
  print '(a)', 'airfilm '//airfilm_version()//' works from Fortran'
end program
