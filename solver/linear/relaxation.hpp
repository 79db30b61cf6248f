#pragma once

#include "kernels/lines.hpp"
#include "solver/linear/stencil.hpp"

namespace airfilm {

/// Half a zebra sweep: solves every second line along `Axis` for x, with the lines between them held still.
template <class T, int Points, int Axis>
struct RelaxLines : Batch {
  using Scalar = T;
  static constexpr bool contiguous = Axis == 0;

  Stencil<T, Points> a;
  View<const T> rhs;
  View<T> x;
  int parity;      ///< Of the lines to solve.
  bool from_zero;  ///< Takes the other lines as zero, whatever x holds.

  AIRFILM_HD Lines lines() const {
    const Extent size = x.extent;
    return {Axis == 0 ? size.nx : size.ny, ((Axis == 0 ? size.ny : size.nx) + 1 - parity) / 2, size.planes};
  }

  AIRFILM_HD Row<T> row(int k, int line, int plane) const {
    const int i = Axis == 0 ? k : 2 * line + parity;
    const int j = Axis == 0 ? 2 * line + parity : k;
    const int m = matrix(plane);
    T held = 0;
    for_neighbours<Points>([&](int dx, int dy) AIRFILM_INLINE {
      if ((Axis == 0 ? dy : dx) != 0) held = held + a.neighbour(i, j, m, dx, dy) * x(i + dx, j + dy, plane);
    });
    return {a.neighbour(i, j, m, Axis - 1, -Axis), a.diagonal(i, j, m), a.neighbour(i, j, m, 1 - Axis, Axis),
            rhs(i, j, plane) - (from_zero ? T(0) : held)};
  }

  AIRFILM_HD void store(int k, int line, int plane, T value) const {
    (Axis == 0 ? x(k, 2 * line + parity, plane) : x(2 * line + parity, k, plane)) = value;
  }
};

}  // namespace airfilm
