#include "kernels/tridiagonal/tuning.hpp"

namespace airfilm::tridiagonal {
namespace {

constexpr int warp = 32;

/// A batch this small does not fill a card, and only the time of one tile counts.
bool is_small(const Batch& batch) { return batch.systems() * batch.length < 1 << 19; }

/// A block is one warp where that holds a line, so that no warp waits for another.
TileLimits along_lines(const Batch& batch, int element_bytes, int cluster) {
  const std::int64_t n = batch.length;
  const int longest = element_bytes == 16 ? 17 : 33;
  const int warp_rows = longest * warp;
  if (n <= warp_rows) {
    const bool short_slices = n < 512 || element_bytes > 4;
    const int slice = is_small(batch) ? 9 : short_slices ? longest - 2 : longest;
    const int rows = std::max<int>(slice, divide_up<std::int64_t>(n, warp));
    const int lanes = std::bit_ceil<unsigned>(divide_up<std::int64_t>(n, rows));
    return {rows, warp_rows, (divide_up<int>(n, lanes) | 1) * warp};
  }
  const int piece = element_bytes == 4 ? 4 * warp_rows : 2 * warp_rows;
  if (n <= cluster * piece) return {longest, piece, piece, cluster};
  const int slice = element_bytes == 4 ? 33 : 17;
  return {slice, slice * warp, slice * warp};
}

/// Most tiles have 64 KiB. Their rows are a whole cache line wide, or half of one where that keeps a cluster small. A
/// quarter of one beats two passes only if it takes the widest copies.
TileLimits across_lines(const Batch& batch, int element_bytes, int cluster) {
  const std::int64_t n = batch.length;
  const int tile = 16384 / element_bytes;
  if (is_small(batch) && n > 64 && n <= 512) return {32, cluster > 1 ? 128 : 512, std::min(2048, tile), cluster};
  if (n <= 64) return {16, 128, tile / 2};
  const int slice = element_bytes == 16 ? 16 : 32;
  // Two tiles of 104 KiB to a multiprocessor beat three smaller ones where they halve the cluster, or keep whole lines.
  const bool fills_large_tiles = (n > 320 && n <= 416) || (n > 640 && n <= 832);
  if (fills_large_tiles && cluster >= 4 && element_bytes <= 8) {
    return {256 / element_bytes, 208, 208 * 128 / element_bytes, cluster};
  }
  if (n <= 128 * std::min(cluster, 4)) return {slice, 128, tile, cluster};
  if (n <= 256 * cluster) return {slice, 256, tile, cluster};
  const bool aligned = batch.rhs.step * element_bytes % 16 == 0;
  if (n <= 512 * cluster && element_bytes <= 8 && aligned) return {slice, 512, tile, cluster};
  return {element_bytes == 4 ? 32 : 16, 128, tile};
}

TileLimits limits_for(const Batch& batch, int element_bytes, Method method, int cluster) {
  if (method == Method::thomas) return {256, 256, 8192 / element_bytes};
  if (method == Method::pcr) return {1, batch.across ? 32 : 256, 256};
  if (method == Method::automatic && batch.length <= 16) return {16, 16, 4096 / element_bytes};
  return (batch.across ? across_lines : along_lines)(batch, element_bytes, cluster);
}

/// Threads that only copy help where a tile has few warps of its own, or is bound by instructions as float32 ones are.
int threads_for(const Batch& batch, const Tiling& tiling, int element_bytes) {
  if (is_small(batch)) return std::max(tiling.solvers(), batch.across ? most_tile_threads : 128);
  if (element_bytes == 4 && tiling.cells >= 4096) return most_tile_threads;
  const bool helped = batch.across ? tiling.cluster > 1 && tiling.span() <= 128
                                   : tiling.span() > 1024 && tiling.slices() == warp && batch.systems() <= 4096;
  return std::max(tiling.solvers(), helped && element_bytes <= 8 ? 128 : 0);
}

}  // namespace

Tuned tune(const Batch& batch, int element_bytes, Method method, const CardLimits& card) {
  TileLimits limits = limits_for(batch, element_bytes, method, card.cluster);
  limits.vector = 16 / element_bytes;
  const auto tiling_within = [&] { return Tiling(batch.length, batch.count(), batch.across, element_bytes, limits); };
  Tiling tiling = tiling_within();
  // A quarter is left for padding and segments.
  while (4 * tiling.cells * element_bytes > card.shared_bytes / 4 * 3) {
    (tiling.width > 1 ? limits.tile_rows : limits.piece_rows) /= 2;
    tiling = tiling_within();
  }
  return {tiling, threads_for(batch, tiling, element_bytes)};
}

}  // namespace airfilm::tridiagonal
