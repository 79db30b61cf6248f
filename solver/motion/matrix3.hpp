#pragma once

#include "airfilm/result.hpp"
#include "solver/film/conditions.hpp"

namespace airfilm {

template <class T>
T minor_of(const std::array<std::array<T, 3>, 3>& a, int row, int column) {
  const int r = (row + 1) % 3, s = (row + 2) % 3, c = (column + 1) % 3, d = (column + 2) % 3;
  return a[r][c] * a[s][d] - a[r][d] * a[s][c];
}

template <class T>
T determinant(const std::array<std::array<T, 3>, 3>& a) {
  return a[0][0] * minor_of(a, 0, 0) + a[0][1] * minor_of(a, 0, 1) + a[0][2] * minor_of(a, 0, 2);
}

/// a⁻¹ b.
template <class T>
std::array<T, 3> solve(const std::array<std::array<T, 3>, 3>& a, const std::array<T, 3>& b) {
  std::array<T, 3> x{};
  for (int k = 0; k < 3; ++k) {
    x[k] = (minor_of(a, 0, k) * b[0] + minor_of(a, 1, k) * b[1] + minor_of(a, 2, k) * b[2]) / determinant(a);
  }
  return x;
}

/// Whether every eigenvalue has a positive real part, by Routh and Hurwitz's test.
inline bool is_positive_stable(const Matrix3& a) {
  const double trace = a[0][0] + a[1][1] + a[2][2];
  const double minors = minor_of(a, 0, 0) + minor_of(a, 1, 1) + minor_of(a, 2, 2);
  return trace > 0 && determinant(a) > 0 && trace * minors > determinant(a);
}

}  // namespace airfilm
