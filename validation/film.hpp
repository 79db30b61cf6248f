#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "airfilm/case.hpp"
#include "solver/gas/flow_rate.hpp"

namespace airfilm::reference {

/// A value for each node, as ny rows of nx.
using Nodal = std::vector<double>;

/// (i, j), so that an axis, 0 for x and 1 for y, picks its index.
using Node = std::array<int, 2>;

inline Node moved(Node node, int axis, int steps) {
  node[axis] += steps;
  return node;
}

/// The flow of p h through a face, from a node to the next along an axis, is a p_node - b p_next.
struct Face {
  double a = 0, b = 0;
};

/// A node's net outflow is own p - Σ (before[axis] p_before + after[axis] p_after).
struct Balance {
  double own = 0;
  std::array<double, 2> before{}, after{};
};

struct Residual {
  double value = 0;
  Point at;
};

/// Trapezoid sums over the nodes. The moments are ∫p (x - x0) and ∫p (y - y0) about `Case::pivot`.
struct Loads {
  double load = 0, negative_load = 0;
  double pitch_moment = 0, roll_moment = 0;
  double absolute = 0;  ///< Of the absolute pressure: the scale of the others' errors.
};

/// The finite-volume form of the steady Reynolds equation: no net flow leaves a node that is not on an open edge.
class Film {
 public:
  /// The case must outlive the film.
  Film(const Case& problem, const Attitude& attitude, const std::vector<double>& x, const std::vector<double>& y);

  int count(int axis) const { return static_cast<int>(positions_[axis].size()); }
  std::size_t size() const { return positions_[0].size() * positions_[1].size(); }
  std::size_t index(Node node) const { return node[1] * positions_[0].size() + node[0]; }
  Node node(std::size_t index) const {
    return {static_cast<int>(index % count(0)), static_cast<int>(index / count(0))};
  }
  Point place(Node node) const { return {positions_[0][node[0]], positions_[1][node[1]]}; }

  /// The pressure of a node on an open edge.
  std::optional<double> held_pressure(Node node) const;

  /// The face after a node, with Γ taken at the pressures `p`.
  Face face(Node node, int axis, const Nodal& p) const;

  /// Every node's faces, gathered.
  std::vector<Balance> balances(const Nodal& p) const;

  /// What flows into a node from its two neighbours along an axis.
  double inflow(const Balance& balance, Node node, int axis, const Nodal& p) const;

  /// The largest ratio of a free node's net outflow to its gross outflow.
  Residual residual(const std::vector<Balance>& balances, const Nodal& p) const;

  Loads loads(const Nodal& p) const;

  /// Narrows the gap at each node.
  void narrow(const Nodal& by);
  /// Of the half of a node's cell that lies behind it (0) or ahead of it (1) along an axis.
  double half_volume(Node node, int axis, int ahead) const;
  double disk_velocity(int axis, Point at) const;

 private:
  static constexpr int cuts = 4;  ///< A cell has this many sub-cells along each axis.

  double cell_size(int axis, int cell) const;
  Face strip(std::array<double, cuts> gaps, double length, double velocity, double pressure) const;
  double gauge(double pressure) const;

  const Case& problem_;
  FlowRateTable flow_rates_;
  std::array<std::vector<double>, 2> positions_;
  Nodal smooth_gap_;                                                ///< The gap less the etched recess.
  std::vector<std::array<std::array<double, cuts>, cuts>> etched_;  ///< [a][b] of the cell after each node.
};

/// Throws Fault::no_answer if the slider touches the disk.
void require_open_gap(const Slider& slider, const Attitude& attitude);

}  // namespace airfilm::reference
