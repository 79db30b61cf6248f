#pragma once

// What all kinds of result file share: datasets with the units and dimensions that netCDF and xarray read.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "airfilm/result_file.hpp"
#include "io/result/layout.hpp"

namespace airfilm::io {

inline constexpr std::size_t most_nodes_on_an_axis = 1 << 24;

struct Description {
  std::string name, unit, meaning;
};

/// Gives a dataset its attributes and dimensions. One whose only axis is itself becomes a dimension.
void describe(hdf5::File& file, const Description& about, const std::vector<std::string>& axes);
void write_dataset(hdf5::File& file, const Description& about, const std::vector<std::string>& axes,
                   std::span<const double> values, hid_t stored = H5T_IEEE_F64LE);
void write_axis(hdf5::File& file, const Axis& axis);
void write_nodes(hdf5::File& file, const Result& result);

/// All of a steady result.
void write_result_contents(hdf5::File& file, const StoredResult& stored);

}  // namespace airfilm::io
