#pragma once

// Runs a kernel body (see body.hpp) on either back end.
//
// The CPU loops are compiled where they are called. The GPU kernels are compiled by a .cu file that includes
// cuda/launch.cuh and names each body:
//
//   template struct airfilm::cuda::ForEach<MyBody>;

#include "kernels/cpu/launch.hpp"
#include "kernels/cuda/launchers.hpp"

namespace airfilm {

/// Queues `body(i, j, plane)` for each item of the extent.
template <class Body>
void for_each(Executor& executor, Extent extent, const Body& body) {
  if (extent.size() == 0) return;
  if constexpr (AIRFILM_CUDA) {
    if (executor.on_gpu()) return cuda::ForEach<Body>::launch(executor, extent, body);
  }
  cpu::for_each(executor, extent, body);
}

/// Queues the reduction of `body(i, j, plane)` over each plane, and then `body.finish(plane, totals)`.
/// The same input on the same device gives the same bits.
template <class Body>
void reduce(Executor& executor, Extent extent, const Body& body) {
  if constexpr (AIRFILM_CUDA) {
    if (executor.on_gpu()) return cuda::Reduce<Body>::launch(executor, extent, body);
  }
  cpu::reduce(executor, extent, body);
}

}  // namespace airfilm
