#pragma once

// The Thomas algorithm, with one line in each vector lane. The work arrays hold the joints' `after` and `value` as
// [k][line], behind a row of zeros for the unknown before the first.

#include <algorithm>
#include <cstddef>

#include "airfilm/tridiagonal/elimination.hpp"
#include "kernels/cpu/launch.hpp"
#include "kernels/cpu/transpose.hpp"

namespace airfilm::cpu {

/// Eliminates one row of `count` lines, given by `row(line)`. The row before is `pitch` back in the work arrays.
template <class T, class RowOf>
AIRFILM_HD void eliminate_across(T* after, T* value, std::ptrdiff_t pitch, int count, const RowOf& row) {
  AIRFILM_ACROSS_LANES
  for (int line = 0; line < count; ++line) {
    tridiagonal::Joint<T> before{T(0), after[line - pitch], value[line - pitch]};
    tridiagonal::Joint<T> joint = pivot_on(without_lower(tridiagonal::Equation<T>::of(row(line)), before));
    after[line] = joint.after;
    value[line] = joint.value;
  }
}

/// Turns one row of `value` into the solution, given that the next row is.
template <class T>
AIRFILM_HD void substitute_across(const T* after, T* value, std::ptrdiff_t pitch, int count) {
  AIRFILM_ACROSS_LANES
  for (int line = 0; line < count; ++line) value[line] = value[line] - after[line] * value[line + pitch];
}

/// Solves `count` lines that are neighbours in memory.
template <class System, class T>
AIRFILM_WIDEST_VECTORS void solve_adjacent_lines(const System& original, int length, int first, int count, int plane,
                                                 T* after, T* value, std::ptrdiff_t pitch) {
  const System system = original;
  for (int k = 0; k < length; ++k) {
    eliminate_across(
        after + k * pitch, value + k * pitch, pitch,
        count, [&](int line) __attribute__((always_inline)) { return system.row(k, first + line, plane); });
  }
  for (int k = length - 1; k >= 0; --k) {
    T* x = value + k * pitch;
    if (k + 1 < length) substitute_across(after + k * pitch, x, pitch, count);
    AIRFILM_INDEPENDENT
    for (int line = 0; line < count; ++line) system.store(k, first + line, plane, x[line]);
  }
}

/// A stretch of rows of a few contiguous lines, as [line][k].
template <class T>
struct Stretch {
  static constexpr int lanes = lanes_of<T>;
  static constexpr int length = 64;
  alignas(64) T entries[4][lanes][length];
};

/// Eliminates `rows` rows of a stretch. It is the same for every System, and so is compiled once.
template <class T>
AIRFILM_WIDEST_VECTORS void eliminate_stretch(const Stretch<T>& stretch, int rows, T* after, T* value) {
  constexpr int lanes = Stretch<T>::lanes;
  for (int start = 0; start < rows; start += lanes) {
    alignas(64) T turned[4][lanes * lanes];
    for (int band = 0; band < 4; ++band) {
      using Line = const T[Stretch<T>::length];
      interleave<lanes>(turned[band], reinterpret_cast<Line*>(&stretch.entries[band][0][start]), lanes);
    }
    for (int k = 0; k < std::min(lanes, rows - start); ++k) {
      const std::ptrdiff_t row = (start + k) * lanes;
      eliminate_across(
          after + row, value + row, lanes, lanes, [&](int line) __attribute__((always_inline)) {
            const int at = k * lanes + line;
            return tridiagonal::Row<T>{turned[0][at], turned[1][at], turned[2][at], turned[3][at]};
          });
    }
  }
}

/// Solves up to `lanes_of<T>` lines that are each contiguous in memory.
template <class System, class T>
AIRFILM_WIDEST_VECTORS void solve_contiguous_lines(const System& original, int length, int first, int count, int plane,
                                                   T* after, T* value, Stretch<T>& stretch) {
  constexpr int lanes = Stretch<T>::lanes;
  const System system = original;
  for (int start = 0; start < length; start += Stretch<T>::length) {
    const int rows = std::min(Stretch<T>::length, length - start);
    for (int line = 0; line < count; ++line) {
      AIRFILM_INDEPENDENT
      for (int k = 0; k < rows; ++k) {
        tridiagonal::Row<T> row = system.row(start + k, first + line, plane);
        stretch.entries[0][line][k] = row.lower;
        stretch.entries[1][line][k] = row.diagonal;
        stretch.entries[2][line][k] = row.upper;
        stretch.entries[3][line][k] = row.rhs;
      }
    }
    eliminate_stretch(stretch, rows, after + std::ptrdiff_t{start} * lanes, value + std::ptrdiff_t{start} * lanes);
  }
  for (std::ptrdiff_t k = length - 2; k >= 0; --k)
    substitute_across(after + k * lanes, value + k * lanes, lanes, lanes);
  for (int start = 0; start < length; start += Stretch<T>::length) {
    const int rows = std::min(Stretch<T>::length, length - start);
    deinterleave<lanes>(stretch.entries[3], value + std::ptrdiff_t{start} * lanes, (rows + lanes - 1) / lanes * lanes);
    for (int line = 0; line < count; ++line) {
      AIRFILM_INDEPENDENT
      for (int k = 0; k < rows; ++k) system.store(start + k, first + line, plane, stretch.entries[3][line][k]);
    }
  }
}

template <class System>
void solve_lines(Executor& executor, int length, int count, int plane, const System& system) {
  using T = typename System::Scalar;
  constexpr int lanes = lanes_of<T>;
  // Adjacent lines go in wide groups, which read memory in long runs. A group starts at a multiple of `lanes`.
  constexpr int most_vectors = System::contiguous ? 1 : 32;
  const int vectors = (count + lanes - 1) / lanes;
  const int tasks = std::min(executor.device().threads, vectors);
  const int pitch = lanes * std::min(most_vectors, (vectors + tasks - 1) / tasks);
  const std::size_t array = std::size_t{1} * pitch * (length + lanes);
  const std::size_t bytes = sizeof(Stretch<T>) + 2 * array * sizeof(T);
  auto* scratch = static_cast<char*>(executor.scratch(tasks * bytes));

  in_parallel(executor.device().threads, tasks, std::size_t{4} * length * count, [&](std::ptrdiff_t task) {
    auto* stretch = reinterpret_cast<Stretch<T>*>(scratch + task * bytes);
    T* after = reinterpret_cast<T*>(stretch + 1) + pitch;
    T* value = after + array;
    std::fill_n(after - pitch, pitch, T(0));
    std::fill_n(value - pitch, pitch, T(0));
    const int end = std::min<int>(count, (task + 1) * vectors / tasks * lanes);
    for (int first = task * vectors / tasks * lanes; first < end; first += pitch) {
      const int lines = std::min(pitch, end - first);
      if constexpr (System::contiguous) {
        solve_contiguous_lines(system, length, first, lines, plane, after, value, *stretch);
      } else {
        solve_adjacent_lines(system, length, first, lines, plane, after, value, pitch);
      }
    }
  });
}

}  // namespace airfilm::cpu
