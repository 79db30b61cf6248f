#pragma once

// The slider's shape, in SI units.
//
// The origin is the inner leading corner; x runs to the trailing edge (length L) and y to the outer edge (width W).
// gap = height + pitch (L - x) - roll (y - W/2) + recess(x, y).

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace airfilm {

struct Point {
  double x = 0;
  double y = 0;
  bool operator==(const Point&) const = default;
};

/// A recess: a number of metres, or the name of one of `Slider::etches`.
struct Depth {
  double metres = 0;
  std::string etch;

  Depth(double value = 0) : metres(value) {}
  Depth(std::string name) : etch(std::move(name)) {}
  bool operator==(const Depth&) const = default;
};

/// One point of a wall's profile: the absolute recess at a distance outwards from the rail's edge.
struct WallPoint {
  double distance = 0;
  Depth recess;
  bool operator==(const WallPoint&) const = default;
};

struct Rail {
  std::string name;
  std::vector<Point> points;       ///< A polygon, in either winding.
  std::vector<Depth> recess;       ///< One depth, or three for a plane through the first three points.
  std::vector<std::string> walls;  ///< None; or a name in `Slider::walls` for each edge, empty where it is vertical.
  bool operator==(const Rail&) const = default;
};

/// For x below `length`, the recess is at least angle (length - x).
struct Taper {
  double length = 0;
  double angle = 0;
  bool operator==(const Taper&) const = default;
};

/// Heights towards the disk on an even lattice from `low` to `high`, ends included; zero outside it.
struct HeightMap {
  Point low, high;
  int nx = 0, ny = 0;
  std::vector<double> heights;  ///< ny rows of nx.
  bool operator==(const HeightMap&) const = default;
};

/// A height towards the disk of height exp(-(dx²/sigma_x² + dy²/sigma_y²)/2).
struct Bulge {
  double height = 0;
  Point center;
  double sigma_x = 0, sigma_y = 0;
  bool operator==(const Bulge&) const = default;
};

struct NamedPoint {
  std::string name;
  Point at;
  bool operator==(const NamedPoint&) const = default;
};

struct Slider {
  double length = 0;
  double width = 0;
  double thickness = 0;
  Depth base_recess;
  /// With a = 2x/L - 1 and b = 2y/W - 1, the recess is reduced by crown (1 - a²) + camber (1 - b²) + twist a b.
  double crown = 0, camber = 0, twist = 0;
  Taper taper;
  std::map<std::string, double> etches;
  std::map<std::string, std::vector<WallPoint>> walls;
  std::vector<Rail> rails;  ///< A later rail lies over an earlier one.
  std::vector<HeightMap> height_maps;
  std::optional<Bulge> bulge;
  std::vector<NamedPoint> points_of_interest;

  /// About the mass centre.
  double mass = 0, pitch_inertia = 0, roll_inertia = 0;
  std::optional<Point> mass_center;  ///< By default the middle.

  Point middle() const { return {length / 2, width / 2}; }
  double metres(const Depth& depth) const { return depth.etch.empty() ? depth.metres : etches.at(depth.etch); }
  bool operator==(const Slider&) const = default;
};

struct Attitude {
  double height = 0;  ///< Of the zero-recess plane at the middle of the trailing edge.
  double pitch = 0;
  double roll = 0;
  bool operator==(const Attitude&) const = default;
};

}  // namespace airfilm
