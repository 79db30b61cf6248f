#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "airfilm/result.hpp"
#include "airfilm/slider.hpp"
#include "kernels/field.hpp"
#include "solver/shape/bumps.hpp"
#include "solver/shape/shape_view.hpp"

namespace airfilm {

/// A slider's shape, packed into tables for sampling. The slider must have passed `check`.
class Shape {
 public:
  explicit Shape(const Slider& slider);
  Shape(Shape&&) = default;
  Shape& operator=(Shape&&) = default;

  /// For the host. It is valid while the shape lives, even if that is moved.
  ShapeView view() const { return view_; }
  /// For the executor's kernels. It is valid until `storage` changes.
  ShapeView upload(Executor& executor, Buffer<std::byte>& storage) const;

  float cell_sample(double x0, double x1, double y0, double y1, int a, int b) const;
  double relief(double x, double y) const;
  double gap(const Attitude& attitude, Point at) const;

  /// The least gap anywhere on the slider. On a step, the shallow side counts.
  LowestPoint lowest(const Attitude& attitude) const;

  /// The x (axis 0) or y (axis 1), strictly inside the slider, of the edges without a wall that run along the other
  /// axis and are longer than W/100, and of the taper's end. The greatest total length comes first.
  const std::vector<double>& straight_edges(int axis) const { return straight_edges_[axis]; }

 private:
  Linear plane(const Attitude& attitude) const;

  double length_, width_;
  std::vector<std::byte> tables_;
  ShapeView view_;
  std::array<std::vector<double>, 2> straight_edges_;
  Bumps bumps_;
};

}  // namespace airfilm
