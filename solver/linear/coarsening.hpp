#pragma once

// Black-box multigrid (after Dendy): transfers and coarse matrices made from the fine matrix alone.
// Coarse node (I, J) is fine node (2I + 1, 2J + 1), so a rectangle of any size can be coarsened.

#include "kernels/arithmetic.hpp"
#include "solver/linear/stencil.hpp"

namespace airfilm {

/// The weights that tie each coarse node to the eight fine nodes around it. Its own fine node has weight 1.
struct Transfers {
  enum Kind { prolongation, restriction };
  static constexpr int planes = 16;
  View<float> weights;

  AIRFILM_HD float& operator()(Kind kind, int i, int j, int matrix, int dx, int dy) const {
    return weights(i, j, matrix * planes + kind * 8 + neighbour_index(dx, dy));
  }
};

/// One row of the real matrix from which a transfer is made.
struct Couplings {
  float entry[3][3] = {};

  AIRFILM_HD float& at(int dx, int dy) { return entry[dy + 1][dx + 1]; }

  /// The weight of the coarse neighbour in direction (dx, dy), from the row summed across that direction.
  AIRFILM_HD float weight_along_line(int dx, int dy) {
    const auto summed = [&](int step) AIRFILM_INLINE {
      const int x = step * dx;
      const int y = step * dy;
      return at(x, y) + at(x + dy, y + dx) + at(x - dy, y - dx);
    };
    const float towards = larger(-summed(1), 0.0F);
    const float away = larger(-summed(-1), 0.0F);
    return towards / larger(larger(summed(0), towards + away), tiny);
  }

  static constexpr float tiny = 1e-30F;  ///< Gives rows outside the rectangle the weight zero.
};

template <class T, int Points>
struct MakeTransfers : Batch {
  static constexpr int cost = 8;
  /// Dropping a coarse matrix's positive couplings hides some of its convection, which restriction must follow.
  static constexpr float extra_upwind = Points == 9 ? 0.3F : 0.0F;
  Stencil<T, Points> a;
  Transfers transfers;
  OpenSides open;

  /// Restriction follows the transpose. Prolongation follows the symmetric part, with rows that sum to zero away from
  /// fixed values: the matrix itself, with its strong convection, makes the cycle diverge. Both drop positive
  /// couplings: if only one did, they would disagree beside a step, and the coarse matrix would be unstable there.
  AIRFILM_HD Couplings couplings(Transfers::Kind kind, int i, int j, int m) const {
    Couplings row;
    float sum = 0;
    for_neighbours<Points>([&](int dx, int dy) AIRFILM_INLINE {
      const float transposed = real_part(a.neighbour(i + dx, j + dy, m, -dx, -dy));
      const float symmetric = 0.5F * (transposed + real_part(a.neighbour(i, j, m, dx, dy)));
      const float upwind = transposed + extra_upwind * (transposed - symmetric);
      row.at(dx, dy) = smaller(kind == Transfers::restriction ? upwind : symmetric, 0.0F);
      sum += row.at(dx, dy);
    });
    const Extent size = a.entries.extent;
    const int beside_fixed = (i == (open.side[0][0] ? 0 : -1)) + (i == (open.side[0][1] ? size.nx - 1 : -1)) +
                             (j == (open.side[1][0] ? 0 : -1)) + (j == (open.side[1][1] ? size.ny - 1 : -1));
    const float diagonal = real_part(a.diagonal(i, j, m));
    row.at(0, 0) = kind == Transfers::restriction || beside_fixed > 0 ? larger(diagonal, -sum) : -sum;
    return row;
  }

  AIRFILM_HD void make(Transfers::Kind kind, int ic, int jc, int m) const {
    float weight[8];
    for_neighbours<9>([&](int dx, int dy) AIRFILM_INLINE {
      Couplings row = couplings(kind, 2 * ic + 1 + dx, 2 * jc + 1 + dy, m);
      float& own = weight[neighbour_index(dx, dy)];
      if (dx == 0 || dy == 0) {
        own = row.weight_along_line(-dx, -dy);
      } else {  // The middle of a coarse cell solves its own row, with a weight of at most 1.
        const float pull = std::abs(row.at(-dx, -dy)) + std::abs(row.at(0, -dy)) + std::abs(row.at(-dx, 0));
        own = -(row.at(-dx, -dy) + row.at(0, -dy) * weight[neighbour_index(dx, 0)] +
                row.at(-dx, 0) * weight[neighbour_index(0, dy)]) /
              larger(larger(row.at(0, 0), pull), Couplings::tiny);
      }
      transfers(kind, ic, jc, m, dx, dy) = own;
    });
  }

