#include <algorithm>

#include "bindings/c/handles.hpp"

using namespace airfilm;
using namespace airfilm::c;

namespace {

airfilm_result flattened(const Result& result) {
  airfilm_result flat{
      .attitude = {result.attitude.height, result.attitude.pitch, result.attitude.roll},
      .min_gap = result.min_gap.height,
      .min_gap_x = result.min_gap.at.x,
      .min_gap_y = result.min_gap.at.y,
      .load = result.load,
      .negative_load = result.negative_load,
      .center_of_force = {result.center_of_force.x, result.center_of_force.y},
      .max_pressure = result.max_pressure,
      .min_pressure = result.min_pressure,
      .residual = result.residual,
      .has_stiffness = result.stiffness.has_value(),
      .nx = static_cast<int>(result.x.size()),
      .ny = static_cast<int>(result.y.size()),
  };
  for (int row = 0; row < 3 && result.stiffness; ++row)
    std::ranges::copy((*result.stiffness)[row], flat.stiffness[row]);
  return flat;
}

void copy_if_wanted(const std::vector<double>& values, double* to) {
  if (to != nullptr) std::ranges::copy(values, to);
}

}  // namespace

int airfilm_solver_create(airfilm_solver** solver, const airfilm_device* device) {
  return create(solver, [&] { return Solver(device_from(device)); });
}

void airfilm_solver_destroy(airfilm_solver* solver) { delete solver; }

int airfilm_solver_set_progress(airfilm_solver* solver, airfilm_progress progress, void* user) {
  return status_of([&] { given(solver, "the solver").progress = progress_from(progress, user); });
}

int airfilm_solver_solve(airfilm_solver* solver, const airfilm_case* problem, airfilm_result* result) {
  return status_of([&] {
    given(result, "result");
    given(solver, "the solver").x.clear();
    Result answer = solver->solver.solve(given(problem, "the case").problem, solver->progress);
    *result = flattened(answer);
    solver->x = std::move(answer.x);
    solver->y = std::move(answer.y);
  });
}

int airfilm_solver_copy_maps(const airfilm_solver* solver, double* x, double* y, double* pressure, double* gap) {
  return status_of([&] {
    require(!given(solver, "the solver").x.empty(), "there are no maps: the solver has no answer");
    const Maps maps = solver->solver.maps();
    copy_if_wanted(solver->x, x);
    copy_if_wanted(solver->y, y);
    copy_if_wanted(maps.pressure, pressure);
    copy_if_wanted(maps.gap, gap);
  });
}
