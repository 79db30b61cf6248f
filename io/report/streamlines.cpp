#include "io/report/streamlines.hpp"

#include <algorithm>
#include <cmath>

#include "airfilm/slider.hpp"

namespace airfilm::io::report {
namespace {

/// A line ends where it enters a tile that another has crossed.
constexpr int tiles_per_side = 44;
constexpr double step = 0.15 / tiles_per_side;
constexpr int steps_per_point = 3, most_steps = 3000;
constexpr std::size_t fewest_points = 14;

/// Works on the unit square.
class Tracer {
 public:
  Tracer(const Lattice& flow_x, const Lattice& flow_y)
      : flow_x_(flow_x), flow_y_(flow_y), length_(flow_x.x.back()), width_(flow_x.y.back()) {}

  void trace(Point seed, Series& lines) {
    if (owner(seed) != 0) return;
    ++line_;
    std::vector<Point> points = follow(seed, -step);
    std::ranges::reverse(points);
    points.push_back(seed);
    for (const Point& point : follow(seed, step)) points.push_back(point);
    if (points.size() < fewest_points) {
      std::ranges::replace(owners_, line_, 0);
      return;
    }
    for (const Point& point : points) lines.add(point.x * length_, point.y * width_);
    lines.lift();
  }

 private:
  int& owner(Point at) {
    const auto tile = [](double position) {
      return std::min(static_cast<int>(position * tiles_per_side), tiles_per_side - 1);
    };
    return owners_[tile(at.y) * tiles_per_side + tile(at.x)];
  }

  /// Not finite where nothing flows.
  Point heading(Point at) const {
    const double u = flow_x_.at(at.x * length_, at.y * width_) / length_;
    const double v = flow_y_.at(at.x * length_, at.y * width_) / width_;
    const double speed = std::hypot(u, v);
    return {u / speed, v / speed};
  }

  /// By the midpoint rule, to the slider's edge, another line, a point of rest, or once round an eddy.
  std::vector<Point> follow(Point seed, double stride) {
    std::vector<Point> points;
    Point at = seed;
    for (int count = 1; count <= most_steps; ++count) {
      const Point first = heading(at);
      const Point middle = heading({at.x + stride / 2 * first.x, at.y + stride / 2 * first.y});
      if (!(first.x * middle.x + first.y * middle.y > 0)) break;
      const Point next{at.x + stride * middle.x, at.y + stride * middle.y};
      if (std::min(next.x, next.y) < 0 || std::max(next.x, next.y) > 1) break;
      int& tile = owner(next);
      if (&tile != &owner(at) && tile != 0) break;
      tile = line_;
      at = next;
      if (count % steps_per_point == 0) points.push_back(at);
    }
    points.push_back(at);
    return points;
  }

  const Lattice &flow_x_, &flow_y_;
  double length_, width_;
  std::vector<int> owners_ = std::vector<int>(tiles_per_side * tiles_per_side);
  int line_ = 0;
};

}  // namespace

Series streamlines(const Lattice& flow_x, const Lattice& flow_y) {
  Series lines{.style = Series::Style::arrows};
  Tracer tracer(flow_x, flow_y);
  for (int i = 0; i < tiles_per_side; i += 2) {
    for (int j = 0; j < tiles_per_side; j += 2)
      tracer.trace({(i + 1.0) / tiles_per_side, (j + 0.9) / tiles_per_side}, lines);
  }
  return lines;
}

}  // namespace airfilm::io::report
