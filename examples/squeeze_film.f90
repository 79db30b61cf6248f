! A square plate vibrates slowly over a film of air. The host owns the gap and the time loop, and airfilm the film.
! At a low frequency the film is a damper, of 0.4217 mu L**4 / h**3 for a square of side L at a distance h.
program squeeze_film
  use airfilm
  implicit none
  integer, parameter :: dp = c_double, n = 33, steps = 100
  real(dp), parameter :: pi = acos(-1.0_dp), side = 1e-3_dp, height = 5e-6_dp, amplitude = 1e-8_dp, frequency = 100
  real(dp), parameter :: viscosity = 1.8e-5_dp, dt = 1/(frequency*steps)
  real(dp) :: nodes(n), gap(n, n), damping, expected
  type(c_ptr) :: problem, film
  type(airfilm_loads) :: loads
  integer :: i, step

  nodes = [(side*i/(n - 1), i=0, n - 1)]
  call check(airfilm_case_create(problem))
  call check(airfilm_case_set_grid(problem, n, n, nodes, nodes))
  call check(airfilm_case_set_gas(problem, airfilm_gas(101325, viscosity, 65e-9_dp, rarefaction=airfilm_continuum)))
  call check(airfilm_case_set_tolerance(problem, 1e-10_dp))
  call check(airfilm_film_create(film, problem))

  gap = height + amplitude
  call check(airfilm_film_set_gap(film, gap, 0_c_int64_t))
  call check(airfilm_film_solve_steady(film, loads))
  do step = 1, steps/4
    gap = height + amplitude*cos(2*pi*frequency*step*dt)
    call check(airfilm_film_set_gap(film, gap, 0_c_int64_t))
    call check(airfilm_film_try_step(film, dt, loads))
    call check(airfilm_film_accept_step(film))
  end do

  ! A quarter of a period has passed, so the plate now falls at its highest speed.
  damping = loads%film%normal/(2*pi*frequency*amplitude)
  expected = 0.4217_dp*viscosity*side**4/height**3
  print '(a, es10.4, a, es10.4, a)', 'damping ', damping, ' N s/m, against ', expected, ' in theory'
  if (abs(damping/expected - 1) > 0.01) error stop 'the damping is wrong'

  call airfilm_film_destroy(film)
  call airfilm_case_destroy(problem)

contains

  subroutine check(status)
    integer(c_int), intent(in) :: status
    if (status /= airfilm_ok) error stop airfilm_last_error()
  end subroutine

end program
