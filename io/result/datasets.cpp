#include "io/result/datasets.hpp"

#include <numeric>

namespace airfilm::io {

using hdf5::File;

void describe(File& file, const Description& about, const std::vector<std::string>& axes) {
  file.set_attribute(about.name, "units", about.unit);
  file.set_attribute(about.name, "long_name", about.meaning);
  if (axes == std::vector{about.name}) {
    file.make_scale(about.name);
  } else {
    file.attach_scales(about.name, axes);
  }
}

void write_dataset(File& file, const Description& about, const std::vector<std::string>& axes,
                   std::span<const double> values, hid_t stored) {
  hdf5::Shape shape;
  for (const std::string& axis : axes) shape.push_back(axis == about.name ? values.size() : file.shape(axis).at(0));
  file.write(about.name, shape, values, stored);
  describe(file, about, axes);
}

void write_axis(File& file, const Axis& axis) {
  if (axis.labels.empty()) {
    std::vector<double> counts(axis.size);
    std::iota(counts.begin(), counts.end(), 0);
    write_dataset(file, {axis.name, "1", axis.meaning}, {axis.name}, counts, H5T_STD_I32LE);
    return;
  }
  file.write_texts(axis.name, axis.labels);
  file.set_attribute(axis.name, "long_name", axis.meaning);
  file.set_attribute(axis.name, "labels", joined_labels(axis.labels));
  file.make_scale(axis.name);
}

void write_nodes(File& file, const Result& result) {
  write_dataset(file, {"x", "m", "distance from the leading edge"}, {"x"}, result.x);
  write_dataset(file, {"y", "m", "distance from the inner edge"}, {"y"}, result.y);
}

}  // namespace airfilm::io
