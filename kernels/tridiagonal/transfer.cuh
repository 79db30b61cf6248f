#pragma once

// Copies between the caller's arrays and a tile, in the order of global memory and 16 bytes at a time where possible.

#include <cuda_pipeline.h>

#include "kernels/tridiagonal/batch.hpp"
#include "kernels/tridiagonal/tile.cuh"

namespace airfilm::tridiagonal {

template <class T>
inline constexpr int vector_elements = 16 / sizeof(T);

/// One operand's part of a tile. The fast direction is the one along which the tile is contiguous.
template <class T>
class Transfer {
 public:
  template <class G>
  __device__ __forceinline__ Transfer(const Batch& batch, const Operand& operand, const Position& at,
                                      const Tiling& tiling, const Tile<T, G>& tile)
      : tiling_(tiling),
        origin_(operand.line<T>(at, batch.rank) + (tile.first_row + operand.shift) * operand.step),
        fast_(tiling.across ? tile.lines : tile.rows),
        slow_(tiling.across ? tile.rows : tile.lines),
        fast_stride_(tiling.across ? operand.strides[0] : operand.step),
        slow_stride_(tiling.across ? operand.step : operand.strides[0]) {
    if (operand.shift < 0 && tile.first_row == 0) wrapping_row_ = 0;
    if (operand.shift > 0 && tile.first_row + tile.rows == batch.length) wrapping_row_ = tile.rows - 1;
    wrap_ = -operand.shift * batch.length * operand.step;
  }

  /// Starts the copy; `__pipeline_wait_prior` ends it.
  __device__ __forceinline__ void load(T* band) const {
    if (in_vectors()) {
      visit<vector_elements<T>, false>([&](T* from, int cell, int) { __pipeline_memcpy_async(band + cell, from, 16); });
    } else {
      visit<1, true>([&](T* from, int cell, int) { __pipeline_memcpy_async(band + cell, from, sizeof(T)); });
    }
  }

  __device__ __forceinline__ void store(const T* band, bool all_sound, const bool* sound) const {
    if (all_sound && in_vectors()) {
      visit<vector_elements<T>, false>(
          [&](T* to, int cell, int) { *reinterpret_cast<int4*>(to) = *reinterpret_cast<const int4*>(band + cell); });
    } else {
      visit<1, false>([&](T* to, int cell, int line) {
        if (all_sound || sound[line]) *to = band[cell];
      });
    }
  }

 private:
  __device__ __forceinline__ bool in_vectors() const {
    const int pitch = tiling_.across ? tiling_.row_pitch : tiling_.line_pitch;
    return fast_stride_ == 1 && wrapping_row_ < 0 && reinterpret_cast<std::uintptr_t>(origin_) % 16 == 0 &&
           ((fast_ | pitch | slow_stride_) & (vector_elements<T> - 1)) == 0;
  }

  /// Calls `copy(address, cell, line)` for this thread's share of the runs of `Elements` elements.
  template <int Elements, bool Wraps, class Copy>
  __device__ __forceinline__ void visit(const Copy& copy) const {
    const int shift = min(__ffs(blockDim.x) - 1, 32 - __clz((fast_ - 1) / Elements));
    const int first = threadIdx.x >> shift;
    const int jump = blockDim.x >> shift;
    const std::int64_t stride = jump * slow_stride_;
#pragma unroll 1
    for (int f = (threadIdx.x & ((1 << shift) - 1)) * Elements; f < fast_; f += Elements << shift) {
      T* address = origin_ + f * (Elements > 1 ? 1 : fast_stride_) + first * slow_stride_;
      if (tiling_.across) {
#pragma unroll 2
        for (int k = first; k < slow_; k += jump, address += stride) {
          copy(Wraps && k == wrapping_row_ ? address + wrap_ : address, tiling_.cell(f, k), f);
        }
      } else {
        if (Wraps && f == wrapping_row_) address += wrap_;
#pragma unroll 1
        for (int line = first; line < slow_; line += jump, address += stride) {
          copy(address, line * tiling_.line_pitch + f, line);
        }
      }
    }
  }

  const Tiling& tiling_;
  T* origin_;
  int fast_, slow_;
  std::int64_t fast_stride_, slow_stride_;
  int wrapping_row_ = -1;  ///< The row of a shifted band whose entry is at the other end of the line.
  std::int64_t wrap_;
};

}  // namespace airfilm::tridiagonal
