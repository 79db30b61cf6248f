#include "solver/shape/pieces.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <string_view>
#include <utility>

#include "solver/shape/outline.hpp"

namespace airfilm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Edges whose directions differ by less than this many radians are in line. Their offsets would meet far away, on a
/// side that the rounding of the points decides.
constexpr double in_line = 0.01;

/// A range of `Pieces::knots` and the distances at its ends, which are zero for a vertical edge.
struct Profile {
  int first_knot = 0, last_knot = 0;
  double nearest = 0, farthest = 0;
  double shallowest = 0;

  bool vertical() const { return nearest == farthest; }
};

/// An edge that runs along an axis.
struct Straight {
  double position, length;
};

Linear recess_of(const Slider& slider, const Rail& rail) {
  const double first = slider.metres(rail.recess[0]);
  if (rail.recess.size() == 1) return {0, 0, first};
  const Point p = rail.points[0], q = rail.points[1], r = rail.points[2];
  const double to_q = slider.metres(rail.recess[1]) - first, to_r = slider.metres(rail.recess[2]) - first;
  const double a = (to_q * (r.y - p.y) - to_r * (q.y - p.y)) / turn(p, q, r);
  const double b = (to_r * (q.x - p.x) - to_q * (r.x - p.x)) / turn(p, q, r);
  return {a, b, first - a * p.x - b * p.y};
}

double x_at(const Side& side, double y) {
  return side.from.x + (side.to.x - side.from.x) * ((y - side.from.y) / (side.to.y - side.from.y));
}

Region trapezoid(const Side& left, const Side& right, double y0, double y1, double margin) {
  const Box box{std::min(x_at(left, y0), x_at(left, y1)), std::max(x_at(right, y0), x_at(right, y1)), y0, y1};
  const auto towards_x = [](const Side& side) { return side.across.a > 0 ? side.across : -side.across; };
  return {box.grown(margin), {towards_x(left) + margin, -towards_x(right) + margin}};
}

/// Sweeps up a polygon. A trapezoid grows for as long as the same two sides bound it.
void add_trapezoids(const std::vector<Side>& sides, double margin, std::vector<Region>& regions) {
  struct Crossing {
    const Side* side;
    double x = 0;
    const Side* partner = nullptr;  ///< The right side of the trapezoid that this is the left side of.
    double since = 0;
    std::size_t region = 0;
  };
  const auto bottom = [](const Side* side) { return std::min(side->from.y, side->to.y); };
  std::vector<double> levels;
  std::vector<const Side*> waiting;
  std::vector<Crossing> crossings;
  levels.reserve(sides.size());
  waiting.reserve(sides.size());
  for (const Side& side : sides) {
    levels.push_back(side.from.y);
    waiting.push_back(&side);
  }
  std::sort(levels.begin(), levels.end());
  levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
  std::sort(waiting.begin(), waiting.end(), [&](const Side* a, const Side* b) { return bottom(a) > bottom(b); });

  for (std::size_t level = 0; level + 1 < levels.size(); ++level) {
    const double y0 = levels[level], y1 = levels[level + 1];
    for (; !waiting.empty() && bottom(waiting.back()) <= y0; waiting.pop_back()) crossings.push_back({waiting.back()});
    std::erase_if(crossings, [&](const Crossing& c) { return std::max(c.side->from.y, c.side->to.y) <= y0; });
    for (Crossing& c : crossings) c.x = x_at(*c.side, y0) + x_at(*c.side, y1);
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) { return a.x < b.x; });
    for (std::size_t k = 0; k + 1 < crossings.size(); k += 2) {
      Crossing &left = crossings[k], &right = crossings[k + 1];
      if (left.partner != right.side) {
        left = {left.side, left.x, right.side, y0, regions.size()};
        regions.emplace_back();
      }
      right.partner = nullptr;
      regions[left.region] = trapezoid(*left.side, *right.side, left.since, y1, margin);
    }
  }
}

/// Where a wall ends at one corner of its edge, as positions along the edge.
struct WallEnd {
  double inner, outer;  ///< At the profile's first and last distance.
  bool rounded;
};