  AIRFILM_HD void operator()(int ic, int jc, int m) const {
    make(Transfers::prolongation, ic, jc, m);
    make(Transfers::restriction, ic, jc, m);
  }
};

/// The coarse matrix R A P.
template <class T, int Points>
struct MakeCoarseMatrix : Batch {
  static constexpr int cost = 8;
  Stencil<T, Points> a;
  Transfers transfers;
  Stencil<T, 9> coarse;

  AIRFILM_HD void operator()(int ic, int jc, int m) const {
    T restricted[5][5] = {};  // This row of R A, around fine node (2 ic + 1, 2 jc + 1).
    const auto add_row = [&](int fx, int fy, float weight) AIRFILM_INLINE {
      const int i = 2 * ic + 1 + fx;
      const int j = 2 * jc + 1 + fy;
      const auto add = [&](int x, int y, T entry)
                           AIRFILM_INLINE { restricted[y + 2][x + 2] = restricted[y + 2][x + 2] + entry * weight; };
      add(fx, fy, a.diagonal(i, j, m));
      for_neighbours<Points>([&](int dx, int dy)
                                 AIRFILM_INLINE { add(fx + dx, fy + dy, a.neighbour(i, j, m, dx, dy)); });
    };
    add_row(0, 0, 1.0F);
    for_neighbours<9>([&](int fx, int fy)
                          AIRFILM_INLINE { add_row(fx, fy, transfers(Transfers::restriction, ic, jc, m, fx, fy)); });

    const auto entry = [&](int cx, int cy) AIRFILM_INLINE {
      T sum = restricted[2 * cy + 2][2 * cx + 2];
      for_neighbours<9>([&](int dx, int dy) AIRFILM_INLINE {
        if (cx * dx > 0 || cy * dy > 0) return;  // Beyond the reach of the restricted row.
        sum = sum + restricted[2 * cy + dy + 2][2 * cx + dx + 2] *
                        transfers(Transfers::prolongation, ic + cx, jc + cy, m, dx, dy);
      });
      return sum;
    };
    const T diagonal = entry(0, 0);
    T others = 0;
    float size = 0;
    for_neighbours<9>([&](int cx, int cy) AIRFILM_INLINE {
      const T value = entry(cx, cy);
      coarse.neighbour(ic, jc, m, cx, cy) = value;
      others = others + value;
      size += std::abs(real_part(value));
    });
    // Beside a step to a very narrow gap the product can lose its diagonal, and the line solves would break down.
    const float missing = larger(0.02F * size - real_part(diagonal), 0.0F);
    coarse.row_sum(ic, jc, m) = diagonal + others + T(missing);
  }
};

/// Restricts the residual, just after the lines along `Axis` between the coarse ones were solved. Only the coarse
/// lines then have any.
template <class T, int Points, int Axis>
struct RestrictResidual : Batch {
  static constexpr int cost = 3;
  Stencil<T, Points> a;
  Transfers transfers;
  View<const T> rhs, x;
  View<T> coarse_rhs;

  AIRFILM_HD void operator()(int ic, int jc, int plane) const {
    constexpr int dx = 1 - Axis;
    constexpr int dy = Axis;
    const int m = matrix(plane);
    const auto residual = [&](int step) AIRFILM_INLINE {
      const int i = 2 * ic + 1 + step * dx;
      const int j = 2 * jc + 1 + step * dy;
      return rhs(i, j, plane) - a.times(i, j, m, x, plane);
    };
    coarse_rhs(ic, jc, plane) = residual(0) + residual(-1) * transfers(Transfers::restriction, ic, jc, m, -dx, -dy) +
                                residual(1) * transfers(Transfers::restriction, ic, jc, m, dx, dy);
  }
};

/// Adds the coarse correction on the coarse lines along y. The lines between them are solved next, so need none.
template <class T>
struct Prolong : Batch {
  Transfers transfers;
  View<const T> coarse_x;
  View<T> x;

  AIRFILM_HD Extent items() const { return {x.extent.nx / 2, (x.extent.ny + 1) / 2, x.extent.planes}; }

  AIRFILM_HD void operator()(int ic, int jc, int plane) const {
    const int m = matrix(plane);
    const T own = coarse_x(ic, jc, plane);
    T& on_node = x(2 * ic + 1, 2 * jc + 1, plane);
    T& before = x(2 * ic + 1, 2 * jc, plane);
    on_node = on_node + own;
    before = before + own * transfers(Transfers::prolongation, ic, jc, m, 0, -1) +
             coarse_x(ic, jc - 1, plane) * transfers(Transfers::prolongation, ic, jc - 1, m, 0, 1);
  }
};

}  // namespace airfilm
