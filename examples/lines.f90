! Solves -x(k-1) + 2 x(k) - x(k+1) = 2 along the second dimension of an array, whose answer is x(k) = k (ny + 1 - k).
program lines
  use airfilm
  implicit none
  integer, parameter :: nx = 40, ny = 100
  real(c_double) :: side(1, ny), diagonal(1, ny), rhs(nx, ny), x(nx, ny)
  type(c_ptr) :: plan
  integer :: status, k

  side = -1
  diagonal = 2
  rhs = 2

  status = airfilm_tridiagonal_create(plan, airfilm_device(airfilm_cpu), airfilm_float64, shape(rhs), dim=2, &
                                      band_shape=shape(diagonal))
  if (status == airfilm_ok) status = airfilm_tridiagonal_solve(plan, side, diagonal, side, rhs, x)
  if (status == airfilm_ok) status = airfilm_tridiagonal_check(plan)
  if (status /= airfilm_ok) error stop airfilm_last_error()
  call airfilm_tridiagonal_destroy(plan)

  if (.not. all(abs(x - spread([(k*(ny + 1 - k), k=1, ny)], 1, nx)) < 1e-8)) error stop 'the answer is wrong'
  print '(a, f0.1)', 'the largest value is ', maxval(x)
end program
