#pragma once

#include "kernels/field.hpp"

namespace airfilm {

/// Each case's nodes, on the device. Axis 0 is x and axis 1 is y.
struct Axes {
  static constexpr int rows = 6;
  View<const double> table;

  AIRFILM_HD double position(int axis, int k, int c) const { return table(k, axis, c); }
  AIRFILM_HD double spacing(int axis, int k, int c) const { return position(axis, k + 1, c) - position(axis, k, c); }
  AIRFILM_HD double midpoint(int axis, int k, int c) const {
    return (position(axis, k, c) + position(axis, k + 1, c)) / 2;
  }
  /// Of the node's control volume.
  AIRFILM_HD double width(int axis, int k, int c) const { return table(k, 2 + axis, c); }
  /// The node's place in the coarser grid, as a fractional index.
  AIRFILM_HD double coarser_index(int axis, int k, int c) const { return table(k, 4 + axis, c); }
};

}  // namespace airfilm
