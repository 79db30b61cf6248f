#pragma once

// Pictures and tables, as one HTML page that needs no other file. docs/report.md describes it.

#include <filesystem>
#include <string>

#include "airfilm/case_file.hpp"

namespace airfilm {

/// The page of a stored result of any kind. Throws Fault::bad_input for a missing, damaged or foreign file.
std::string result_report(const std::filesystem::path& path);

struct CaseReport {
  std::string page;
  std::string objection;  ///< Why the case cannot be solved as it stands; empty if it can.
};

/// Draws the slider without solving. A case that `check` refuses is drawn as far as it can be, so that the mistake
/// shows.
CaseReport case_report(const CaseFile& file);

}  // namespace airfilm
