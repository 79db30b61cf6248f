#include "solver/film/conditions.hpp"

#include <cmath>

namespace airfilm {

DiskVelocity DiskVelocity::of(const Disk& disk, const Slider& slider) {
  const double speed = disk.speed + disk.rotation * disk.radius;
  return {{speed * std::cos(disk.skew) - disk.rotation * slider.width / 2,
           -speed * std::sin(disk.skew) + disk.rotation * slider.length / 2 - disk.seek_velocity},
          disk.rotation};
}

GasLaw GasLaw::of(const Gas& gas, const double* flow_rates) {
  const double rarefaction = half_root_pi / (gas.mean_free_path * gas.ambient_pressure);
  return {rarefaction, 1 / (2 * gas.viscosity * rarefaction), flow_rates};
}

Conditions Conditions::of(const Case& problem, const double* flow_rates) {
  const double ambient = problem.gas.ambient_pressure;
  const auto pressure = [&](const Edge& edge) { return edge.kind == Edge::Kind::pressure ? edge.pressure : ambient; };
  const Edges& edges = problem.edges;
  return {.disk = DiskVelocity::of(problem.disk, problem.slider),
          .gas = GasLaw::of(problem.gas, flow_rates),
          .pivot = problem.pivot(),
          .ambient_pressure = ambient,
          .edge_pressure = {{pressure(edges.leading), pressure(edges.trailing)},
                            {pressure(edges.inner), pressure(edges.outer)}}};
}

}  // namespace airfilm
