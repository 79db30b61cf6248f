#pragma once

// Kernels that integrate the stresses on the slider. Arms are measured from the pivot.

#include "kernels/body.hpp"
#include "solver/film/faces.hpp"
#include "solver/forces/laws.hpp"

namespace airfilm {

/// The gas's stress on the slider in the plane is viscosity × U / (h + slip) + gradient_factor × h ∇p.
struct ShearLaw {
  double viscosity = 0, accommodation = 1;
  double mean_free_path = 0, ambient_pressure = 0;
  bool physical = true;

  static ShearLaw of(const Case& problem) {
    const bool physical = problem.forces.shear.model == Shear::Model::physical;
    const Gas& gas = problem.gas;
    const bool slips = !physical || gas.rarefaction != Rarefaction::continuum;
    return {gas.viscosity, physical ? gas.accommodation : problem.forces.shear.accommodation,
            slips ? gas.mean_free_path : 0, gas.ambient_pressure, physical};
  }

  /// The pressure on the etched walls turns the surface's own -1/2 into +1/2. CMLAir leaves it out.
  AIRFILM_HD double gradient_factor() const { return physical ? 0.5 : -0.5; }

  AIRFILM_HD double slip(double pressure, double gap) const {
    if (!physical) return 2 * (2 - accommodation) / accommodation * mean_free_path;
    return gap / couette_shear_factor(mean_free_path * ambient_pressure / (pressure * gap), accommodation) - gap;
  }
};

enum SurfaceForce : int { intermolecular_force, electrostatic_force, contact_force, surface_force_count };

AIRFILM_HD Stress surface_stress(const SurfaceLaws& laws, int kind, double gap) {
  const double h = larger(gap, least_gap);
  if (kind == intermolecular_force) return laws.intermolecular(h);
  return kind == electrostatic_force ? laws.electrostatic(h) : laws.contact(h);
}

struct ForceLaws {
  Condensation condensation;
  ShearLaw shear;
  SurfaceLaws surface;
};

/// Which integrals one case needs now.
struct Wanted {
  int sides = 0;  ///< Of the film's responses.
  bool shear = false;
  bool surface[surface_force_count] = {};
  bool operator==(const Wanted&) const = default;
};

/// A kernel that leaves each plane's totals in host memory.
template <class Value>
struct Integral : FilmView {
  const ForceLaws* laws;
  const Wanted* wanted;
  View<const double> responses;
  int sides;
  Value* results;

  AIRFILM_HD void finish(int plane, const Value& totals) const { results[plane] = totals; }
};

/// A plane for each response of each case. The trapezoid rule.
struct IntegratePressure : Integral<Totals<8, 3>> {
  static constexpr int cost = 2;
  /// `load` and `change`, the response's load, are each followed by their moments in x and y.
  enum Index { load = 0, change = 3, negative_load = 6, change_squared, highest, minus_lowest, largest_change };

  AIRFILM_HD bool skips(int plane) const { return plane % sides >= wanted[plane / sides].sides; }

  AIRFILM_HD Totals<8, 3> operator()(int i, int j, int plane) const {
    const int c = plane / sides;
    const double area = axes.width(0, i, c) * axes.width(1, j, c);
    const double x = axes.position(0, i, c) - conditions[c].pivot.x;
    const double y = axes.position(1, j, c) - conditions[c].pivot.y;
    const double p = pressure(i, j, c);
    const Condensation condensation = laws[c].condensation;
    const double force = area * (p - conditions[c].ambient_pressure - condensation.loss(p));
    const double extra = area * responses(i, j, plane) * (1 - condensation.loss_slope(p));
    const double relative = responses(i, j, plane) / p;
    return {force,     force * x, force * y,           extra,
            extra * x, extra * y, smaller(force, 0.0), area * relative * relative,
            p,         -p,        std::abs(relative)};
  }
};

/// Over the cells: the force in x and y, and then its change with each response.
struct IntegrateShear : Integral<Totals<10>> {
  static constexpr int cost = 16;

  AIRFILM_HD bool skips(int c) const { return !wanted[c].shear; }

  struct Gaps {
    double mobility, mobility_squared;  ///< The means of 1 / (h + slip) and of its square.
    double under_gradient[2];           ///< The mean gap, weighted by the pressure's gradient along each axis.
    double widening[2];                 ///< Its derivative by the gap.
  };

