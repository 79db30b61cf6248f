#pragma once

// Joins the pieces of lines that are too long to be solved in one pass.

#include "airfilm/tridiagonal/cooperative.cuh"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/tridiagonal/tiling.hpp"

namespace airfilm::tridiagonal {

/// A first pass reduces each piece to a segment. A second does so again, and substitutes from the piece's ends.
enum class Pass { only, first, second };

inline constexpr int most_joining_threads = 256;
inline constexpr int joining_run = 4;  ///< Pieces for one thread.
/// A block joins this many pieces. The blocks of a line with more take two passes themselves.
inline constexpr int joined_at_once = most_joining_threads * joining_run;

/// The global memory between two passes, as [line][piece]. That of the next level follows it.
template <class T, class G>
struct Junction {
  Segment<T, G>* segments;
  Ends<T>* ends;

  static std::size_t bytes_for(std::size_t lines, int pieces) {
    if (pieces == 1) return 0;
    return lines * pieces * (sizeof(Segment<T, G>) + sizeof(Ends<T>)) +
           bytes_for(lines, divide_up(pieces, joined_at_once));
  }
  static Junction in(void* memory, std::size_t lines, int pieces) {
    auto* segments = static_cast<Segment<T, G>*>(memory);
    return {segments, reinterpret_cast<Ends<T>*>(segments + lines * pieces)};
  }

  /// The ends of piece number `at`, whose segment is `whole`. One of the threads that ask `writes`.
  __device__ __forceinline__ Ends<T> ends_of(const Segment<T, G>& whole, Pass pass, std::int64_t at,
                                             bool writes) const {
    if (pass == Pass::only) return whole.close();
    if (pass == Pass::second) return ends[at];
    if (writes) segments[at] = whole;
    return {};
  }
};

template <class T, class G>
__global__ void __launch_bounds__(most_joining_threads)
    join_pieces(Junction<T, G> own, int pieces, Junction<T, G> above, Pass pass) {
  __shared__ BlockStorage<T, G> storage;
  cuda::await_earlier_kernels();
  const int blocks = divide_up(pieces, joined_at_once);
  const int start = blockIdx.x % blocks * joined_at_once;
  const int joined = min(pieces - start, joined_at_once);
  const int count = joined - static_cast<int>(threadIdx.x) * joining_run;
  const std::int64_t first = std::int64_t{blockIdx.x / blocks} * pieces + start + threadIdx.x * joining_run;

  Joint<T, G> joints[joining_run]{};
  Segment<T, G> segment = count > 0 ? own.segments[first] : Segment<T, G>{};
#pragma unroll
  for (int k = 1; k < joining_run; ++k) {
    if (k < count) joints[k] = segment.merge(own.segments[first + k]);
  }
  Ends<T> ends = block_ends(segment, divide_up(joined, joining_run), storage, [&](const Segment<T, G>& whole) {
    return above.ends_of(whole, pass, blockIdx.x, threadIdx.x == 0);
  });
  if (pass == Pass::first) return;
#pragma unroll
  for (int k = joining_run - 1; k >= 0; --k) {
    if (k >= count) continue;
    const T before = k > 0 ? joints[k](ends.before, ends.last) : ends.before;
    own.ends[first + k] = {before, ends.last, ends.sound};
    ends.last = before;
  }
}

/// From the segments of a junction to its ends.
template <class T, class G>
void enqueue_joins(const Device& device, const Junction<T, G>& own, std::size_t lines, int pieces) {
  const int blocks = divide_up(pieces, joined_at_once);
  const int threads = std::min(most_joining_threads, divide_up(pieces, joining_run * warp_lanes) * warp_lanes);
  const auto above = blocks > 1 ? Junction<T, G>::in(own.ends + lines * pieces, lines, blocks) : Junction<T, G>{};
  const auto run = [&](Pass pass) {
    cuda::enqueue(device, join_pieces<T, G>, lines * blocks, threads, 0, own, pieces, above, pass);
  };
  if (blocks == 1) return run(Pass::only);
  run(Pass::first);
  enqueue_joins(device, above, lines, blocks);
  run(Pass::second);
}

}  // namespace airfilm::tridiagonal
