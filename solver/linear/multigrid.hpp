#pragma once

#include <vector>

#include "solver/linear/cycle.hpp"

namespace airfilm {

/// A W cycle solves on every second level twice. It is for systems on which the errors of a V cycle's levels add up.
enum class Cycle { v, w };

/// A single-precision multigrid hierarchy for a batch of five-point matrices, with ADI sweeps as its smoother.
template <class T>
class Multigrid {
 public:
  /// Each matrix gets `width` right-hand sides at a time. Without `coarse_levels` there are only the sweeps.
  Multigrid(Executor& executor, Stencil<T, 5> matrices, OpenSides open, int width, bool coarse_levels);

  /// Rebuilds the coarse levels from the matrices as they are now.
  void coarsen(Batch matrices);
  /// One cycle from zero: x ≈ A⁻¹ rhs.
  void cycle(View<T> rhs, View<T> x, Batch batch, Cycle shape);
  /// ADI sweeps from zero, each of all the rows and then all the columns.
  void sweep(View<T> rhs, View<T> x, Batch batch, int count);

 private:
  void cycle_from(int top, Batch batch, Cycle shape, bool from_zero);
  SmallLevels<T> small_levels(Batch batch) const;

  Executor& executor_;
  OpenSides open_;
  std::vector<Level<T>> levels_;
  int first_small_ = 0;  ///< From this level down, a GPU works in one block. Past the last level if it never does.
  std::vector<Field<T>> storage_;
  std::vector<Field<float>> weights_;
};

}  // namespace airfilm
