#pragma once

#include <algorithm>
#include <cstddef>

#include "kernels/body.hpp"
#include "kernels/cpu/simd.hpp"
#include "kernels/field.hpp"

namespace airfilm::cpu {

/// Calls `task(k)` for each k below `count`, on as many of `threads` threads as `work` simple items keep busy.
template <class Task>
void in_parallel(int threads, std::ptrdiff_t count, std::size_t work, const Task& task) {
  constexpr std::size_t least_work = 8192;
  if (threads < 2 || count < 2 || work < least_work) {
    for (std::ptrdiff_t k = 0; k < count; ++k) task(k);
    return;
  }
#pragma omp parallel for schedule(static) num_threads(threads)
  for (std::ptrdiff_t k = 0; k < count; ++k) task(k);
}

// These two copy the body, so that the compiler knows that its stores leave the body's own members alone.

template <class Body>
AIRFILM_WIDEST_VECTORS void run_row(const Body& original, int nx, int j, int plane) {
  const Body body = original;
  AIRFILM_INDEPENDENT
  for (int i = 0; i < nx; ++i) body(i, j, plane);
}

template <class Body>
AIRFILM_WIDEST_VECTORS TotalsOf<Body> reduce_row(const Body& original, int nx, int j, int plane) {
  using Value = TotalsOf<Body>;
  constexpr int lanes = 16;
  const Body body = original;
  double partial[Value::size][lanes];
  for (int k = 0; k < Value::size; ++k) std::fill_n(partial[k], lanes, Value::neutral(k));
  const auto gather = [&](int first, int count) __attribute__((always_inline)) {
    AIRFILM_INDEPENDENT
    for (int lane = 0; lane < count; ++lane) {
      const Value value = body(first + lane, j, plane);
      AIRFILM_UNROLL
      for (int k = 0; k < Value::size; ++k) partial[k][lane] = Value::combine(k, partial[k][lane], value[k]);
    }
  };
  int first = 0;
  for (; first + lanes <= nx; first += lanes) gather(first, lanes);
  gather(first, nx - first);

  Value total = Value::none();
  for (int lane = 0; lane < lanes; ++lane) {
    for (int k = 0; k < Value::size; ++k) total.values[k] = Value::combine(k, total[k], partial[k][lane]);
  }
  return total;
}

template <class Body>
void for_each(Executor& executor, Extent extent, const Body& body) {
  const std::size_t work = extent.with_planes(1).size() * cost_of<Body>();
  for (int plane = 0; plane < extent.planes; ++plane) {
    if (skips(body, plane)) continue;
    in_parallel(executor.device().threads, extent.ny, work, [&](int j) { run_row(body, extent.nx, j, plane); });
  }
}

/// Adds the rows' totals in order, so that the answer does not depend on the number of threads.
template <class Body>
void reduce(Executor& executor, Extent extent, const Body& body) {
  using Value = TotalsOf<Body>;
  const std::size_t work = extent.with_planes(1).size() * cost_of<Body>();
  auto* rows = static_cast<Value*>(executor.scratch(extent.ny * sizeof(Value)));
  for (int plane = 0; plane < extent.planes; ++plane) {
    if (skips(body, plane)) continue;
    in_parallel(executor.device().threads, extent.ny, work,
                [&](int j) { rows[j] = reduce_row(body, extent.nx, j, plane); });
    Value total = Value::none();
    for (int j = 0; j < extent.ny; ++j) total = total + rows[j];
    body.finish(plane, total);
  }
}

}  // namespace airfilm::cpu