/// `sense` is -1 at the start of the edge and 1 at its end.
WallEnd wall_end(const Side& side, const Profile& own, const Side& neighbour, const Profile& other, double sense) {
  const double corner = sense > 0 ? side.length : 0;
  const double sine = neighbour.across.a * side.along.a + neighbour.across.b * side.along.b;
  const double cosine = neighbour.across.a * side.across.a + neighbour.across.b * side.across.b;
  const auto meeting = [&](double offset, double other_offset) {
    if (std::abs(sine) >= in_line) return corner + (other_offset - offset * cosine) / sine;
    return cosine > 0 ? corner + offset * sine / (1 + cosine) : corner;
  };
  return {meeting(own.nearest, other.nearest), meeting(own.farthest, other.farthest), sine * sense > 0};
}

Region wall_region(const Side& side, const Profile& profile, const WallEnd& start, const WallEnd& end, double margin) {
  const auto at = [&](double position, double out) {
    return Point{side.from.x + position * side.along.a + out * side.across.a,
                 side.from.y + position * side.along.b + out * side.across.b};
  };
  const Linear out = side.across + -profile.nearest;
  const auto past = [&](const WallEnd& limit) {
    const double lean = (limit.outer - limit.inner) / (profile.farthest - profile.nearest);
    return (side.along + -limit.inner + out * -lean) * (1 / std::sqrt(1 + lean * lean));
  };
  Box box = box_of(at(start.inner, profile.nearest), at(end.inner, profile.nearest));
  box = box_of(box_of(box, at(start.outer, profile.farthest)), at(end.outer, profile.farthest));
  return {box.grown(margin),
          {past(start) + margin, -past(end) + margin, out + margin, -side.across + (profile.farthest + margin)}};
}

/// The positions, without repeats, by falling total length.
std::vector<double> by_length(std::vector<Straight> edges, double resolution) {
  std::sort(edges.begin(), edges.end(), [](Straight a, Straight b) { return a.position < b.position; });
  std::vector<Straight> merged;
  for (const Straight& edge : edges) {
    if (merged.empty() || edge.position - merged.back().position > resolution) merged.push_back({edge.position, 0});
    merged.back().length += edge.length;
  }
  std::stable_sort(merged.begin(), merged.end(), [](Straight a, Straight b) { return a.length > b.length; });
  std::vector<double> positions(merged.size());
  std::transform(merged.begin(), merged.end(), positions.begin(), [](Straight edge) { return edge.position; });
  return positions;
}

class Cutter {
 public:
  explicit Cutter(const Slider& slider) : slider_(slider), margin_(resolution(slider)) {
    std::size_t points = 0;
    for (const Rail& rail : slider.rails) points += rail.points.size();
    pieces_.regions.reserve((slider.walls.empty() ? 2 : 3) * points);
    wall_regions_.reserve(slider.walls.empty() ? 0 : points);
    edge_regions_.reserve(points);
    for (const auto& [name, profile] : slider.walls) add_profile(name, profile);
  }

  /// Rails come topmost first.
  void add(const Rail& rail) {
    const std::vector<Side> sides = outline(rail, margin_);
    const std::vector<Profile> profiles = profiles_of(rail, sides);
    add_faces(rail, sides);
    add_walls(sides, profiles);
    for (const int axis : {0, 1}) add_straights(sides, profiles, axis);
  }

  Pieces finish() && {
    pieces_.regions.insert(pieces_.regions.end(), wall_regions_.begin(), wall_regions_.end());
    pieces_.regions.insert(pieces_.regions.end(), edge_regions_.begin(), edge_regions_.end());
    if (slider_.taper.angle != 0) add_straight(0, {slider_.taper.length, slider_.width});
    for (const int axis : {0, 1}) pieces_.straight_edges[axis] = by_length(std::move(straights_[axis]), margin_);
    return std::move(pieces_);
  }

