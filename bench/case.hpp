#pragma once

#include "airfilm/cml.hpp"

namespace airfilm::bench {

/// Reads a case file or a CMLAir folder.
inline Case read_any_case(const std::filesystem::path& path, const Overrides& overrides) {
  if (is_directory(path)) return cml::import_folder(path, {.overrides = overrides}).file.resolve();
  return read_case(path, overrides);
}

}  // namespace airfilm::bench
