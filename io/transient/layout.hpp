#pragma once

// The datasets of a result file's group "transient", for its writer and its reader.
//
// A file's structure never changes once it has its name: its datasets have room for rows to come, and a run only writes
// values into them. HDF5's own structures are then whole whenever the process dies. A file that needs more room, or is
// to be cut to size, is copied.

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "airfilm/transient_solver.hpp"

namespace airfilm::io {

inline constexpr char transient_group[] = "transient";
/// By Ending::Status.
inline constexpr std::array<std::string_view, 5> status_names{"running", "interrupted", "failed", "crashed",
                                                              "finished"};

/// A file has two slots for checkpoints, which take turns, and one byte that names the slot that holds. Each slot also
/// has the counts of the samples and snapshots before it, and the checksum of its state.
inline constexpr char slot_in_use[] = "checkpoint/slot";
inline constexpr char slot_counts[] = "checkpoint/counts";
inline constexpr char slot_states[] = "checkpoint/state";

double checksum(std::span<const double> state);

/// A snapshot's instant, and the two before it.
inline constexpr std::size_t instants = 3;
inline constexpr std::array<const char*, instants> pressure_names{"pressure", "pressure_before_1", "pressure_before_2"};
inline constexpr std::array<const char*, 4> instant_names{"instant_time", "instant_height", "instant_pitch",
                                                          "instant_roll"};

/// Samples that are read or written at a time.
inline constexpr std::size_t block_of_samples = 2048;

/// A dataset of the history. A row of the history is the values of all columns, in order.
struct Column {
  std::string name, unit, meaning;
  std::string axis;  ///< Besides time: "force", "point", or none.
  std::size_t first = 0, width = 0;
};

/// The columns of samples that have the forces and points of this one.
std::vector<Column> columns_of(const Sample& sample);
void append_row(std::vector<double>& rows, const Sample& sample);
/// The sample has its forces' names and its number of gaps already.
void read_row(std::span<const double> row, Sample& sample);

}  // namespace airfilm::io
