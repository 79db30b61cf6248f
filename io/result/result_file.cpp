#include "airfilm/result_file.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "io/result/datasets.hpp"
#include "io/result/header.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

using hdf5::File;

constexpr std::string_view stress_prefix = "stress_";

void write_values(File& file, Result result) {
  write_nodes(file, result);
  const std::vector<Axis> axes = result_axes(result);
  for (const Variable& variable : result_variables(result)) {
    for (const Axis& axis : axes) {
      if (std::ranges::count(variable.axes, axis.name) > 0 && !file.has(axis.name)) write_axis(file, axis);
    }
    std::vector<double> values;
    values.reserve(variable.cells.size());
    for (const auto& cell : variable.cells)
      values.push_back(std::visit([](auto* held) -> double { return *held; }, cell));
    const bool whole = std::holds_alternative<int*>(variable.cells.front());
    write_dataset(file, {variable.name, variable.unit, variable.meaning}, variable.axes, values,
                  whole ? H5T_STD_I32LE : H5T_IEEE_F64LE);
  }
}

/// Calls `visit` with each map's description and values. `Held` is Maps or const Maps.
template <class Held, class Visit>
void for_each_map(Held& maps, const Visit& visit) {
  visit({"pressure", "Pa", "absolute pressure"}, maps.pressure);
  visit({"gap", "m", "gap"}, maps.gap);
  visit({"flow_x", "Pa m2 s-1", "flow of pressure times gap, along x"}, maps.flow_x);
  visit({"flow_y", "Pa m2 s-1", "flow of pressure times gap, along y"}, maps.flow_y);
  for (auto& [name, values] : maps.stresses) visit({text(stress_prefix, name), "Pa", name + " stress"}, values);
}

class ResultReader {
 public:
  explicit ResultReader(const std::filesystem::path& path)
      : path_(path), name_(printable(path.string())), file_(open_as(path, result_format)) {}

  StoredResult read(WithMaps wanted) const {
    StoredResult stored{read_stored_case(file_, path_).resolve(), result()};
    if (wanted == WithMaps::yes) stored.maps = maps({stored.result.y.size(), stored.result.x.size()});
    stored.provenance = read_provenance(file_, path_);
    return stored;
  }

 private:
  std::vector<double> nodes(const std::string& axis) const {
    std::vector<double> values = file_.read(axis, most_nodes_on_an_axis);
    const auto falls = [](double a, double b) { return !(a < b) || !std::isfinite(b - a); };
    require(values.size() >= 2 && std::ranges::adjacent_find(values, falls) == values.end(), name_,
            " is damaged: its nodes along ", axis, " do not rise");
    return values;
  }

  Result result() const {
    Result result = result_shaped_like(file_);
    result.x = nodes("x");
    result.y = nodes("y");
    for (const Variable& variable : result_variables(result)) {
      const std::vector<double> values = file_.read(variable.name, variable.cells.size());
      require(values.size() == variable.cells.size(), name_, " is damaged: '", variable.name, "' has too few values");
      for (std::size_t i = 0; i < values.size(); ++i) {
        if (auto* const* real = std::get_if<double*>(&variable.cells[i])) {
          **real = values[i];
        } else {
          require(std::abs(values[i]) <= std::numeric_limits<int>::max(), name_, " is damaged: '", variable.name,
                  "' is no count");
          *std::get<int*>(variable.cells[i]) = static_cast<int>(values[i]);
        }
      }
    }
    return result;
  }

  Maps maps(const hdf5::Shape& shape) const {
    Maps maps;
    for (const std::string& member : file_.members("/")) {
      if (member.starts_with(stress_prefix)) maps.stresses[member.substr(stress_prefix.size())] = {};
    }
    for_each_map(maps, [&](const Description& about, std::vector<double>& values) {
      if (about.name.starts_with("flow") && !file_.has(about.name)) return;
      require(file_.shape(about.name) == shape, name_, " is damaged: ", cited(about.name), " does not fit its grid");
      values = file_.read(about.name, shape[0] * shape[1]);
    });
    return maps;
  }

  std::filesystem::path path_;
  std::string name_;
  File file_;
};

}  // namespace

void write_result_contents(hdf5::File& file, const StoredResult& stored) {
  require(!stored.maps.pressure.empty() && !stored.maps.gap.empty(),
          "a result file needs the maps of pressure and gap");
  write_header(file, result_format, stored.provenance, CaseFile::of(stored.problem));
  write_values(file, stored.result);
  for_each_map(stored.maps, [&](const Description& about, const std::vector<double>& values) {
    if (!values.empty()) write_dataset(file, about, {"y", "x"}, values);
  });
}

}  // namespace io

Provenance Provenance::of(const Device& device) {
  return {device.backend == Backend::cuda ? "cuda" : "cpu", device.name(), std::string(airfilm::version())};
}

ResultWriter::ResultWriter(const std::filesystem::path& path)
    : path_(path), claim_(std::make_unique<io::OutputClaim>(path)) {}
ResultWriter::~ResultWriter() = default;

void ResultWriter::write(const StoredResult& stored) const {
  io::PendingFile pending(path_);
  io::File file = io::File::create(pending.path(), path_.string());
  io::write_result_contents(file, stored);
  file.close();
  pending.commit();
}

bool looks_like_result(const std::filesystem::path& path) { return io::hdf5::is_hdf5(path); }

StoredResult read_result(const std::filesystem::path& path, WithMaps maps) { return io::ResultReader(path).read(maps); }

}  // namespace airfilm
