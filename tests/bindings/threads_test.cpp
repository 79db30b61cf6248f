#include <future>
#include <latch>

#include "airfilm/solver.hpp"
#include "tests/bindings/pad.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

AIRFILM_ON_BOTH_BACKENDS(Threads);

TEST_P(Threads, SolversOnSeveralThreadsGiveTheBitsOfOneAlone) {
  constexpr int count = 4;
  // Each has its own table of flow rates, its own grid, and its own flight.
  const auto pressures = [&](int k) {
    Case problem = test::pad();
    problem.gas.rarefaction = Rarefaction::fukui_kaneko;
    problem.gas.accommodation = 1 - 0.05 * k;
    problem.grid.nodes = {{41 + 8 * k, 33}};
    problem.suspension = {.load = 0.015 + 0.002 * k, .load_point = Point{0.55e-3, 0.37e-3}};
    Solver solver(device);
    solver.solve(problem);
    return solver.maps().pressure;
  };
  std::latch start(count);
  std::array<std::future<std::vector<double>>, count> together;
  for (int k = 0; k < count; ++k) {
    together[k] = std::async(std::launch::async, [&, k] {
      start.arrive_and_wait();
      return pressures(k);
    });
  }
  for (const auto& run : together) run.wait();
  for (int k = 0; k < count; ++k) EXPECT_EQ(together[k].get(), pressures(k)) << "solver " << k;
}

}  // namespace
}  // namespace airfilm
