// Flies a two-rail slider that is built in code. It links airfilm::solver alone: no YAML, no HDF5.

#include <airfilm/solver.hpp>
#include <cstdio>

airfilm::Case two_rails() {
  airfilm::Case problem;
  problem.slider = {.length = 2e-3, .width = 1.6e-3, .base_recess = 8e-6, .taper = {.length = 0.2e-3, .angle = 0.01}};
  problem.slider.rails = {
      {.name = "inner", .points = {{0, 0}, {2e-3, 0}, {2e-3, 0.3e-3}, {0, 0.3e-3}}, .recess = {0.0}},
      {.name = "outer", .points = {{0, 1.3e-3}, {2e-3, 1.3e-3}, {2e-3, 1.6e-3}, {0, 1.6e-3}}, .recess = {0.0}},
  };
  problem.disk.speed = 13;
  problem.suspension = {.load = 0.035};
  problem.grid.nodes = {{129, 97}};
  return problem;
}

int main() try {
  airfilm::Solver solver(airfilm::Device::best());
  const airfilm::Result result = solver.solve(two_rails());
  std::printf("flies at %.1f nm on %s\n", result.attitude.height * 1e9, solver.device().name().c_str());
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
