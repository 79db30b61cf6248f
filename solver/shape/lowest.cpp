// A best-first search. Every point of the surface belongs to the base, a face or a wall, so the lowest point is the
// lowest of those that nothing hides. The search takes the piece with the lowest bound, and cuts it into convex facets
// with a plane recess, on which the minimum has a closed form. If that minimum is hidden, it cuts away what hides it.
// On most sliders it ends after a few pieces.

#include "solver/shape/lowest.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <utility>
#include <vector>

namespace airfilm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
/// Metres. A piece that cannot beat the best by this much is left alone.
constexpr double tie = 1e-17;
/// Metres. Chords stand in for the arcs of a wall at a corner once they change its recess by less than this.
constexpr double arc_tolerance = 2e-13;
/// The base has no region.
constexpr int base = -1;

struct Piece {
  double bound;
  int region;
};

/// A wedge of a wall where that goes round a corner. The angles count from the edge's normal.
struct Sector {
  Linear out, beyond;  ///< Coordinates from the centre of the arcs: along the normal, and past the edge's end.
  double from = 0, to = std::numbers::pi / 2;

  /// The radius with chords for arcs. It is too large by at most `excess` of itself.
  Linear radius() const {
    const double middle = (from + to) / 2;
    return (out * std::cos(middle) + beyond * std::sin(middle)) * (1 / std::cos(to - middle));
  }
  double excess() const { return 1 - std::cos((to - from) / 2); }
};

struct Facet {
  enum class Kind {
    exact,       ///< `bound` is the minimum, and lies at `at`.
    bumpy,       ///< It has a bulge or a map, which `bound` only allows for.
    whole_wall,  ///< `recess` only lies under the wall's.
    sector,      ///< `bound` allows for the chords, and only `sector` tells the recess.
  };
  double bound;
  Point at;
  Kind kind;
  int region;
  Linear recess;
  Convex polygon;
  Sector sector;
};

constexpr auto by_bound = [](const auto& a, const auto& b) { return a.bound > b.bound; };

template <class T>
T pop(std::vector<T>& heap) {
  std::pop_heap(heap.begin(), heap.end(), by_bound);
  T top = std::move(heap.back());
  heap.pop_back();
  return top;
}

/// No more than the least value in the box.
double floor_of(const Quadratic& f, const Box& box) {
  const double dx = (box.x1 - box.x0) / 2, dy = (box.y1 - box.y0) / 2;
  const Point middle{box.x0 + dx, box.y0 + dy}, gradient = f.gradient(middle);
  return f(middle.x, middle.y) - std::abs(gradient.x) * dx - std::abs(gradient.y) * dy - std::abs(f.xy) * dx * dy +
         std::min(f.xx, 0.0) * dx * dx + std::min(f.yy, 0.0) * dy * dy;
}

class Search {
 public:
  Search(const ShapeView& shape, const Bumps& bumps, const Box& slider, const Linear& plane)
      : shape_(shape), bumps_(bumps), slider_(slider), margin_(shape.margin), smooth_(shape.smooth.bow + plane) {}

  LowestPoint run() {
    std::vector<Piece> pieces = bounded_pieces();
    std::make_heap(pieces.begin(), pieces.end(), by_bound);
    while (true) {
      const double piece = pieces.empty() ? infinity : pieces.front().bound;
      const double facet = facets_.empty() ? infinity : facets_.front().bound;
      if (!can_win(std::min(piece, facet))) return best_;
      if (piece < facet) {
        open(pop(pieces).region);
      } else {
        refine(pop(facets_));
      }
    }
  }

 private:
  bool can_win(double bound) const { return bound < best_.height - tie; }
  bool is_wall(int region) const { return region >= shape_.face_count; }
  const Wall& wall_of(int region) const { return shape_.walls[region - shape_.face_count]; }

  std::vector<Piece> bounded_pieces() const {
    const Quadratic under = smooth_ + -bumps_.ceiling(slider_);
    std::vector<Piece> pieces(1 + shape_.face_count + shape_.wall_count);
    pieces[0] = {floor_of(under, slider_) + shape_.base_recess, base};
    for (int k = 0; k < shape_.face_count + shape_.wall_count; ++k) {
      const Box& box = shape_.regions[k].box;
      pieces[k + 1] = {floor_of(under, box) + (is_wall(k) ? wall_of(k).shallowest : shape_.faces[k].least(box)), k};
    }
    return pieces;
  }

