#pragma once

// Copies between the caller's arrays and a tile, in the order of global memory and up to 16 bytes at a time.

#include <cuda_pipeline.h>

#include <array>

#include "kernels/tridiagonal/batch.hpp"
#include "kernels/tridiagonal/tile.cuh"

namespace airfilm::tridiagonal {

/// A place in a tile, or a move from one to another.
struct Place {
  int line, k;
};

/// How a block's threads share the copying. The host works it out, because a solve has few instructions to spare.
struct Copying {
  int elements;           ///< In one copy.
  Divisor side;           ///< Threads that work side by side, in the direction in which the tile is contiguous.
  Place inner, outer;     ///< A thread's moves in its two loops.
  std::int64_t jumps[5];  ///< The bytes of an inner move in the three bands, the right-hand side and the solution.

  Copying(const Batch& batch, const Tiling& tiling, int element_bytes, int threads) {
    const std::array operands{&batch.lower, &batch.diagonal_or_pivots(), &batch.upper, &batch.rhs, &batch.solution};
    // Every bit that is set in `sizes` rules out the copies that are longer.
    std::int64_t sizes =
        16 / element_bytes | (batch.across ? batch.count() | tiling.width : batch.length | tiling.span());
    for (const Operand* operand : operands) {
      sizes |= reinterpret_cast<std::intptr_t>(operand->data) / element_bytes;
      sizes |= batch.across ? operand->step : operand->strides[0] | operand->shift;
      if ((batch.across ? operand->strides[0] : operand->step) != 1) sizes |= 1;
      for (int d = 1; d < batch.rank; ++d) sizes |= operand->strides[d];
    }
    elements = sizes & -sizes;

    // Threads keep to one line each, unless too few of them would then be side by side to fill half a cache line.
    const int per_line = threads / tiling.width;
    const bool by_rows = batch.across || per_line * elements * element_bytes >= 64;
    const int per_span =
        std::bit_ceil<unsigned>(pieces_of<std::int64_t>(std::min<std::int64_t>(batch.length, tiling.span()), elements));
    side = Divisor(batch.across ? tiling.width / elements : by_rows ? per_line : std::min(per_span, warp_lanes));
    const int along = side.value * elements;
    const int layers = threads / side.value;
    inner = {0, batch.across ? layers : along};
    outer = {batch.across ? along : layers, 0};
    if (!by_rows) std::swap(inner, outer);
    for (int k = 0; k < 5; ++k) {
      jumps[k] = (inner.line * operands[k]->strides[0] + inner.k * operands[k]->step) * element_bytes;
    }
  }
};

template <class T, class G>
class Transfer {
 public:
  __device__ __forceinline__ Transfer(const Batch& batch, const Position& at, const Copying& copying,
                                      const Tiling& tiling, const Tile<T, G>& tile)
      : batch_(batch), at_(at), copying_(copying), tiling_(tiling), tile_(tile) {}

  /// Starts the copies; `__pipeline_wait_prior` ends them.
  __device__ __forceinline__ void load() const {
    const Operand* operands[]{&batch_.lower, is_guarded<G> ? &batch_.diagonal : &batch_.pivots, &batch_.upper,
                              &batch_.rhs};
    const Patch patches[]{patch_of(*operands[0], batch_.lower.shift), patch_of(*operands[1]),
                          patch_of(*operands[2], batch_.upper.shift), patch_of(*operands[3])};
    // A shifted band has one row whose entry is at the other end of the line.
    const int none = -1;
    const int wrapping[]{
        batch_.lower.shift != 0 && tile_.first_row == 0 ? 0 : none, none,
        batch_.upper.shift != 0 && tile_.first_row + tile_.rows == batch_.length ? tile_.rows - 1 : none, none};
    in_widest_copies([&]<int Bytes>() {
      visit(patches, copying_.jumps, [&](int band, const T* from, int cell, Place place) {
        if (band % 2 == 1 || place.k != wrapping[band]) start_copy<Bytes>(tile_.band(band) + cell, from);
      });
    });
    if (batch_.lower.shift != 0 && threadIdx.x < tile_.lines) {
#pragma unroll
      for (int band = 0; band < 4; band += 2) {
        if (wrapping[band] == none) continue;
        const T* beyond = patches[band](threadIdx.x, wrapping[band]);
        start_copy<sizeof(T)>(tile_.band(band) + tiling_.cell(threadIdx.x, wrapping[band]),
                              beyond - operands[band]->shift * batch_.length * operands[band]->step);
      }
    }
    __pipeline_commit();
  }

