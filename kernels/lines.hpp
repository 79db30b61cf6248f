#pragma once

// Solves many tridiagonal systems whose rows are built on the fly, such as the lines of an ADI sweep.
//
// A System is a body (see body.hpp; it may have `skips`) with:
//
//   using Scalar = ...;                   float or Complex<float>;
//   static constexpr bool contiguous;     whether the rows of one line are neighbours in memory, or else the lines are;
//   Row<Scalar> row(int k, int line, int plane) const;
//   void store(int k, int line, int plane, Scalar x) const;
//
// The rows must need no pivoting, and the first lower and last upper entries must be zero. `row` may be called more
// than once for a row, and `store` must not write what it reads. A .cu file that includes cuda/lines.cuh names each
// System:
//
//   template struct airfilm::cuda::SolveLines<MySystem>;

#include "airfilm/tridiagonal/elimination.hpp"
#include "kernels/body.hpp"
#include "kernels/field.hpp"
#ifndef __CUDACC__
#include "kernels/cpu/lines.hpp"
#endif

namespace airfilm {

using tridiagonal::Row;

/// `count` systems of `length` unknowns in each plane.
struct Lines {
  int length = 0;
  int count = 0;
  int planes = 1;
};

namespace cuda {
template <class System>
struct SolveLines {
  static void launch(Executor& executor, Lines lines, const System& system);
};
}  // namespace cuda

#ifndef __CUDACC__
/// Queues the solves. The same input on the same device gives the same bits, whatever the number of planes.
template <class System>
void solve_lines(Executor& executor, Lines lines, const System& system) {
  if (lines.length == 0 || lines.count == 0 || lines.planes == 0) return;
  if constexpr (AIRFILM_CUDA) {
    if (executor.on_gpu()) return cuda::SolveLines<System>::launch(executor, lines, system);
  }
  for (int plane = 0; plane < lines.planes; ++plane) {
    if (!skips(system, plane)) cpu::solve_lines(executor, lines.length, lines.count, plane, system);
  }
}
#endif

}  // namespace airfilm
