#include "solver/shape/convex.hpp"

#include <algorithm>
#include <limits>

#include "solver/shape/outline.hpp"

namespace airfilm {

Convex::Convex(const Box& box) : corners_{{box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}} {}

Convex& Convex::clip(const Linear& side) {
  if (std::all_of(corners_.begin(), corners_.end(), [&](Point p) { return side(p.x, p.y) >= 0; })) return *this;
  std::vector<Point> kept;
  kept.reserve(corners_.size() + 1);
  Point from = corners_.back();
  for (const Point to : corners_) {
    const double before = side(from.x, from.y), after = side(to.x, to.y);
    if (before * after < 0) {
      const double t = before / (before - after);
      kept.push_back({from.x + t * (to.x - from.x), from.y + t * (to.y - from.y)});
    }
    if (after >= 0) kept.push_back(to);
    from = to;
  }
  corners_ = std::move(kept);
  return *this;
}

Convex& Convex::clip(const Box& box) {
  for (const Linear& side : sides_of(box)) clip(side);
  return *this;
}

Convex Convex::split(const Linear& side) {
  if (std::all_of(corners_.begin(), corners_.end(), [&](Point p) { return side(p.x, p.y) >= 0; })) return {};
  Convex rest = *this;
  rest.clip(-side);
  clip(side);
  return rest;
}

bool Convex::is_sliver(double resolution) const {
  if (corners_.size() < 3) return true;
  double area = 0;
  for (std::size_t k = 2; k < corners_.size(); ++k) area += turn(corners_[0], corners_[k - 1], corners_[k]) / 2;
  const Box bounds = box();
  return area <= resolution * (bounds.x1 - bounds.x0 + bounds.y1 - bounds.y0) / 4;
}

Box Convex::box() const {
  Box bounds = box_of(corners_[0], corners_[0]);
  for (const Point corner : corners_) bounds = box_of(bounds, corner);
  return bounds;
}

LowestPoint Convex::minimum(const Quadratic& f) const {
  LowestPoint best{std::numeric_limits<double>::infinity(), corners_[0]};
  const auto consider = [&](Point p) {
    if (const double value = f(p.x, p.y); value < best.height) best = {value, p};
  };
  const double determinant = 4 * f.xx * f.yy - f.xy * f.xy;
  bool has_inner_minimum = f.xx > 0 && determinant > 0;
  Point stationary;
  if (has_inner_minimum) {
    stationary = {(f.xy * f.linear.b - 2 * f.yy * f.linear.a) / determinant,
                  (f.xy * f.linear.a - 2 * f.xx * f.linear.b) / determinant};
  }
  Point from = corners_.back();
  for (const Point to : corners_) {
    consider(to);
    const double dx = to.x - from.x, dy = to.y - from.y;
    const Point gradient = f.gradient(from);
    const double descent = -(gradient.x * dx + gradient.y * dy),
                 bend = 2 * (dx * (f.xx * dx + f.xy * dy) + f.yy * dy * dy);
    if (descent > 0 && descent < bend) consider({from.x + descent / bend * dx, from.y + descent / bend * dy});
    // Rounding gives a tiny edge any direction, so the test allows for that.
    has_inner_minimum = has_inner_minimum && turn(from, to, stationary) >= -1e-14 * (to.x * to.x + to.y * to.y);
    from = to;
  }
  if (has_inner_minimum && box().contains(stationary.x, stationary.y)) consider(stationary);
  return best;
}

}  // namespace airfilm
