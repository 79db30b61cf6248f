// For calls.py: the handles that the compiled languages share, and each job's loop in C++. A failure gives a null
// handle, or NaN.

#include <cmath>

#include "bindings/c/handles.hpp"

namespace {

airfilm_device device_for(int backend) { return {.backend = backend, .threads = 1}; }

template <class Call>
double repeated(int repeats, const Call& call) try {
  double answer = 0;
  for (int k = 0; k < repeats; ++k) answer = call(k);
  return answer;
} catch (const airfilm::Error&) {
  return NAN;
}

}  // namespace

extern "C" {

airfilm_tridiagonal* make_plan(int backend, int systems, int length) {
  const airfilm_device device = device_for(backend);
  const std::int64_t shape[]{systems, length};
  airfilm_tridiagonal* plan = nullptr;
  airfilm_tridiagonal_create(&plan, &device, AIRFILM_FLOAT64, 2, shape, nullptr, nullptr, 1, 0);
  return plan;
}

airfilm_case* make_case(const char* path) {
  airfilm_case* problem = nullptr;
  airfilm_case_read(&problem, path);
  return problem;
}

airfilm_solver* make_solver(int backend) {
  const airfilm_device device = device_for(backend);
  airfilm_solver* solver = nullptr;
  airfilm_solver_create(&solver, &device);
  return solver;
}

airfilm_film* make_film(int backend, airfilm_case* problem, int nodes, const double* x, const double* y) {
  const airfilm_device device = device_for(backend);
  airfilm_film* film = nullptr;
  airfilm_loads loads;
  const bool failed = airfilm_case_set_grid(problem, nodes, nodes, x, y) ||
                      airfilm_film_create(&film, problem, &device) || airfilm_film_solve_steady(film, &loads);
  return failed ? nullptr : film;
}

double cpp_lines(int repeats, airfilm_tridiagonal* plan, const void* side, const void* diagonal, const void* rhs,
                 void* x) {
  return repeated(repeats, [&](int k) {
    plan->plan.solve(side, diagonal, side, rhs, x);
    if (k == repeats - 1) plan->plan.check();
    return 0.0;
  });
}

double cpp_flight(int repeats, airfilm_solver* solver, const airfilm_case* problem) {
  return repeated(repeats, [&](int) { return solver->solver.solve(problem->problem).attitude.height; });
}

double cpp_step(int repeats, airfilm_film* film, const double* even, const double* odd) {
  return repeated(repeats, [&](int k) {
    film->solver.set_gap(k % 2 == 0 ? even : odd);
    return film->solver.try_step(1e-7).film.normal;
  });
}

}  // extern "C"
