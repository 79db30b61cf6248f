// Times warm solves of a case with its modes, and checks them against those on a grid twice as fine.

#include <fmt/format.h>

#include <cmath>

#include "airfilm/solver.hpp"
#include "bench/case.hpp"
#include "bench/main.hpp"
#include "bench/timing.hpp"

namespace airfilm::bench {

int run(int argc, char** argv) {
  CaseOptions given;
  CLI::App app("Times the modes of a case");
  given.add_to(app);
  CLI11_PARSE(app, argc, argv);

  Case problem = given.file().resolve();
  Solver solver(given.device());
  Result result;
  const auto solve = [&] { result = solver.solve(problem); };
  problem.analysis = {};
  const double steady = warm_seconds(solve);
  problem.analysis.modes = true;
  const double whole = warm_seconds(solve);
  const int nx = static_cast<int>(result.x.size()), ny = static_cast<int>(result.y.size());
  fmt::print("{} at {} x {} on {}: {:.1f} ms with the modes, {:.1f} ms without, {} bytes a node\n", given.path, nx, ny,
             solver.device().name(), 1e3 * whole, 1e3 * steady, solver.allocated_bytes() / nx / ny);

  problem.grid = {.nodes = {{2 * nx - 1, 2 * ny - 1}}};
  const std::vector<Mode> finer = solver.solve(problem).modes;
  bool all_hold = true;
  for (std::size_t k = 0; k < finer.size(); ++k) {
    const Mode& mode = result.modes[k];
    const bool holds = std::abs(mode.frequency / finer[k].frequency - 1) < 0.003 &&
                       std::abs(mode.damping_ratio / finer[k].damping_ratio - 1) < 0.1;
    fmt::print("  {:.2f} kHz, damping ratio {:.5f}; twice as fine {:.2f} kHz, {:.5f}{}\n", mode.frequency / 1e3,
               mode.damping_ratio, finer[k].frequency / 1e3, finer[k].damping_ratio, holds ? "" : "  WRONG");
    all_hold = all_hold && holds;
  }
  return all_hold ? 0 : 1;
}

}  // namespace airfilm::bench
