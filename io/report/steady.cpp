// The numbers of a steady result, and how the solver came to them.

#include <cmath>

#include "io/report/sections.hpp"
#include "io/result/tables.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using namespace shown;

constexpr std::size_t most_grid_lines = 110;

Table forces_table(const Case& problem, const Result& result) {
  Table table{"Forces",
              {"Source", mn.label("Normal"), unm.label("Pitch"), unm.label("Roll"), mn.label("x"), mn.label("y")},
              {},
              problem.suspension ? "Moments are about the load point." : "Moments are about the slider's middle."};
  // What is left of a balance is rounding, and would only distract.
  const double noise = 1e-9 * (std::abs(result.load) - result.negative_load);
  const auto force = [&](double si) { return mn.number(std::abs(si) < noise ? 0 : si); };
  const auto moment = [&](double si) { return unm.number(std::abs(si) < noise * problem.slider.length ? 0 : si); };
  for (const auto& [name, f] : force_balance(problem, result))
    table.rows.push_back(
        {name, force(f.normal), moment(f.pitch_moment), moment(f.roll_moment), force(f.x), force(f.y)});
  return table;
}

Table points_table(const Result& result) {
  Table table{"Points", {"Point", um.label("x"), um.label("y"), nm.label("Gap"), kpa.label("Absolute pressure")}};
  const LowestPoint& lowest = result.min_gap;
  table.rows.push_back({"minimum gap", um.number(lowest.at.x), um.number(lowest.at.y), nm.number(lowest.height), ""});
  table.rows.push_back(
      {"centre of force", um.number(result.center_of_force.x), um.number(result.center_of_force.y), "", ""});
  for (const Probe& probe : result.points_of_interest) {
    table.rows.push_back(
        {probe.name, um.number(probe.at.x), um.number(probe.at.y), nm.number(probe.gap), kpa.number(probe.pressure)});
  }
  return table;
}

Table stiffness_table(const std::string& title, const Matrix3& matrix) {
  Table table{title, {"", "per m of z", "per rad of pitch", "per rad of roll"}};
  for (const char* name : {"Force (N)", "Pitch moment (N·m)", "Roll moment (N·m)"}) {
    const auto& row = matrix[table.rows.size()];
    table.rows.push_back({name, plain.number(row[0]), plain.number(row[1]), plain.number(row[2])});
  }
  return table;
}

Table sensitivities_table(const Result& result) {
  Table table{
      "Sensitivities",
      {"Parameter", "Change", nm.label("Height"), urad.label("Pitch"), urad.label("Roll"), nm.label("Minimum gap")}};
  for (const Probe& probe : result.points_of_interest) table.headings.push_back(nm.label("Gap at " + probe.name));
  for (const Sensitivity& rates : result.sensitivities) {
    const auto [change, size] = usual_change(rates.key);
    table.rows.push_back({rates.key, change, nm.number(rates.attitude.height * size),
                          urad.number(rates.attitude.pitch * size), urad.number(rates.attitude.roll * size),
                          nm.number(rates.min_gap * size)});
    for (const double gap : rates.gaps) table.rows.back().push_back(nm.number(gap * size));
  }
  return table;
}

Figure grid_figure(const Slider& slider, const Result& result) {
  const auto x = picked(result.x, spread_indices(result.x.size(), most_grid_lines));
  const auto y = picked(result.y, spread_indices(result.y.size(), most_grid_lines));
  Figure figure =
      plan(slider, "Grid",
           text(x.size(), " × ", y.size(), " of the ", result.x.size(), " × ", result.y.size(), " grid lines."));
  Series lines{.style = Series::Style::mesh};
  const auto rule = [&](Point from, Point to) {
    for (const Point& end : {from, to}) lines.add(end.x * um.per_si, end.y * um.per_si);
    lines.lift();
  };
  for (const double at : x) rule({at, 0}, {at, slider.width});
  for (const double at : y) rule({0, at}, {slider.length, at});
  figure.series.push_back(lines);
  return figure;
}

Series spacing(const std::string& name, const std::vector<double>& nodes) {
  Series cells;
  for (std::size_t i = 1; i < nodes.size(); ++i) cells.add((nodes[i - 1] + nodes[i]) / 2, nodes[i] - nodes[i - 1]);
  return envelope(name, um(cells.x), um(cells.y));
}

/// One series for each grid in turn.
Figure history_figure(const Result& result, std::string title, Scale scale, double (*value)(const Iteration&)) {
  Figure figure{std::move(title), "The state before each Newton step, by grid.", {"Newton step"}, std::move(scale)};
  for (std::size_t k = 0; k < result.history.size(); ++k) {
    const Iteration& step = result.history[k];
    if (k == 0 || step.nodes != result.history[k - 1].nodes)
      figure.series.push_back({.name = text(step.nodes[0], " × ", step.nodes[1]), .style = Series::Style::marked});
    figure.series.back().add(k + 1, value(step));
  }
  return figure;
}

}  // namespace

void add_headlines(Page& page, const Case& problem, const Result& result) {
  page.headline("Minimum gap", result.min_gap.height, nm);
  page.headline(problem.suspension ? "Nominal height" : "Fixed height", result.attitude.height, nm);
  page.headline("Pitch", result.attitude.pitch, urad);
  page.headline("Roll", result.attitude.roll, urad);
  page.headline("Film load", result.load, mn);
  page.headline("Peak pressure (abs.)", result.max_pressure, kpa);
  if (result.error_estimate)
    page.headline(problem.suspension ? "Grid error of the gap" : "Grid error of the load", *result.error_estimate,
                  percent, 2);
}

void add_tables(Page& page, const Case& problem, const Result& result) {
  page.add(forces_table(problem, result));
  page.add(points_table(result));
  if (result.stiffness) page.add(stiffness_table("Stiffness of the film", *result.stiffness));
  if (result.total_stiffness)
    page.add(stiffness_table("Stiffness of all forces and the suspension", *result.total_stiffness));
  page.add(Table{"Solution",
                 {},
                 {{"Suction, the negative part of the load", mn.with_unit(result.negative_load)},
                  {"Least absolute pressure", kpa.with_unit(result.min_pressure)},
                  {"Nodes", text(result.x.size(), " × ", result.y.size())},
                  {"Residual", text(result.residual)},
                  {"Newton steps", text(result.history.size())},
                  {"Time to solve", text(result.seconds, " s")}}});
  page.add(sensitivities_table(result));
}

void add_numerics(Page& page, const Case& problem, const Result& result) {
  page.section("Grid and convergence");
  page.add(grid_figure(problem.slider, result));
  page.add(Figure{"Spacing of the nodes",
                  "",
                  {um.label("Position")},
                  {um.label("Spacing"), true},
                  {spacing("along x", result.x), spacing("along y", result.y)}});
  if (result.history.empty()) return;
  page.add(
      history_figure(result, "Convergence", {"Residual", true}, [](const Iteration& step) { return step.residual; }));
  page.add(problem.suspension ? history_figure(result, "Height on the way", {nm.label("Height")},
                                               [](const Iteration& step) { return step.attitude.height * nm.per_si; })
                              : history_figure(result, "Load on the way", {mn.label("Load")},
                                               [](const Iteration& step) { return step.load * mn.per_si; }));
}

}  // namespace airfilm::io::report
