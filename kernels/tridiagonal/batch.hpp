#pragma once

#include <cstdint>

#include "airfilm/tridiagonal.hpp"
#include "airfilm/tridiagonal/elimination.hpp"

namespace airfilm::tridiagonal {

inline constexpr int most_batch_dimensions = most_dimensions - 1;

/// A system's index in each dimension of a batch.
struct Position {
  std::int64_t index[most_batch_dimensions];
};

/// One array of a batch.
struct Operand {
  void* data = nullptr;
  std::int64_t step = 0;  ///< From row to row.
  std::int64_t strides[most_batch_dimensions]{};
  int shift = 0;  ///< Row k takes entry k + shift, around the ring. This is how a matrix is transposed.

  /// Entry 0 of a system.
  template <class T>
  AIRFILM_HD T* line(const Position& position, int rank) const {
    std::int64_t offset = position.index[0] * strides[0];
    AIRFILM_UNROLL
    for (int d = 1; d < most_batch_dimensions; ++d) {
      if (d >= rank) break;
      offset += position.index[d] * strides[d];
    }
    return static_cast<T*>(data) + offset;
  }

  /// The offset of row k's entry in a line of `length`.
  AIRFILM_HD std::int64_t offset(std::int64_t k, std::int64_t length) const {
    k += shift;
    return (k < 0 ? length - 1 : k == length ? 0 : k) * step;
  }
};

/// A problem as the back ends see it. Dimension 0 numbers the lines that are solved side by side, and the others
/// together number the planes.
struct Batch {
  std::int64_t length = 0;
  int rank = 1;
  std::int64_t extents[most_batch_dimensions]{1};
  std::int64_t planes = 1;
  std::int64_t repeats = 1;  ///< Successive planes that share their matrices, and so are best solved together.
  bool across = false;       ///< Neighbouring lines are closer in memory than neighbouring rows.
  bool periodic = false;
  Operand lower, diagonal, upper, rhs;
  Operand solution;  ///< Without data, only the statuses are found.
  Operand pivots;    ///< If it has data, the first pass reads it in place of `diagonal`. See `Factored`.
  Operand status;    ///< The first pass leaves `pivoted` for the systems that the second is to solve.

  AIRFILM_HD std::int64_t count() const { return extents[0]; }
  AIRFILM_HD std::int64_t systems() const { return count() * planes; }
  const Operand& diagonal_or_pivots() const { return pivots.data != nullptr ? pivots : diagonal; }

  template <class Index>
  AIRFILM_HD Position position(std::int64_t line, Index plane) const {
    Position at{{line}};
    AIRFILM_UNROLL
    for (int d = 1; d < most_batch_dimensions; ++d) {
      if (d >= rank) break;
      const Index rest = d + 1 < rank ? plane / static_cast<Index>(extents[d]) : 0;
      at.index[d] = plane - rest * static_cast<Index>(extents[d]);
      plane = rest;
    }
    return at;
  }
  AIRFILM_HD Position position(std::int64_t system) const { return position(system % count(), system / count()); }

  /// The position of the system that has entry `index` of the packed statuses.
  AIRFILM_HD Position position_of_status(std::int64_t index) const {
    Position at{};
    AIRFILM_UNROLL
    for (int d = 0; d < most_batch_dimensions; ++d) {
      if (d < rank) at.index[d] = index / status.strides[d] % extents[d];
    }
    return at;
  }
};

/// Reads the rows of one system, one at a time.
template <class T>
class SystemRows {
 public:
  AIRFILM_HD SystemRows(const Batch& batch, const Position& at)
      : batch_(batch),
        lower_(batch.lower.line<T>(at, batch.rank)),
        diagonal_(batch.diagonal.line<T>(at, batch.rank)),
        upper_(batch.upper.line<T>(at, batch.rank)),
        rhs_(batch.rhs.line<T>(at, batch.rank)) {}

  AIRFILM_HD Row<T> operator[](std::int64_t k) const {
    const std::int64_t n = batch_.length;
    return {batch_.periodic || k > 0 ? lower_[batch_.lower.offset(k, n)] : T(0), diagonal_[k * batch_.diagonal.step],
            batch_.periodic || k + 1 < n ? upper_[batch_.upper.offset(k, n)] : T(0), rhs_[k * batch_.rhs.step]};
  }

 private:
  const Batch& batch_;
  const T *lower_, *diagonal_, *upper_, *rhs_;
};

/// Copies rows `first` onwards of a matrix, at most `rows` of them, to the packed bands of `to`, with the pivots that
/// they have as a slice. A matrix that needs pivoting gets NaN for those, so that every solve turns to the bands.
template <class T>
AIRFILM_HD void factor_slice(const Batch& from, const Batch& to, const Position& at, std::int64_t first,
                             std::int64_t rows) {
  const SystemRows<T> source(from, at);
  const bool sound = *from.status.line<Status>(at, from.rank) == Status::solved;
  const std::int64_t end = first + rows < from.length ? first + rows : from.length;
  const std::int64_t origin = to.pivots.line<T>(at, to.rank) - static_cast<T*>(to.pivots.data);
  Segment<T> segment{};
  for (std::int64_t k = first; k < end; ++k) {
    const Row<T> row = source[k];
    if (k == first) {
      segment = Segment<T>::of(row);
    } else {
      segment.extend(row);
    }
    const T pivot = k + 1 < end ? reciprocal(segment.tail.diagonal) : segment.tail.diagonal;
    const std::int64_t offset = origin + k * to.pivots.step;
    static_cast<T*>(to.lower.data)[offset] = row.lower;
    static_cast<T*>(to.diagonal.data)[offset] = row.diagonal;
    static_cast<T*>(to.upper.data)[offset] = row.upper;
    static_cast<T*>(to.pivots.data)[offset] = sound ? pivot : T(Guard<RealOf<T>>::failed);
  }
}

/// Calls `visit` with a value of the element's type.
template <class Visit>
auto with_element(Element element, const Visit& visit) {
  if (element == Element::float32) return visit(float{});
  if (element == Element::float64) return visit(double{});
  if (element == Element::complex64) return visit(Complex<float>{});
  return visit(Complex<double>{});
}

}  // namespace airfilm::tridiagonal