 private:
  void add_profile(std::string_view name, const std::vector<WallPoint>& points) {
    if (points.front().distance == points.back().distance) return;
    std::vector<Knot>& knots = pieces_.knots;
    const int first = static_cast<int>(knots.size()), last = first + static_cast<int>(points.size()) - 1;
    for (const WallPoint& point : points) knots.push_back({point.distance, slider_.metres(point.recess), 0});
    double shallowest = knots[last].recess;
    for (int k = first; k < last; ++k) {
      shallowest = std::min(shallowest, knots[k].recess);
      const double run = knots[k + 1].distance - knots[k].distance;
      if (run > 0) knots[k].slope = (knots[k + 1].recess - knots[k].recess) / run;
    }
    profiles_[name] = {first, last, knots[first].distance, knots[last].distance, shallowest};
  }

  std::vector<Profile> profiles_of(const Rail& rail, const std::vector<Side>& sides) const {
    std::vector<Profile> profiles(sides.size());
    const bool is_raised_step =
        rail.recess.size() == 1 && slider_.metres(rail.recess[0]) < slider_.metres(slider_.base_recess);
    if (rail.walls.empty() || !is_raised_step) return profiles;
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const auto found = profiles_.find(rail.walls[sides[k].number]);
      if (found != profiles_.end()) profiles[k] = found->second;
    }
    return profiles;
  }

  void add_faces(const Rail& rail, const std::vector<Side>& sides) {
    const Linear recess = recess_of(slider_, rail);
    add_trapezoids(sides, margin_, pieces_.regions);
    pieces_.faces.resize(pieces_.regions.size(), recess);
    const double reach = 4 * margin_;  // Past the corners of the enlarged faces.
    for (const Side& side : sides) {
      edge_regions_.push_back({box_of(side.from, side.to).grown(reach), {side.across + reach, -side.across + reach}});
    }
  }

  void add_walls(const std::vector<Side>& sides, const std::vector<Profile>& profiles) {
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const Profile& profile = profiles[k];
      if (profile.vertical()) continue;
      const std::size_t before = (k > 0 ? k : sides.size()) - 1, after = k + 1 < sides.size() ? k + 1 : 0;
      const WallEnd start = wall_end(sides[k], profile, sides[before], profiles[before], -1);
      const WallEnd end = wall_end(sides[k], profile, sides[after], profiles[after], 1);
      wall_regions_.push_back(wall_region(sides[k], profile, start, end, margin_));
      pieces_.walls.push_back({sides[k].across, sides[k].along, start.rounded ? start.inner : -infinity,
                               end.rounded ? end.inner : infinity, profile.shallowest, profile.nearest < 0,
                               profile.first_knot, profile.last_knot});
    }
  }

  /// Consecutive edges in one line count as one.
  void add_straights(const std::vector<Side>& sides, const std::vector<Profile>& profiles, int axis) {
    const auto position = [&](Point p) { return axis == 0 ? p.x : p.y; };
    const auto extent = [&](Point p) {
      return axis == 0 ? std::clamp(p.y, 0.0, slider_.width) : std::clamp(p.x, 0.0, slider_.length);
    };
    Straight run{0, 0};
    for (std::size_t k = 0; k < sides.size(); ++k) {
      const Side& side = sides[k];
      if (profiles[k].vertical() && std::abs(position(side.to) - position(side.from)) <= margin_) {
        run = {position(side.from), run.length + std::abs(extent(side.to) - extent(side.from))};
      } else {
        add_straight(axis, std::exchange(run, {0, 0}));
      }
    }
    add_straight(axis, run);
  }

  void add_straight(int axis, Straight edge) {
    const double size = axis == 0 ? slider_.length : slider_.width;
    const bool inside = edge.position > margin_ && edge.position < size - margin_;
    if (inside && edge.length > slider_.width / 100) straights_[axis].push_back(edge);
  }

  const Slider& slider_;
  double margin_;
  Pieces pieces_;
  std::map<std::string_view, Profile> profiles_;
  std::vector<Region> wall_regions_, edge_regions_;
  std::array<std::vector<Straight>, 2> straights_;
};

}  // namespace

Pieces Pieces::of(const Slider& slider) {
  Cutter cutter(slider);
  for (auto rail = slider.rails.rbegin(); rail != slider.rails.rend(); ++rail) cutter.add(*rail);
  return std::move(cutter).finish();
}

}  // namespace airfilm
