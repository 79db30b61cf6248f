#pragma once

// The heat equation u_t = ∇²u in the unit cube, with u = 0 on its faces, by the Douglas-Gunn ADI scheme:
//
//   (1 - r δx²/2) (1 - r δy²/2) (1 - r δz²/2) change = r (δx² + δy² + δz²) u,    r = dt / h².
//
// adi_heat.cpp runs it on the CPU, and adi_heat.cu on a GPU.

#include <airfilm/portable.hpp>
#include <airfilm/tridiagonal.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

namespace heat {

namespace tridiagonal = airfilm::tridiagonal;

constexpr int n = 63;  // Inner nodes along each axis.
constexpr int nodes = n * n * n;
constexpr int memory_size = 2 * nodes + 2;
constexpr int steps = 20;
constexpr double dt = 1e-3;
constexpr double r = dt * (n + 1) * (n + 1);

struct FindRightHandSide {
  const double* u;
  double* change;

  AIRFILM_HD void operator()(int at) const {
    double sum = -6 * u[at];
    for (int stride = 1; stride < nodes; stride *= n) {
      const int k = at / stride % n;
      sum += (k > 0 ? u[at - stride] : 0) + (k + 1 < n ? u[at + stride] : 0);
    }
    change[at] = r * sum;
  }
};

struct AddChange {
  double* u;
  const double* change;

  AIRFILM_HD void operator()(int at) const { u[at] += change[at]; }
};

/// Lets the slowest mode decay, and returns whether it did so at the exact rate. Both the host and the device can
/// reach `memory`, and `for_each_node(body)` calls `body` on the device.
template <class ForEachNode>
bool run(const airfilm::Device& device, double* memory, const ForEachNode& for_each_node) {
  double* u = memory;
  double* change = memory + nodes;
  double* side = memory + 2 * nodes;
  double* diagonal = side + 1;
  *side = -r / 2;
  *diagonal = 1 + r;
  const auto wave = [](int k) { return std::sin(std::numbers::pi * (k % n + 1) / (n + 1)); };
  for (int at = 0; at < nodes; ++at) u[at] = wave(at) * wave(at / n) * wave(at / (n * n));

  // One plan for each axis of the same array. Each band is a single number, which all rows of all lines share.
  std::vector<tridiagonal::Plan> plans;
  for (const int axis : {0, 1, 2}) {
    auto problem = tridiagonal::Problem::uniform(tridiagonal::Element::float64, {{n, n, n}}, axis);
    problem.lower = problem.diagonal = problem.upper = {{1, 1, 1}};
    plans.emplace_back(device, problem);
  }

  for (int step = 0; step < steps; ++step) {
    for_each_node(FindRightHandSide{u, change});
    for (tridiagonal::Plan& plan : plans) plan.solve(side, diagonal, side, change, change);
    for_each_node(AddChange{u, change});
  }
  for (const tridiagonal::Plan& plan : plans) plan.check();  // The only wait for a GPU.

  const double exact = std::exp(-3 * std::numbers::pi * std::numbers::pi * steps * dt);
  std::printf("On %s the centre cools to %.5f; the exact value is %.5f.\n", device.name().c_str(), u[nodes / 2], exact);
  return std::abs(u[nodes / 2] - exact) < 1e-4;
}

}  // namespace heat
