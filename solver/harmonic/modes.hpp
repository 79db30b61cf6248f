#pragma once

// The search for a slider's three modes: the roots s of det(M s² + C s + K + Z(s)) = 0, with the body's mass M, the
// suspension's C and K, and the impedance Z of all other forces.

#include <array>
#include <complex>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"

namespace airfilm {

using ComplexMatrix3 = std::array<std::array<std::complex<double>, 3>, 3>;

/// Follows one root by the secant method: it takes the impedance as linear in s² through its last two values, and
/// moves to the root of that model which has its `rank` by frequency. So no two searches end on the same mode.
class ModeSearch {
 public:
  /// The impedance at this frequency starts all three searches. It is that of trapped gas, which every film has, even
  /// one with no static stiffness.
  static constexpr std::complex<double> first_shift{0, 1e8};

  /// `first` is the impedance at `first_shift`.
  ModeSearch(const Case& problem, int rank, const ComplexMatrix3& first);

  /// Where the impedance is wanted next, and to what residual.
  std::complex<double> shift() const { return root_; }
  double tolerance() const;
  void take(const ComplexMatrix3& impedance);

  bool converged() const { return converged_; }
  Mode mode() const;

 private:
  void move(const ComplexMatrix3& impedance, const ComplexMatrix3& slope);

  const Case& problem_;
  int rank_;
  std::complex<double> root_ = first_shift, last_root_;
  ComplexMatrix3 last_impedance_{};
  std::array<std::complex<double>, 3> shape_{};
  double change_ = 1;  ///< Of the root by the last move, relative to it.
  bool converged_ = false;
};

}  // namespace airfilm
