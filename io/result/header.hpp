#pragma once

// The attributes that every kind of result file has: its format, what computed it, and its case.

#include <filesystem>
#include <string_view>

#include "airfilm/study_file.hpp"
#include "io/storage/hdf5.hpp"

namespace airfilm::io {

struct Format {
  std::string_view name, content;
  int version;
};
inline constexpr Format result_format{"airfilm result", "the result of one case", result_format_version};
inline constexpr Format study_format{"airfilm study", "the result of a study", study_format_version};

void write_header(hdf5::File& file, const Format& format, const Provenance& provenance, const CaseFile& problem);

/// Throws Fault::bad_input for a file of another format or version.
hdf5::File open_as(const std::filesystem::path& path, const Format& format);
Provenance read_provenance(const hdf5::File& file, const std::filesystem::path& path);
CaseFile read_stored_case(const hdf5::File& file, const std::filesystem::path& path);

}  // namespace airfilm::io
