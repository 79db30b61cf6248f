#pragma once

// The Poiseuille flow rate Qp(D) of a rarefied gas, for every rarefaction model.
//
// With the Knudsen number K and D = √π / (2K), the film's flow factor is Q = 6 Qp / D. So Qp = D/6 in the continuum.

#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "airfilm/gas.hpp"
#include "airfilm/portable.hpp"

namespace airfilm {

/// D × K, which is √π / 2.
inline constexpr double half_root_pi = 0.886226925452758014;

/// Qp - D/6 as cubic pieces with a continuous slope, 16 to each octave of D. They follow Qp to about 1e-6.
class FlowRateTable {
 public:
  static constexpr int octaves = 24;  ///< On each side of D = 1.
  static constexpr int piece_bits = 4;
  static constexpr int pieces = 2 * octaves << piece_bits;
  static constexpr double highest = 1 << octaves;
  static constexpr double lowest = 1 / highest;

  /// Throws Fault::bad_input unless the accommodation is in (0, 1].
  FlowRateTable(Rarefaction rarefaction, double accommodation);

  /// For `flow_rate`: four coefficients for each piece, by rising power of the distance from its start.
  std::span<const double> data() const { return coefficients_; }

  /// Q.
  double flow_factor(double knudsen) const;

 private:
  std::vector<double> coefficients_;
};

struct FlowRate {
  double value;  ///< Qp.
  double slope;  ///< dQp/dD.
};

/// Looks up D in a table's data. The leading bits of D are the number of its piece, so this needs no logarithm,
/// division or branch. Beyond the table's ends Qp - D/6 is constant; a NaN gives a NaN.
AIRFILM_HD FlowRate flow_rate(const double* table, double d) {
  using Table = FlowRateTable;
  constexpr int shift = 52 - Table::piece_bits;
  constexpr int first_piece = (1023 - Table::octaves) << Table::piece_bits;
  constexpr double last = Table::highest * (1 - 0x1p-53);

  const double raised = d > Table::lowest ? d : Table::lowest;
  const double within = raised < last ? raised : last;
  std::uint64_t bits = 0;
  std::memcpy(&bits, &within, sizeof bits);
  const int at = 4 * (static_cast<int>(bits >> shift) - first_piece);
  bits &= ~std::uint64_t{0} << shift;
  double start = 0;
  std::memcpy(&start, &bits, sizeof start);

  const double t = within - start;
  const double cubic = table[at + 3] * t;
  const double quadratic = table[at + 2] + cubic;
  const double linear = table[at + 1] + quadratic * t;
  return {d * (1.0 / 6) + (table[at] + linear * t), 1.0 / 6 + (linear + (quadratic + cubic) * t)};
}

}  // namespace airfilm
