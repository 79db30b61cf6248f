#include "solver/forces/loads.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/launch.hpp"

namespace airfilm {
namespace {

Force normal_force(const double* load_and_moments) {
  return {.normal = load_and_moments[0], .pitch_moment = load_and_moments[1], .roll_moment = load_and_moments[2]};
}

Force with_in_plane(Force force, double x, double y, double thickness) {
  return {force.normal, x, y, force.pitch_moment + thickness * x, force.roll_moment + thickness * y};
}

void add(Vector3& sum, const Force& force) {
  for (int k = 0; k < 3; ++k) sum[k] += generalised(force)[k];
}

/// Enters how a force changes with response `side`.
void add_change(Loads& loads, int side, const Force& change) {
  if (side == 0) return add(loads.correction, change);
  for (int row = 0; row < 3; ++row) loads.stiffness[row][side - 1] -= generalised(change)[row];
}

void add_surface_force(Loads& loads, int kind, const Totals<9>& sums, const Case& problem) {
  // Friction acts along the disk's velocity at the centre of contact.
  double friction[2] = {};
  if (kind == contact_force && sums[0] > 0) {
    const DiskVelocity disk = DiskVelocity::of(problem.disk, problem.slider);
    const double u = disk.along(0, problem.pivot().y + sums[2] / sums[0]);
    const double v = disk.along(1, problem.pivot().x + sums[1] / sums[0]);
    const double scale = u == 0 && v == 0 ? 0 : problem.forces.contact->friction / std::hypot(u, v);
    friction[0] = scale * u;
    friction[1] = scale * v;
  }
  const auto force = [&](const Vector3& normal) {
    return with_in_plane(normal_force(normal.data()), friction[0] * normal[0], friction[1] * normal[0],
                         problem.slider.thickness);
  };
  loads.surface[kind] = force({sums[0], sums[1], sums[2]});
  add_change(loads, 1, force({sums[3], sums[4], sums[5]}));
  add_change(loads, 2, force({-sums[4], -sums[6], -sums[7]}));
  add_change(loads, 3, force({-sums[5], -sums[7], -sums[8]}));
}

}  // namespace

std::map<std::string, Force> Loads::by_name() const {
  std::map<std::string, Force> forces{{"film", film}};
  if (measured.shear) forces["shear"] = shear;
  for (int kind = 0; kind < surface_force_count; ++kind) {
    if (measured.surface[kind]) forces[surface_force_names[kind]] = surface[kind];
  }
  return forces;
}

Wanted forces_of(const Case& problem, int sides, bool for_balance) {
  const Forces& forces = problem.forces;
  if (for_balance && !problem.suspension) return {.sides = sides};
  return {sides,
          forces.shear.model != Shear::Model::none && (!for_balance || problem.slider.thickness > 0),
          {forces.intermolecular.has_value(), forces.voltage != 0, forces.contact.has_value()}};
}

LoadMeter::LoadMeter(Executor& executor, const Film& film)
    : executor_(executor),
      film_(film),
      wanted_on_device_(executor, film.pressure().extent().planes),
      pressure_(executor, film.responses().extent().planes, Placement::host),
      shear_(executor, film.pressure().extent().planes, Placement::host),
      surface_(executor, film.pressure().extent().planes * surface_force_count, Placement::host) {}

ForceLaws LoadMeter::laws_of(const Case& problem) {
  return {Condensation::of(problem.gas), ShearLaw::of(problem), SurfaceLaws::of(problem.forces)};
}

void LoadMeter::measure(const std::vector<Wanted>& wanted) {
  wanted_ = wanted;
  wanted_on_device_.set(executor_, wanted);
  const auto into = [&]<class Value>(const Buffer<Value>& results) {
    return Integral<Value>{film_.view(),      laws_.data(),  wanted_on_device_.data(),
                           film_.responses(), film_.sides(), results.data()};
  };
  const Extent cells = film_.view().cell_recess.extent;
  reduce(executor_, film_.responses().extent(), IntegratePressure{into(pressure_)});
  if (std::ranges::any_of(wanted, &Wanted::shear)) reduce(executor_, cells, IntegrateShear{into(shear_)});
  if (std::ranges::any_of(wanted, [](const Wanted& one) { return std::ranges::count(one.surface, true) > 0; })) {
    reduce(executor_, cells.with_planes(cells.planes * surface_force_count), IntegrateSurfaceForces{into(surface_)});
  }
}

Loads LoadMeter::loads(int c, const Case& problem) const {
  using Index = IntegratePressure::Index;
  const Wanted& wanted = wanted_[c];
  const auto* sums = &pressure_[c * film_.sides()];
  Loads loads{
      .measured = wanted,
      .film = normal_force(sums->values + Index::load),
      .negative_load = sums->values[Index::negative_load],
      .max_pressure = sums->values[Index::highest],
      .min_pressure = -sums->values[Index::minus_lowest],
      .rms_change = std::sqrt(sums->values[Index::change_squared] / problem.slider.length / problem.slider.width),
      .largest_change = sums->values[Index::largest_change]};
  for (int side = 0; side < wanted.sides; ++side)
    add_change(loads, side, normal_force(sums[side].values + Index::change));
  loads.film_stiffness = loads.stiffness;

  if (wanted.shear) {
    const auto force = [&](int at) {
      return with_in_plane({}, shear_[c][at], shear_[c][at + 1], problem.slider.thickness);
    };
    loads.shear = force(0);
    for (int side = 0; side < wanted.sides; ++side) add_change(loads, side, force(2 + 2 * side));
  }
  for (int kind = 0; kind < surface_force_count; ++kind) {
    if (wanted.surface[kind]) add_surface_force(loads, kind, surface_[c * surface_force_count + kind], problem);
  }
  add(loads.total, loads.film);
  add(loads.total, loads.shear);
  for (const Force& force : loads.surface) add(loads.total, force);
  return loads;
}

}  // namespace airfilm
