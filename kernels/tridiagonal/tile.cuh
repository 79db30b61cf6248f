#pragma once

// The hybrid solve of a tile in shared memory (see tiling.hpp). A kernel fills the tile, calls `solve` and empties it.

#include <cooperative_groups.h>

#include "airfilm/tridiagonal/cooperative.cuh"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/tridiagonal/join.cuh"
#include "kernels/tridiagonal/tiling.hpp"

namespace airfilm::tridiagonal {

/// What a launch of tiles needs to know.
template <class T, class G>
struct TileLaunch {
  Tiling tiling;
  std::int64_t count;  ///< Lines in a plane.
  unsigned planes;
  Divisor groups;   ///< Of `tiling.width` lines, in a plane.
  Divisor repeats;  ///< This many successive planes read the same matrices, and so run at the same time.
  Divisor pieces;
  int meeting_parts;  ///< Those of a cluster that have rows.
  Pass pass = Pass::only;
  unsigned first_block = 0;
  Junction<T, G> junction{};

  TileLaunch(const Tiling& tiles, std::int64_t lines, std::int64_t plane_count, std::int64_t alike = 1)
      : tiling(tiles),
        count(lines),
        planes(plane_count),
        groups(std::max<std::int64_t>(divide_up<std::int64_t>(lines, tiles.width), 1)),
        repeats(alike),
        pieces(tiles.pieces),
        meeting_parts(divide_up<std::int64_t>(tiles.length, tiles.lanes * tiles.rows)) {}

  std::size_t scratch_bytes() const {
    return tiling.two_passes() ? Junction<T, G>::bytes_for(planes * count, tiling.pieces) : 0;
  }
  std::size_t shared_bytes() const {
    const int meeting = tiling.meeting() > 1 ? tiling.meeting() : 0;
    return 4 * tiling.cells * sizeof(T) + tiling.width * (meeting * sizeof(Segment<T, G>) + sizeof(bool));
  }
};

/// The calling block's tile.
template <class T, class G>
class Tile {
 public:
  __device__ __forceinline__ explicit Tile(const TileLaunch<T, G>& launch) : launch_(launch), tiling_(launch.tiling) {
    // The shuffle keeps this address in a register. Left alone, the compiler finds it again, slowly, in every loop.
    extern __shared__ int4 tile_memory[];
    memory_ = __shfl_sync(~0U, static_cast<unsigned>(__cvta_generic_to_shared(tile_memory)), 0);
    // Successive blocks take what is adjacent in memory, unless they have to share lines.
    unsigned rest = launch.first_block + blockIdx.x;
    const auto take = [&](Divisor extent) {
      const unsigned all = rest;
      rest = all / extent;
      return all - rest * extent.value;
    };
    const bool by_group = tiling_.across && tiling_.two_passes();
    if (!by_group) piece = take(launch.pieces);
    const unsigned repeat = take(launch.repeats);
    const unsigned group = take(launch.groups);
    if (by_group) piece = take(launch.pieces);
    plane = rest * launch.repeats.value + repeat;
    first_line = std::int64_t{group} * tiling_.width;
    first_row = std::int64_t{piece} * tiling_.span();
    lines = min(launch.count - first_line, std::int64_t{tiling_.width});
    rows = min(tiling_.length - first_row, std::int64_t{tiling_.span()});
  }

  /// 0, 1 and 2 are the lower, main and upper bands, and 3 is the right-hand side.
  __device__ __forceinline__ T* band(int which) const {
    return static_cast<T*>(__cvta_shared_to_generic(memory_)) + which * tiling_.cells;
  }
  __device__ __forceinline__ T* solution() const { return band(1); }
  /// For each line, after `solve`.
  __device__ __forceinline__ bool* sound() const {
    return reinterpret_cast<bool*>(met() + (tiling_.meeting() > 1 ? tiling_.width * tiling_.meeting() : 0));
  }

  /// Tells the cluster that this block's shared memory may be written. Every thread calls it once before `solve`.
  __device__ __forceinline__ void open() const {
#if __CUDA_ARCH__ >= 900
    if (tiling_.cluster > 1) __cluster_barrier_arrive_relaxed();
#endif
  }

