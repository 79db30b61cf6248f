/* The loops of loops.cpp in C. */

#include <math.h>

#include "airfilm/airfilm.h"

double c_lines(int repeats, airfilm_tridiagonal* plan, const void* side, const void* diagonal, const void* rhs,
               void* x) {
  for (int k = 0; k < repeats; ++k) {
    if (airfilm_tridiagonal_solve(plan, side, diagonal, side, rhs, x)) return NAN;
  }
  return airfilm_tridiagonal_check(plan) ? NAN : 0;
}

double c_flight(int repeats, airfilm_solver* solver, const airfilm_case* problem) {
  airfilm_result result = {0};
  for (int k = 0; k < repeats; ++k) {
    if (airfilm_solver_solve(solver, problem, &result)) return NAN;
  }
  return result.attitude.height;
}

double c_step(int repeats, airfilm_film* film, const double* even, const double* odd) {
  airfilm_loads loads = {0};
  for (int k = 0; k < repeats; ++k) {
    if (airfilm_film_set_gap(film, k % 2 == 0 ? even : odd, 0) || airfilm_film_try_step(film, 1e-7, &loads)) return NAN;
  }
  return loads.film.normal;
}
