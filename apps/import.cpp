#include "airfilm/cml.hpp"
#include "apps/commands.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

cml::Import import_aloud(const InputOptions& input) {
  cml::Import imported = cml::import_folder(input.path, {input.skip_unknown, input.overrides});
  for (const std::string& note : imported.notes) tell("note: " + note);
  return imported;
}

}  // namespace

CaseFile read_input(const InputOptions& input) {
  std::error_code ignored;
  const std::filesystem::path path = input.path;
  if (std::filesystem::is_directory(path, ignored) || cml::is_dynamics_file(path)) return import_aloud(input).file;
  const std::string name = io::lower_case(path.filename().string());
  require(name != "rail.dat" && name != "run.dat", "give the folder that holds ", name, ", not the file");
  return CaseFile::read(path, input.overrides);
}

void import_case(const ImportOptions& options) {
  const auto [file, notes] = import_aloud(options.input);
  std::string comment = "Imported from CMLAir's files by `airfilm import`.";
  for (const std::string& note : notes) comment += "\nNote: " + note;
  for (const auto& input : file.inputs) io::require_distinct(options.output, input);
  file.write(options.output, comment);
  tell("wrote " + io::printable(options.output));
}

}  // namespace airfilm::cli
