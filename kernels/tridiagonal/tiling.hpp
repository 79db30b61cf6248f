#pragma once

// How the GPU shares out a batch of lines.
//
// A thread block holds a tile in shared memory: a piece of each of `width` neighbouring lines. A piece is cut into
// `parts`, and a part into one slice for each of `lanes` lanes of a warp. The pieces of a line meet in a cluster of
// blocks, or else through global memory between two passes.

#include <algorithm>
#include <bit>
#include <cstdint>

#include "kernels/arithmetic.hpp"

namespace airfilm::tridiagonal {

/// Divides by multiplying. The dividend times the divisor must be below 2³¹.
class SmallDivisor {
 public:
  explicit SmallDivisor(int divisor = 1) : factor_((1U << 31U) / divisor + 1) {}
  AIRFILM_HD friend int operator/(int x, SmallDivisor by) {
    return static_cast<int>(std::uint64_t{by.factor_} * static_cast<unsigned>(x) >> 31U);
  }

 private:
  unsigned factor_;
};

/// Likewise, for any dividend below 2³¹.
class Divisor {
 public:
  explicit Divisor(unsigned divisor = 1)
      : value(divisor),
        shift_(std::bit_width(divisor - 1) + 31),
        factor_(((std::uint64_t{1} << shift_) - 1) / divisor + 1) {}
  AIRFILM_HD friend unsigned operator/(unsigned x, Divisor by) { return std::uint64_t{by.factor_} * x >> by.shift_; }

  unsigned value;

 private:
  unsigned shift_, factor_;
};

inline constexpr int most_tile_threads = 256;

/// The tuning numbers from which a tiling follows.
struct TileLimits {
  int slice_rows;   ///< About the most rows for one lane.
  int piece_rows;   ///< About the most rows of a line in one block.
  int tile_rows;    ///< About the most rows of all lines in one block.
  int cluster = 1;  ///< The most blocks in a cluster.
  int vector = 1;   ///< Elements that are copied at once.
};

struct Tiling {
  std::int64_t length;
  bool across;  ///< Neighbouring lines are closer in memory than neighbouring rows.
  int rows;     ///< In a slice.
  int lanes;    ///< A power of two.
  int parts;
  int pieces;
  int cluster;  ///< `pieces`, or 1 for two passes.
  int width;    ///< A power of two.
  int line_pitch, slice_pitch, row_pitch;
  int cells;  ///< The size in shared memory of each of the three bands and the right-hand side.
  SmallDivisor by_rows, by_span, by_parts;

  Tiling() = default;
  Tiling(std::int64_t line_length, std::int64_t lines, bool is_across, int element_bytes, const TileLimits& limits)
      : length(line_length), across(is_across) {
    cut_lines(limits);
    const int room = static_cast<int>(std::bit_floor<unsigned>(std::max(1, limits.tile_rows / span())));
    width = static_cast<int>(
        std::bit_ceil<std::uint64_t>(std::min<std::int64_t>({lines, room, most_tile_threads / slices()})));
    lay_out(element_bytes, limits.vector);
  }

  AIRFILM_HD int slices() const { return parts * lanes; }
  AIRFILM_HD int span() const { return slices() * rows; }
  AIRFILM_HD bool two_passes() const { return pieces > cluster; }
  /// The threads that eliminate, in whole warps. A block may have more, to help with loading.
  AIRFILM_HD int solvers() const { return divide_up(width * slices(), 32) * 32; }
  /// The parts of a line that meet in shared memory.
  AIRFILM_HD int meeting() const { return parts * cluster; }

  /// Where row k of a line's piece lies in shared memory.
  AIRFILM_HD int cell(int line, int k) const {
    return line * line_pitch + k * row_pitch + (k / by_rows) * (slice_pitch - rows * row_pitch);
  }

 private:
  void cut_lines(const TileLimits& limits) {
    const auto wanted = divide_up<std::int64_t>(length, limits.piece_rows);
    const bool one_pass = wanted <= limits.cluster;
    const auto piece = static_cast<int>(divide_up(length, wanted));
    // One group of lanes reduces all the parts that meet, so there may be no more of those than lanes.
    const int meet = one_pass ? static_cast<int>(wanted) : 1;
    const int needed = std::max(divide_up(piece, limits.slice_rows), meet);
    lanes = static_cast<int>(std::bit_ceil<unsigned>(std::min(needed, 32)));
    parts = std::min({divide_up(needed, lanes), lanes / meet, 8});
    rows = divide_up(piece, slices()) | (across ? 0 : 1);
    pieces = static_cast<int>(divide_up<std::int64_t>(length, span()));
    cluster = one_pass ? pieces : 1;
    by_rows = SmallDivisor(rows);
    by_span = SmallDivisor(span());
    by_parts = SmallDivisor(parts);
  }

  /// Follows the order of global memory. Slices lie an odd number of steps apart, and so in different banks.
  void lay_out(int element_bytes, int vector) {
    const int step = std::max(vector, 128 / element_bytes / lanes);
    line_pitch = across ? 1 : span();
    row_pitch = across ? width : 1;
    slice_pitch = across ? (divide_up(rows * width, step) | 1) * step : rows;
    cells = divide_up(slices() * slice_pitch * (across ? 1 : width), 4) * 4;
  }
};

}  // namespace airfilm::tridiagonal
