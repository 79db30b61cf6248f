#pragma once

// Runs pivoting.hpp on the GPU. The host cannot know whether any system needs it, so the launches are always made;
// they are few, and their blocks leave at once if there is nothing to do.

#include "kernels/cuda/enqueue.cuh"
#include "kernels/tridiagonal/pivoting.hpp"

namespace airfilm::tridiagonal {

/// A block is one warp, which holds one team or several small ones.
struct WarpTeam {
  int lanes;

  template <class Task>
  __device__ __forceinline__ void operator()(const Task& task) const {
    task(static_cast<int>(threadIdx.x) & (lanes - 1));
    __syncwarp((~0U >> (team_lanes - lanes)) << (threadIdx.x & -lanes));
  }
};

/// A range of items. An item is a piece of one step of a system, or else all the steps of a system.
struct PivotingLaunch {
  static constexpr int all_steps = -1;
  int lanes;
  int step;
  std::int64_t pieces;  ///< Items in a system.
  std::int64_t first, end;
};

template <class T>
__global__ void __launch_bounds__(team_lanes)
    pivoting_kernel(const __grid_constant__ Batch batch, PivotingLaunch launch, Node<Wide<T>>* pool) {
  __shared__ Lane<Wide<T>> lanes[team_lanes];
  // Neighbouring systems, which may share cache lines, run at the same time.
  const int teams = team_lanes / launch.lanes;
  const std::int64_t first = launch.first + blockIdx.x * teams + threadIdx.x / launch.lanes;
  const std::int64_t jump = gridDim.x * teams;
  const bool whole = launch.step == PivotingLaunch::all_steps;
  const auto* statuses = static_cast<const Status*>(batch.status.data);
  cuda::await_earlier_kernels();
  bool wanted = false;
#pragma unroll 8
  for (std::int64_t item = first + (threadIdx.x & (launch.lanes - 1)) * jump; item < launch.end;
       item += launch.lanes * jump) {
    wanted |= statuses[whole ? item : item / launch.pieces] != Status::solved;
  }
  if (!__any_sync(~0U, wanted)) return;

  const Levels levels{batch.length};
  for (std::int64_t item = first; item < launch.end; item += jump) {
    const std::int64_t system = item / launch.pieces;
    if (statuses[system] == Status::solved) continue;
    const PivotingSolve<T, WarpTeam> solve(batch, batch.position_of_status(system), WarpTeam{launch.lanes},
                                           lanes + (threadIdx.x & -launch.lanes),
                                           pool + (whole ? blockIdx.x : system) * levels.nodes());
    for (int step = whole ? 0 : launch.step; step < (whole ? levels.steps() : launch.step + 1); ++step) {
      const std::int64_t last = whole ? levels.pieces(levels.level_of(step)) - 1 : item % launch.pieces;
      for (std::int64_t piece = whole ? 0 : last; piece <= last; ++piece) solve.take(step, piece);
    }
  }
}

template <class T>
class Pivoting {
 public:
  Pivoting(const Batch& batch, int multiprocessors)
      : levels_{batch.length},
        systems_(batch.systems()),
        lanes_(std::bit_ceil<unsigned>(
            std::min<std::int64_t>(divide_up<std::int64_t>(batch.length, lane_rows), team_lanes))),
        blocks_(multiprocessors * (std::is_floating_point_v<T> ? 12 : 6)) {
    if (!by_steps() && slot_bytes() > 0) {
      const std::size_t pool = 4 * sizeof(T) * systems_ * batch.length * 3 / 100;
      blocks_ = std::clamp<std::int64_t>(pool / slot_bytes(), 1, std::min(blocks_, systems_));
    }
  }

  /// A slot of the pool belongs to a block, or to a system that is too long for one block.
  std::size_t pool_bytes() const { return slot_bytes() * (by_steps() ? systems_ : blocks_); }

  void enqueue(const Device& device, const Batch& batch, void* pool) const {
    if (!by_steps()) {
      const std::int64_t rows = levels_.pieces(0) * lanes_ * lane_rows;
      return enqueue_items(device, batch, pool, PivotingLaunch::all_steps, 1, rows);
    }
    for (int step = 0; step < levels_.steps(); ++step) {
      enqueue_items(device, batch, pool, step, levels_.pieces(levels_.level_of(step)), team_lanes * lane_rows / 2);
    }
  }

 private:
  static constexpr std::int64_t rows_per_launch = std::is_floating_point_v<T> ? 1 << 24 : 1 << 22;

  bool by_steps() const { return levels_.length > 4096; }
  std::size_t slot_bytes() const { return levels_.nodes() * sizeof(Node<Wide<T>>); }

  void enqueue_items(const Device& device, const Batch& batch, void* pool, int step, std::int64_t pieces,
                     std::int64_t rows_per_item) const {
    const std::int64_t items = systems_ * pieces;
    const std::int64_t most = divide_up(items, divide_up(items * rows_per_item, rows_per_launch));
    const std::int64_t teams = team_lanes / lanes_;
    for (std::int64_t first = 0; first < items; first += most) {
      const std::int64_t count = std::min(most, items - first);
      cuda::enqueue(device, pivoting_kernel<T>, std::min(blocks_, divide_up(count, teams)), team_lanes, 0, batch,
                    PivotingLaunch{lanes_, step, pieces, first, first + count}, static_cast<Node<Wide<T>>*>(pool));
    }
  }

  Levels levels_;
  std::int64_t systems_;
  int lanes_;
  std::int64_t blocks_;
};

}  // namespace airfilm::tridiagonal
