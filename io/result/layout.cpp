#include "io/result/layout.hpp"

#include "io/case/tree.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

using Cells = std::vector<Variable::Cell>;

constexpr std::size_t most_iterations = 10'000'000, most_frequencies = 100'000;

/// One member of each item.
template <class Items, class Member>
Cells each(Items& items, Member member) {
  Cells cells;
  for (auto& item : items) cells.emplace_back(member(item));
  return cells;
}

void add_entries(Cells& cells, double& value) { cells.emplace_back(&value); }

template <class Entry>
void add_entries(Cells& cells, std::array<Entry, 3>& entries) {
  for (Entry& entry : entries) add_entries(cells, entry);
}

Cells entries(std::optional<Matrix3>& matrix) {
  Cells cells;
  if (matrix) add_entries(cells, *matrix);
  return cells;
}

/// The entries of one member of each item.
template <class Item, class Member>
Cells entries(std::vector<Item>& items, Member Item::*member) {
  Cells cells;
  for (Item& item : items) add_entries(cells, item.*member);
  return cells;
}

Cells if_present(std::optional<double>& value) { return value ? Cells{&*value} : Cells{}; }

}  // namespace

std::vector<std::string> read_labels(const hdf5::File& file, const std::string& axis) {
  std::vector<std::string> labels;
  if (!file.has(axis)) return labels;
  const Node list = parse_tree(file.attribute(axis, "labels").value_or(""), "the labels of " + axis);
  for (const Node& label : list.items) labels.push_back(label.scalar);
  return labels;
}

std::string joined_labels(const std::vector<std::string>& labels) {
  std::string list = "[";
  for (const std::string& label : labels) list.append(list.size() > 1 ? ", " : "").append(json_string(label));
  return list + ']';
}

std::vector<std::string> map_names(const hdf5::File& file) {
  std::vector<std::string> names{"pressure", "gap"};
  for (const std::string& name : file.members("/")) {
    if (name.starts_with("flow_") || name.starts_with("stress_")) names.push_back(name);
  }
  return names;
}

std::vector<Axis> result_axes(const Result& result) {
  const std::vector<std::string> motions{"z", "pitch", "roll"};
  std::vector<std::string> forces, points, parameters;
  for (const auto& named : result.forces) forces.push_back(named.first);
  for (const Probe& probe : result.points_of_interest) points.push_back(probe.name);
  for (const Sensitivity& rates : result.sensitivities) parameters.push_back(rates.key);
  return {{"force", "the source of a force", forces},
          {"point", "a point of interest", points},
          {"parameter", "what a sensitivity is a derivative by, in SI units", parameters},
          {"row", "the motion on which a force does work", motions},
          {"column", "the motion that causes it", motions},
          {"motion", "a motion about the load point, or a held slider's middle", motions},
          {"mode", "mode, by rising frequency", {}, result.modes.size()},
          {"iteration", "Newton step", {}, result.history.size()}};
}

