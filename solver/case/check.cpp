#include <cstdint>

#include "airfilm/case.hpp"
#include "solver/case/checks.hpp"
#include "solver/forces/laws.hpp"
#include "solver/limits.hpp"
#include "solver/shape/outline.hpp"

namespace airfilm {
namespace {

void check_accommodation(double value, const char* key) {
  require(value > 0 && value <= 1, key, " must be above 0 and at most 1, not ", value);
}

void check_gas(const Gas& gas) {
  require_positive(gas.ambient_pressure, "gas.ambient_pressure");
  require_positive(gas.temperature, "gas.temperature");
  require_positive(gas.viscosity, "gas.viscosity");
  require_not_negative(gas.mean_free_path, "gas.mean_free_path");
  require(gas.mean_free_path > 0 || gas.rarefaction != Rarefaction::fukui_kaneko,
          "gas.mean_free_path must be positive for fukui-kaneko; for none, set gas.rarefaction to continuum");
  check_accommodation(gas.accommodation, "gas.accommodation");
  require_between(100 * gas.humidity, 0, 100, "gas.humidity, in %,");
  require(gas.humidity == 0 || (gas.temperature >= 173.15 && gas.temperature <= 473.15),
          "gas.humidity needs a gas.temperature between -100 and 200 °C, not ", gas.temperature, " K");
  require(Condensation::of(gas).fraction < 1,
          "gas.humidity at this gas.temperature means a vapour pressure above gas.ambient_pressure");
}

void check_edges(const Edges& edges) {
  const auto is_open = [](const Edge& edge, const char* key) {
    if (edge.kind == Edge::Kind::pressure) require_positive(edge.pressure, "the absolute pressure of ", key);
    return edge.kind == Edge::Kind::closed ? 0 : 1;
  };
  const int open = is_open(edges.leading, "edges.leading") + is_open(edges.trailing, "edges.trailing") +
                   is_open(edges.inner, "edges.inner") + is_open(edges.outer, "edges.outer");
  require(open > 0, "edges: all four are closed, which leaves the pressure undetermined");
}

void check_suspension(const Suspension& suspension, const Slider& slider) {
  require_finite(suspension.load, "suspension.load");
  if (suspension.load_point) require_on_slider(slider, *suspension.load_point, "suspension.load_point");
  require_finite(suspension.pitch_torque, "suspension.pitch_torque");
  require_finite(suspension.roll_torque, "suspension.roll_torque");
  require_not_negative(suspension.pitch_stiffness, "suspension.pitch_stiffness");
  require_not_negative(suspension.roll_stiffness, "suspension.roll_stiffness");
  require_finite(suspension.static_pitch, "suspension.static_pitch");
  require_finite(suspension.static_roll, "suspension.static_roll");
  require_not_negative(suspension.stiffness, "suspension.stiffness");
  require_not_negative(suspension.damping, "suspension.damping");
  require_not_negative(suspension.pitch_damping, "suspension.pitch_damping");
  require_not_negative(suspension.roll_damping, "suspension.roll_damping");
}

void check_contact(const Contact& contact) {
  require_positive(contact.roughness, "forces.contact.roughness");
  require_positive(contact.asperity_density, "forces.contact.asperity_density");
  require_positive(contact.asperity_radius, "forces.contact.asperity_radius");
  require_positive(contact.modulus, "forces.contact.modulus");
  require_not_negative(contact.friction, "forces.contact.friction");
  require_not_negative(contact.yield_strength, "forces.contact.yield_strength");
  require_between(contact.poisson_ratio, 0, 0.5, "forces.contact.poisson_ratio");
  require(contact.model != Contact::Model::elastic_plastic || contact.yield_strength > 0,
          "elastic-plastic contact needs a forces.contact.yield_strength");
}

void check_forces(const Forces& forces) {
  check_accommodation(forces.shear.accommodation, "forces.shear.accommodation");
  if (forces.intermolecular) {
    require_not_negative(forces.intermolecular->attraction, "forces.intermolecular.attraction");
    require_not_negative(forces.intermolecular->repulsion, "forces.intermolecular.repulsion");
  }
  require_finite(forces.voltage, "forces.voltage");
  if (forces.contact) check_contact(*forces.contact);
}

void check_node_counts(std::int64_t nx, std::int64_t ny, const char* key) {
  require(nx >= 3 && ny >= 3, key, " must give at least 3 nodes each way, not ", nx, " x ", ny);
  require(nx <= limits::nodes_per_axis && ny <= limits::nodes_per_axis && nx * ny <= limits::nodes, key, " asks for ",
          nx, " x ", ny, " nodes; the limit is ", limits::nodes_per_axis, " along an axis and ", limits::nodes,
          " in all");
}

void check_positions(const std::vector<double>& nodes, double size, double margin, const char* key) {
  require(std::abs(nodes.front()) <= margin && std::abs(nodes.back() - size) <= margin, key,
          " must run from 0 to the slider's edge at ", size, " m, but its ends are off by ", nodes.front(), " m and ",
          nodes.back() - size, " m");
  for (std::size_t k = 1; k < nodes.size(); ++k) {
    require(nodes[k] > nodes[k - 1], key, " must rise, but does not at node ", k + 1);
  }
}

void check_refinements(const std::vector<Refinement>& refinements, double size, const char* key) {
  require_at_most(refinements.size(), limits::refinements, "entries", key);
  for (std::size_t k = 0; k < refinements.size(); ++k) {
    const Refinement& stretch = refinements[k];
    require_finite(stretch.from, key, "[", k, "].from");
    require_finite(stretch.to, key, "[", k, "].to");
    require(stretch.from < stretch.to, key, "[", k, "] must run from a lower to a higher position");
    require(stretch.to > 0 && stretch.from < size, key, "[", k, "] lies outside the slider");
    require_between(stretch.factor, 1e-3, 1e3, key, "[", k, "].factor");
  }
}

void check_grid(const Grid& grid, const Slider& slider) {
  const bool has_positions = !grid.x.empty() || !grid.y.empty();
  require(int{grid.nodes.has_value()} + int{grid.tolerance.has_value()} + int{has_positions} <= 1,
          "give at most one of grid.nodes, grid.tolerance, and the positions grid.x and grid.y");
  if (grid.nodes) check_node_counts((*grid.nodes)[0], (*grid.nodes)[1], "grid.nodes");
  if (grid.tolerance) {
    require(*grid.tolerance > 0 && *grid.tolerance < 1, "grid.tolerance must be above 0 and below 100 %, not ",
            100 * *grid.tolerance, " %");
  }
  if (has_positions) {
    check_node_counts(std::ssize(grid.x), std::ssize(grid.y), "grid.x with grid.y");
    check_positions(grid.x, slider.length, resolution(slider), "grid.x");
    check_positions(grid.y, slider.width, resolution(slider), "grid.y");
    require(grid.refine_x.empty() && grid.refine_y.empty(),
            "grid.x and grid.y fix the nodes, so grid.refine_x and grid.refine_y cannot apply");
  }
  check_refinements(grid.refine_x, slider.length, "grid.refine_x");
  check_refinements(grid.refine_y, slider.width, "grid.refine_y");
}

void check_settings(const SolverSettings& settings) {
  require(settings.tolerance > 0 && settings.tolerance < 1, "solver.tolerance must be above 0 and below 1, not ",
          settings.tolerance);
  require_positive(settings.max_iterations, "solver.max_iterations");
}

void check_analysis(const Analysis& analysis, const Slider& slider) {
  require_at_most(analysis.frequencies.size(), limits::frequencies, "entries", "analysis.frequencies");
  for (const double frequency : analysis.frequencies) require_not_negative(frequency, "analysis.frequencies");
  require(!analysis.modes || (slider.mass > 0 && slider.pitch_inertia > 0 && slider.roll_inertia > 0),
          "analysis.modes needs slider.mass, slider.pitch_inertia and slider.roll_inertia");
}

}  // namespace

void check_disk(const Disk& disk) {
  require_finite(disk.speed, "disk.speed");
  require_finite(disk.rotation, "disk.rotation");
  require_not_negative(disk.radius, "disk.radius");
  require_finite(disk.skew, "disk.skew");
  require_finite(disk.seek_velocity, "disk.seek_velocity");
  require(disk.speed == 0 || disk.rotation == 0, "give disk.speed or disk.rotation, not both");
  require(disk.rotation == 0 || disk.radius > 0, "disk.rotation needs a disk.radius");
}

void check_attitude(const Attitude& attitude, const char* key) {
  require_finite(attitude.height, key, ".height");
  require_finite(attitude.pitch, key, ".pitch");
  require_finite(attitude.roll, key, ".roll");
}

void check(const Case& problem) {
  check_slider(problem.slider);
  check_gas(problem.gas);
  check_disk(problem.disk);
  check_edges(problem.edges);
  require(problem.attitude || problem.suspension, "the case needs an attitude, or a suspension to find one from");
  if (problem.attitude) check_attitude(*problem.attitude, "attitude");
  if (problem.suspension) check_suspension(*problem.suspension, problem.slider);
  check_forces(problem.forces);
  check_grid(problem.grid, problem.slider);
  check_settings(problem.solver);
  check_analysis(problem.analysis, problem.slider);
  require(!problem.analysis.sensitivities || problem.suspension, "analysis.sensitivities needs a suspension");
  if (problem.transient) check_transient(*problem.transient, problem);
}

}  // namespace airfilm
