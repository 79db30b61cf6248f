#pragma once

// Tridiagonal solves by the threads of a warp or a block, for use inside your own kernels. Header-only; needs
// nvcc -std=c++20. Each thread holds a slice of successive rows in registers. Nothing here pivots.

#include <cstring>

#include "airfilm/tridiagonal/elimination.hpp"

namespace airfilm::tridiagonal {

inline constexpr int warp_lanes = 32;

/// Cyclic reduction of one segment a lane, in groups of `lanes` lanes (a power of two) of which the first `filled`
/// have a segment. All 32 lanes of the warp must make each call.
template <class T, class G = Unguarded>
class WarpReduction {
 public:
  __device__ __forceinline__ WarpReduction(int lane, int lanes, int filled)
      : lane_(lane), lanes_(lanes), filled_(filled) {}

  /// Gives every lane the segment of its whole group.
  __device__ __forceinline__ Segment<T, G> reduce(Segment<T, G> segment) {
#pragma unroll 1
    for (int half = 1; half < lanes_; half *= 2) {
      const Segment<T, G> next = from_lane(segment, lane_ | half);
      segment = from_lane(segment, lane_ & ~half);
      if (middle(half) + 1 >= filled_) continue;
      const Joint<T, G> joint = segment.merge(next);
      if (lane_ == middle(half)) joint_ = {joint.before, joint.after, joint.value};
    }
    return segment;
  }

  /// From the ends of the group's segment to those of this lane's.
  __device__ __forceinline__ Ends<T> substitute(Ends<T> ends) const {
#pragma unroll 1
    for (int half = lanes_ / 2; half > 0; half /= 2) {
      const T x = from_lane(joint_(ends.before, ends.last), middle(half));
      if (middle(half) + 1 >= filled_) continue;
      const bool second = (lane_ & half) != 0;
      ends = {second ? x : ends.before, second ? ends.last : x, ends.sound};
    }
    return ends;
  }

  template <class Value>
  __device__ __forceinline__ Value from_lane(Value value, int lane) const {
    int words[sizeof(Value) / sizeof(int)];
    memcpy(words, &value, sizeof(Value));
#pragma unroll
    for (int& word : words) word = __shfl_sync(~0U, word, lane, lanes_);
    memcpy(&value, words, sizeof(Value));
    return value;
  }

 private:
  /// The last lane of the first of the two halves that this lane's merge joins.
  __device__ __forceinline__ int middle(int half) const { return (lane_ & -(2 * half)) + half - 1; }

  int lane_, lanes_, filled_;
  Joint<T> joint_{};
};

/// The ends of segment number `mine` among `count` <= `most` <= 32 segments in memory. `outer(whole)` gives the ends
/// of them all. All 32 lanes of the warp must call it, with the same `most`, and `lane` counts within a group that has
/// at least as many lanes, and shares the other arguments.
template <class T, class G, class Outer>
__device__ __forceinline__ Ends<T> ends_among(const Segment<T, G>* segments, int count, int mine, int lane, int most,
                                              const Outer& outer) {
  const int lanes = 1 << (32 - __clz(most - 1));
  lane &= lanes - 1;
  WarpReduction<T, G> reduction(lane, lanes, count);
  const Ends<T> ends = reduction.substitute(outer(reduction.reduce(lane < count ? segments[lane] : Segment<T, G>{})));
  return {reduction.from_lane(ends.before, mine), reduction.from_lane(ends.last, mine), ends.sound};
}

/// Shared memory for `block_solve`.
template <class T, class G = Guard<RealOf<T>>>
struct BlockStorage {
  Segment<T, G> warps[warp_lanes];
};

/// The ends of each thread's segment, where the block's first `filled` threads have one. The block is one-dimensional
/// and of whole warps. `outer(whole)` gives the ends of them all.
template <class T, class G, class Outer>
__device__ __forceinline__ Ends<T> block_ends(const Segment<T, G>& segment, int filled, BlockStorage<T, G>& storage,
                                              const Outer& outer) {
  const int lane = threadIdx.x % warp_lanes;
  const int warp = threadIdx.x / warp_lanes;
  WarpReduction<T, G> reduction(lane, warp_lanes, filled - warp * warp_lanes);
  const Segment<T, G> whole = reduction.reduce(segment);
  if (lane == 0) storage.warps[warp] = whole;
  __syncthreads();
  const int warps = (filled + warp_lanes - 1) / warp_lanes;
  const Ends<T> ends = ends_among(storage.warps, warps, warp, lane, warps, outer);
  __syncthreads();
  return reduction.substitute(ends);
}

/// Eliminates the first `count` of a thread's rows, gets their ends from `ends_of(segment)`, and substitutes back.
template <class G, class T, int Rows, class EndsOf>
__device__ __forceinline__ bool solve_slice(const Row<T> (&rows)[Rows], int count, T (&x)[Rows],
                                            const EndsOf& ends_of) {
  Joint<T, G> joints[Rows]{};
  auto segment = Segment<T, G>::of(rows[0]);
#pragma unroll
  for (int k = 1; k < Rows; ++k) {
    if (k < count) joints[k - 1] = segment.extend(rows[k]);
  }
  const Ends<T> ends = ends_of(segment);
  T after = ends.last;
#pragma unroll
  for (int k = Rows - 1; k >= 0; --k) {
    if (k + 1 < Rows && k + 1 < count) after = joints[k](ends.before, after);
    x[k] = after;
  }
  return ends.sound;
}

/// Solves a system of n <= `lanes` × Rows unknowns in each group of `lanes` lanes (a power of two). Lane i of a group
/// has rows i × Rows onwards; those from n on are ignored. The system is periodic unless its first lower and last
/// upper entries are zero. All 32 lanes of the warp must call it, from a block whose x size is a multiple of `lanes`.
///
/// Returns false, in the whole group, if the system needs pivoting, is singular or is not finite.
template <class T, int Rows, class G = Guard<RealOf<T>>>
[[nodiscard]] __device__ __forceinline__ bool warp_solve(const Row<T> (&rows)[Rows], int n, T (&x)[Rows],
                                                         int lanes = warp_lanes, G /*guard*/ = {}) {
  const int lane = threadIdx.x & (lanes - 1);
  return solve_slice<G>(rows, n - lane * Rows, x, [&](const Segment<T, G>& segment) {
    WarpReduction<T, G> reduction(lane, lanes, (n + Rows - 1) / Rows);
    return reduction.substitute(reduction.reduce(segment).close());
  });
}

/// As `warp_solve`, for one system of n <= blockDim.x × Rows unknowns in a one-dimensional block of whole warps.
template <class T, int Rows, class G>
[[nodiscard]] __device__ __forceinline__ bool block_solve(const Row<T> (&rows)[Rows], int n, T (&x)[Rows],
                                                          BlockStorage<T, G>& storage) {
  return solve_slice<G>(rows, n - static_cast<int>(threadIdx.x) * Rows, x, [&](const Segment<T, G>& segment) {
    return block_ends(segment, (n + Rows - 1) / Rows, storage, [](const Segment<T, G>& all) { return all.close(); });
  });
}

}  // namespace airfilm::tridiagonal
