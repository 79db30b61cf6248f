#pragma once

#include "airfilm/complex.hpp"
#include "kernels/field.hpp"

namespace airfilm {

/// The double-precision partner of a linear solver's scalar, which is float or Complex<float>.
template <class T>
using Wide = std::conditional_t<std::is_same_v<T, float>, double, Complex<double>>;

AIRFILM_HD float real_part(float value) { return value; }
AIRFILM_HD double real_part(double value) { return value; }
template <class T>
AIRFILM_HD T real_part(Complex<T> value) {
  return value.real();
}
AIRFILM_HD double conjugate(double value) { return value; }
AIRFILM_HD Complex<double> conjugate(Complex<double> value) { return {value.real(), -value.imag()}; }
template <class T>
AIRFILM_HD double squared(T value) {
  return real_part(conjugate(value) * value);
}

/// Calls `visit(dx, dy)` for the neighbours in a five- or nine-point stencil.
template <int Points, class Visit>
AIRFILM_HD void for_neighbours(const Visit& visit) {
  visit(-1, 0), visit(1, 0), visit(0, -1), visit(0, 1);
  if constexpr (Points == 9) visit(-1, -1), visit(1, -1), visit(-1, 1), visit(1, 1);
}

/// Numbers the neighbours from 0, with the corners last.
AIRFILM_HD constexpr int neighbour_index(int dx, int dy) {
  if (dy == 0) return dx > 0 ? 1 : 0;
  if (dx == 0) return dy > 0 ? 3 : 2;
  return 4 + (dx > 0 ? 1 : 0) + (dy > 0 ? 2 : 0);
}

/// A batch of five- or nine-point matrices on a rectangle of unknowns. Entries that point outside it are zero.
///
/// A row holds its sum in place of its diagonal. On a fine grid the sum is a millionth of the diagonal and decides the
/// smooth part of the solution, so single precision would lose it otherwise.
template <class T, int Points>
struct Stencil {
  View<T> entries;  ///< `Points` planes for each matrix.

  AIRFILM_HD T& neighbour(int i, int j, int matrix, int dx, int dy) const {
    return entries(i, j, matrix * Points + neighbour_index(dx, dy));
  }
  AIRFILM_HD T& row_sum(int i, int j, int matrix) const { return entries(i, j, matrix * Points + Points - 1); }

  AIRFILM_HD T diagonal(int i, int j, int matrix) const {
    T others = 0;
    for_neighbours<Points>([&](int dx, int dy) AIRFILM_INLINE { others = others + neighbour(i, j, matrix, dx, dy); });
    return row_sum(i, j, matrix) - others;
  }

  /// Row (i, j) times a plane of x, in x's precision.
  template <class X>
  AIRFILM_HD auto times(int i, int j, int matrix, const View<X>& x, int plane) const {
    using Value = std::remove_const_t<X>;
    const Value own = x(i, j, plane);
    Value product = Value(row_sum(i, j, matrix)) * own;
    for_neighbours<Points>([&](int dx, int dy) AIRFILM_INLINE {
      product = product + Value(neighbour(i, j, matrix, dx, dy)) * (x(i + dx, j + dy, plane) - own);
    });
    return product;
  }
};

/// How the planes of a launch belong to matrices, and which are still at work.
struct Batch {
  int width = 1;  ///< Planes for each matrix.
  const int* active = nullptr;

  AIRFILM_HD int matrix(int plane) const { return plane / width; }
  AIRFILM_HD bool skips(int plane) const { return active[plane] == 0; }
};

/// The sides of the rectangle beyond which the solution is fixed, as [axis][low, high].
struct OpenSides {
  bool side[2][2] = {{true, true}, {true, true}};
  bool operator==(const OpenSides&) const = default;
};

}  // namespace airfilm
