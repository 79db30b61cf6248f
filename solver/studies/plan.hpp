#pragma once

#include <cstddef>

#include "airfilm/study.hpp"

namespace airfilm {

/// How a study fills its device. A lane is a host thread with its own solver, and on a GPU its own stream, so one
/// lane's host work and coarse grids overlap the others' fine grids.
struct Plan {
  int lanes = 1;
  int batch = 1;    ///< The cases in each of a lane's launches.
  int threads = 1;  ///< Of each lane, on the CPU.

  /// For `count` cases of up to `nodes` nodes.
  static Plan of(const Device& device, std::size_t count, std::size_t nodes, const StudyOptions& options);

  bool is_least() const { return lanes == 1 && batch == 1; }
  /// The plan that needs half the memory.
  Plan halved() const;
};

/// The nodes of a case's last grid; a guess if the solver is to choose it.
std::size_t expected_nodes(const Grid& grid);

}  // namespace airfilm
