#pragma once

// The hybrid solve of a tile in shared memory (see tiling.hpp). A kernel fills the tile, calls `solve` and empties it.

#include <cooperative_groups.h>

#include "airfilm/tridiagonal/cooperative.cuh"
#include "kernels/cuda/enqueue.cuh"
#include "kernels/tridiagonal/tiling.hpp"

namespace airfilm::tridiagonal {

enum class Pass { only, first, second };

/// What a launch of tiles needs to know.
template <class T, class G>
struct TileLaunch {
  Tiling tiling;
  std::int64_t count;  ///< Lines in a plane.
  unsigned groups;     ///< Of `tiling.width` lines, in a plane.
  unsigned planes;
  unsigned repeats;  ///< This many successive planes read the same matrices, and so run at the same time.
  Pass pass = Pass::only;
  unsigned first_block = 0;
  Segment<T, G>* segments = nullptr;  ///< Between two passes, as [plane][line][piece].
  Ends<T>* ends = nullptr;            ///< Likewise.

  TileLaunch(const Tiling& tiles, std::int64_t lines, std::int64_t plane_count, std::int64_t alike = 1)
      : tiling(tiles),
        count(lines),
        groups(pieces_of<std::int64_t>(lines, tiles.width)),
        planes(plane_count),
        repeats(alike) {}

  std::size_t all_pieces() const { return std::size_t{planes} * count * tiling.pieces; }
  std::size_t scratch_bytes() const {
    return tiling.two_passes() ? all_pieces() * (sizeof(Segment<T, G>) + sizeof(Ends<T>)) : 0;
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
    // Successive blocks take what is adjacent in memory, unless they have to share lines.
    unsigned rest = launch.first_block + blockIdx.x;
    const auto take = [&](unsigned extent) {
      const unsigned index = extent == 1 ? 0 : rest % extent;
      if (extent > 1) rest /= extent;
      return index;
    };
    const bool by_group = tiling_.across && tiling_.two_passes();
    if (!by_group) piece = take(tiling_.pieces);
    const unsigned repeat = take(launch.repeats);
    const unsigned group = take(launch.groups);
    if (by_group) piece = take(tiling_.pieces);
    plane = rest * launch.repeats + repeat;
    first_line = std::int64_t{group} * tiling_.width;
    first_row = std::int64_t{piece} * tiling_.span();
    lines = min(launch.count - first_line, std::int64_t{tiling_.width});
    rows = min(tiling_.length - first_row, std::int64_t{tiling_.span()});
  }

