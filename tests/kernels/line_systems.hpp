#pragma once

#include "kernels/cuda/launchers.hpp"
#include "kernels/lines.hpp"

namespace airfilm::test {

/// One colour of a zebra sweep over a five-point stencil.
template <class T, bool Contiguous>
struct ZebraLines {
  using Scalar = T;
  static constexpr bool contiguous = Contiguous;
  View<T> lower, diagonal, upper, side, rhs, x;
  int skipped_plane = -1;

  AIRFILM_HD static T& at(const View<T>& view, int k, int across, int plane) {
    return contiguous ? view(k, across, plane) : view(across, k, plane);
  }
  AIRFILM_HD bool skips(int plane) const { return plane == skipped_plane; }
  AIRFILM_HD Row<T> row(int k, int line, int plane) const {
    const int j = 2 * line;
    T beside = at(x, k, j - 1, plane) + at(x, k, j + 1, plane);
    return {at(lower, k, j, plane), at(diagonal, k, j, plane), at(upper, k, j, plane),
            at(rhs, k, j, plane) - at(side, k, j, plane) * beside};
  }
  AIRFILM_HD void store(int k, int line, int plane, T value) const { at(x, k, 2 * line, plane) = value; }
};

/// Runs the solve that works inside one thread block.
template <class System>
void solve_lines_in_one_block(Executor& executor, Lines lines, const System& system);

}  // namespace airfilm::test
