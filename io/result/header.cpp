#include "io/result/header.hpp"

#include "io/case/values.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

/// A case that was built in code may be larger than a case file.
constexpr TreeLimits stored_case_limits{.bytes = 128 << 20, .values = 4'000'000, .word = 1 << 20};

std::string attribute(const hdf5::File& file, const std::filesystem::path& path, const std::string& key) {
  std::optional<std::string> value = file.attribute("/", key);
  if (!value) refuse(printable(path.string()), " is damaged: it lacks the attribute '", key, "'");
  return *std::move(value);
}

/// The case is YAML in an attribute, whose height maps name datasets of the same file.
void write_case(hdf5::File& file, const CaseFile& problem) {
  int maps = 0;
  const auto store_map = [&](const HeightMap& map) {
    const std::string name = text("/height_maps/map_", maps++);
    file.write(name, {static_cast<hsize_t>(map.ny), static_cast<hsize_t>(map.nx)}, map.heights);
    file.set_attribute(name, "units", "m");
    return std::optional(MapPlace{.dataset = name});
  };
  const std::string yaml = print_tree(write_keys(problem, {.defaults = true, .store_map = store_map}));
  file.reserve(2 * yaml.size());
  file.set_attribute("/", "case", yaml);
}

}  // namespace

void write_header(hdf5::File& file, const Format& format, const Provenance& provenance, const CaseFile& problem) {
  file.set_attribute("/", "format", std::string(format.name));
  file.set_attribute("/", "format_version", text(format.version));
  file.set_attribute("/", "airfilm_version", provenance.version);
  file.set_attribute("/", "backend", provenance.backend);
  file.set_attribute("/", "device", provenance.device);
  write_case(file, problem);
}

hdf5::File open_as(const std::filesystem::path& path, const Format& format) {
  hdf5::File file = hdf5::File::open(path);
  const std::string name = printable(path.string());
  const std::optional<std::string> found = file.attribute("/", "format");
  for (const Format& other : {result_format, study_format}) {
    require(found != other.name || found == format.name, name, " holds ", other.content, ", but this needs ",
            format.content);
  }
  require(found == format.name, name, " is an HDF5 file, but not a result of airfilm");
  const std::string version = attribute(file, path, "format_version");
  require(version == text(format.version), name, " has the format version ", cited(version),
          ", and this airfilm reads version ", format.version, "; use a later airfilm");
  return file;
}

Provenance read_provenance(const hdf5::File& file, const std::filesystem::path& path) {
  return {attribute(file, path, "backend"), attribute(file, path, "device"), attribute(file, path, "airfilm_version")};
}

CaseFile read_stored_case(const hdf5::File& file, const std::filesystem::path& path) {
  const std::string place = "the case in " + printable(path.string());
  return read_keys(parse_tree(attribute(file, path, "case"), place, stored_case_limits), {place, path});
}

}  // namespace airfilm::io
