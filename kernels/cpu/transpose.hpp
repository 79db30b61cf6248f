#pragma once

#include "airfilm/portable.hpp"
#include "kernels/cpu/simd.hpp"

/// Keeps GCC from unrolling the next loop before it has vectorised it, as it would when the count is a small constant.
#ifdef __clang__
#define AIRFILM_ACROSS_LANES
#else
#define AIRFILM_ACROSS_LANES AIRFILM_INDEPENDENT _Pragma("GCC unroll 1")
#endif

namespace airfilm::cpu {

/// How many lines go through the vector lanes together: a cache line's worth.
template <class T>
inline constexpr int lanes_of = 64 / sizeof(T);

// The compiler turns these two loops into transposes in registers, for each width of vector.

/// to[k][lane] = from[lane][k], for k below `count`.
template <int Lanes, class T, class From>
AIRFILM_HD void interleave(T* to, const From& from, int count) {
  AIRFILM_ACROSS_LANES
  for (int k = 0; k < count; ++k) {
    AIRFILM_UNROLL
    for (int lane = 0; lane < Lanes; ++lane) to[k * Lanes + lane] = from[lane][k];
  }
}

/// to[lane][k] = from[k][lane], for k below `count`.
template <int Lanes, class T, class To>
AIRFILM_HD void deinterleave(To& to, const T* from, int count) {
  AIRFILM_ACROSS_LANES
  for (int k = 0; k < count; ++k) {
    AIRFILM_UNROLL
    for (int lane = 0; lane < Lanes; ++lane) to[lane][k] = from[k * Lanes + lane];
  }
}

}  // namespace airfilm::cpu
