#include "airfilm/cml.hpp"
#include "apps/commands.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {

void import_case(const ImportOptions& options) {
  const InputOptions& given = options.input;
  const auto [file, notes] = cml::import_folder(given.path, {given.skip_unknown, given.overrides});
  tell_notes(notes);
  std::string comment = "Imported from CMLAir's files by `airfilm import`.";
  for (const std::string& note : notes) comment += "\nNote: " + note;
  for (const auto& input : file.inputs) io::require_distinct(options.output, input);
  refuse_to_replace_result(options.output);
  file.write(options.output, comment);
  tell("wrote " + io::printable(options.output));
}

}  // namespace airfilm::cli
