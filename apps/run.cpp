#include "airfilm/result_file.hpp"
#include "airfilm/solver.hpp"
#include "apps/commands.hpp"
#include "apps/progress.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

void solve_and_print(const RunOptions& options) {
  const Stopwatch watch;
  const CaseFile file = read_input(options.input);
  if (!file.study.empty()) return run_study(options, file, watch);
  require(!options.csv && !options.fields,
          "--csv and --fields are for a study, but this case has no sweep, tolerance or touchdown");
  StoredResult answer{file.resolve()};
  if (options.output) {
    for (const auto& input : file.inputs) io::require_distinct(*options.output, input);
  }
  if (answer.problem.transient) return run_transient(options, answer.problem, watch);
  require(!options.resume, "--resume goes on with a long run, but this case is one steady solve");
  std::optional<ResultWriter> writer;
  if (options.output) writer.emplace(*options.output);
  Solver solver(choose_device(options.device));
  answer.result = solver.solve(answer.problem, progress_lines(options.caller));
  answer.provenance = Provenance::of(solver.device());
  // The summary comes first, so that a full disk does not cost the numbers too.
  if (!options.json)
    *options.caller.out << result_summary(answer.problem, answer.result, answer.provenance) << std::flush;
  if (writer) {
    answer.maps = solver.maps();
    writer->write(answer);
    write_xdmf(*options.output);
  }
  if (options.json) *options.caller.out << result_json(answer.result, answer.provenance, watch.seconds());
}

}  // namespace

void refuse_to_replace_result(const std::filesystem::path& output) {
  require(!looks_like_result(output), io::printable(output.string()), " holds a result; choose another name");
}

void run(const RunOptions& options) {
  try {
    solve_and_print(options);
  } catch (const Printed&) {
    throw;
  } catch (const Error& error) {
    if (options.json) *options.caller.out << failure_json(error);
    throw;
  }
}

}  // namespace airfilm::cli
