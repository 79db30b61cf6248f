#include <fmt/core.h>

#include "airfilm/result_file.hpp"
#include "airfilm/solver.hpp"
#include "apps/commands.hpp"
#include "apps/progress.hpp"
#include "io/storage/files.hpp"

namespace airfilm::cli {
namespace {

/// Says nothing in a short run, and a line every two seconds or so in a long one.
Progress progress_lines() {
  constexpr double interval = 2;
  return [watch = Stopwatch(), due = interval](const Iteration& step) mutable {
    const double elapsed = watch.seconds();
    if (elapsed < due) return true;
    due = elapsed + interval;
    tell(fmt::format("{:.0f} s: {} x {} nodes, residual {:.1e}, load {:.5g} mN, height {:.5g} nm", elapsed,
                     step.nodes[0], step.nodes[1], step.residual, step.load * 1e3, step.attitude.height * 1e9));
    return true;
  };
}

void solve_and_print(const RunOptions& options) {
  const Stopwatch watch;
  const CaseFile file = read_input(options.input);
  StoredResult answer{file.resolve()};
  std::optional<ResultWriter> writer;
  if (options.output) {
    for (const auto& input : file.inputs) io::require_distinct(*options.output, input);
    writer.emplace(*options.output);
  }
  Solver solver(choose_device(options.device));
  answer.result = solver.solve(answer.problem, progress_lines());
  answer.provenance = Provenance::of(solver.device());
  // The summary comes first, so that a full disk does not cost the numbers too.
  if (!options.json) std::cout << result_summary(answer.problem, answer.result, answer.provenance) << std::flush;
  if (writer) {
    answer.maps = solver.maps();
    writer->write(answer);
    write_xdmf(*options.output);
  }
  if (options.json) std::cout << result_json(answer.result, answer.provenance, watch.seconds());
}

}  // namespace

void run(const RunOptions& options) {
  try {
    solve_and_print(options);
  } catch (const Error& error) {
    if (options.json) std::cout << failure_json(error);
    throw;
  }
}

}  // namespace airfilm::cli