  /// 0, 1 and 2 are the lower, main and upper bands, and 3 is the right-hand side.
  __device__ __forceinline__ T* band(int which) const {
    extern __shared__ int4 tile_memory[];
    return reinterpret_cast<T*>(tile_memory) + which * tiling_.cells;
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
  __device__ __forceinline__ Row<T> row_at(int cell) const {
    return {band(0)[cell], band(1)[cell], band(2)[cell], band(3)[cell]};
  }

  /// Leaves each row's joint in the row's place.
  __device__ __forceinline__ Segment<T, G> eliminate(int cell, int count, bool starts_line, bool ends_line) const {
    const int step = tiling_.row_pitch;
    const int last = cell + (count - 1) * step;
    Row<T> row = row_at(cell);
    if (starts_line) row.lower = T(0);
    auto segment = Segment<T, G>::of(row);
    row = row_at(min(cell + step, last));
#pragma unroll 2
    for (; cell < last; cell += step) {
      const Row<T> next = row_at(min(cell + 2 * step, last));
      const Joint<T, G> joint = segment.extend(row);
      band(0)[cell] = joint.before;
      band(2)[cell] = joint.after;
      band(3)[cell] = joint.value;
      row = next;
    }
    if (ends_line) segment.tail.upper = T(0);
    return segment;
  }

  /// Returns the first unknown, which is finite only if all are.
  __device__ __forceinline__ T substitute(int first, int count, const Ends<T>& ends) const {
    const int step = tiling_.row_pitch;
    const auto joint_at = [&](int cell) { return Joint<T>{band(0)[cell], band(2)[cell], band(3)[cell]}; };
    int cell = first + (count - 1) * step;
    Joint<T> joint = joint_at(max(cell - step, first));
    T x = solution()[cell] = ends.last;
#pragma unroll 2
    for (cell -= step; cell >= first; cell -= step) {
      const Joint<T> next = joint_at(max(cell - step, first));
      x = solution()[cell] = joint(ends.before, x);
      joint = next;
    }
    return x;
  }

  __device__ __forceinline__ Ends<T> ends_of_part(const Segment<T, G>& segment, bool solver, int line, int part,
                                                  int lane) const {
    const auto outer = [&](const Segment<T, G>& whole) -> Ends<T> {
      if (launch_.pass == Pass::only) return whole.close();
      if (line >= lines) return {};
      const std::int64_t at = (plane * launch_.count + first_line + line) * tiling_.pieces + piece;
      if (launch_.pass == Pass::second) return launch_.ends[at];
      if (part == 0 && lane == 0) launch_.segments[at] = whole;
      return {};
    };
    if (tiling_.meeting() == 1) return outer(segment);

    const bool shared = tiling_.cluster > 1;
    const int mine = (shared ? piece * tiling_.parts : 0) + part;
    Segment<T, G>* segments = met() + line * tiling_.meeting();
    share(segment, segments + mine, line < lines, lane);
    if (!solver) return {};
    const int count = pieces_of(shared ? static_cast<int>(tiling_.length) : rows, tiling_.lanes * tiling_.rows);
    return ends_among(segments, line < lines ? count : 0, mine, lane, tiling_.lanes, outer);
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
};

inline constexpr int most_joining_threads = 256;

/// Between two passes: a block finds the ends of all pieces of one line. Each thread merges a run of them.
template <class T, class G>
__global__ void __launch_bounds__(most_joining_threads)
    join_pieces(Segment<T, G>* segments, Ends<T>* ends, int pieces) {
  __shared__ BlockStorage<T, G> storage;
  cuda::await_earlier_kernels();
  const int run = pieces_of<int>(pieces, blockDim.x);
  const int count = min(run, pieces - static_cast<int>(threadIdx.x) * run);
  const std::int64_t first = std::int64_t{blockIdx.x} * pieces + threadIdx.x * run;
  segments += first;
  Segment<T, G> segment = count > 0 ? segments[0] : Segment<T, G>{};
  Segment<T, G> next = count > 1 ? segments[1] : segment;
  for (int k = 1; k < count; ++k) {
    const Segment<T, G> ahead = segments[min(k + 1, count - 1)];
    segments[k - 1].head = segment.merge(next);
    next = ahead;
  }
  const Ends<T> outer = block_ends(segment, pieces_of(pieces, run), storage);
  T last = outer.last;
  Joint<T, G> joint = count > 1 ? segments[count - 2].head : segment.head;
  for (int k = count - 1; k >= 0; --k) {
    const Joint<T, G> ahead = segments[max(k - 2, 0)].head;
    const T before = k > 0 ? joint(outer.before, last) : outer.before;
    ends[first + k] = {before, last, outer.sound};
    last = before;
    joint = ahead;
  }
}

/// The most blocks in a cluster of this kernel on this card.
template <class Kernel>
int most_cluster_blocks(const Device& device, Kernel kernel) {
  const cuda::CardScope scope(device.index);
  cudaFuncAttributes compiled{};
  cuda::check(cudaFuncGetAttributes(&compiled, kernel), "loading a kernel");
  return compiled.ptxVersion >= 90 && CUDART_VERSION >= 12030 ? 8 : 1;
}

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
  const std::size_t blocks = std::size_t{launch.groups} * launch.planes * tiling.pieces;
  const std::size_t cluster_rows = std::max(tiling.width * tiling.span(), 1024) * tiling.cluster;
  const std::size_t most = pieces_of(most_rows, cluster_rows) * tiling.cluster;
  const auto run = [&](Pass pass) {
    launch.pass = pass;
    for (std::size_t first = 0; first < blocks; first += most) {
      launch.first_block = first;
      enqueue_clusters(device, kernel, std::min(most, blocks - first), tiling.cluster, threads, launch.shared_bytes(),
                       launch, argument);
    }
  };
  if (!tiling.two_passes()) return run(Pass::only);
  launch.segments = static_cast<Segment<T, G>*>(scratch);
  launch.ends = reinterpret_cast<Ends<T>*>(launch.segments + launch.all_pieces());
  run(Pass::first);
  const int joiners = std::min(most_joining_threads, pieces_of(tiling.pieces, 4 * warp_lanes) * warp_lanes);
  cuda::enqueue(device, join_pieces<T, G>, launch.planes * launch.count, joiners, 0, launch.segments, launch.ends,
                tiling.pieces);
  run(Pass::second);
}

}  // namespace airfilm::tridiagonal