  /// The part of `polygon` in a region, without the region's margin.
  Convex within(Convex polygon, int region) const {
    polygon.clip(shape_.regions[region].box.grown(-margin_));
    for (const Linear& side : shape_.regions[region].sides) {
      if (!side.is_constant()) polygon.clip(side + -margin_);
    }
    return polygon;
  }

  void open(int region) {
    if (region == base) return add(base, {0, 0, shape_.base_recess}, Convex(slider_));
    Convex polygon = within(Convex(slider_), region);
    if (!is_wall(region)) return add(region, shape_.faces[region], std::move(polygon));
    push(Facet::Kind::whole_wall, region, plane_under(wall_of(region)), std::move(polygon));
  }

  /// Most walls are steeper than the slider's tilt. This bound shows it, and spares cutting them up.
  Linear plane_under(const Wall& wall) const {
    const double nearest = shape_.knots[wall.first_knot].distance;
    double slope = infinity;
    for (int k = wall.first_knot; k <= wall.last_knot; ++k) {
      const Knot& knot = shape_.knots[k];
      if (knot.distance > nearest) slope = std::min(slope, (knot.recess - wall.shallowest) / (knot.distance - nearest));
    }
    return (wall.across + -nearest) * slope + wall.shallowest;
  }

  /// Calls `visit(recess, part)` for the part of `polygon` between each two points of a wall's profile.
  template <class Visit>
  void for_each_strip(const Wall& wall, const Linear& distance, Convex polygon, Visit visit) const {
    for (int k = wall.first_knot; k <= wall.last_knot; ++k) {
      const Knot& knot = shape_.knots[k];
      Convex part = k < wall.last_knot ? polygon.split(distance + -shape_.knots[k + 1].distance) : polygon;
      if (!part.empty()) visit((distance + -knot.distance) * knot.slope + knot.recess, std::move(part));
    }
  }

  void add_strips(int region, const Linear& distance, Convex polygon) {
    for_each_strip(wall_of(region), distance, std::move(polygon),
                   [&](const Linear& recess, Convex part) { add(region, recess, std::move(part)); });
  }

  void cut_wall(int region, Convex polygon) {
    const Wall& wall = wall_of(region);
    const Linear out = wall.across + -shape_.knots[wall.first_knot].distance;
    for (const Linear& beyond : {-wall.along + wall.start, wall.along + -wall.end}) {
      if (std::isfinite(beyond.c)) add_sector(region, {out, beyond}, polygon.split(-beyond));
    }
    add_strips(region, wall.across, std::move(polygon));
  }

  void add_sector(int region, const Sector& sector, Convex polygon) {
    if (polygon.is_sliver(margin_)) return;
    const Wall& wall = wall_of(region);
    const double nearest = shape_.knots[wall.first_knot].distance,
                 width = shape_.knots[wall.last_knot].distance - nearest;
    double steepest = std::abs(smooth_.linear.a) + std::abs(smooth_.linear.b);  // For a profile of level steps.
    for (int k = wall.first_knot; k < wall.last_knot; ++k)
      steepest = std::max(steepest, std::abs(shape_.knots[k].slope));
    const double error = steepest * sector.excess();
    const Linear radius = sector.radius();
    if (error * width < arc_tolerance) return add_strips(region, radius + nearest, std::move(polygon));

    const Quadratic under = smooth_ + -bumps_.ceiling(polygon.box()) + (radius * -error + arc_tolerance);
    double bound = infinity;
    for_each_strip(wall, radius + nearest, polygon, [&](const Linear& recess, const Convex& part) {
      bound = std::min(bound, part.minimum(under + recess).height);
    });
    enqueue({bound, {}, Facet::Kind::sector, region, {}, std::move(polygon), sector});
  }

  void halve_sector(Facet facet) {
    const auto [out, beyond, from, to] = facet.sector;
    const double middle = (from + to) / 2;
    add_sector(facet.region, {out, beyond, from, middle},
               facet.polygon.split(beyond * std::cos(middle) + out * -std::sin(middle)));
    add_sector(facet.region, {out, beyond, middle, to}, std::move(facet.polygon));
  }

  /// Adds a facet, with the taper cut into it.
  void add(int region, const Linear& recess, Convex polygon) {
    if (shape_.taper.length > 0) {
      const Linear taper{-shape_.taper.angle, 0, shape_.taper.angle * shape_.taper.length};
      Convex front = polygon.split({1, 0, -shape_.taper.length});
      push(Facet::Kind::exact, region, taper, front.split(recess + -taper));
      push(Facet::Kind::exact, region, recess, std::move(front));
    }
    push(Facet::Kind::exact, region, recess, std::move(polygon));
  }