  /// Along a strip of a cut cell the pressure changes where the gap is narrow, about as 1/h².
  AIRFILM_HD static Gaps of_cut_cell(const float* recess, double smooth, double slip) {
    double mobility[samples_per_cell];
    double inverse[samples_per_cell];
    AIRFILM_SIMD
    for (int k = 0; k < samples_per_cell; ++k) {
      const double h = larger(smooth + recess[k], least_gap);
      const double both = 1 / (h * (h + slip));
      mobility[k] = both * h;
      inverse[k] = both * (h + slip);
    }
    Gaps gaps{};
    AIRFILM_UNROLL
    for (int strip = 0; strip < samples_per_side; ++strip) {
      double sums[2][3] = {};
      AIRFILM_UNROLL
      for (int k = 0; k < samples_per_side; ++k) {
        const int along[2] = {strip * samples_per_side + k, k * samples_per_side + strip};
        gaps.mobility += mobility[along[0]] / samples_per_cell;
        gaps.mobility_squared += mobility[along[0]] * mobility[along[0]] / samples_per_cell;
        AIRFILM_UNROLL
        for (int axis = 0; axis < 2; ++axis) {
          sums[axis][0] += inverse[along[axis]];
          sums[axis][1] += inverse[along[axis]] * inverse[along[axis]];
          sums[axis][2] += inverse[along[axis]] * inverse[along[axis]] * inverse[along[axis]];
        }
      }
      AIRFILM_UNROLL
      for (int axis = 0; axis < 2; ++axis) {
        const double per_weight = 1 / sums[axis][1];
        const double mean = sums[axis][0] * per_weight;
        gaps.under_gradient[axis] += mean / samples_per_side;
        gaps.widening[axis] += (2 * mean * sums[axis][2] * per_weight - 1) / samples_per_side;
      }
    }
    return gaps;
  }

  /// A nodal field's mean over a cell, and its rise across the cell times the cell's other side.
  struct Corners {
    double mean, rise[2];
  };
  AIRFILM_HD Corners corners(const View<const double>& field, int i, int j, int c, int plane) const {
    const double a = field(i, j, plane), b = field(i + 1, j, plane);
    const double d = field(i, j + 1, plane), e = field(i + 1, j + 1, plane);
    return {(a + b + d + e) / 4,
            {(b - a + e - d) / 2 * axes.spacing(1, j, c), (d - a + e - b) / 2 * axes.spacing(0, i, c)}};
  }

  struct Slopes {
    double slip_by_pressure, slip_by_gap;
  };

  struct Cell {
    Corners p;
    Gaps gaps;
    double gap, slip, gradient_factor;
    double drag[2];

    AIRFILM_HD double force(int axis) const {
      return drag[axis] * gaps.mobility + gradient_factor * gaps.under_gradient[axis] * p.rise[axis];
    }
    /// Of the force, with the pressure and the gap.
    AIRFILM_HD double change(int axis, const Slopes& slopes, const Corners& dp, double dh) const {
      const double widening = dh * (1 + slopes.slip_by_gap) + slopes.slip_by_pressure * dp.mean;
      return -drag[axis] * gaps.mobility_squared * widening +
             gradient_factor * (gaps.under_gradient[axis] * dp.rise[axis] + gaps.widening[axis] * dh * p.rise[axis]);
    }
  };

  AIRFILM_HD Cell cell_at(int i, int j, int c) const {
    const ShearLaw law = laws[c].shear;
    const double middle[2] = {axes.midpoint(0, i, c), axes.midpoint(1, j, c)};
    const double smooth = conditions[c].plane.at(middle[0], middle[1]) + corners(relief, i, j, c, c).mean;
    const Corners p = corners(pressure, i, j, c, c);
    const float* samples = samples_of(i, j, c);
    const double gap = larger(smooth + (samples != nullptr ? samples[5] : cell_recess(i, j, c)), least_gap);
    const double slip = law.slip(p.mean, gap);
    const double mobility = 1 / (gap + slip);
    const Gaps gaps = samples != nullptr ? of_cut_cell(samples, smooth, slip)
                                         : Gaps{mobility, mobility * mobility, {gap, gap}, {1, 1}};
    const double viscous = law.viscosity * axes.spacing(0, i, c) * axes.spacing(1, j, c);
    const DiskVelocity& disk = conditions[c].disk;
    return {p,
            gaps,
            gap,
            slip,
            law.gradient_factor(),
            {viscous * disk.along(0, middle[1]), viscous * disk.along(1, middle[0])}};
  }

