#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "airfilm/solver.hpp"

namespace airfilm::test {

struct Solved {
  Result result;
  Maps maps;

  std::size_t index(std::size_t i, std::size_t j) const { return j * result.x.size() + i; }
  double pressure(std::size_t i, std::size_t j) const { return maps.pressure.at(index(i, j)); }
};

inline Solved solve_on(const Device& device, const Case& problem) {
  Solver solver(device);
  Result result = solver.solve(problem);
  return {std::move(result), solver.maps()};
}

/// A small slider with no symmetry: slanted edges, a pocket, a wall, a ramp and every curvature, on a turning disk.
inline Case etched_slider(int nx, int ny) {
  Case problem;
  problem.slider = {.length = 800e-6,
                    .width = 600e-6,
                    .base_recess = 0.9e-6,
                    .crown = 12e-9,
                    .camber = 5e-9,
                    .twist = 3e-9,
                    .walls = {{"slope", {{0, 0.0}, {31e-6, 0.9e-6}}}}};
  problem.slider.rails = {
      {"front", {{11e-6, 43e-6}, {331e-6, 61e-6}, {293e-6, 557e-6}, {23e-6, 571e-6}}, {0.21e-6, 0.06e-6, 0.08e-6}},
      {"pocket", {{151e-6, 211e-6}, {347e-6, 197e-6}, {337e-6, 419e-6}}, {1.3e-6}},
      {"pad", {{523e-6, 283e-6}, {787e-6, 139e-6}, {779e-6, 467e-6}}, {0.0}, {"slope", "", "slope"}}};
  problem.disk = {.rotation = 600, .radius = 0.02, .skew = 0.15, .seek_velocity = 0.4};
  problem.attitude = {40e-9, 110e-6, -15e-6};
  problem.grid.nodes = {nx, ny};
  return problem;
}

}  // namespace airfilm::test
