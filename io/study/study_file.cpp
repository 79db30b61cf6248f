// A study's result as an HDF5 file: a dataset for each variable, and their descriptions once more in one attribute.

#include <algorithm>
#include <cmath>

#include "io/case/tree.hpp"
#include "io/result/datasets.hpp"
#include "io/result/header.hpp"
#include "io/storage/files.hpp"
#include "io/study/study_writer.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

using hdf5::File;
using Role = StudyVariable::Role;

const std::vector<std::string> role_names{"axis", "input", "output", "statistic"};
constexpr TreeLimits attribute_limits{.bytes = 1 << 30, .values = 2 * most_cases, .word = 1 << 20};

/// To HDF5, a slash in an etch's or a rail's name would start a group.
std::string dataset_of(std::string name) {
  std::ranges::replace(name, '/', '|');
  return name;
}

std::vector<std::string> datasets_of(std::vector<std::string> names) {
  std::ranges::transform(names, names.begin(), dataset_of);
  return names;
}

void write_variable(File& file, const StudyVariable& variable) {
  const std::string name = dataset_of(variable.name);
  if (!variable.labels.empty()) return write_axis(file, {name, variable.meaning, variable.labels});
  const bool whole = name == "status" || name == "sample" || name == "passed";
  write_dataset(file, {name, variable.unit, variable.meaning}, datasets_of(variable.axes), variable.values,
                whole ? H5T_STD_I32LE : H5T_IEEE_F64LE);
}

void write_variables(File& file, const StudyResult& result) {
  std::string layout, coordinates;
  for (const StudyVariable& variable : result.variables) {
    if (variable.role == Role::axis) write_variable(file, variable);
  }
  for (const StudyVariable& variable : result.variables) {
    if (variable.role != Role::axis) write_variable(file, variable);
    if (variable.role == Role::input && variable.name.find(' ') == std::string::npos) {
      coordinates += text(coordinates.empty() ? "" : " ", dataset_of(variable.name));
    }
    std::vector<std::string> words{role_names.at(static_cast<std::size_t>(variable.role)), variable.name, variable.unit,
                                   variable.meaning, variable.shown_unit};
    words.insert(words.end(), variable.axes.begin(), variable.axes.end());
    layout += text(layout.empty() ? "" : ", ", joined_labels(words));
  }
  file.reserve(2 * layout.size());
  file.set_attribute("/", "layout", '[' + layout + ']');
  file.set_attribute("/", "case_axes", joined_labels(result.case_axes));
  if (!coordinates.empty()) file.set_attribute("/", "coordinates", coordinates);  // For xarray.
}

void write_failures(File& file, const std::vector<StudyResult::Failure>& failures) {
  if (failures.empty()) return;
  Axis messages{"failure", "why a case has no answer"};
  std::vector<double> indices;
  std::size_t letters = 0;
  for (const auto& [index, message] : failures) {
    letters += messages.labels.emplace_back(printable(message)).size() + 32;
    indices.push_back(static_cast<double>(index));
  }
  file.reserve(4 * letters);
  write_axis(file, messages);
  write_dataset(file, {"failure_case", "1", "number of the case, with the last axis fastest"}, {"failure"}, indices,
                H5T_STD_I32LE);
}

/// Each case has its own nodes, so fields lie along the nodes' numbers, with NaN beyond a smaller grid's last.
void write_fields(File& file, const StudyResult& result, Journal& journal) {
  if (result.failures.size() == result.size()) return;
  for (const auto& [axis, count] : {std::pair{"i", "nodes_x"}, {"j", "nodes_y"}}) {
    double most = 0;
    for (const double nodes : result.at(count).values) most = std::fmax(most, nodes);
    write_axis(file, {axis, "number of the node", {}, static_cast<std::size_t>(most)});
  }
  const auto make = [&](const Description& about, std::vector<std::string> axes) {
    axes.insert(axes.begin(), result.case_axes.begin(), result.case_axes.end());
    hdf5::Shape shape;
    for (const std::string& axis : datasets_of(axes)) shape.push_back(file.row_count(axis));
    file.allocate(about.name, shape, hdf5::Storage::plain_nan);
    describe(file, about, datasets_of(axes));
  };
  make({"x", "m", "distance from the leading edge"}, {"i"});
  make({"y", "m", "distance from the inner edge"}, {"j"});
  make({"pressure", "Pa", "absolute pressure"}, {"j", "i"});
  make({"gap", "m", "gap"}, {"j", "i"});
  journal.replay([&](const Record& record) {
    if (record.status != 0) return;
    hdf5::Shape place(result.case_axes.size());
    for (std::size_t axis = place.size(), rest = record.index; axis-- > 0;) {
      const std::size_t length = result.at(result.case_axes[axis]).size();
      place[axis] = rest % length;
      rest /= length;
    }
    file.write_corner("x", place, {record.x.size()}, record.x);
    file.write_corner("y", place, {record.y.size()}, record.y);
    file.write_corner("pressure", place, {record.y.size(), record.x.size()}, record.pressure);
    file.write_corner("gap", place, {record.y.size(), record.x.size()}, record.gap);
  });
}

