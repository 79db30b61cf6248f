#include <algorithm>
#include <set>

#include "airfilm/etches.hpp"
#include "io/cml/files.hpp"

namespace airfilm::cml {
namespace {

/// Beyond any count that a file within the size limit can hold. `check` applies the solver's own limits.
constexpr int most = 10'000'000;

std::string wall_name(int number) { return text("wall_", number); }

Rail read_rail(Cursor& file, int number, int profiles) {
  const std::vector<double> head = file.record(2, text("rail ", number, "'s point count and type"));
  const int points = file.line().whole(head[0], 3, most, "a rail's point count");
  const bool is_step = file.line().whole(head[1], 0, 1, "a rail's type") == 1;

  Rail rail{.name = text("rail_", number)};
  for (int k = 1; k <= points; ++k) {
    const std::vector<double> point = file.record(3, text("the x, y and wall of rail ", number, "'s point ", k));
    const int wall = file.line().whole(point[2], 0, most, "a wall's number");
    rail.points.push_back({point[0], point[1]});
    rail.walls.push_back(wall == 0 || wall > profiles ? "" : wall_name(wall));
  }
  const std::vector<double> recess = file.list(is_step ? 1 : 3, text("rail ", number, "'s recess"));
  rail.recess.assign(recess.begin(), recess.end());
  return rail;
}

/// A profile of fewer than two points has no width, so its edges are vertical.
void read_walls(Cursor& file, int profiles, Slider& slider) {
  std::vector<int> counts;
  for (const double count : file.list(profiles, "the wall profiles' point counts")) {
    counts.push_back(file.line().whole(count, 0, most, "a wall profile's point count"));
  }
  for (int number = 1; number <= profiles; ++number) {
    const int count = counts[number - 1];
    const std::vector<double> distances = file.list(count, text("wall profile ", number, "'s distances"));
    const std::vector<double> recesses = file.list(count, text("wall profile ", number, "'s recesses"));
    if (count < 2) continue;
    std::vector<WallPoint>& profile = slider.walls[wall_name(number)];
    for (int k = 0; k < count; ++k) profile.push_back({distances[k], recesses[k]});
  }
}

/// The x and then the y of an unstated number of points end the file.
void read_points_of_interest(Cursor& file, Slider& slider, Remarks& remarks) {
  std::vector<double> values;
  std::set<std::size_t> line_ends;
  do {
    const std::vector<double> more = file.next("the points of interest").numbers();
    values.insert(values.end(), more.begin(), more.end());
    line_ends.insert(values.size());
  } while (!file.done());
  const std::size_t count = values.size() / 2;
  file.line().require(values.size() % 2 == 0 && count >= 4 && line_ends.contains(count),
                      "expected a line of x and a line of as many y, for four or more points of interest");

  for (std::size_t k = 0; k < count; ++k) {
    const Point at{values[k], values[count + k]};
    if (at.x >= 0 && at.x <= slider.length && at.y >= 0 && at.y <= slider.width) {
      slider.points_of_interest.push_back({text("point_", k + 1), at});
    } else {
      remarks.note(file.line().says("left out point of interest ", k + 1, ", which lies off the slider"));
    }
  }
}

/// CMLAir gives walls only to steps that are shallower than the base.
void drop_idle_walls(Slider& slider, Remarks& remarks) {
  std::set<std::string> used;
  for (Rail& rail : slider.rails) {
    const bool has_walls = rail.recess.size() == 1 && rail.recess[0].metres < slider.base_recess.metres;
    for (std::string& wall : rail.walls) {
      if (!has_walls || !slider.walls.contains(wall)) wall.clear();
      used.insert(wall);
    }
    if (std::all_of(rail.walls.begin(), rail.walls.end(), [](const auto& wall) { return wall.empty(); })) {
      rail.walls.clear();
    }
  }
  const auto unused = std::erase_if(slider.walls, [&](const auto& wall) { return !used.contains(wall.first); });
  if (unused > 0) remarks.note(text("left out ", unused, " wall profile(s) that no edge uses"));
}

}  // namespace

Slider read_slider(std::span<const Line> lines, Remarks& remarks) {
  Cursor file(lines, lines.front(), "the file");
  for (int header = 0; header < 2 && file.at_label(); ++header) file.next("the header");

  const std::vector<double> size = file.record(3, "the length, width and thickness");
  Slider slider{.length = size[0], .width = size[1], .thickness = size[2]};
  const std::vector<double> counts = file.record(2, "the numbers of rails and wall profiles");
  const int rails = file.line().whole(counts[0], 0, most, "the number of rails");
  const int profiles = file.line().whole(counts[1], 0, most, "the number of wall profiles");
  for (int number = 1; number <= rails; ++number) slider.rails.push_back(read_rail(file, number, profiles));
  read_walls(file, profiles, slider);

  const std::vector<double> base = file.record(3, "the taper's length and angle, and the base recess");
  slider.taper = {base[0], base[1]};
  slider.base_recess = base[2];
  const std::vector<double> curvature = file.record(3, "the crown, camber and twist");
  slider.crown = curvature[0];
  slider.camber = curvature[1];
  slider.twist = curvature[2];
  read_points_of_interest(file, slider, remarks);

  drop_idle_walls(slider, remarks);
  name_etches(slider, [base = slider.base_recess.metres, steps = 0](double depth) mutable {
    return depth == base ? "base" : text("etch_", ++steps);
  });
  return slider;
}

HeightMap read_height_map(std::span<const Line> lines) {
  Cursor file(lines, lines.front(), "the file");
  const std::vector<double> mm = file.list(4, "xlo, xhi, ylo and yhi");
  file.line().require(mm[0] < mm[1] && mm[2] < mm[3], "xlo must be below xhi, and ylo below yhi");
  const std::vector<double> counts = file.list(2, "nx and ny");
  HeightMap map{.low = {tidy(mm[0] / 1e3), tidy(mm[2] / 1e3)},
                .high = {tidy(mm[1] / 1e3), tidy(mm[3] / 1e3)},
                .nx = file.line().whole(counts[0], 2, most, "nx"),
                .ny = file.line().whole(counts[1], 2, most, "ny")};

  // Reading row by row refuses a transposed table, whose rows end in the wrong places.
  std::vector<std::vector<double>> nm;
  while (std::ssize(nm) < map.nx) nm.push_back(file.list(map.ny, text("row ", nm.size() + 1, " of the heights")));
  if (!file.done()) io::refuse(file.next("").says("there are more than nx = ", map.nx, " rows"));
  for (int j = 0; j < map.ny; ++j) {
    for (int i = 0; i < map.nx; ++i) map.heights.push_back(tidy(nm[i][j] / 1e9));
  }
  return map;
}

}  // namespace airfilm::cml
