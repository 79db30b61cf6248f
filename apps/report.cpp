#include "airfilm/report.hpp"

#include "airfilm/result_file.hpp"
#include "apps/commands.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {

void report(const ReportOptions& options) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path input = options.input.path;
  const fs::path named = fs::is_directory(input, ignored) ? fs::canonical(input) : input;
  const fs::path output =
      options.output.empty() ? fs::path(named).replace_extension(".html") : fs::path(options.output);
  io::require_distinct(output, input);
  refuse_to_replace_result(output);

  if (looks_like_result(input) || input.extension() == ".h5") {
    require(options.input.overrides.empty(), "--set applies to a case, not to a result");
    io::write_file(output, result_report(input));
  } else {
    const CaseFile file = read_input(options.input);
    for (const auto& each : file.inputs) io::require_distinct(output, each);
    const auto [page, objection] = case_report(file);
    io::write_file(output, page);
    if (!objection.empty()) tell("warning: " + objection);
  }
  tell("wrote " + io::printable(output.string()));
}

}  // namespace airfilm::cli
