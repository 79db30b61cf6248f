#pragma once

/// Marks a function that is compiled for both back ends. It is always inlined, so that CPU loops vectorise through it.
#ifdef __CUDACC__
#define AIRFILM_HD __host__ __device__ __forceinline__
#else
#define AIRFILM_HD inline __attribute__((always_inline))
#endif

/// Does the same for a lambda inside such a function: `[&](int k) AIRFILM_INLINE { ... }`.
#ifdef __CUDACC__
#define AIRFILM_INLINE
#else
#define AIRFILM_INLINE __attribute__((always_inline))
#endif

/// Unrolls the next loop, whose count is a small constant, so that the arrays that it indexes stay in registers.
#if defined(__CUDA_ARCH__) || defined(__clang__)
#define AIRFILM_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define AIRFILM_UNROLL
#else
#define AIRFILM_UNROLL _Pragma("GCC unroll 32")
#endif

/// For a short loop with a long body and independent iterations: a GPU unrolls it, and a CPU vectorises it instead.
#if defined(__CUDACC__) || defined(__clang__)
#define AIRFILM_SIMD AIRFILM_UNROLL
#else
#define AIRFILM_SIMD _Pragma("GCC ivdep")
#endif
