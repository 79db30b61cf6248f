#pragma once

// Where the nodes go.

#include <array>
#include <span>
#include <vector>

#include "airfilm/case.hpp"

namespace airfilm {

/// The rising positions of the nodes along x and along y.
using Nodes = std::array<std::vector<double>, 2>;
using NodeCounts = std::array<int, 2>;

/// The sizes of the grids to solve on, coarsest first. Each gives the next its first guess and its node density.
/// A case that asks for a tolerance stops at the first that meets it.
std::vector<NodeCounts> grid_sequence(const Grid& grid);

/// What a solution says about one axis.
struct Steepness {
  std::span<const double> nodes;
  std::span<const double> squared_slope;  ///< For each interval, ∫ (∂p/∂x)² dy or its like along y.
};

/// Places `count` nodes along an axis of the slider as the case's grid asks. An adapted grid follows a coarser
/// solution, if there is one, and has nodes on as many of `edges` as it can, the first ones first.
std::vector<double> place_nodes(const Case& problem, int axis, int count, const Steepness& coarser,
                                std::span<const double> edges);

/// The widths of the nodes' control volumes.
std::vector<double> control_widths(std::span<const double> nodes);

/// A position as a fractional index into rising nodes.
double index_of(double position, std::span<const double> nodes);

}  // namespace airfilm
