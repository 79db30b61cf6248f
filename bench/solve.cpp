// Times warm solves of one case, and has the CPU reference verify the answer.

#include <fmt/format.h>

#include "airfilm/reference.hpp"
#include "airfilm/solver.hpp"
#include "bench/case.hpp"
#include "bench/kernel_times.hpp"
#include "bench/main.hpp"
#include "bench/timing.hpp"

namespace airfilm::bench {

int run(int argc, char** argv) {
  CaseOptions given;
  bool unverified = false;
  int kernel_rows = -1;
  CLI::App app("Times warm solves of a case");
  given.add_to(app);
  app.add_option("--threads", given.threads, "CPU threads");
  app.add_option("--kernels", kernel_rows, "Name the longest kernel, and list this many of those that take most time");
  app.add_flag("--no-verify", unverified, "Leave out the serial reference, which takes a minute for 4097 x 4097 nodes");
  CLI11_PARSE(app, argc, argv);

  const Case problem = given.file().resolve();
  Solver solver(given.device());
  Result result;
  const auto solve = [&] { result = solver.solve(problem); };
  const double seconds = warm_seconds(solve);
  int cycles = 0;
  for (const Iteration& step : result.history) cycles += step.cycles;
  const std::size_t nodes = result.x.size() * result.y.size();
  fmt::print(
      "{} at {} x {} on {}: {:.3f} ms, {} steps, {} cycles, {} bytes a node, load {:.6g} N, height {:.5g} nm, error "
      "{:.2g}\n",
      given.path, result.x.size(), result.y.size(), solver.device().name(), 1e3 * seconds, result.history.size(),
      cycles, solver.allocated_bytes() / nodes, result.load, 1e9 * result.attitude.height,
      result.error_estimate.value_or(0));
  if (given.gpu && kernel_rows >= 0) print_kernels(time_kernels(solve), kernel_rows);
  if (unverified) return 0;
  const reference::Verdict verdict = reference::verify(problem, result, solver.maps());
  for (const std::string& failure : verdict.failures) fmt::print("  WRONG: {}\n", failure);
  return verdict.failures.empty() ? 0 : 1;
}

}  // namespace airfilm::bench
