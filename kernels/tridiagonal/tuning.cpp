#include "kernels/tridiagonal/tuning.hpp"

namespace airfilm::tridiagonal {

Tuned tune(const Batch& batch, int element_bytes, Method method, const CardLimits& card) {
  const int tile_rows = 8192 / element_bytes;
  TileLimits limits{17, tile_rows, tile_rows * 9 / 8, card.cluster, 16 / element_bytes};
  if (batch.across) {
    limits.slice_rows = 16;
    limits.piece_rows = 128;
  }
  if (method == Method::thomas) limits = {256, 256, tile_rows, 1, 16 / element_bytes};
  if (method == Method::pcr) limits = {1, batch.across ? 32 : 256, 256, 1, 16 / element_bytes};
  const int threads = 128;
  const Tiling tiling(batch.length, batch.count(), batch.across, element_bytes, limits);
  return {tiling, std::max(tiling.solvers(), threads)};
}

}  // namespace airfilm::tridiagonal