  /// Every thread calls it after filling the tile. Unless `periodic`, the first lower and last upper entries of
  /// a line are ignored. Except in a first pass, it calls `failed(line)` for the lines that are unsound or overflow,
  /// and returns whether there were none.
  template <class Failed>
  __device__ __forceinline__ bool solve(bool periodic, const Failed& failed) const {
    const int lane = threadIdx.x & (tiling_.lanes - 1);
    const int group = threadIdx.x >> (__ffs(tiling_.lanes) - 1);
    const int line = group / tiling_.by_parts;
    const int part = group - line * tiling_.parts;
    const int slice = part * tiling_.lanes + lane;
    const bool solver = threadIdx.x < tiling_.solvers();
    const int count = line < lines ? min(tiling_.rows, rows - slice * tiling_.rows) : 0;
    const int cell = line * tiling_.line_pitch + slice * tiling_.slice_pitch;
    const int filled = (rows + tiling_.rows - 1) / tiling_.by_rows;
    WarpReduction<T, G> reduction(lane, tiling_.lanes, filled - part * tiling_.lanes);
    __syncthreads();

    Segment<T, G> segment{};
    if (count > 0) {
      const std::int64_t row = first_row + slice * tiling_.rows;
      segment = eliminate(cell, count, !periodic && row == 0, !periodic && row + count == tiling_.length);
    }
    if (solver) segment = reduction.reduce(segment);
    Ends<T> ends = ends_of_part(segment, solver, line, part, lane);
    if (launch_.pass == Pass::first) return false;
    if (solver) ends = reduction.substitute(ends);
    const bool fails = count > 0 && !(is_finite(substitute(cell, count, ends)) && ends.sound);
    if (fails) failed(line);
    if (count > 0 && slice == 0) sound()[line] = ends.sound;
    return __syncthreads_or(fails) == 0;
  }

  unsigned plane;
  int piece;
  std::int64_t first_line, first_row;
  int lines, rows;  ///< Those that exist.

 private:
  __device__ __forceinline__ Segment<T, G>* met() const { return reinterpret_cast<Segment<T, G>*>(band(4)); }

  /// A row of a slice, as its offset in bytes for each band.
  struct Cursor {
    char* memory;
    int bands[4];
    int pitch;

    __device__ __forceinline__ T& operator()(int band, int rows_on) const {
      return *reinterpret_cast<T*>(memory + (bands[band] + rows_on * pitch));
    }
    __device__ __forceinline__ Row<T> row(int k) const {
      return {(*this)(0, k), (*this)(1, k), (*this)(2, k), (*this)(3, k)};
    }
    __device__ __forceinline__ void move(int rows_on) {
#pragma unroll
      for (int& offset : bands) {
        offset += rows_on * pitch;
        asm("" : "+r"(offset));  // Or the compiler works each one out anew in every round.
      }
    }
  };
  __device__ __forceinline__ Cursor cursor_at(int cell) const {
    constexpr int size = sizeof(T);
    const auto offset = [&](int which) { return (which * tiling_.cells + cell) * size; };
    return {reinterpret_cast<char*>(band(0)), {offset(0), offset(1), offset(2), offset(3)}, tiling_.row_pitch * size};
  }

  /// Rows are read a few at a time, so that the wait for shared memory is not part of each step.
  static constexpr int stride = sizeof(T) > 8 ? 2 : 4;

  /// Leaves the joint of each row in the place of the next.
  __device__ __forceinline__ Segment<T, G> eliminate(int cell, int count, bool starts_line, bool ends_line) const {
    Cursor at = cursor_at(cell);
    Row<T> first = at.row(0);
    if (starts_line) first.lower = T(0);
    auto segment = Segment<T, G>::of(first);
    in_strides(count - 1, [&]<int Rows>() {
      Row<T> next[Rows];
#pragma unroll
      for (int k = 0; k < Rows; ++k) next[k] = at.row(k + 1);
#pragma unroll
      for (int k = 0; k < Rows; ++k) {
        const Joint<T, G> joint = segment.extend(next[k]);
        at(0, k + 1) = joint.before;
        at(2, k + 1) = joint.after;
        at(3, k + 1) = joint.value;
      }
      at.move(Rows);
    });
    if (ends_line) segment.tail.upper = T(0);
    return segment;
  }

  /// Returns the first unknown, which is finite only if all are.
  __device__ __forceinline__ T substitute(int cell, int count, const Ends<T>& ends) const {
    Cursor at = cursor_at(cell + (count - 1) * tiling_.row_pitch);
    T x = ends.last;
    in_strides(count - 1, [&]<int Rows>() {
      Joint<T> joints[Rows];
#pragma unroll
      for (int k = 0; k < Rows; ++k) joints[k] = {at(0, -k), at(2, -k), at(3, -k)};
#pragma unroll
      for (int k = 0; k < Rows; ++k) {
        at(1, -k) = x;
        x = joints[k](ends.before, x);
      }
      at.move(-Rows);
    });
    return at(1, 0) = x;
  }

