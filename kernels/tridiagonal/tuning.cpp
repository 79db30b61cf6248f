#include "kernels/tridiagonal/tuning.hpp"

namespace airfilm::tridiagonal {

Tuned tune(const Batch& batch, int element_bytes, Method method, const CardLimits& card) {
  const bool few = batch.systems() * batch.length < 1 << 19;
  const int tile_rows = 8192 / element_bytes;
  const int slice = few ? 8 : element_bytes == 4 ? 32 : 16;
  TileLimits limits{slice + 1, tile_rows, tile_rows * 9 / 8 / (few ? 2 : 1), card.cluster, 16 / element_bytes};
  if (batch.across) {
    limits.slice_rows = slice;
    limits.piece_rows = 128;
  }
  if (method == Method::thomas) limits = {256, 256, tile_rows, 1, 16 / element_bytes};
  if (method == Method::pcr) limits = {1, batch.across ? 32 : 256, 256, 1, 16 / element_bytes};
  const Tiling tiling(batch.length, batch.count(), batch.across, element_bytes, limits);
  return {tiling, tiling.solvers()};
}

}  // namespace airfilm::tridiagonal
