#pragma once

// Elimination that is stable for any matrix, in steps that may be taken in any order.
//
// A run of rows comes down to two relations between four unknowns: the one before it, its first, its last and the one
// after it. Neighbouring runs merge by eliminating the two unknowns that they share. The pivot is made by Givens
// rotations of the candidate rows. Choosing the largest would be cheaper, but in a periodic system, or in one that is
// cut into runs, that lets entries grow exponentially even when the matrix is well conditioned.

#include <array>
#include <cmath>
#include <limits>

#include "airfilm/tridiagonal/elimination.hpp"

namespace airfilm::tridiagonal {

/// The weights of N - 1 unknowns, and then a right-hand side.
template <class W, std::size_t N>
using Relation = std::array<W, N>;

/// Two neighbouring unknowns, on either side of the start of a run.
template <class W>
struct Boundary {
  W before, after;
};

/// Rotates two relations so that the second no longer has the first unknown.
template <class W, std::size_t N>
AIRFILM_HD void rotate(Relation<W, N>& keep, Relation<W, N>& other) {
  if (other[0] == W(0)) return;
  const double size = rough_magnitude(keep[0]) + rough_magnitude(other[0]);
  const double lift = size < 0x1p-400 ? 0x1p600 : 1.0;  // Or the squares would underflow.
  W c = keep[0] * lift;
  W s = other[0] * lift;
  W c_bar = c;
  W s_bar = s;
  double squares = 0;
  if constexpr (std::is_same_v<W, double>) {
    squares = c * c + s * s;
  } else {
    squares = norm(c) + norm(s);
    c_bar = conj(c);
    s_bar = conj(s);
  }
#ifdef __CUDA_ARCH__
  const double scale = rsqrt(squares);
#else
  const double scale = 1 / std::sqrt(squares);
#endif
  AIRFILM_UNROLL
  for (std::size_t k = 0; k < N; ++k) {
    const W kept = (c_bar * scale) * keep[k] + (s_bar * scale) * other[k];
    other[k] = (c * scale) * other[k] - (s * scale) * keep[k];
    keep[k] = kept;
  }
}

/// What eliminating the first unknown of M relations gives.
template <class W, std::size_t M, std::size_t N>
struct Eliminated {
  Relation<W, N - 1> formula;  ///< The unknown is this relation's right-hand side less its weighted unknowns.
  std::array<Relation<W, N - 1>, M - 1> rest;
  double pivot;  ///< Its size. If that is zero, the formula is of a matrix one rounding error away.
};

template <class W, std::size_t M, std::size_t N>
AIRFILM_HD Eliminated<W, M, N> eliminate_first(std::array<Relation<W, N>, M> relations) {
  Eliminated<W, M, N> result;
  if constexpr (M > 1) {
    AIRFILM_UNROLL
    for (std::size_t m = 1; m < M; ++m) {
      rotate(relations[0], relations[m]);
      AIRFILM_UNROLL
      for (std::size_t k = 1; k < N; ++k) result.rest[m - 1][k - 1] = relations[m][k];
    }
  }
  result.pivot = rough_magnitude(relations[0][0]);
  if (result.pivot < std::numeric_limits<double>::min()) result.pivot = 0;
  const W inverse = reciprocal(result.pivot > 0 ? relations[0][0] : W(std::numeric_limits<double>::epsilon()));
  AIRFILM_UNROLL
  for (std::size_t k = 1; k < N; ++k) result.formula[k - 1] = relations[0][k] * inverse;
  return result;
}

template <class W, std::size_t N>
AIRFILM_HD W evaluate(const Relation<W, N>& formula, const std::array<W, N - 1>& unknowns) {
  W x = formula[N - 1];
  AIRFILM_UNROLL
  for (std::size_t k = 0; k + 1 < N; ++k) x -= formula[k] * unknowns[k];
  return x;
}

/// The sizes of the one or two pivots of a step.
struct Pivots {
  double first, second;
};

/// The formulas for the two unknowns that a merge eliminates.
template <class W>
struct Seam {
  Relation<W, 6> before;
  Relation<W, 5> after;

  AIRFILM_HD Boundary<W> between(const Boundary<W>& start, const Boundary<W>& end) const {
    const W x = evaluate(after, {start.before, start.after, end.before, end.after});
    return {evaluate(before, {x, start.before, start.after, end.before, end.after}), x};
  }
};

template <class W>
struct Run {
  std::array<Relation<W, 5>, 2> relations;

  /// The first and last unknowns of one row are the same, which is its second relation.
  AIRFILM_HD static Run of(const Row<W>& row) {
    return {{{{row.lower, W(0), row.diagonal, row.upper, row.rhs}, {W(0), W(1), W(-1), W(0), W(0)}}}};
  }

  /// Takes in the next row, and gives the formula for what was the last unknown.
  AIRFILM_HD Pivots extend(const Row<W>& row, Relation<W, 5>& formula) {
    const auto& [a, b] = relations;
    const auto step = eliminate_first<W, 3, 6>({{{a[2], a[0], a[1], a[3], W(0), a[4]},
                                                 {b[2], b[0], b[1], b[3], W(0), b[4]},
                                                 {row.lower, W(0), W(0), row.diagonal, row.upper, row.rhs}}});
    relations = step.rest;
    formula = step.formula;
    return {step.pivot, step.pivot};
  }

  AIRFILM_HD Pivots merge(const Run& next, Seam<W>& seam) {
    const auto& [a, b] = relations;
    const auto& [c, d] = next.relations;
    const auto first = eliminate_first<W, 4, 7>({{{a[2], a[3], a[0], a[1], W(0), W(0), a[4]},
                                                  {b[2], b[3], b[0], b[1], W(0), W(0), b[4]},
                                                  {c[0], c[1], W(0), W(0), c[2], c[3], c[4]},
                                                  {d[0], d[1], W(0), W(0), d[2], d[3], d[4]}}});
    const auto second = eliminate_first(first.rest);
    relations = second.rest;
    seam = {first.formula, second.formula};
    return {first.pivot, second.pivot};
  }

  /// Solves a whole system as a ring, whose end is its start.
  AIRFILM_HD Pivots close(Boundary<W>& start) const {
    const auto& [a, b] = relations;
    const auto first = eliminate_first<W, 2, 3>({{{a[0] + a[2], a[1] + a[3], a[4]}, {b[0] + b[2], b[1] + b[3], b[4]}}});
    const auto second = eliminate_first(first.rest);
    start = {evaluate(first.formula, {second.formula[0]}), second.formula[0]};
    return {first.pivot, second.pivot};
  }
};

}  // namespace airfilm::tridiagonal