  template <class Take>
  __device__ __forceinline__ static void in_strides(int count, const Take& take) {
#pragma unroll 1
    for (; count >= stride; count -= stride) take.template operator()<stride>();
#pragma unroll 1
    for (; count > 0; --count) take.template operator()<1>();
  }

  __device__ __forceinline__ Ends<T> ends_of_part(const Segment<T, G>& segment, bool solver, int line, int part,
                                                  int lane) const {
    const auto outer = [&](const Segment<T, G>& whole) -> Ends<T> {
      if (line >= lines) return {};
      const std::int64_t at = (plane * launch_.count + first_line + line) * tiling_.pieces + piece;
      return launch_.junction.ends_of(whole, launch_.pass, at, part == 0 && lane == 0);
    };
    if (tiling_.meeting() == 1) return outer(segment);

    const bool shared = tiling_.cluster > 1;
    const int mine = (shared ? piece * tiling_.parts : 0) + part;
    Segment<T, G>* segments = met() + line * tiling_.meeting();
    share(segment, segments + mine, line < lines, lane);
    if (!solver) return {};
    const int count = shared ? launch_.meeting_parts : ((rows - 1) / tiling_.by_rows >> (__ffs(tiling_.lanes) - 1)) + 1;
    return ends_among(segments, line < lines ? count : 0, mine, lane, tiling_.meeting(), outer);
  }

  /// Writes a part's segment to the same place in every block of the cluster, and waits for all such writes.
  __device__ __forceinline__ void share(const Segment<T, G>& segment, Segment<T, G>* place, bool exists,
                                        int lane) const {
#if __CUDA_ARCH__ >= 900
    if (tiling_.cluster > 1) {
      __cluster_barrier_wait();
      if (exists && lane < tiling_.cluster) *cooperative_groups::cluster_group::map_shared_rank(place, lane) = segment;
      __cluster_barrier_arrive();
      __cluster_barrier_wait();
      return;
    }
#endif
    if (exists && lane == 0) *place = segment;
    __syncthreads();
  }

  const TileLaunch<T, G>& launch_;
  const Tiling& tiling_;
  unsigned memory_;
};

inline int most_cluster_blocks(const Device& device) { return cuda::runs_hopper_code(device) ? 8 : 1; }

/// As cuda::enqueue, in clusters of blocks.
template <class Kernel, class... Arguments>
void enqueue_clusters(const Device& device, Kernel kernel, unsigned blocks, unsigned cluster, unsigned threads,
                      std::size_t shared_bytes, const Arguments&... arguments) {
  if (cluster == 1) return cuda::enqueue(device, kernel, blocks, threads, shared_bytes, arguments...);
  const cuda::CardScope scope(device.index);
  cudaLaunchAttribute attributes[2]{{cudaLaunchAttributeClusterDimension},
                                    {cudaLaunchAttributeProgrammaticStreamSerialization}};
  attributes[0].val.clusterDim = {cluster, 1, 1};
  attributes[1].val.programmaticStreamSerializationAllowed = 1;
  const cudaLaunchConfig_t launch{blocks, threads, shared_bytes, cudaStream_t(device.stream), attributes, 2};
  cuda::check(cudaLaunchKernelEx(&launch, kernel, arguments...), "launching a kernel in clusters");
}

/// Queues `kernel(launch, argument)` over all tiles, in one pass or two, with at most about `most_rows` in a launch.
template <class T, class G, class Argument>
void enqueue_tiles(const Device& device, void (*kernel)(TileLaunch<T, G>, Argument), TileLaunch<T, G> launch,
                   int threads, std::size_t most_rows, void* scratch, const Argument& argument) {
  const Tiling& tiling = launch.tiling;
  const std::size_t blocks = divide_up<std::size_t>(launch.count, tiling.width) * launch.planes * tiling.pieces;
  const std::size_t cluster_rows = std::max(tiling.width * tiling.span(), 1024) * tiling.cluster;
  const std::size_t most = divide_up(most_rows, cluster_rows) * tiling.cluster;
  const auto run = [&](Pass pass) {
    launch.pass = pass;
    for (std::size_t first = 0; first < blocks; first += most) {
      launch.first_block = first;
      enqueue_clusters(device, kernel, std::min(most, blocks - first), tiling.cluster, threads, launch.shared_bytes(),
                       launch, argument);
    }
  };
  if (!tiling.two_passes()) return run(Pass::only);
  launch.junction = Junction<T, G>::in(scratch, launch.planes * launch.count, tiling.pieces);
  run(Pass::first);
  enqueue_joins(device, launch.junction, launch.planes * launch.count, tiling.pieces);
  run(Pass::second);
}

}  // namespace airfilm::tridiagonal
