// Times the steps of the example job (configs/femto-impulse.yaml) or another transient, and has the CPU reference
// verify the last one.

#include <fmt/format.h>

#include <chrono>

#include "airfilm/reference.hpp"
#include "airfilm/solver.hpp"
#include "bench/case.hpp"
#include "bench/kernel_times.hpp"
#include "bench/main.hpp"

namespace airfilm::bench {

int run(int argc, char** argv) {
  CaseOptions given;
  int kernel_rows = -1;
  CLI::App app("Times the steps of a transient");
  given.add_to(app);
  app.add_option("--threads", given.threads, "CPU threads");
  app.add_option("--kernels", kernel_rows, "List this many of the kernels that take most time in the first 100 steps");
  CLI11_PARSE(app, argc, argv);

  const Case problem = given.file().resolve();
  Solver solver(given.device());
  const Result steady = solver.solve(steady_start(problem));
  const Maps maps = solver.maps();

  TransientSolver run(problem, steady, maps, solver.device());
  double iterations = 0, cycles = 0;
  double least = run.sample().min_gap.height, most = least;
  const auto start = std::chrono::steady_clock::now();
  while (!run.finished()) {
    const Sample& sample = run.advance();
    iterations += sample.iterations;
    cycles += sample.cycles;
    least = std::min(least, sample.min_gap.height);
    most = std::max(most, sample.min_gap.height);
  }
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  const auto steps = static_cast<double>(run.sample().number);
  fmt::print(
      "{} at {} x {} on {}: {} steps to {:.6g} us in {:.3f} s, {:.3f} ms a step with {:.2f} Newton steps and {:.2f} "
      "cycles; least gap from {:.4g} to {:.4g} nm, and {:.6g} nm at the end\n",
      given.path, steady.x.size(), steady.y.size(), solver.device().name(), steps, 1e6 * run.sample().time, seconds,
      1e3 * seconds / steps, iterations / steps, cycles / steps, 1e9 * least, 1e9 * most,
      1e9 * run.sample().min_gap.height);
  if (given.gpu && kernel_rows >= 0) {
    TransientSolver again(problem, steady, maps, solver.device());
    print_kernels(time_kernels([&] {
                    while (!again.finished() && again.sample().number < 100) again.advance();
                  }),
                  kernel_rows);
  }

  const reference::Verdict verdict = reference::verify_step(problem, steady.x, steady.y, run.snapshot());
  fmt::print("  the last step's residual is {:.3g}, and {:.3g} by the reference\n", run.sample().residual,
             verdict.residual);
  for (const std::string& failure : verdict.failures) fmt::print("  WRONG: {}\n", failure);
  return verdict.failures.empty() ? 0 : 1;
}

}  // namespace airfilm::bench
