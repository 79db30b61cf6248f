#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "airfilm/slider.hpp"
#include "solver/shape/region.hpp"

namespace airfilm {

/// Points of a slider that are closer than this count as one. It is far above rounding and far below any feature.
inline double resolution(const Slider& slider) { return 1e-11 * std::max(slider.length, slider.width); }

/// Twice the area of a triangle; positive if it runs anticlockwise.
inline double turn(Point a, Point b, Point c) { return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x); }

inline double distance(Point a, Point b) { return std::sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)); }

inline Box box_of(Point a, Point b) {
  return {std::min(a.x, b.x), std::max(a.x, b.x), std::min(a.y, b.y), std::max(a.y, b.y)};
}

inline Box box_of(const Box& box, Point p) {
  return {std::min(box.x0, p.x), std::max(box.x1, p.x), std::min(box.y0, p.y), std::max(box.y1, p.y)};
}

/// An edge of a rail.
struct Side {
  Point from, to;
  double length;
  Linear along;        ///< The position along it, from `from`.
  Linear across;       ///< The distance outwards from it.
  std::size_t number;  ///< Of its first point in `Rail::points`.
};

/// A rail's edges in order, less those of no length.
inline std::vector<Side> outline(const Rail& rail, double resolution) {
  const std::vector<Point>& points = rail.points;
  double area = 0;
  for (std::size_t k = 2; k < points.size(); ++k) area += turn(points[0], points[k - 1], points[k]);

  std::vector<Side> sides;
  sides.reserve(points.size());
  Point from = points[0];
  for (std::size_t k = 0; k < points.size(); ++k) {
    const Point to = points[k + 1 < points.size() ? k + 1 : 0];
    const double length = distance(from, to);
    if (length <= resolution) continue;
    const double tx = (to.x - from.x) / length, ty = (to.y - from.y) / length;
    const Linear right{ty, -tx, tx * from.y - ty * from.x};
    sides.push_back({from, to, length, {tx, ty, -tx * from.x - ty * from.y}, area > 0 ? right : -right, k});
    from = to;
  }
  if (!sides.empty()) sides.back().to = sides.front().from;
  return sides;
}

}  // namespace airfilm
