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

/// An operand's strides in bytes.
struct Route {
  std::int64_t per_line, per_row, per_move;
};

/// How a block's threads share the copying. The host works it out, because a solve has few instructions to spare.
struct Copying {
  int elements;        ///< In one copy.
  Divisor side;        ///< Threads that work side by side, in the direction in which the tile is contiguous.
  Place inner, outer;  ///< A thread's moves in its two loops.
  Route routes[5];     ///< Of the three bands, the right-hand side and the solution. A move is an inner one.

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
    // Only copies below 16 bytes go through the first-level cache, which spares the second a matrix that all lines
    // read.
    if (batch.count() > 1 && batch.diagonal.strides[0] == 0) sizes |= 2;
    elements = sizes & -sizes;

    // Threads keep to one line each, unless too few of them would then be side by side to fill half a cache line.
    const int to_a_line = threads / tiling.width;
    const bool by_rows = batch.across || to_a_line * elements * element_bytes >= 64;
    const int per_span =
        std::bit_ceil<unsigned>(divide_up<std::int64_t>(std::min<std::int64_t>(batch.length, tiling.span()), elements));
    side = Divisor(batch.across ? tiling.width / elements : by_rows ? to_a_line : std::min(per_span, warp_lanes));
    const int along = side.value * elements;
    const int layers = threads / side.value;
    inner = {0, batch.across ? layers : along};
    outer = {batch.across ? along : layers, 0};
    if (!by_rows) std::swap(inner, outer);
    for (int k = 0; k < 5; ++k) {
      const std::int64_t per_line = operands[k]->strides[0] * element_bytes;
      const std::int64_t per_row = operands[k]->step * element_bytes;
      routes[k] = {per_line, per_row, inner.line * per_line + inner.k * per_row};
    }
  }
};

/// Starts a copy to shared memory, and has the second-level cache fetch the whole cache line: the rest of it belongs to
/// a neighbouring tile, which runs at about the same time.
template <int Bytes>
__device__ __forceinline__ void start_copy(void* to, const void* from) {
#if __CUDA_ARCH__ >= 800
  constexpr bool hinted = Bytes == 16;
#else
  constexpr bool hinted = false;
#endif
  if constexpr (hinted) {
    const auto place = static_cast<unsigned>(__cvta_generic_to_shared(to));
    asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;" ::"r"(place), "l"(from) : "memory");
  } else {
    __pipeline_memcpy_async(to, from, Bytes);
  }
}

template <class T, class G>
class Transfer {
 public:
  __device__ __forceinline__ Transfer(const Batch& batch, const Copying& copying, const Tiling& tiling,
                                      const Tile<T, G>& tile)
      : batch_(batch), copying_(copying), tiling_(tiling), tile_(tile) {}

  /// Starts the copies; `__pipeline_wait_prior` ends them.
  __device__ __forceinline__ void load() const {
    const Operand& diagonal = is_guarded<G> ? batch_.diagonal : batch_.pivots;
    char* const planes[]{plane_of(batch_.lower), plane_of(diagonal), plane_of(batch_.upper), plane_of(batch_.rhs)};
    if (batch_.lower.shift == 0) {
      in_widest_copies([&]<int Bytes>() {
        visit<0>(planes, [&](int band, const T* from, int cell, Place /*place*/) {
          start_copy<Bytes>(tile_.band(band) + cell, from);
        });
      });
    } else {
      load_shifted(planes);
    }
    __pipeline_commit();
  }

  /// Leaves out the lines that are not sound.
  __device__ __forceinline__ void store(bool all_sound) const {
    char* const planes[]{plane_of(batch_.solution)};
    const T* x = tile_.solution();
    if (all_sound) {
      in_widest_copies([&]<int Bytes>() {
        using Words = std::conditional_t<Bytes == 4, int, std::conditional_t<Bytes == 8, int2, int4>>;
        visit<4>(planes, [&](int /*band*/, T* to, int cell, Place /*place*/) {
          *reinterpret_cast<Words*>(to) = *reinterpret_cast<const Words*>(x + cell);
        });
      });
    } else {
      visit<4>(planes, [&](int /*band*/, T* to, int cell, Place place) {
#pragma unroll 1
        for (int k = 0; k < copying_.elements; ++k) {
          if (tile_.sound()[place.line + (tiling_.across ? k : 0)]) to[k] = x[cell + k];
        }
      });
    }
  }

