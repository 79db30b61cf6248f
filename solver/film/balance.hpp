#pragma once

// Kernels that gather the faces' flows into Newton's linear system.

#include "kernels/body.hpp"
#include "solver/film/faces.hpp"
#include "solver/linear/stencil.hpp"

namespace airfilm {

/// Scales the equations from SI units to the middle of single precision's range.
inline constexpr double equation_scale = 1e12;

/// The nodes whose pressure is unknown: all but those on open edges.
struct Unknowns {
  int first_i, first_j;
  Extent extent;

  Unknowns(Extent nodes, OpenSides open)
      : first_i(open.side[0][0] ? 1 : 0),
        first_j(open.side[1][0] ? 1 : 0),
        extent{nodes.nx - first_i - (open.side[0][1] ? 1 : 0), nodes.ny - first_j - (open.side[1][1] ? 1 : 0),
               nodes.planes} {}

  template <class T>
  View<T> of(const Field<T>& at_nodes) const {
    return at_nodes.view().part(first_i, first_j, extent.nx, extent.ny);
  }
};

/// Of each node's net outflow divided by its gross outflow.
struct Residual {
  double largest = 0, rms = 0;
};

/// What a time step adds to a node's net and gross outflow, and the derivatives of the first by the pressures.
struct Stored {
  double net = 0, gross = 0;
  double by_own = 0, by_neighbour[4] = {};
};

/// Makes the Jacobian of each node's net outflow, and minus that outflow as right-hand side 0.
struct BalanceNodes : FilmView {
  static constexpr int cost = 3;
  Unknowns unknowns;
  Stencil<float, 5> jacobian;
  View<float> rhs;
  int sides;
  Residual* residuals;

  AIRFILM_HD Totals<1, 1> operator()(int u, int v, int c) const { return balance(u, v, c, {}); }

  AIRFILM_HD Totals<1, 1> balance(int u, int v, int c, const Stored& stored) const {
    const int i = u + unknowns.first_i;
    const int j = v + unknowns.first_j;
    const double own = pressure(i, j, c);
    const double half = conditions[c].frozen ? 0 : 0.5;
    double net = stored.net;
    double gross = stored.gross;
    double row_sum = stored.by_own;
    for_neighbours<5>([&](int dx, int dy) AIRFILM_INLINE {
      const bool ahead = dx + dy > 0;
      const FaceFlow face = faces.at(ahead ? i : i + dx, ahead ? j : j + dy, dx != 0 ? 0 : 1, c);
      const double out = ahead ? face.from_low : face.from_high;
      const double in = ahead ? face.from_high : face.from_low;
      const double by_each = (ahead ? half : -half) * face.by_pressure;
      net += out * own - in * pressure(i + dx, j + dy, c);
      gross += out * own;

      const bool unknown =
          dx != 0 ? u != (ahead ? unknowns.extent.nx - 1 : 0) : v != (ahead ? unknowns.extent.ny - 1 : 0);
      const double coupling = unknown ? by_each - in + stored.by_neighbour[neighbour_index(dx, dy)] : 0;
      jacobian.neighbour(u, v, c, dx, dy) = static_cast<float>(equation_scale * coupling);
      row_sum += out + by_each + coupling;
    });
    jacobian.row_sum(u, v, c) = static_cast<float>(equation_scale * row_sum);
    rhs(u, v, c * sides) = static_cast<float>(-equation_scale * net);
    const double relative = net / gross;
    return {relative * relative, std::abs(relative)};
  }

  AIRFILM_HD void finish(int c, const Totals<1, 1>& totals) const {
    residuals[c] = {totals[1], std::sqrt(totals[0] / unknowns.extent.nx / unknowns.extent.ny)};
  }
};

/// Makes right-hand sides 1 to 3: minus the change of each node's net outflow with z, pitch and roll.
struct AttitudeSources : FilmView {
  Unknowns unknowns;
  View<float> rhs;

  AIRFILM_HD void operator()(int u, int v, int c) const {
    const int i = u + unknowns.first_i;
    const int j = v + unknowns.first_j;
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) {
      const Plane mode = Plane::mode(k, conditions[c].pivot);
      const auto change = [&](int fi, int fj, int axis) AIRFILM_INLINE {
        return faces.by_gap(fi, fj, 2 * c + axis) * at_face(mode, fi, fj, axis, c);
      };
      const double inflow = change(i - 1, j, 0) - change(i, j, 0) + change(i, j - 1, 1) - change(i, j, 1);
      rhs(u, v, 4 * c + 1 + k) = static_cast<float>(equation_scale * inflow);
    }
  }
};

}  // namespace airfilm
