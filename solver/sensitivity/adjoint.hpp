#pragma once

// Kernels for the adjoint of the film's equations.
//
// With the Jacobian A of the nodes' net outflows R, and a force G that depends on the pressure, the adjoint λ solves
// Aᵀ λ = ∂G/∂p. Any change δR of the outflows then changes G, through the pressure, by -λ·δR. Planes 1 to 3 of each
// case hold the adjoints of the forces on z, pitch and roll.

#include "solver/film/balance.hpp"
#include "solver/forces/integrals.hpp"

namespace airfilm {

/// Makes Aᵀ, and the film's part of ∂G/∂p.
struct TransposeBalance : FilmView {
  static constexpr int cost = 2;
  const Wanted* wanted;
  const ForceLaws* laws;
  Unknowns unknowns;
  Stencil<float, 5> transposed;
  View<float> rhs;

  AIRFILM_HD bool skips(int c) const { return wanted[c].sides == 0; }

  AIRFILM_HD void operator()(int u, int v, int c) const {
    const int i = u + unknowns.first_i;
    const int j = v + unknowns.first_j;
    double lost = 0;  // What leaves one cell enters the next, so a column sums to the flow across open edges.
    for_neighbours<5>([&](int dx, int dy) AIRFILM_INLINE {
      const bool ahead = dx + dy > 0;
      const FaceFlow face = faces.at(ahead ? i : i + dx, ahead ? j : j + dy, dx != 0 ? 0 : 1, c);
      const double out = ahead ? face.from_low + face.by_pressure / 2 : face.from_high - face.by_pressure / 2;
      const bool unknown =
          dx != 0 ? u != (ahead ? unknowns.extent.nx - 1 : 0) : v != (ahead ? unknowns.extent.ny - 1 : 0);
      transposed.neighbour(u, v, c, dx, dy) = static_cast<float>(unknown ? -equation_scale * out : 0);
      lost += unknown ? 0 : out;
    });
    transposed.row_sum(u, v, c) = static_cast<float>(equation_scale * lost);

    const double area =
        axes.width(0, i, c) * axes.width(1, j, c) * (1 - laws[c].condensation.loss_slope(pressure(i, j, c)));
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) {
      const double arm = Plane::mode(k, conditions[c].pivot).at(axes.position(0, i, c), axes.position(1, j, c));
      rhs(u, v, 4 * c + 1 + k) = static_cast<float>(equation_scale * area * arm);
    }
  }
};

/// Adds the shear's part of ∂G/∂p. A cell adds to its four corners, so a launch takes every second cell each way.
struct AddShearSlopes : IntegrateShear {
  const double* thicknesses;
  Unknowns unknowns;
  View<float> rhs;
  int first_i, first_j;

  AIRFILM_HD void operator()(int half_i, int half_j, int c) const {
    const int i = 2 * half_i + first_i;
    const int j = 2 * half_j + first_j;
    const Cell cell = cell_at(i, j, c);
    const Slopes slopes = slopes_of(cell, c);
    AIRFILM_UNROLL
    for (int corner = 0; corner < 4; ++corner) {
      const int dx = corner % 2;
      const int dy = corner / 2;
      const int u = i + dx - unknowns.first_i;
      const int v = j + dy - unknowns.first_j;
      if (u < 0 || v < 0 || u >= unknowns.extent.nx || v >= unknowns.extent.ny) continue;
      const Corners unit{0.25, {(dx - 0.5) * axes.spacing(1, j, c), (dy - 0.5) * axes.spacing(0, i, c)}};
      AIRFILM_UNROLL
      for (int axis = 0; axis < 2; ++axis) {
        rhs(u, v, 4 * c + 2 + axis) -=
            static_cast<float>(equation_scale * thicknesses[c] * cell.change(axis, slopes, unit, 0));
      }
    }
  }
};

/// λ·δR for each adjoint, where δR is the change from `base` to this film, as a sum over the faces. Unless it
/// `HasFlows` of its own, this film differs only in the smooth part of its gap.
template <bool HasFlows>
struct WeighChange : FilmView {
  static constexpr int cost = 2;
  FilmView base;
  View<const double> adjoints;
  Totals<3>* results;

  AIRFILM_HD static double flow(const FilmView& film, int i, int j, int axis, int c) {
    return film.faces.from_low(i, j, 2 * c + axis) * film.pressure(i, j, c) -
           film.faces.from_high(i, j, 2 * c + axis) * film.pressure(i + 1 - axis, j + axis, c);
  }

  AIRFILM_HD void add(Totals<3>& sums, int i, int j, int axis, int c) const {
    const double change = HasFlows ? flow(*this, i, j, axis, c) - flow(base, i, j, axis, c)
                                   : base.faces.by_gap(i, j, 2 * c + axis) *
                                         (span(i, j, axis, c).smooth_gap - base.span(i, j, axis, c).smooth_gap);
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) {
      sums.values[k] += change * (adjoints(i, j, 4 * c + 1 + k) - adjoints(i + 1 - axis, j + axis, 4 * c + 1 + k));
    }
  }

  AIRFILM_HD Totals<3> operator()(int i, int j, int c) const {
    Totals<3> sums{};
    add(sums, i, j, 0, c);
    add(sums, i, j, 1, c);
    return sums;
  }

  AIRFILM_HD void finish(int c, const Totals<3>& sums) const { results[c] = sums; }
};

}  // namespace airfilm
