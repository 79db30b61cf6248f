#pragma once

#include <array>
#include <vector>

#include "airfilm/result.hpp"
#include "solver/shape/relief.hpp"

namespace airfilm {

/// A convex polygon, which may be empty.
class Convex {
 public:
  Convex() = default;
  explicit Convex(const Box& box);

  /// Keeps the part where `side` is not negative.
  Convex& clip(const Linear& side);
  Convex& clip(const Box& box);
  /// As `clip`, and returns the other part.
  Convex split(const Linear& side);

  /// Whether it is empty, or so thin that it may be no more than rounding.
  bool is_sliver(double resolution) const;
  /// These two need a polygon that is not empty.
  Box box() const;
  LowestPoint minimum(const Quadratic& function) const;

  bool empty() const { return corners_.empty(); }

 private:
  std::vector<Point> corners_;  ///< Anticlockwise.
};

/// The half-planes of a box.
inline std::array<Linear, 4> sides_of(const Box& box) {
  return {{{1, 0, -box.x0}, {-1, 0, box.x1}, {0, 1, -box.y0}, {0, -1, box.y1}}};
}

}  // namespace airfilm
