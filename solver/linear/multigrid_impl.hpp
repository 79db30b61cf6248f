#pragma once

// The members of Multigrid, for real.cpp and complex.cpp to compile.

#include <algorithm>

#include "kernels/launch.hpp"
#include "solver/linear/multigrid.hpp"

namespace airfilm {

template <class Body>
void in_one_block(Executor& executor, int planes, const Body& body) {
  if constexpr (AIRFILM_CUDA) cuda::InOneBlock<Body>::launch(executor, planes, body);
}

template <class T>
bool is_small(const Level<T>& level) {
  return std::max(level.matrix.extent.nx, level.matrix.extent.ny) <= SmallLevels<T>::longest_line;
}

template <class T>
Multigrid<T>::Multigrid(Executor& executor, Stencil<T, 5> matrices, OpenSides open, int width, bool coarse_levels)
    : executor_(executor), open_(open) {
  Extent size = matrices.entries.extent;
  const int count = size.planes / 5;
  const auto field = [&](int planes) { return storage_.emplace_back(executor, size.with_planes(planes)).view(); };
  levels_.push_back({.matrix = matrices.entries, .finest = true});
  while (coarse_levels && std::min(size.nx, size.ny) > 1) {
    size = {size.nx / 2, size.ny / 2};
    const Transfers transfers{weights_.emplace_back(executor, size.with_planes(count * Transfers::planes))};
    levels_.push_back({field(count * 9), transfers, field(count * width), field(count * width)});
  }
  first_small_ = std::ranges::count_if(levels_, [&](const Level<T>& l) { return !executor.on_gpu() || !is_small(l); });
}

template <class T>
SmallLevels<T> Multigrid<T>::small_levels(Batch batch) const {
  SmallLevels<T> small{batch, {}, static_cast<int>(levels_.size()) - 1 - first_small_};
  std::copy(levels_.begin() + first_small_, levels_.end(), small.levels);
  return small;
}

template <class T>
void Multigrid<T>::coarsen(Batch matrices) {
  const int last = static_cast<int>(levels_.size()) - 1;
  coarsen_down(executor_, levels_.data(), std::min(first_small_, last), matrices, open_);
  if (first_small_ < last) {
    in_one_block(executor_, levels_[0].matrix.extent.planes / 5, CoarsenSmallLevels<T>{small_levels(matrices), open_});
  }
}

template <class T>
void Multigrid<T>::cycle(View<T> rhs, View<T> x, Batch batch, Cycle shape) {
  levels_[0].rhs = rhs;
  levels_[0].x = x;
  cycle_from(0, batch, shape, true);
}

template <class T>
void Multigrid<T>::cycle_from(int top, Batch batch, Cycle shape, bool from_zero) {
  const int last = static_cast<int>(levels_.size()) - 1;
  const bool repeats = shape == Cycle::w && top + 2 < last && !is_small(levels_[top + 2]);
  const int bottom = repeats ? top + 2 : std::min(first_small_, last);
  v_cycle(executor_, &levels_[top], bottom - top, batch, from_zero, [&] {
    if (repeats) {
      cycle_from(bottom, batch, shape, true);
      cycle_from(bottom, batch, shape, false);
    } else if (first_small_ <= last) {
      in_one_block(executor_, levels_[0].x.extent.planes, CycleSmallLevels<T>{small_levels(batch)});
    } else {
      solve_coarsest(executor_, levels_[last], batch);
    }
  });
}

template <class T>
void Multigrid<T>::sweep(View<T> rhs, View<T> x, Batch batch, int count) {
  const Level<T> level{levels_[0].matrix, {}, rhs, x, true};
  for (int done = 0; done < count; ++done) {
    zebra_sweep<0>(executor_, level, batch, 0, done == 0);
    zebra_sweep<1>(executor_, level, batch, 0);
  }
}

}  // namespace airfilm
