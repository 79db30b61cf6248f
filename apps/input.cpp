// The case that a command is given: a file or a CMLAir folder, with its settings.

#include "airfilm/cml.hpp"
#include "apps/commands.hpp"
#include "io/case/cautions.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

cml::Import read_or_import(const InputOptions& input) {
  std::error_code ignored;
  const std::filesystem::path path = input.path;
  if (std::filesystem::is_directory(path, ignored) || cml::is_dynamics_file(path)) {
    return cml::import_folder(input.path, {input.skip_unknown, input.overrides});
  }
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
  if (input.given != nullptr) return *input.given;
  cml::Import read = read_input_and_notes(input);
  tell_notes(read.notes);
  return std::move(read.file);
}

}  // namespace airfilm::cli
