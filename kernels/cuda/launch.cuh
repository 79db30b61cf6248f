#pragma once

#include <cub/block/block_reduce.cuh>

#include "kernels/body.hpp"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/cuda/launchers.hpp"

namespace airfilm::cuda {

inline constexpr int tile_width = 32;
inline constexpr int tile_height = 8;
inline constexpr int tile_threads = tile_width * tile_height;

/// Covers `tiles` with launches of bounded work: calls `launch(blocks, first)` for each, with its first tile.
template <class Launch>
void in_short_launches(dim3 tiles, std::size_t work_per_tile, const Launch& launch) {
  const std::size_t most = std::max<std::size_t>(1, items_per_launch / work_per_tile);
  const auto fit = [](std::size_t wanted, std::size_t room) {
    return static_cast<unsigned>(std::min({wanted, std::max<std::size_t>(1, room), std::size_t{65535}}));
  };
  const unsigned x = fit(tiles.x, most);
  const unsigned y = fit(tiles.y, most / x);
  const unsigned z = fit(tiles.z, most / x / y);
  for (unsigned k = 0; k < tiles.z; k += z) {
    for (unsigned j = 0; j < tiles.y; j += y) {
      for (unsigned i = 0; i < tiles.x; i += x) {
        launch(dim3(std::min(x, tiles.x - i), std::min(y, tiles.y - j), std::min(z, tiles.z - k)), uint3{i, j, k});
      }
    }
  }
}

template <class Body>
__global__ void __launch_bounds__(tile_threads) for_each_kernel(Extent extent, uint3 first, const Body body) {
  await_earlier_kernels();
  const int i = (first.x + blockIdx.x) * blockDim.x + threadIdx.x;
  const int j = (first.y + blockIdx.y) * blockDim.y + threadIdx.y;
  const int plane = first.z + blockIdx.z;
  if (i < extent.nx && j < extent.ny && !skips(body, plane)) body(i, j, plane);
}

template <class Body>
void ForEach<Body>::launch(Executor& executor, Extent extent, const Body& body) {
  const dim3 threads = extent.ny == 1 ? dim3(tile_threads / 2) : dim3(tile_width, tile_height / 2);
  const dim3 tiles(divide_up<int>(extent.nx, threads.x), divide_up<int>(extent.ny, threads.y), extent.planes);
  in_short_launches(tiles, threads.x * threads.y * cost_of<Body>(), [&](dim3 blocks, uint3 first) {
    enqueue(executor.device(), for_each_kernel<Body>, blocks, threads, 0, extent, first, body);
  });
}

template <class Value>
__device__ Value block_total(const Value& value) {
  using BlockReduce = cub::BlockReduce<Value, tile_width, cub::BLOCK_REDUCE_WARP_REDUCTIONS, tile_height>;
  __shared__ typename BlockReduce::TempStorage storage;
  return BlockReduce(storage).Reduce(value, [](const Value& a, const Value& b) { return a + b; });
}

/// Each block totals a tile of `rows` rows.
template <class Body>
__global__ void __launch_bounds__(tile_threads)
    total_tiles(Extent extent, int rows, dim3 tiles, uint3 first, TotalsOf<Body>* partial, const Body body) {
  await_earlier_kernels();
  const uint3 tile{first.x + blockIdx.x, first.y + blockIdx.y, first.z + blockIdx.z};
  if (skips(body, tile.z)) return;
  const int i = tile.x * tile_width + threadIdx.x;
  const int end = i < extent.nx ? min(extent.ny, static_cast<int>(tile.y + 1) * rows) : 0;
  auto total = TotalsOf<Body>::none();
  for (int j = tile.y * rows + threadIdx.y; j < end; j += tile_height) total = total + body(i, j, tile.z);
  total = block_total(total);
  if (threadIdx.x == 0 && threadIdx.y == 0)
    partial[(std::size_t{tile.z} * tiles.y + tile.y) * tiles.x + tile.x] = total;
}

template <class Body>
__global__ void __launch_bounds__(tile_threads)
    total_planes(int tiles, const TotalsOf<Body>* partial, const Body body) {
  await_earlier_kernels();
  const int plane = blockIdx.x;
  if (skips(body, plane)) return;
  const int thread = threadIdx.y * tile_width + threadIdx.x;
  auto total = TotalsOf<Body>::none();
  for (int tile = thread; tile < tiles; tile += tile_threads)
    total = total + partial[std::size_t{1} * plane * tiles + tile];
  total = block_total(total);
  if (thread == 0) body.finish(plane, total);
}

template <class Body>
void Reduce<Body>::launch(Executor& executor, Extent extent, const Body& body) {
  // A thread takes more rows of a larger plane, which leaves fewer partial totals. The number of planes plays no
  // part, so that a case gives the same bits alone and in a batch.
  const int rows = tile_height * std::clamp<int>(extent.with_planes(1).size() >> 16, 1, 16);
  const dim3 threads(tile_width, tile_height);
  const dim3 tiles(divide_up(extent.nx, tile_width), divide_up(extent.ny, rows), extent.planes);
  const int per_plane = tiles.x * tiles.y;
  auto* partial = static_cast<TotalsOf<Body>*>(executor.scratch(sizeof(TotalsOf<Body>) * per_plane * tiles.z));
  in_short_launches(tiles, std::size_t{1} * tile_width * rows * cost_of<Body>(), [&](dim3 blocks, uint3 first) {
    enqueue(executor.device(), total_tiles<Body>, blocks, threads, 0, extent, rows, tiles, first, partial, body);
  });
  enqueue(executor.device(), total_planes<Body>, extent.planes, threads, 0, per_plane, partial, body);
}

}  // namespace airfilm::cuda