  /// The slip length is the gap times a function of p h, so one difference gives both of its derivatives.
  AIRFILM_HD Slopes slopes_of(const Cell& cell, int c) const {
    constexpr double nudge = 1e-6;
    const ShearLaw law = laws[c].shear;
    const double by_log_pressure = (law.slip(cell.p.mean * (1 + nudge), cell.gap) - cell.slip) / nudge;
    return {by_log_pressure / cell.p.mean, law.physical ? (cell.slip + by_log_pressure) / cell.gap : 0};
  }

  AIRFILM_HD Totals<10> operator()(int i, int j, int c) const {
    const Cell cell = cell_at(i, j, c);
    Totals<10> force{cell.force(0), cell.force(1)};
    if (wanted[c].sides < 4) return force;

    const Slopes slopes = slopes_of(cell, c);
    const double middle[2] = {axes.midpoint(0, i, c), axes.midpoint(1, j, c)};
    AIRFILM_UNROLL
    for (int side = 0; side < 4; ++side) {
      const Corners dp = corners(responses, i, j, c, 4 * c + side);
      const double dh = side == 0 ? 0 : Plane::mode(side - 1, conditions[c].pivot).at(middle[0], middle[1]);
      AIRFILM_UNROLL
      for (int axis = 0; axis < 2; ++axis) force.values[2 + 2 * side + axis] = cell.change(axis, slopes, dp, dh);
    }
    return force;
  }
};

/// Over the cells, with a plane for each surface force of each case: the stress times 1, x and y, and then its
/// derivative by the gap times 1, x, y, x², xy and y².
struct IntegrateSurfaceForces : Integral<Totals<9>> {
  static constexpr int cost = 128;

  AIRFILM_HD bool skips(int plane) const {
    return !wanted[plane / surface_force_count].surface[plane % surface_force_count];
  }

  AIRFILM_HD Totals<9> operator()(int i, int j, int plane) const {
    const int c = plane / surface_force_count;
    const float* samples = samples_of(i, j, c);
    const double corner[2][2] = {{smooth_gap(i, j, c), smooth_gap(i + 1, j, c)},
                                 {smooth_gap(i, j + 1, c), smooth_gap(i + 1, j + 1, c)}};
    Totals<9> totals{};
    if (plane % surface_force_count == contact_force) {  // Most cells are out of its reach.
      float shallowest = samples != nullptr ? samples[0] : cell_recess(i, j, c);
      for (int k = 1; samples != nullptr && k < samples_per_cell; ++k) shallowest = smaller(shallowest, samples[k]);
      const double least = smaller(smaller(corner[0][0], corner[0][1]), smaller(corner[1][0], corner[1][1]));
      if ((least + shallowest) * laws[c].surface.per_roughness > SurfaceLaws::contact_reach) return totals;
    }
    const int points = samples != nullptr ? samples_per_side : 1;
    const double area = axes.spacing(0, i, c) * axes.spacing(1, j, c) / (points * points);
    for (int k = 0; k < points * points; ++k) {
      const int row = k / samples_per_side;
      const double a = (k % samples_per_side + 0.5) / points;
      const double b = (row + 0.5) / points;
      const double gap = (1 - b) * ((1 - a) * corner[0][0] + a * corner[0][1]) +
                         b * ((1 - a) * corner[1][0] + a * corner[1][1]) +
                         (samples != nullptr ? samples[k] : cell_recess(i, j, c));
      const Stress stress = surface_stress(laws[c].surface, plane % surface_force_count, gap);
      const double x = axes.position(0, i, c) + a * axes.spacing(0, i, c) - conditions[c].pivot.x;
      const double y = axes.position(1, j, c) + b * axes.spacing(1, j, c) - conditions[c].pivot.y;
      const double f = area * stress.value;
      const double s = area * stress.slope;
      totals = totals + Totals<9>{f, f * x, f * y, s, s * x, s * y, s * x * x, s * x * y, s * y * y};
    }
    return totals;
  }
};

}  // namespace airfilm
