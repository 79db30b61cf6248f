#include <algorithm>
#include <numbers>
#include <set>
#include <string_view>
#include <utility>

#include "solver/case/checks.hpp"
#include "solver/limits.hpp"
#include "solver/shape/outline.hpp"

namespace airfilm {
namespace {

/// A rail's key and name, which are joined only if a message needs them.
struct RailKey {
  std::size_t index;
  const std::string& name;

  friend std::ostream& operator<<(std::ostream& out, const RailKey& key) {
    out << "slider.rails[" << key.index << "]";
    return key.name.empty() ? out : out << " ('" << key.name << "')";
  }
};

/// Refuses a length that is not finite, or out of all proportion to the slider.
template <class... Key>
void require_in_scale(const Slider& slider, double value, const Key&... key) {
  require_finite(value, key...);
  require(std::abs(value) <= limits::overhang * std::max(slider.length, slider.width), key..., " is ", value,
          " m, more than ", limits::overhang, " times the slider's size; check its unit");
}

template <class... Key>
void require_in_scale(const Slider& slider, Point point, const Key&... key) {
  require_in_scale(slider, point.x, key...);
  require_in_scale(slider, point.y, key...);
}

template <class... Key>
void check_depth(const Slider& slider, const Depth& depth, const Key&... key) {
  if (depth.etch.empty()) return require_in_scale(slider, depth.metres, key...);
  require(slider.etches.contains(depth.etch), key..., " names the etch '", depth.etch,
          "', which is not in slider.etches");
}

void check_counts(const Slider& slider) {
  require_at_most(slider.rails.size(), limits::rails, "rails", "slider.rails");
  require_at_most(slider.etches.size(), limits::names, "etches", "slider.etches");
  require_at_most(slider.walls.size(), limits::names, "profiles", "slider.walls");
  require_at_most(slider.points_of_interest.size(), limits::names, "points", "slider.points_of_interest");
  require_at_most(slider.height_maps.size(), limits::height_maps, "maps", "slider.height_maps");
  std::size_t points = 0, heights = 0;
  for (const Rail& rail : slider.rails) points += rail.points.size();
  for (const HeightMap& map : slider.height_maps) heights += map.heights.size();
  require_at_most(points, limits::all_rail_points, "points in all", "slider.rails");
  require_at_most(heights, limits::map_heights, "heights in all", "slider.height_maps");
}

void check_body(const Slider& slider) {
  require_positive(slider.length, "slider.length");
  require_positive(slider.width, "slider.width");
  require_not_negative(slider.thickness, "slider.thickness");
  for (const auto& [name, depth] : slider.etches) require_in_scale(slider, depth, "slider.etches.", name);
  check_depth(slider, slider.base_recess, "slider.base_recess");
  require_in_scale(slider, slider.crown, "slider.crown");
  require_in_scale(slider, slider.camber, "slider.camber");
  require_in_scale(slider, slider.twist, "slider.twist");
  require_between(slider.taper.length, 0, slider.length + resolution(slider), "slider.taper.length");
  require_between(slider.taper.angle, 0, std::numbers::pi / 2, "slider.taper.angle");
  require_not_negative(slider.mass, "slider.mass");
  require_not_negative(slider.pitch_inertia, "slider.pitch_inertia");
  require_not_negative(slider.roll_inertia, "slider.roll_inertia");
  if (slider.mass_center) require_on_slider(slider, *slider.mass_center, "slider.mass_center");
}

void check_profile(const Slider& slider, const std::string& name, const std::vector<WallPoint>& points) {
  require(!name.empty(), "slider.walls has a profile without a name");
  require(points.size() >= 2, "slider.walls.", name, " needs at least 2 points, but has ", points.size());
  require_at_most(points.size(), limits::profile_points, "points", "slider.walls.", name);
  for (std::size_t k = 0; k < points.size(); ++k) {
    require_in_scale(slider, points[k].distance, "the distance of slider.walls.", name, "[", k, "]");
    check_depth(slider, points[k].recess, "the recess of slider.walls.", name, "[", k, "]");
    require(k == 0 || points[k].distance >= points[k - 1].distance, "the distances of slider.walls.", name,
            " must not fall, but do at point ", k + 1);
  }
}

/// Whether the ends of `side` lie clearly on opposite sides of the line of `other`.
bool straddles(const Side& side, const Side& other, double margin) {
  const double from = other.across(side.from.x, side.from.y), to = other.across(side.to.x, side.to.y);
  return std::min(from, to) < -margin && std::max(from, to) > margin;
}

bool touches(const Side& side, Point point, double margin) {
  const double position = side.along(point.x, point.y);
  return std::abs(side.across(point.x, point.y)) <= margin && position >= -margin && position <= side.length + margin;
}

/// The number of times that the outline winds round a point, counted in the sense that `Side::across` takes as right.
int winding(const std::vector<Side>& sides, Point point) {
  int turns = 0;
  for (const Side& side : sides) {
    if ((side.from.y <= point.y) == (side.to.y <= point.y)) continue;
    const bool is_outside = side.across(point.x, point.y) > 0, faces_right = side.across.a > 0;
    if (is_outside != faces_right) turns += faces_right ? 1 : -1;
  }
  return turns;
}

/// An outline may touch itself, as that of a ring does. If it crosses over there, it winds round the area beside one
/// of the edges that meet either twice or the wrong way.
bool crosses_at(const std::vector<Side>& sides, const Side& side, double margin) {
  const double ahead = std::min(side.length / 2, 1e5 * margin);
  for (const double out : {-8 * margin, 8 * margin}) {
    const int turns = winding(sides, {side.from.x + ahead * side.along.a + out * side.across.a,
                                      side.from.y + ahead * side.along.b + out * side.across.b});
    if (turns != 0 && turns != 1) return true;
  }
  return false;
}

void check_outline(const std::vector<Side>& sides, double margin, const RailKey& key) {
  std::vector<Box> boxes(sides.size());
  for (std::size_t k = 0; k < sides.size(); ++k) boxes[k] = box_of(sides[k].from, sides[k].to).grown(margin);
  double area = 0, perimeter = 0;
  for (std::size_t k = 0; k < sides.size(); ++k) {
    const Side& side = sides[k];
    const std::size_t before = (k > 0 ? k : sides.size()) - 1;
    bool is_touched = false;
    for (std::size_t m = 0; m < sides.size(); ++m) {
      if (!boxes[k].meets(boxes[m]) || m == k || m == before) continue;
      require(!straddles(side, sides[m], margin) || !straddles(sides[m], side, margin), key,
              " crosses itself: the edge from point ", side.number + 1, " crosses that from point ",
              sides[m].number + 1);
      is_touched = is_touched || touches(sides[m], side.from, margin);
    }
    require(!is_touched || !crosses_at(sides, side, margin), key, " crosses itself at point ", side.number + 1);
    area += turn(sides[0].from, side.from, side.to) / 2;
    perimeter += side.length;
  }
  require(std::abs(area) > margin * perimeter, key, " has no area: its points lie in one line");
}

void check_rail(const Slider& slider, const Rail& rail, const RailKey& key) {
  const std::vector<Point>& points = rail.points;
  require(points.size() >= 3, key, " needs at least 3 points, but has ", points.size());
  require_at_most(points.size(), limits::rail_points, "points", key);
  for (std::size_t k = 0; k < points.size(); ++k) require_in_scale(slider, points[k], "point ", k + 1, " of ", key);
  check_outline(outline(rail, resolution(slider)), resolution(slider), key);

  require(rail.recess.size() == 1 || rail.recess.size() == 3, key, " needs one recess, or three for a ramp, but has ",
          rail.recess.size());
  for (const Depth& depth : rail.recess) check_depth(slider, depth, "the recess of ", key);
  if (rail.recess.size() == 3) {
    const double span = distance(points[0], points[1]) + distance(points[1], points[2]);
    require(std::abs(turn(points[0], points[1], points[2])) > resolution(slider) * span, key,
            " is a ramp, so its first three points must not lie in one line");
  }

  require(rail.walls.empty() || rail.walls.size() == points.size(), key, " has ", points.size(), " edges, but ",
          rail.walls.size(), " entries in its wall list");
  for (const std::string& wall : rail.walls) {
    require(wall.empty() || slider.walls.contains(wall), key, " names the wall '", wall,
            "', which is not in slider.walls");
  }
}

void check_map(const Slider& slider, const HeightMap& map, const std::string& key) {
  require_in_scale(slider, map.low, "a corner of ", key);
  require_in_scale(slider, map.high, "a corner of ", key);
  require(map.low.x < map.high.x && map.low.y < map.high.y, key, " must run from lower to higher x and y");
  require(map.nx >= 2 && map.ny >= 2, key, " needs at least 2 x 2 heights, but has ", map.nx, " x ", map.ny);
  require(map.heights.size() == static_cast<std::size_t>(map.nx) * map.ny, key, " should have ", map.nx, " x ", map.ny,
          " heights, but has ", map.heights.size());
  for (std::size_t k = 0; k < map.heights.size(); ++k) {
    require_in_scale(slider, map.heights[k], "height ", k + 1, " of ", key);
  }
}

void check_bulge(const Slider& slider, const Bulge& bulge) {
  require_in_scale(slider, bulge.height, "slider.bulge.height");
  require_in_scale(slider, bulge.center, "slider.bulge.center");
  for (const auto& [sigma, axis] : {std::pair{bulge.sigma_x, 'x'}, std::pair{bulge.sigma_y, 'y'}}) {
    require_in_scale(slider, sigma, "slider.bulge.sigma_", axis);
    require(sigma > resolution(slider), "slider.bulge.sigma_", axis, " must be positive, not ", sigma);
  }
}

void check_points_of_interest(const Slider& slider) {
  std::set<std::string_view> names;
  for (const NamedPoint& point : slider.points_of_interest) {
    require(names.insert(point.name).second, "slider.points_of_interest has the name '", point.name, "' twice");
    require_on_slider(slider, point.at, "slider.points_of_interest '" + point.name + "'");
  }
}

}  // namespace

void require_on_slider(const Slider& slider, Point point, const std::string& key) {
  require(Box{0, slider.length, 0, slider.width}.grown(resolution(slider)).contains(point.x, point.y), key,
          " must lie on the slider, which is ", slider.length, " m by ", slider.width, " m, but is at (", point.x, ", ",
          point.y, ") m");
}

void check_slider(const Slider& slider) {
  check_counts(slider);
  check_body(slider);
  for (const auto& [name, points] : slider.walls) check_profile(slider, name, points);
  for (std::size_t k = 0; k < slider.rails.size(); ++k) check_rail(slider, slider.rails[k], {k, slider.rails[k].name});
  for (std::size_t k = 0; k < slider.height_maps.size(); ++k) {
    check_map(slider, slider.height_maps[k], "slider.height_maps[" + std::to_string(k) + "]");
  }
  if (slider.bulge) check_bulge(slider, *slider.bulge);
  check_points_of_interest(slider);
}

}  // namespace airfilm
