#pragma once

// The datasets that hold a Result. One list serves for writing and for reading.

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "airfilm/result.hpp"
#include "io/storage/hdf5.hpp"

namespace airfilm::io {

/// A dimension scale, such as the names of the forces.
struct Axis {
  std::string name, meaning;
  std::vector<std::string> labels;  ///< None for an axis that only counts.
  std::size_t size = labels.size();
};

/// A dataset, bound to the members that hold its values.
struct Variable {
  using Cell = std::variant<double*, int*>;
  std::string name, unit, meaning;
  std::vector<Cell> cells;
  std::vector<std::string> axes;
};

/// The labels as a JSON list, for an axis's attribute `labels`. They are read back from there, because HDF5 keeps no
/// checksum of a dataset's texts, and can hang on damaged ones.
std::string joined_labels(const std::vector<std::string>& labels);
/// None if the file lacks the axis.
std::vector<std::string> read_labels(const hdf5::File& file, const std::string& axis);

/// The datasets that hold a value for each node.
std::vector<std::string> map_names(const hdf5::File& file);

std::vector<Axis> result_axes(const Result& result);
std::vector<Variable> result_variables(Result& result);
/// A Result that has the optional members, names and list lengths of the one in the file, but no values yet.
Result result_shaped_like(const hdf5::File& file);

}  // namespace airfilm::io
