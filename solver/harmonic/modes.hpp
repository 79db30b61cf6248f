#pragma once

// The search for a slider's three modes: the roots s of det(M s² + C s + K + Z(s)) = 0, with the body's mass M, the
// suspension's C and K, and the impedance Z of all other forces.

#include <array>
#include <complex>
#include <optional>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"

namespace airfilm {

using ComplexMatrix3 = std::array<std::array<std::complex<double>, 3>, 3>;

/// Follows one root. With the impedance frozen at its value at s, the slider has three modes; the search wants the s
/// that equals the one of its `rank` by frequency, so no two searches end on the same root.
///
/// It takes secant steps, and shortens those that do not help: gas that crosses the slider in a time T adds terms in
/// exp(-s T) to the impedance, which grow fast as the damping does.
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
  /// Takes the impedance at `shift`, or the news that it could not be found.
  void take(const std::optional<ComplexMatrix3>& impedance);

  bool converged() const { return converged_; }
  Mode mode() const;

 private:
  /// A value of s, and how far from it the frozen root lies.
  struct Trial {
    std::complex<double> at, miss;
  };

  /// Also sets the shape.
  std::complex<double> frozen_root(const ComplexMatrix3& impedance);

  const Case& problem_;
  int rank_;
  std::array<std::complex<double>, 3> shape_{};
  std::complex<double> root_;
  std::optional<Trial> best_;
  double change_ = 1;  ///< From the best trial to `root_`, relative to that.
  bool converged_ = false;
};

}  // namespace airfilm
