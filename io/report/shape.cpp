// The slider as the case states it.

#include <algorithm>
#include <cmath>
#include <numbers>

#include "airfilm/recess.hpp"
#include "io/report/sections.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using shown::nm;
using shown::um;

/// Steps need many samples, and take little room.
constexpr int etch_samples = 901, relief_samples = 301;

std::vector<double> even_positions(double length, int count) {
  std::vector<double> positions(count);
  for (int i = 0; i < count; ++i) positions[i] = length * i / (count - 1);
  return positions;
}

Lattice sampled(const Slider& slider, int count, std::vector<double> RecessMaps::*part) {
  Lattice lattice{even_positions(slider.length, count), even_positions(slider.width, count)};
  lattice.values = sample_recess(slider, lattice.x, lattice.y).*part;
  return lattice;
}

Series polygon(std::string name, const std::vector<Point>& points, Series::Style style) {
  Series series{.name = std::move(name), .style = style};
  for (const Point& point : points) series.add(point.x * um.per_si, point.y * um.per_si);
  return series;
}

std::string rail_name(const Slider& slider, std::size_t index) {
  return slider.rails[index].name.empty() ? text("rails[", index, "]") : slider.rails[index].name;
}

Figure rails_figure(const Case& problem) {
  const Slider& slider = problem.slider;
  Figure figure = plan(slider, "Etched shape", "The leading edge is on the left. Point at a corner for its number.");
  for (std::size_t i = 0; i < slider.rails.size(); ++i) {
    figure.series[i].name = rail_name(slider, i);
    figure.series[i].style = Series::Style::rail;
  }
  for (const NamedPoint& point : slider.points_of_interest) figure.series.push_back(mark(point.name, point.at));
  if (problem.suspension) figure.series.push_back(mark("load point", problem.pivot()));
  return figure;
}

/// Sets the knee at the shallowest etch, so that steps and cavities both show.
Field etch_field(const Slider& slider) {
  Field field = plan_field(sampled(slider, etch_samples, &RecessMaps::etched), "Recess", nm, Field::Palette::metal);
  field.knee = std::abs(std::ranges::max(field.lattice.values)) / 20;
  return field;
}

void add_relief(Page& page, const Slider& slider) {
  Lattice rise = sampled(slider, relief_samples, &RecessMaps::relief);
  if (std::ranges::all_of(rise.values, [](double value) { return value == 0; })) return;
  for (double& value : rise.values) value = -value;
  Figure figure = plan(slider, "Relief", "Crown, camber, twist, the height maps and the bulge, together.");
  figure.field = plan_field(rise, "Rise towards the disk", nm, Field::Palette::diverging);
  page.add(figure);
}

Table rails_table(const Slider& slider) {
  Table table{"Rails", {"Rail", "Points", "Recess", "Walls"}, {}, "A later rail lies over an earlier one."};
  for (std::size_t i = 0; i < slider.rails.size(); ++i) {
    const Rail& rail = slider.rails[i];
    std::string depths;
    for (const Depth& depth : rail.recess) {
      const auto etch = slider.etches.find(depth.etch);
      depths.append(depths.empty() ? "" : ", ");
      depths +=
          etch == slider.etches.end() ? nm.with_unit(depth.metres) : text(depth.etch, ": ", nm.with_unit(etch->second));
    }
    const auto walls = std::ranges::count_if(rail.walls, [](const std::string& wall) { return !wall.empty(); });
    table.rows.push_back({rail_name(slider, i), text(rail.points.size()), depths, walls > 0 ? text(walls) : "none"});
  }
  return table;
}

}  // namespace

Figure plan(const Slider& slider, std::string title, std::string caption) {
  Figure figure{std::move(title), std::move(caption), {um.label("x")}, {um.label("y")}, {}, {}, true};
  for (const Rail& rail : slider.rails) figure.series.push_back(polygon("", rail.points, Series::Style::outline));
  const std::vector<Point> body{{0, 0}, {slider.length, 0}, {slider.length, slider.width}, {0, slider.width}};
  figure.series.push_back(polygon("", body, Series::Style::outline));
  return figure;
}

Field plan_field(const Lattice& si, const std::string& quantity, const Shown& unit, Field::Palette palette) {
  return {{um(si.x), um(si.y), unit(si.values)}, unit.label(quantity), palette};
}

Series mark(std::string name, Point at) { return polygon(std::move(name), {at}, Series::Style::mark); }

void add_shape(Page& page, const Case& problem) {
  page.section("Slider");
  Figure figure = rails_figure(problem);
  try {
    figure.field = etch_field(problem.slider);
  } catch (const Error& error) {
    figure.caption = text("Only the outlines are drawn, because ", error.what(), ".");
  }
  page.add(figure);
  if (figure.field) add_relief(page, problem.slider);
  page.add(rails_table(problem.slider));
}

void add_conditions(Page& page, const Case& problem) {
  Table table{"Conditions"};
  const auto row = [&](const char* name, double si, const Shown& unit) {
    if (si != 0) table.rows.push_back({name, unit.with_unit(si)});
  };
  row("Disk speed", problem.disk.speed + problem.disk.rotation * problem.disk.radius, {"m/s"});
  row("Rotation", problem.disk.rotation, {"rpm", 30 / std::numbers::pi});
  row("Radius", problem.disk.radius, {"mm", 1e3});
  row("Skew", problem.disk.skew, {"deg", 180 / std::numbers::pi});
  if (problem.suspension) row("Suspension load", problem.suspension->load, shown::mn);
  row("Ambient pressure", problem.gas.ambient_pressure, shown::kpa);
  row("Viscosity", problem.gas.viscosity, {"µPa·s", 1e6});
  row("Mean free path", problem.gas.mean_free_path, nm);
  page.add(table);
}

}  // namespace airfilm::io::report
