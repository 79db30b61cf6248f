! The loops of loops.cpp in Fortran. A failure stops the program.
module loops
  use airfilm
  implicit none

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= airfilm_ok) error stop airfilm_last_error()
  end subroutine

  real(c_double) function fortran_lines(repeats, plan, side, diagonal, rhs, x) bind(c)
    integer(c_int), value :: repeats
    type(c_ptr), value :: plan
    real(c_double) :: side(*), diagonal(*), rhs(*), x(*)
    integer :: k
    do k = 1, repeats
      call check(airfilm_tridiagonal_solve(plan, side, diagonal, side, rhs, x))
    end do
    call check(airfilm_tridiagonal_check(plan))
    fortran_lines = 0
  end function

  real(c_double) function fortran_flight(repeats, solver, problem) bind(c)
    integer(c_int), value :: repeats
    type(c_ptr), value :: solver, problem
    type(airfilm_result) :: flight
    integer :: k
    do k = 1, repeats
      call check(airfilm_solver_solve(solver, problem, flight))
    end do
    fortran_flight = flight%attitude%height
  end function

  real(c_double) function fortran_step(repeats, film, even, odd) bind(c)
    integer(c_int), value :: repeats
    type(c_ptr), value :: film
    real(c_double), intent(in) :: even(*), odd(*)
    type(airfilm_loads) :: loads
    integer :: k
    do k = 0, repeats - 1
      if (mod(k, 2) == 0) then
        call check(airfilm_film_set_gap(film, even, 0_c_int64_t))
      else
        call check(airfilm_film_set_gap(film, odd, 0_c_int64_t))
      end if
      call check(airfilm_film_try_step(film, 1e-7_c_double, loads))
    end do
    fortran_step = loads%film%normal
  end function

end module
