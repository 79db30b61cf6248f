// Times ADI sweeps, or whole linear solves beside hypre, on the Jacobian at a case's answer. It checks every result.

#include <fmt/format.h>

#include "bench/case.hpp"
#include "bench/linear/system.hpp"
#include "bench/main.hpp"
#include "bench/timing.hpp"
#include "solver/steady/steady_solver.hpp"

namespace airfilm::bench {
namespace {

/// The right-hand side is Newton's last residual for side 0, and the source for the derivative by z, pitch or roll for
/// the others.
System newton_system(Executor& executor, Case problem, int side) {
  problem.analysis = {.stiffness = true};
  SteadySolver solver(executor);
  const Outcome outcome = solver.solve({&problem, 1}, {})[0];
  if (const Error* error = std::get_if<Error>(&outcome)) throw *error;
  const LinearSolver<float>& linear = solver.stage_of(0).linear;
  System system{linear.rhs().extent.with_planes(1), open_sides(problem.edges)};
  const auto download = [&](View<float> view, int plane) {
    std::vector<float> values(system.size.size());
    const std::size_t row = system.size.nx * sizeof(float);
    executor.copy_rows(values.data(), row, &view(0, 0, plane), view.pitch * sizeof(float), row, system.size.ny);
    executor.synchronize();
    return values;
  };
  for (int point = 0; point < 5; ++point) system.entries[point] = download(linear.matrices().entries, point);
  system.rhs = download(linear.rhs(), side);
  return system;
}

void upload(Executor& executor, const System& system, Stencil<float, 5> matrix, View<float> rhs) {
  const auto fill = [&](View<float> view, int plane, const std::vector<float>& values) {
    const std::size_t row = system.size.nx * sizeof(float);
    executor.copy_rows(&view(0, 0, plane), view.pitch * sizeof(float), values.data(), row, row, system.size.ny);
  };
  for (int point = 0; point < 5; ++point) fill(matrix.entries, point, system.entries[point]);
  fill(rhs, 0, system.rhs);
}

/// Solves the even lines along `axis` and then the odd ones, by Thomas's algorithm in double precision.
void relax_plainly(const System& system, int axis, std::vector<double>& x) {
  const int counts[]{system.size.nx, system.size.ny};
  const int steps[]{1, system.size.nx};
  std::vector<double> upper(counts[axis]);
  for (const int parity : {0, 1}) {
    for (int line = parity; line < counts[1 - axis]; line += 2) {
      int k = line * steps[1 - axis];
      for (int n = 0; n < counts[axis]; ++n, k += steps[axis]) {
        const double lower = system.entries[2 * axis][k];
        const double pivot = system.diagonal(k) - (n > 0 ? lower * upper[n - 1] : 0);
        upper[n] = system.entries[2 * axis + 1][k] / pivot;
        x[k] = (system.rhs[k] - system.neighbours(1 - axis, k, x) - (n > 0 ? lower * x[k - steps[axis]] : 0)) / pivot;
      }
      for (int n = counts[axis] - 2; n >= 0; --n) {
        k = line * steps[1 - axis] + n * steps[axis];
        x[k] -= upper[n] * x[k + steps[axis]];
      }
    }
  }
}

bool time_sweeps(Executor& executor, const System& system) {
  constexpr int count = 32;
  const Field<float> matrix(executor, system.size.with_planes(5)), rhs(executor, system.size), x(executor, system.size);
  upload(executor, system, {matrix}, rhs);
  Mirror<int> active(executor, 1);
  active.set(executor, {1});
  Multigrid<float> sweeper(executor, {matrix}, system.open, 1, false);
  Recording recording;
  const double seconds = warm_seconds([&] {
    executor.replay(recording, [&] { sweeper.sweep(rhs, x, {1, active.data()}, count); });
    executor.synchronize();
  });

  std::vector<double> expected(system.rhs.size());
  for (int half = 0; half < 2 * count; ++half) relax_plainly(system, half % 2, expected);
  const std::vector<float> found = x.download(executor, 0);
  double apart = 0, whole = 0;
  for (std::size_t k = 0; k < found.size(); ++k)
    apart += squared(found[k] - expected[k]), whole += squared(expected[k]);
  const double error = std::sqrt(apart / whole);
  const bool holds = error < 1e-3;
  fmt::print("{:.1f} us a sweep; {} sweeps are {:.1e} from plain ones in double precision{}\n", 1e6 * seconds / count,
             count, error, holds ? "" : "  WRONG");
  return holds;
}

/// As with hypre, the time includes the allocation of the levels and the Krylov vectors, but not filling the system.
Trial solve_own(Executor& executor, const System& system, double tolerance) {
  const Field<double> x(executor, system.size);
  double start = cpu_seconds();
  LinearSolver<float> solver(executor, system.size, system.open, 1, true);
  const double allocation = cpu_seconds() - start;
  upload(executor, system, solver.matrices(), solver.rhs());
  start = cpu_seconds();
  solver.prepare({1});
  const int cycles = solver.solve(x, {{tolerance}})[0].iterations;
  const double seconds = allocation + cpu_seconds() - start;
  return {"airfilm", seconds, cycles, system.residual(x.download(executor, 0))};
}

bool time_solves(Executor& executor, const System& system, double tolerance) {
  const Trial own = quickest([&] { return solve_own(executor, system, tolerance); });
  std::vector<Trial> trials;
  if constexpr (AIRFILM_HYPRE) trials = try_hypre(system, tolerance);
  trials.insert(trials.begin(), own);
  fmt::print("solves to {:g}{}\n", tolerance, AIRFILM_HYPRE ? "" : "; this build has no hypre");
  for (const Trial& trial : trials) {
    fmt::print("  {}: {:.1f} ms, {:.1f} times airfilm's, {} iterations, residual {:.1e}{}\n", trial.method,
               1e3 * trial.seconds, trial.seconds / own.seconds, trial.iterations, trial.residual,
               trial.residual <= tolerance ? "" : "  NOT CONVERGED");
  }
  return own.residual <= tolerance;
}

}  // namespace

int run(int argc, char** argv) {
  CaseOptions given;
  int side = 1;
  double tolerance = 0;
  CLI::App app("Times an ADI sweep, rows and columns, on the Jacobian at a case's answer");
  given.add_to(app);
  app.add_option("--side", side,
                 "The right-hand side: 0 for Newton's residual, 1 to 3 for the derivatives by the attitude")
      ->check(CLI::Range(0, 3));
  app.add_option("--solve", tolerance, "Time solves to this relative residual instead, beside hypre's")
      ->check(CLI::Range(1e-12, 0.5))
      ->excludes("--cuda");
  CLI11_PARSE(app, argc, argv);

  const std::unique_ptr<Executor> executor = Executor::on(given.device());
  const System system = newton_system(*executor, given.file().resolve(), side);
  fmt::print("{} with {} x {} unknowns on {}: ", given.path, system.size.nx, system.size.ny, executor->device().name());
  return (tolerance > 0 ? time_solves(*executor, system, tolerance) : time_sweeps(*executor, system)) ? 0 : 1;
}

}  // namespace airfilm::bench
