#pragma once

// Batched tridiagonal solves along one axis of strided arrays. See docs/tridiagonal.md.

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "airfilm/device.hpp"
#include "airfilm/error.hpp"

namespace airfilm::tridiagonal {

/// A complex element is a real part followed by an imaginary part, as in std::complex.
enum class Element { float32, float64, complex64, complex128 };

enum class Method {
  automatic,
  thomas,  ///< One thread or vector lane runs along a line.
  pcr,     ///< Parallel cyclic reduction, with a thread or lane for each row.
  hybrid,  ///< Thomas within slices of a line, and cyclic reduction between them.
};

/// What became of one system.
enum class Status : std::uint8_t {
  solved,
  pivoted,     ///< Solved, on the slower path that is stable for any matrix.
  singular,    ///< Rounding the entries could make the matrix singular. The output solves a matrix that near to it.
  not_finite,  ///< An entry is NaN or infinite, or the solution overflows. So is the output, in part or in whole.
};

inline constexpr int most_dimensions = 8;

/// Where an array's elements lie, relative to the pointer to its element (0, ..., 0).
struct Layout {
  std::vector<std::int64_t> shape;
  std::vector<std::int64_t> strides;  ///< In elements, of any sign. Empty means packed, with the last index fastest.
};

/// The systems  lower[k] x[k-1] + diagonal[k] x[k] + upper[k] x[k+1] = rhs[k],  with k along `axis`.
///
/// `rhs` and `solution` have one shape. A band has that shape too, or 1 in the dimensions along which it is shared.
/// A stride of zero also shares it. Several right-hand sides are one more dimension, along which the bands are shared.
struct Problem {
  Element element = Element::float64;
  Layout lower, diagonal, upper, rhs, solution;
  int axis = -1;            ///< Negative values count from the end.
  bool periodic = false;    ///< x[-1] is x[n-1] and x[n] is x[0]. Otherwise lower[0] and upper[n-1] are ignored.
  bool transposed = false;  ///< Solves with the transpose of the matrix, not conjugated.
  bool factored = false;    ///< Reserves the memory that `Plan::factor` needs.
  Method method = Method::automatic;

  /// A problem whose five arrays are laid out alike.
  static Problem uniform(Element element, const Layout& layout, int axis = -1) {
    return {element, layout, layout, layout, layout, layout, axis};
  }
};

/// The method and the scratch memory for one problem on one device.
///
/// On a GPU, `solve` and `factor` only queue kernels on the device's stream, which is the default stream if null.
/// They neither allocate nor wait, and may be captured in a graph. A plan runs one call at a time.
class Plan {
 public:
  /// Throws Fault::bad_input if the layouts do not fit each other.
  Plan(const Device& device, const Problem& problem);
  Plan(Plan&& other) noexcept;
  Plan& operator=(Plan&& other) noexcept;
  ~Plan();

  /// `solution` may be `rhs`, if they are laid out alike; it must overlap nothing else.
  void solve(const void* lower, const void* diagonal, const void* upper, const void* rhs, void* solution);

  /// Keeps the matrices and their pivots, so that the bands are no longer needed. Sets the statuses.
  void factor(const void* lower, const void* diagonal, const void* upper);
  /// Solves with the matrices of the last `factor`.
  void solve(const void* rhs, void* solution);

  /// Waits for the last call, and throws Fault::no_answer if a system was singular or not finite.
  void check() const;
  /// Waits for the last call. The systems are in row-major order of the shape without its axis.
  std::vector<Status> statuses() const;
  /// The same array in the device's memory, for use without waiting.
  const Status* device_statuses() const;

  /// Sends later calls to another cudaStream_t. The caller orders them after the earlier ones.
  void set_stream(void* stream);

  std::int64_t systems() const;
  /// The method in use, which is never `automatic`.
  Method method() const;
  /// The device memory that calls work in. What it holds between calls does not matter.
  std::span<std::byte> scratch() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace airfilm::tridiagonal