  /// Leaves out the lines that are not sound.
  __device__ __forceinline__ void store(bool all_sound) const {
    const Patch patches[]{patch_of(batch_.solution)};
    const T* x = tile_.solution();
    if (all_sound) {
      in_widest_copies([&]<int Bytes>() {
        using Words = std::conditional_t<Bytes == 4, int, std::conditional_t<Bytes == 8, int2, int4>>;
        visit(patches, copying_.jumps + 4, [&](int /*band*/, T* to, int cell, Place /*place*/) {
          *reinterpret_cast<Words*>(to) = *reinterpret_cast<const Words*>(x + cell);
        });
      });
    } else {
      visit(patches, copying_.jumps + 4, [&](int /*band*/, T* to, int cell, Place place) {
#pragma unroll 1
        for (int k = 0; k < copying_.elements; ++k) {
          if (tile_.sound()[place.line + (tiling_.across ? k : 0)]) to[k] = x[cell + k];
        }
      });
    }
  }

 private:
  /// The tile's part of an operand.
  struct Patch {
    T* origin;
    std::int64_t line_stride, step;
    __device__ __forceinline__ T* operator()(unsigned line, unsigned k) const {
      return origin + line * line_stride + k * step;
    }
  };

  __device__ __forceinline__ Patch patch_of(const Operand& operand, int shift = 0) const {
    return {operand.line<T>(at_, batch_.rank) + (tile_.first_row + shift) * operand.step, operand.strides[0],
            operand.step};
  }

  template <int Bytes>
  __device__ __forceinline__ static void start_copy(T* to, const T* from) {
#if __CUDA_ARCH__ >= 800 && defined(TRI_WIDE)
    if constexpr (Bytes == 16) {
      const unsigned cell = __cvta_generic_to_shared(to);
      asm volatile("cp.async.cg.shared.global.L2::" TRI_WIDE " [%0], [%1], 16;" ::"r"(cell), "l"(from) : "memory");
      return;
    }
#endif
    __pipeline_memcpy_async(to, from, Bytes);
  }

  template <int Bytes = 16, class Run>
  __device__ __forceinline__ void in_widest_copies(const Run& run) const {
    if constexpr (Bytes > sizeof(T)) {
      if (copying_.elements < Bytes / static_cast<int>(sizeof(T))) return in_widest_copies<Bytes / 2>(run);
    }
    run.template operator()<Bytes>();
  }

  /// Calls `copy(band, address, cell, place)` for this thread's share of each patch.
  template <int Bands, class Copy>
  __device__ __forceinline__ void visit(const Patch (&patches)[Bands], const std::int64_t* jumps,
                                        const Copy& copy) const {
    const int layer = threadIdx.x / copying_.side;
    const int along = (threadIdx.x - layer * copying_.side.value) * copying_.elements;
    const auto inside = [&](Place place) { return place.line < tile_.lines && place.k < tile_.rows; };
    const auto moved = [](Place place, Place by) { return Place{place.line + by.line, place.k + by.k}; };
    Place start = tiling_.across ? Place{along, layer} : Place{layer, along};
#pragma unroll 1
    for (; inside(start); start = moved(start, copying_.outer)) {
      char* addresses[Bands];
#pragma unroll
      for (int band = 0; band < Bands; ++band)
        addresses[band] = reinterpret_cast<char*>(patches[band](start.line, start.k));
#pragma unroll 1
      for (Place place = start; inside(place); place = moved(place, copying_.inner)) {
        const int cell = tiling_.cell(place.line, place.k);
#pragma unroll
        for (int band = 0; band < Bands; ++band) {
          copy(band, reinterpret_cast<T*>(addresses[band]), cell, place);
          addresses[band] += jumps[band];
        }
      }
    }
  }

  const Batch& batch_;
  const Position& at_;
  const Copying& copying_;
  const Tiling& tiling_;
  const Tile<T, G>& tile_;
};

}  // namespace airfilm::tridiagonal
