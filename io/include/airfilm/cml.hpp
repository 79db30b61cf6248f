#pragma once

// Reads the input files of CMLAir's static and dynamic solvers.

#include <filesystem>
#include <string>
#include <vector>

#include "airfilm/case_file.hpp"

namespace airfilm::cml {

struct Options {
  /// Leave out, with a note, the blocks and parameters that airfilm does not know, instead of refusing them.
  bool skip_unknown = false;
  Overrides overrides;  ///< Applied to the converted case.
};

struct Import {
  CaseFile file;                   ///< It has passed `check`.
  std::vector<std::string> notes;  ///< For the user: what was assumed, and where the answer will differ from CMLAir's.
};

bool is_dynamics_file(const std::filesystem::path& path);

/// Converts a folder's rail.dat, run.dat and Usergeom files, whose names may be in any letter case. It takes
/// dynamics.def in place of run.dat if the folder has only that, or if the path names that file.
/// Throws Fault::bad_input, with the file and line, for a garbled file or a setting that airfilm cannot reproduce.
Import import_folder(const std::filesystem::path& given, const Options& options = {});

}  // namespace airfilm::cml
