#pragma once

// The GPU side of lines.hpp.

#include "kernels/cuda/block.cuh"
#include "kernels/lines.hpp"
#include "kernels/tridiagonal/tile.cuh"

namespace airfilm::cuda {

inline constexpr int most_line_threads = 512;

template <class System>
using LineLaunch = tridiagonal::TileLaunch<typename System::Scalar, tridiagonal::Unguarded>;

/// All threads build rows, in the order of memory, whichever thread will eliminate them.
template <class System>
__global__ void __launch_bounds__(most_line_threads)
    lines_kernel(const __grid_constant__ LineLaunch<System> launch, const __grid_constant__ System system) {
  using T = typename System::Scalar;
  const tridiagonal::Tiling& tiling = launch.tiling;
  const tridiagonal::Tile tile(launch);
  const int items = System::contiguous ? tile.lines * tiling.span() : tile.rows * tiling.width;
  const int first_row = tile.first_row;
  const int first_line = tile.first_line;
  struct Place {
    int line, k, cell;
    bool exists;
  };
  // An item outside the tile repeats one inside, so that no load waits behind a branch.
  const auto place = [&](int item) {
    const int line = System::contiguous ? item / tiling.by_span : item & (tiling.width - 1);
    const int k = System::contiguous ? item - line * tiling.span() : item >> (__ffs(tiling.width) - 1);
    return Place{first_line + min(line, tile.lines - 1), first_row + min(k, tile.rows - 1),
                 System::contiguous ? item : tiling.cell(line, k), line < tile.lines && k < tile.rows};
  };
  await_earlier_kernels();
  if (skips(system, tile.plane)) return;
  tile.open();

  for (int item = threadIdx.x; item < items; item += 2 * blockDim.x) {
    const Place places[2]{place(item), place(item + blockDim.x)};
    Row<T> rows[2];
#pragma unroll
    for (int k = 0; k < 2; ++k) rows[k] = system.row(places[k].k, places[k].line, tile.plane);
#pragma unroll
    for (int k = 0; k < 2; ++k) {
      if (!places[k].exists) continue;
      const int cell = places[k].cell;
      tile.band(0)[cell] = rows[k].lower;
      tile.band(1)[cell] = rows[k].diagonal;
      tile.band(2)[cell] = rows[k].upper;
      tile.band(3)[cell] = rows[k].rhs;
    }
  }
  tile.solve(true, [](int /*line*/) {});
  if (launch.pass == tridiagonal::Pass::first) return;
  for (int item = threadIdx.x; item < items; item += blockDim.x) {
    const Place at = place(item);
    if (at.exists) system.store(at.k, at.line, tile.plane, tile.solution()[at.cell]);
  }
}

template <class System>
void enqueue_lines(Executor& executor, Lines lines, const System& system, const tridiagonal::TileLimits& limits,
                   int rows_per_thread) {
  const tridiagonal::Tiling tiling(lines.length, lines.count, !System::contiguous, sizeof(typename System::Scalar),
                                   limits);
  const LineLaunch<System> launch(tiling, lines.count, lines.planes);
  const int loaders = divide_up(tiling.width * tiling.span(), 32 * rows_per_thread) * 32;
  tridiagonal::enqueue_tiles(executor.device(), lines_kernel<System>, launch,
                             std::clamp(loaders, tiling.solvers(), most_line_threads), items_per_launch,
                             tiling.two_passes() ? executor.scratch(launch.scratch_bytes()) : nullptr, system);
}

template <class System>
void SolveLines<System>::launch(Executor& executor, Lines lines, const System& system) {
  constexpr int most_rows = 8192 / sizeof(typename System::Scalar);  // 32 KiB of shared memory.
  const int cluster = tridiagonal::most_cluster_blocks(executor.device());
  const bool few = std::int64_t{lines.length} * lines.count * lines.planes < 1 << 19;
  tridiagonal::TileLimits limits{13, most_rows, few ? 256 : 1024, cluster};
  if (!System::contiguous) {
    const int piece = std::clamp(divide_up(lines.length, cluster), 128, most_rows / 4);
    limits = {8, piece, few ? 4 * piece : most_rows, cluster};
  }
  enqueue_lines(executor, lines, system, limits, few ? 2 : 4);
}

/// Solves the lines of the block's plane, all at once. The length and the count are at most 64.
template <class System>
__device__ void solve_lines(const Block& block, Lines lines, const System& system) {
  using T = typename System::Scalar;
  constexpr int rows = 4;
  const int shift = 32 - __clz((lines.length - 1) / rows);
  const int lanes = 1 << shift;
  const int first = (threadIdx.x & (lanes - 1)) * rows;
  // A warp that has a line runs as a whole, and its spare lanes repeat the last line or row.
  for (int thread = threadIdx.x; (thread & ~31) >> shift < lines.count; thread += Block::threads) {
    const int line = thread >> shift;
    Row<T> slice[rows];
    T x[rows];
#pragma unroll
    for (int k = 0; k < rows; ++k) {
      slice[k] = system.row(min(first + k, lines.length - 1), min(line, lines.count - 1), block.plane);
    }
    static_cast<void>(tridiagonal::warp_solve(slice, lines.length, x, lanes, tridiagonal::Unguarded{}));
#pragma unroll
    for (int k = 0; k < rows; ++k) {
      if (line < lines.count && first + k < lines.length) system.store(first + k, line, block.plane, x[k]);
    }
  }
  __syncthreads();
}

}  // namespace airfilm::cuda
