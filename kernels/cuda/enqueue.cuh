#pragma once

#include <algorithm>
#include <cstddef>

#include "airfilm/device.hpp"
#include "kernels/cuda/check.cuh"

namespace airfilm::cuda {

/// The most items of cost 1 (see body.hpp) in one launch. An H100 takes about a millisecond for them, which keeps
/// the slowest display card well within its watchdog's limit.
inline constexpr std::size_t items_per_launch = std::size_t{1} << 25;

/// Every kernel that `enqueue` starts calls this before it touches global memory.
///
/// On Hopper and later a kernel is set up while the one before it still runs, which hides most of the gap between
/// small launches, and waits here for that one's results.
__device__ __forceinline__ void await_earlier_kernels() {
#if __CUDA_ARCH__ >= 900
  cudaGridDependencySynchronize();
  cudaTriggerProgrammaticLaunchCompletion();
#endif
}

/// Launches a kernel on the device's stream, and checks the launch.
template <class... Parameters, class... Arguments>
void enqueue(const Device& device, void (*kernel)(Parameters...), dim3 blocks, dim3 threads, std::size_t shared_bytes,
             const Arguments&... arguments) {
  const CardScope scope(device.index);
  cudaFuncAttributes compiled{};
  check(cudaFuncGetAttributes(&compiled, kernel), "loading a kernel");
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const bool awaits = compiled.ptxVersion >= 90 && CUDART_VERSION >= 12030;  // Graphs keep the overlap from 12.3.
  const cudaLaunchConfig_t launch{blocks,   threads,         shared_bytes, static_cast<cudaStream_t>(device.stream),
                                  &overlap, awaits ? 1U : 0U};
  check(cudaLaunchKernelEx(&launch, kernel, arguments...), "launching a kernel");
}

template <class T>
constexpr T divide_up(T count, T size) {
  return (count + size - 1) / size;
}

}  // namespace airfilm::cuda