class StudyReader {
 public:
  explicit StudyReader(const std::filesystem::path& path)
      : path_(path), name_(printable(path.string())), file_(open_as(path, study_format)) {}

  StudyResult read() const {
    StudyResult result{read_stored_case(file_, path_), read_provenance(file_, path_), texts(list("/", "case_axes"))};
    for (const Node& entry : list("/", "layout").items) result.variables.push_back(variable(texts(entry)));
    result.ending = file_.attribute("/", "ending").value_or("");
    check_shapes(result);
    if (!file_.has("failure")) return result;
    const std::vector<std::string> messages = texts(list("failure", "labels"));
    const std::vector<double> indices = file_.read("failure_case", result.size());
    sound(indices.size() == messages.size() && std::ranges::is_sorted(indices), "failure_case");
    for (std::size_t k = 0; k < indices.size(); ++k) {
      sound(indices[k] >= 0 && indices[k] < static_cast<double>(result.size()), "failure_case");
      result.failures.push_back({static_cast<std::size_t>(indices[k]), messages[k]});
    }
    return result;
  }

 private:
  void sound(bool holds, const std::string& part) const {
    if (!holds) refuse(name_, " is damaged: ", cited(part), " does not fit the rest");
  }

  Node list(const std::string& object, const std::string& attribute) const {
    return parse_tree(file_.attribute(object, attribute).value_or(""), name_, attribute_limits);
  }

  static std::vector<std::string> texts(const Node& list) {
    std::vector<std::string> words(list.items.size());
    std::ranges::transform(list.items, words.begin(), &Node::scalar);
    return words;
  }

  StudyVariable variable(const std::vector<std::string>& words) const {
    sound(words.size() >= 5 && std::ranges::count(role_names, words[0]) == 1, "layout");
    StudyVariable read{static_cast<Role>(std::ranges::find(role_names, words[0]) - role_names.begin()),
                       words[1],
                       words[2],
                       words[3],
                       {words.begin() + 5, words.end()}};
    read.shown_unit = words[4];
    const std::string dataset = dataset_of(read.name);
    if (read.role == Role::axis) read.labels = texts(list(dataset, "labels"));
    // The values are not compressed, so a file holds no more of them than it has bytes.
    if (read.labels.empty()) read.values = file_.read(dataset, std::filesystem::file_size(path_));
    return read;
  }

  /// After this, no column reaches outside its variable.
  void check_shapes(const StudyResult& result) const {
    const std::vector<std::string>& cases = result.case_axes;
    const auto is_case_axis = [&](const std::string& axis) { return std::ranges::count(cases, axis) == 1; };
    const StudyVariable* status = result.find("status");
    sound(!cases.empty() && std::ranges::all_of(cases, is_case_axis) && status != nullptr && status->axes == cases,
          "case_axes");
    for (const StudyVariable& variable : result.variables) {
      double size = 1;
      for (const std::string& axis : variable.axes) {
        const StudyVariable* along = result.find(axis);
        sound(along != nullptr && along->role == Role::axis, variable.name);
        size *= static_cast<double>(along->size());
      }
      const bool numbers = variable.labels.empty() || !is_case_axis(variable.name);
      sound(size > 0 && size == static_cast<double>(variable.size()) && numbers, variable.name);
    }
  }

  std::filesystem::path path_;
  std::string name_;
  File file_;
};

}  // namespace

void write_study(const std::filesystem::path& path, const StudyResult& result, Journal* fields) {
  PendingFile pending(path);
  File file = File::create(pending.path(), path.string());
  write_header(file, study_format, result.provenance, result.file);
  if (!result.ending.empty()) file.set_attribute("/", "ending", result.ending);
  write_variables(file, result);
  write_failures(file, result.failures);
  if (fields != nullptr) write_fields(file, result, *fields);
  file.close();
  pending.commit();
}

}  // namespace io

void write_study(const std::filesystem::path& path, const StudyResult& result) {
  const io::OutputClaim claim(path);
  io::write_study(path, result, nullptr);
}

bool is_study_result(const std::filesystem::path& path) {
  return looks_like_result(path) && io::File::open(path).attribute("/", "format") == io::study_format.name;
}

StudyResult read_study(const std::filesystem::path& path) { return io::StudyReader(path).read(); }

}  // namespace airfilm
