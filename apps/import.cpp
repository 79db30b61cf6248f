#include "airfilm/cml.hpp"
#include "apps/commands.hpp"
#include "io/case/cautions.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

cml::Import imported(const InputOptions& input) {
  return cml::import_folder(input.path, {input.skip_unknown, input.overrides});
}

cml::Import aloud(cml::Import input) {
  for (const std::string& note : input.notes) tell("note: " + note);
  return input;
}

cml::Import read_or_import(const InputOptions& input) {
  std::error_code ignored;
  const std::filesystem::path path = input.path;
  if (std::filesystem::is_directory(path, ignored) || cml::is_dynamics_file(path)) return imported(input);
  const std::string name = io::lower_case(path.filename().string());
  require(name != "rail.dat" && name != "run.dat", "give the folder that holds ", name, ", not the file");
  return {CaseFile::read(path, input.overrides)};
}

}  // namespace

cml::Import read_input_and_notes(const InputOptions& input) {
  cml::Import read = read_or_import(input);
  for (std::string& note : io::cautions(read.file, input.overrides)) read.notes.push_back(std::move(note));
  return read;
}

CaseFile read_input(const InputOptions& input) {
  return input.given != nullptr ? *input.given : aloud(read_input_and_notes(input)).file;
}

void import_case(const ImportOptions& options) {
  const auto [file, notes] = aloud(imported(options.input));
  std::string comment = "Imported from CMLAir's files by `airfilm import`.";
  for (const std::string& note : notes) comment += "\nNote: " + note;
  for (const auto& input : file.inputs) io::require_distinct(options.output, input);
  refuse_to_replace_result(options.output);
  file.write(options.output, comment);
  tell("wrote " + io::printable(options.output));
}

}  // namespace airfilm::cli
