#pragma once

// LAPACK's tridiagonal solver, for comparison.

#include <type_traits>

#include "airfilm/complex.hpp"

extern "C" {
using Gtsv = void(const int* n, const int* sides, void* lower, void* diagonal, void* upper, void* rhs, const int* pitch,
                  int* info);
Gtsv sgtsv_, dgtsv_, cgtsv_, zgtsv_;
}

namespace airfilm::test {

/// Takes bands of n entries, and overwrites them all. Returns false if a pivot is zero.
template <class T>
bool gtsv(int n, T* lower, T* diagonal, T* upper, T* rhs) {
  constexpr bool single = std::is_same_v<RealOf<T>, float>;
  Gtsv* solve = std::is_floating_point_v<T> ? (single ? sgtsv_ : dgtsv_) : (single ? cgtsv_ : zgtsv_);
  const int sides = 1;
  int info = 0;
  solve(&n, &sides, lower + 1, diagonal, upper, rhs, &n, &info);
  return info == 0;
}

}  // namespace airfilm::test