  __device__ __forceinline__ void report(int line, Status status) const {
    auto* statuses = reinterpret_cast<Status*>(plane_of<Status>(batch_.status));
    statuses[(tile_.first_line + line) * batch_.status.strides[0]] = status;
  }

 private:
  /// Row 0 of line 0 of the tile's plane. It is Operand::line in fewer instructions.
  template <class Entry = T>
  __device__ __forceinline__ char* plane_of(const Operand& operand) const {
    auto* origin = static_cast<Entry*>(operand.data);
    unsigned plane = tile_.plane;
#pragma unroll 1
    for (int d = 1; d < batch_.rank; ++d) {
      const auto extent = static_cast<unsigned>(batch_.extents[d]);
      const unsigned rest = d + 1 < batch_.rank ? plane / extent : 0;
      origin += (plane - rest * extent) * operand.strides[d];
      plane = rest;
    }
    return reinterpret_cast<char*>(origin);
  }

  /// Takes each lower entry from the row before, and each upper entry from the row after, around the ring.
  __device__ __forceinline__ void load_shifted(char* const (&planes)[4]) const {
    const int first = tile_.first_row == 0 ? 0 : -1;
    const int last = tile_.first_row + tile_.rows == batch_.length ? tile_.rows - 1 : -1;
    in_widest_copies([&]<int Bytes>() {
      visit<0>(planes, [&](int band, const T* from, int cell, Place place) {
        if (band == 0) from += (place.k == first ? batch_.length - 1 : -1) * batch_.lower.step;
        if (band == 2) from += (place.k == last ? 1 - batch_.length : 1) * batch_.upper.step;
        start_copy<Bytes>(tile_.band(band) + cell, from);
      });
    });
  }

  template <int Bytes = 16, class Run>
  __device__ __forceinline__ void in_widest_copies(const Run& run) const {
    if constexpr (Bytes > sizeof(T)) {
      if (copying_.elements < Bytes / static_cast<int>(sizeof(T))) return in_widest_copies<Bytes / 2>(run);
    }
    run.template operator()<Bytes>();
  }

  /// Calls `copy(band, address, cell, place)` for this thread's share of the operands whose routes start at `First`.
  template <int First, int Bands, class Copy>
  __device__ __forceinline__ void visit(char* const (&planes)[Bands], const Copy& copy) const {
    const int layer = threadIdx.x / copying_.side;
    const int along = (threadIdx.x - layer * copying_.side.value) * copying_.elements;
    const auto inside = [&](Place place) { return place.line < tile_.lines && place.k < tile_.rows; };
    const auto moved = [](Place place, Place by) { return Place{place.line + by.line, place.k + by.k}; };
    Place start = tiling_.across ? Place{along, layer} : Place{layer, along};
#pragma unroll 1
    for (; inside(start); start = moved(start, copying_.outer)) {
      char* addresses[Bands];
#pragma unroll
      for (int band = 0; band < Bands; ++band) {
        const Route& route = copying_.routes[First + band];
        addresses[band] = planes[band] + (tile_.first_line + start.line) * route.per_line +
                          (tile_.first_row + start.k) * route.per_row;
      }
#pragma unroll 2
      for (Place place = start; inside(place); place = moved(place, copying_.inner)) {
        const int cell = tiling_.cell(place.line, place.k);
#pragma unroll
        for (int band = 0; band < Bands; ++band) {
          copy(band, reinterpret_cast<T*>(addresses[band]), cell, place);
          addresses[band] += copying_.routes[First + band].per_move;
        }
      }
    }
  }

  const Batch& batch_;
  const Copying& copying_;
  const Tiling& tiling_;
  const Tile<T, G>& tile_;
};

}  // namespace airfilm::tridiagonal
