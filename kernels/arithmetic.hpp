#pragma once

#include "airfilm/portable.hpp"

namespace airfilm {

// By value, unlike std::max and std::min, so that loops vectorise. A NaN in `a` comes through.

template <class T>
AIRFILM_HD T larger(T a, T b) {
  return a < b ? b : a;
}

template <class T>
AIRFILM_HD T smaller(T a, T b) {
  return b < a ? b : a;
}

template <class T>
AIRFILM_HD constexpr T divide_up(T count, T size) {
  return (count + size - 1) / size;
}

/// Adds one to a counter that other items also add to, and returns its old value.
AIRFILM_HD int take_ticket(int& counter) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&counter, 1);
#else
  return __atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED);
#endif
}

}  // namespace airfilm