// clang-format off
std::vector<Variable> result_variables(Result& result) {
  const auto forces = [&](double Force::*member) {
    return each(result.forces, [member](auto& named) { return &(named.second.*member); });
  };
  auto& points = result.points_of_interest;
  auto& history = result.history;
  const auto attitude_rates = [&](double Attitude::*member) {
    return each(result.sensitivities, [member](Sensitivity& rates) { return &(rates.attitude.*member); });
  };
  Cells gap_rates;
  for (Sensitivity& rates : result.sensitivities) {
    for (double& rate : rates.gaps) gap_rates.emplace_back(&rate);
  }
  const std::string mixed = "N/m, N/rad, N or N m/rad";
  std::vector<Variable> variables{
    {"residual", "1", "largest net flow out of a cell, over its gross flow", {&result.residual}},
    {"error_estimate", "1", "estimated relative discretisation error", if_present(result.error_estimate)},
    {"height", "m", "height of the zero-recess plane at the middle of the trailing edge", {&result.attitude.height}},
    {"pitch", "rad", "pitch", {&result.attitude.pitch}},
    {"roll", "rad", "roll", {&result.attitude.roll}},
    {"min_gap", "m", "smallest gap", {&result.min_gap.height}},
    {"min_gap_x", "m", "x of the smallest gap", {&result.min_gap.at.x}},
    {"min_gap_y", "m", "y of the smallest gap", {&result.min_gap.at.y}},
    {"load", "N", "integral of the gauge pressure", {&result.load}},
    {"negative_load", "N", "integral of the gauge pressure where it is negative", {&result.negative_load}},
    {"center_of_force_x", "m", "x of the centre of the load", {&result.center_of_force.x}},
    {"center_of_force_y", "m", "y of the centre of the load", {&result.center_of_force.y}},
    {"max_pressure", "Pa", "largest absolute pressure", {&result.max_pressure}},
    {"min_pressure", "Pa", "smallest absolute pressure", {&result.min_pressure}},
    {"solve_seconds", "s", "time from the case to the result", {&result.seconds}},
    {"stiffness", mixed, "stiffness of the film", entries(result.stiffness), {"row", "column"}},
    {"total_stiffness", mixed, "stiffness of all forces and the suspension", entries(result.total_stiffness), {"row", "column"}},
    {"frequency", "Hz", "frequency", entries(result.impedance, &Impedance::frequency), {"frequency"}},
    {"impedance_stiffness", mixed, "stiffness of the film at a frequency", entries(result.impedance, &Impedance::stiffness), {"frequency", "row", "column"}},
    {"impedance_damping", "N s/m, N s/rad, N s or N m s/rad", "damping of the film at a frequency", entries(result.impedance, &Impedance::damping), {"frequency", "row", "column"}},
    {"mode_frequency", "Hz", "natural frequency", entries(result.modes, &Mode::frequency), {"mode"}},
    {"mode_damping_ratio", "1", "damping ratio; negative if unstable", entries(result.modes, &Mode::damping_ratio), {"mode"}},
    {"mode_shape_real", "1 or rad/m", "real part of the shape", entries(result.modes, &Mode::shape_real), {"mode", "motion"}},
    {"mode_shape_imag", "1 or rad/m", "imaginary part of the shape", entries(result.modes, &Mode::shape_imag), {"mode", "motion"}},
    {"force_normal", "N", "force away from the disk", forces(&Force::normal), {"force"}},
    {"force_x", "N", "force along x", forces(&Force::x), {"force"}},
    {"force_y", "N", "force along y", forces(&Force::y), {"force"}},
    {"force_pitch_moment", "N m", "pitch moment about the load point, or a held slider's middle", forces(&Force::pitch_moment), {"force"}},
    {"force_roll_moment", "N m", "roll moment about the load point, or a held slider's middle", forces(&Force::roll_moment), {"force"}},
    {"point_x", "m", "x of the point", each(points, [](Probe& probe) { return &probe.at.x; }), {"point"}},
    {"point_y", "m", "y of the point", each(points, [](Probe& probe) { return &probe.at.y; }), {"point"}},
    {"point_gap", "m", "gap at the point", each(points, [](Probe& probe) { return &probe.gap; }), {"point"}},
    {"point_pressure", "Pa", "absolute pressure at the point", each(points, [](Probe& probe) { return &probe.pressure; }), {"point"}},
    {"sensitivity_height", "m per unit", "derivative of the height", attitude_rates(&Attitude::height), {"parameter"}},
    {"sensitivity_pitch", "rad per unit", "derivative of the pitch", attitude_rates(&Attitude::pitch), {"parameter"}},
    {"sensitivity_roll", "rad per unit", "derivative of the roll", attitude_rates(&Attitude::roll), {"parameter"}},
    {"sensitivity_min_gap", "m per unit", "derivative of the smallest gap", entries(result.sensitivities, &Sensitivity::min_gap), {"parameter"}},
    {"sensitivity_point_gap", "m per unit", "derivative of the gap at the point", gap_rates, {"parameter", "point"}},
    {"history_nx", "1", "nodes along x", each(history, [](Iteration& step) { return &step.nodes[0]; }), {"iteration"}},
    {"history_ny", "1", "nodes along y", each(history, [](Iteration& step) { return &step.nodes[1]; }), {"iteration"}},
    {"history_cycles", "1", "multigrid cycles or ADI sweeps", each(history, [](Iteration& step) { return &step.cycles; }), {"iteration"}},
    {"history_residual", "1", "residual before the step", each(history, [](Iteration& step) { return &step.residual; }), {"iteration"}},
    {"history_load", "N", "load before the step", each(history, [](Iteration& step) { return &step.load; }), {"iteration"}},
    {"history_height", "m", "height before the step", each(history, [](Iteration& step) { return &step.attitude.height; }), {"iteration"}},
    {"history_pitch", "rad", "pitch before the step", each(history, [](Iteration& step) { return &step.attitude.pitch; }), {"iteration"}},
    {"history_roll", "rad", "roll before the step", each(history, [](Iteration& step) { return &step.attitude.roll; }), {"iteration"}},
  };
  std::erase_if(variables, [](const Variable& variable) { return variable.cells.empty(); });
  return variables;
}
// clang-format on

Result result_shaped_like(const hdf5::File& file) {
  Result result;
  if (file.has("error_estimate")) result.error_estimate.emplace();
  if (file.has("stiffness")) result.stiffness.emplace();
  if (file.has("total_stiffness")) result.total_stiffness.emplace();
  for (const std::string& name : read_labels(file, "force")) result.forces[name] = {};
  for (const std::string& name : read_labels(file, "point")) result.points_of_interest.push_back({name});
  for (const std::string& key : read_labels(file, "parameter")) {
    result.sensitivities.push_back({.key = key, .gaps = std::vector<double>(result.points_of_interest.size())});
  }
  if (file.has("frequency")) result.impedance.resize(file.read("frequency", most_frequencies).size());
  if (file.has("mode")) result.modes.resize(file.read("mode", 3).size());
  if (file.has("iteration")) result.history.resize(file.read("iteration", most_iterations).size());
  return result;
}

}  // namespace airfilm::io
