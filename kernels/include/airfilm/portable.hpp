#pragma once

/// Marks a function that is compiled for both back ends. It is always inlined, so that CPU loops vectorise through it.
#ifdef __CUDACC__
#define AIRFILM_HD __host__ __device__ __forceinline__
#else
#define AIRFILM_HD inline __attribute__((always_inline))
#endif

/// Unrolls the next loop, whose count is a small constant, so that the arrays that it indexes stay in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define AIRFILM_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define AIRFILM_UNROLL
#else
#define AIRFILM_UNROLL _Pragma("GCC unroll 32")
#endif
