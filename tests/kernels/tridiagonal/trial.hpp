#pragma once

// Runs a tridiagonal problem of any element type and layout, and judges the answer by its residual.

#include <cstdint>
#include <functional>
#include <random>
#include <vector>

#include "airfilm/tridiagonal.hpp"
#include "airfilm/tridiagonal/elimination.hpp"

namespace airfilm::tridiagonal::test {

using Number = Complex<double>;
using System = std::vector<Row<Number>>;

inline constexpr Element all_elements[]{Element::float32, Element::float64, Element::complex64, Element::complex128};
inline constexpr Element real_elements[]{Element::float32, Element::float64};

double epsilon_of(Element element);

/// Seeded numbers that are the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed = 1) : engine_(seed) {}
  int below(int limit) { return static_cast<int>(engine_() % limit); }
  /// In (-1, 1).
  double uniform() { return (static_cast<double>(engine_() >> 12U) + 0.5) * 0x1p-51 - 1; }
  /// Real element types drop the imaginary part.
  Number number() { return {uniform(), uniform()}; }
  Row<Number> any_row() { return {number(), number(), number(), number()}; }
  Row<Number> dominant_row() { return {number(), number() + (below(2) == 0 ? 4.0 : -4.0), number(), number()}; }

 private:
  std::mt19937_64 engine_;
};

/// Gives row k of a system. Where systems share an entry, the last call sets it.
using RowSource = std::function<Row<Number>(std::int64_t system, std::int64_t k)>;

RowSource dominant_rows(std::uint64_t seed = 1);

/// `count` systems of `n` rows, each contiguous or all interleaved.
Problem batch_of(Element element, std::int64_t n, std::int64_t count, bool interleaved);

struct Answer {
  System system;  ///< As it was solved: rounded, transposed, and with zero in unused corners.
  std::vector<Number> x;
  Status status;
};

struct TrialOptions {
  bool in_place = false;
  Number filler = std::numeric_limits<double>::quiet_NaN();  ///< For unused corners, padding and scratch memory.
};

/// Solves, through `factor` if the problem allows it. Fails the test if anything but the solution was written.
std::vector<Answer> run_trial(const Device& device, const Problem& problem, const RowSource& rows,
                              const TrialOptions& options = {});

/// The largest of |residual| / (|row|₁ |x|∞ + |rhs|) over the rows, which no scaling of rows can hide.
double backward_error(const System& system, const std::vector<Number>& x);

/// Expects every system to have this status, and a backward error of a few roundings.
void expect_solved(const std::vector<Answer>& answers, Element element, Status status = Status::solved);

}  // namespace airfilm::tridiagonal::test
