#pragma once

// The multigrid cycle and its set-up. A `Team` is either an Executor, for which each step is a launch, or a
// cuda::Block, which takes all the small levels in one launch.

#include "solver/linear/coarsening.hpp"
#include "solver/linear/relaxation.hpp"

/// nvcc compiles these functions for a Block, and the host compiler for an Executor.
#ifdef __CUDACC__
#define AIRFILM_TEAM __device__ __forceinline__
#else
#define AIRFILM_TEAM inline
#endif

namespace airfilm {

template <class T>
struct Level {
  View<T> matrix;       ///< Five points on the finest level, nine below.
  Transfers transfers;  ///< Between this level and the finer one.
  View<T> rhs, x;
  bool finest = false;
};

template <int Axis, class Team, class T>
AIRFILM_TEAM void relax(Team& team, const Level<T>& level, Batch batch, int parity, bool from_zero = false) {
  if (level.finest) {
    const RelaxLines<T, 5, Axis> system{batch, {level.matrix}, level.rhs, level.x, parity, from_zero};
    solve_lines(team, system.lines(), system);
  } else {
    const RelaxLines<T, 9, Axis> system{batch, {level.matrix}, level.rhs, level.x, parity, from_zero};
    solve_lines(team, system.lines(), system);
  }
}

/// Solves the lines along `Axis` of parity `first`, and then the others.
template <int Axis, class Team, class T>
AIRFILM_TEAM void zebra_sweep(Team& team, const Level<T>& level, Batch batch, int first, bool from_zero = false) {
  for (int half = 0; half < 2; ++half) relax<Axis>(team, level, batch, first ^ half, from_zero && half == 0);
}

/// The coarsest level is a single line.
template <class Team, class T>
AIRFILM_TEAM void solve_coarsest(Team& team, const Level<T>& level, Batch batch) {
  if (level.x.extent.ny == 1) {
    relax<0>(team, level, batch, 0, true);
  } else {
    relax<1>(team, level, batch, 0, true);
  }
}

/// One V cycle down to `levels[last]`, which `bottom()` solves. It starts from zero, or improves on `levels[0].x`.
template <class Team, class T, class Bottom>
AIRFILM_TEAM void v_cycle(Team& team, const Level<T>* levels, int last, Batch batch, bool from_zero,
                          const Bottom& bottom) {
  for (int l = 0; l < last; ++l) {
    const Level<T>& fine = levels[l];
    const Level<T>& coarse = levels[l + 1];
    zebra_sweep<0>(team, fine, batch, 1, from_zero || l > 0);
    if (fine.finest) {
      for_each(team, coarse.rhs.extent,
               RestrictResidual<T, 5, 0>{batch, {fine.matrix}, coarse.transfers, fine.rhs, fine.x, coarse.rhs});
    } else {
      for_each(team, coarse.rhs.extent,
               RestrictResidual<T, 9, 0>{batch, {fine.matrix}, coarse.transfers, fine.rhs, fine.x, coarse.rhs});
    }
  }
  bottom();
  for (int l = last - 1; l >= 0; --l) {
    const Prolong<T> prolong{batch, levels[l + 1].transfers, levels[l + 1].x, levels[l].x};
    for_each(team, prolong.items(), prolong);
    zebra_sweep<1>(team, levels[l], batch, 0);
  }
}

template <int Points, class Team, class T>
AIRFILM_TEAM void coarsen(Team& team, const Level<T>& fine, const Level<T>& coarse, Batch matrices, OpenSides open) {
  const Extent extent = coarse.matrix.extent.with_planes(coarse.matrix.extent.planes / 9);
  for_each(team, extent, MakeTransfers<T, Points>{matrices, {fine.matrix}, coarse.transfers, open});
  for_each(team, extent, MakeCoarseMatrix<T, Points>{matrices, {fine.matrix}, coarse.transfers, {coarse.matrix}});
}

/// Makes the transfers and matrices of `levels[1]` to `levels[last]`.
template <class Team, class T>
AIRFILM_TEAM void coarsen_down(Team& team, const Level<T>* levels, int last, Batch matrices, OpenSides open) {
  for (int l = 0; l < last; ++l) {
    if (levels[l].finest) {
      coarsen<5>(team, levels[l], levels[l + 1], matrices, open);
    } else {
      coarsen<9>(team, levels[l], levels[l + 1], matrices, open);
    }
  }
}

/// The levels that one thread block handles.
template <class T>
struct SmallLevels : Batch {
  static constexpr int longest_line = 32;
  Level<T> levels[6];
  int last;
};

template <class T>
struct CycleSmallLevels : SmallLevels<T> {
  template <class Team>
  AIRFILM_TEAM void operator()(const Team& team) const {
    v_cycle(team, this->levels, this->last, *this, true,
            [&] { solve_coarsest(team, this->levels[this->last], *this); });
  }
};

template <class T>
struct CoarsenSmallLevels : SmallLevels<T> {
  OpenSides open;

  template <class Team>
  AIRFILM_TEAM void operator()(const Team& team) const {
    coarsen_down(team, this->levels, this->last, *this, open);
  }
};

}  // namespace airfilm
