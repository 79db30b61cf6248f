// Maps of the film, and cuts through them.

#include <algorithm>
#include <cmath>

#include "io/report/sections.hpp"
#include "io/report/streamlines.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using Palette = Field::Palette;
using shown::kpa;
using shown::nm;
using shown::um;

constexpr char gauge_pressure[] = "Pressure above ambient";

double largest_size(const std::vector<double>& values) {
  const auto [least, most] = std::ranges::minmax(values);
  return std::max(-least, most);
}

Lattice above(Lattice pressure, double ambient) {
  for (double& value : pressure.values) value -= ambient;
  return pressure;
}

Figure gap_figure(const Slider& slider, const Result& result, const Lattice& gap) {
  Figure figure = plan(slider, "Gap", "The colours are logarithmic.");
  figure.field = plan_field(gap, "Gap", nm, Palette::sequential);
  figure.field->knee = std::max(std::ranges::min(figure.field->lattice.values), 1e-2) / 4;
  figure.series.push_back(mark("minimum", result.min_gap.at));
  return figure;
}

Figure flow_figure(const Case& problem, const Lattice& flow_x, const Lattice& flow_y) {
  Figure figure = plan(problem.slider, "Mass flow",
                       "Streamlines over the flow for each unit of width, as a volume of gas at the ambient pressure.");
  Lattice size = flow_x;
  for (std::size_t k = 0; k < size.values.size(); ++k)
    size.values[k] = std::hypot(flow_x.values[k], flow_y.values[k]) / problem.gas.ambient_pressure;
  figure.field = plan_field(size, "Flow", {"mm²/s", 1e6}, Palette::pale);
  const Series lines = streamlines(flow_x, flow_y);
  figure.series.push_back({"", um(lines.x), um(lines.y), lines.style});
  return figure;
}

Figure stress_figure(const Slider& slider, const std::string& title, const Lattice& stress) {
  Figure figure = plan(slider, title, "");
  figure.field = plan_field(stress, "Stress", kpa, Palette::diverging);
  figure.field->knee = largest_size(figure.field->lattice.values) / 100;
  return figure;
}

void add_stresses(Page& page, const Slider& slider, const Lattices& maps) {
  if (maps.contains("stress_shear_x") && maps.contains("stress_shear_y")) {
    Lattice size = maps.at("stress_shear_x");
    std::ranges::transform(size.values, maps.at("stress_shear_y").values, size.values.begin(),
                           [](double x, double y) { return std::hypot(x, y); });
    page.add(stress_figure(slider, "Size of the shear stress", size));
  }
  for (const std::string force : {"Intermolecular", "Electrostatic", "Contact"}) {
    const auto found = maps.find("stress_" + lower_case(force));
    if (found != maps.end()) page.add(stress_figure(slider, force + " stress", found->second));
  }
}

/// Cuts along x or y: on the slider's centre line, and through another point unless that lies on it.
Figure cuts(const Lattice& map, bool along_x, const std::string& quantity, const Shown& unit, const NamedPoint& other) {
  const std::vector<double>& nodes = along_x ? map.x : map.y;
  const double extent = (along_x ? map.y : map.x).back(), offset = along_x ? other.at.y : other.at.x;
  Figure figure{
      quantity + (along_x ? " along x" : " along y"), "", {um.label(along_x ? "x" : "y")}, {unit.label(quantity)}};
  const auto cut = [&](const std::string& name, double position) {
    Series& series =
        figure.series.emplace_back(Series{text(name, ", ", along_x ? "y" : "x", " = ", um.with_unit(position))});
    for (const double node : nodes)
      series.add(node * um.per_si, (along_x ? map.at(node, position) : map.at(position, node)) * unit.per_si);
  };
  cut("centre line", extent / 2);
  if (std::abs(offset - extent / 2) > extent / 200) cut("through the " + other.name, offset);
  return figure;
}

Point highest(const Lattice& map) {
  const std::size_t k = std::ranges::max_element(map.values) - map.values.begin();
  return {map.x[k % map.x.size()], map.y[k / map.x.size()]};
}

}  // namespace

Figure pressure_figure(const Case& problem, Lattice pressure) {
  const double ambient = problem.gas.ambient_pressure;
  Figure figure =
      plan(problem.slider, "Pressure", "Blue is suction. The ambient pressure is " + kpa.with_unit(ambient) + ".");
  figure.field = plan_field(above(std::move(pressure), ambient), gauge_pressure, kpa, Palette::diverging);
  figure.field->knee = ambient * kpa.per_si / 2;
  return figure;
}

void add_film(Page& page, const Case& problem, const Result& result, const Lattices& maps) {
  const Lattice &pressure = maps.at("pressure"), &gap = maps.at("gap");
  Figure figure = pressure_figure(problem, pressure);
  if (pressure.values.size() < result.x.size() * result.y.size())
    figure.caption += text(" The maps and cuts show ", pressure.x.size(), " × ", pressure.y.size(), " of the nodes.");
  page.add(figure);
  page.add(gap_figure(problem.slider, result, gap));
  if (maps.contains("flow_x") && maps.contains("flow_y"))
    page.add(flow_figure(problem, maps.at("flow_x"), maps.at("flow_y")));
  add_stresses(page, problem.slider, maps);

  page.section("Cuts");
  const Lattice gauge = above(pressure, problem.gas.ambient_pressure);
  for (const bool along_x : {true, false}) {
    page.add(cuts(gauge, along_x, gauge_pressure, kpa, {"peak", highest(pressure)}));
    figure = cuts(gap, along_x, "Gap", nm, {"minimum", result.min_gap.at});
    figure.y.log = result.min_gap.height > 0;
    page.add(figure);
  }
}

}  // namespace airfilm::io::report
