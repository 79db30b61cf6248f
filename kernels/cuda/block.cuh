#pragma once

#include "kernels/body.hpp"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/cuda/launchers.hpp"

namespace airfilm::cuda {

/// Stands in for an Executor inside a kernel: each launch becomes a loop over one plane, and a barrier.
struct Block {
  static constexpr int threads = 256;
  int plane;
};

template <class Body>
__device__ __forceinline__ void for_each(const Block& block, Extent extent, const Body& body) {
  for (int item = threadIdx.x; item < extent.nx * extent.ny; item += Block::threads) {
    body(item % extent.nx, item / extent.nx, block.plane);
  }
  __syncthreads();
}

template <class Body>
__global__ void __launch_bounds__(Block::threads) one_block_kernel(const __grid_constant__ Body body) {
  await_earlier_kernels();
  const Block block{static_cast<int>(blockIdx.x)};
  if (!skips(body, block.plane)) body(block);
}

template <class Body>
void InOneBlock<Body>::launch(Executor& executor, int planes, const Body& body) {
  enqueue(executor.device(), one_block_kernel<Body>, planes, Block::threads, 0, body);
}

}  // namespace airfilm::cuda