  /// An exact facet becomes a bumpy one where it has to.
  void push(Facet::Kind kind, int region, const Linear& recess, Convex polygon) {
    if (polygon.is_sliver(margin_)) return;
    const Box box = polygon.box();
    const bool is_bumpy = bumps_.meet(box);
    if (is_bumpy && kind == Facet::Kind::exact) kind = Facet::Kind::bumpy;
    const LowestPoint low = polygon.minimum(smooth_ + (is_bumpy ? recess + -bumps_.ceiling(box) : recess));
    enqueue({low.height, low.at, kind, region, recess, std::move(polygon)});
  }

  void enqueue(Facet facet) {
    if (!can_win(facet.bound)) return;
    facets_.push_back(std::move(facet));
    std::push_heap(facets_.begin(), facets_.end(), by_bound);
  }

  void refine(Facet facet) {
    if (facet.kind == Facet::Kind::whole_wall) return cut_wall(facet.region, std::move(facet.polygon));
    if (facet.kind == Facet::Kind::sector) return halve_sector(std::move(facet));
    LowestPoint low{facet.bound, facet.at};
    if (facet.kind == Facet::Kind::bumpy) {
      if (const auto divider = bumps_.divider(facet.polygon.box())) return divide(std::move(facet), *divider);
      low = bumps_.minimum(smooth_ + facet.recess, facet.polygon);
    }
    if (!can_win(low.height)) return;
    if (const auto cover = cover_at(facet, low.at)) return cut_away(std::move(facet), *cover);
    best_ = low;
  }

  void divide(Facet facet, const Linear& divider) {
    // Trying a point on the way ends the search early where a level map makes many bounds equal.
    const Point at = facet.at;
    const double height = (smooth_ + facet.recess)(at.x, at.y) - shape_.smooth.bumps(at.x, at.y);
    if (can_win(height) && !cover_at(facet, at)) best_ = {height, at};
    push(Facet::Kind::exact, facet.region, facet.recess, facet.polygon.split(divider));
    push(Facet::Kind::exact, facet.region, facet.recess, std::move(facet.polygon));
  }

  /// Of a wall, only the part inside its edge hides anything.
  Linear hiding_side(int region) const { return is_wall(region) ? -wall_of(region).across : Linear{}; }

  /// A region that hides a part of the facet which includes `at`. A face is hidden by those above it, and anything by
  /// a wall that applies later.
  std::optional<int> cover_at(const Facet& facet, Point at) const {
    const int* starts = shape_.starts_at(at.x, at.y);
    for (int k = starts[face_layer]; k < starts[edge_layer]; ++k) {
      const int other = shape_.lists[k];
      const bool is_above = is_wall(other) ? other > facet.region && wall_of(other).replaces
                                           : facet.region == base || (other < facet.region && !is_wall(facet.region));
      if (!is_above || !shape_.regions[other].contains(at.x, at.y) || hiding_side(other)(at.x, at.y) < -margin_)
        continue;
      if (!within(facet.polygon, other).clip(hiding_side(other)).is_sliver(margin_)) return other;
    }
    return std::nullopt;
  }

  void cut_away(Facet facet, int cover) {
    const auto keep_outside = [&](const Linear& side) {
      push(Facet::Kind::exact, facet.region, facet.recess, facet.polygon.split(side));
    };
    for (const Linear& side : shape_.regions[cover].sides) keep_outside(side);
    for (const Linear& side : sides_of(shape_.regions[cover].box)) keep_outside(side);
    keep_outside(hiding_side(cover) + margin_);
  }

  const ShapeView& shape_;
  const Bumps& bumps_;
  Box slider_;
  double margin_;
  Quadratic smooth_;  ///< The attitude's plane and the bow.
  std::vector<Facet> facets_;
  LowestPoint best_{infinity, {}};
};

}  // namespace

LowestPoint find_lowest(const ShapeView& shape, const Bumps& bumps, const Box& slider, const Linear& plane) {
  if (!std::isfinite(plane(slider.x1, slider.y1))) return {std::numeric_limits<double>::quiet_NaN(), {}};
  const LowestPoint low = Search(shape, bumps, slider, plane).run();
  return {low.height, {std::clamp(low.at.x, slider.x0, slider.x1), std::clamp(low.at.y, slider.y0, slider.y1)}};
}

}  // namespace airfilm
