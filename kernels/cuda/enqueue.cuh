#pragma once

#include <algorithm>
#include <cstddef>

#include "airfilm/device.hpp"
#include "kernels/arithmetic.hpp"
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

/// Whether the card runs code that was compiled for Hopper or later, with a toolkit whose graphs keep the overlap.
inline bool runs_hopper_code(const Device& device) {
  int major = 0;
  check(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device.index), "reading a device's kind");
  bool hopper = false;
  for (const int architecture : {__CUDA_ARCH_LIST__}) hopper |= architecture >= 900 && architecture / 100 <= major;
  return hopper && CUDART_VERSION >= 12030;
}

/// Launches a kernel on the device's stream, and checks the launch.
template <class... Parameters, class... Arguments>
void enqueue(const Device& device, void (*kernel)(Parameters...), dim3 blocks, dim3 threads, std::size_t shared_bytes,
             const Arguments&... arguments) {
  const CardScope scope(device.index);
  cudaLaunchAttribute overlap{};
  overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
  overlap.val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{blocks,       threads,
                                  shared_bytes, static_cast<cudaStream_t>(device.stream),
                                  &overlap,     runs_hopper_code(device) ? 1U : 0U};
  check(cudaLaunchKernelEx(&launch, kernel, arguments...), "launching a kernel");
}

}  // namespace airfilm::cuda
