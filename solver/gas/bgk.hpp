#pragma once

#include <vector>

namespace airfilm {

/// Plane Poiseuille flow by the linearised BGK equation, between walls that reflect a fraction α diffusely. The method
/// is that of analytical discrete ordinates (Barichello and Siewert, Z. Angew. Math. Phys. 50, 972, 1999).
///
/// Across the gap, |x| < D/2, molecules with the normal speed ξ have the mean velocity g along it, where
///
///     g - ξ² g'' = u + ½,   u = Σ weight(ξ) g(ξ),   g + ξ g' (2 - α)/α = 0 at x = D/2.
///
/// The solution is a parabola, a constant and boundary layers cosh(x/ν); Qp is the mean of u divided by D/2.
class BgkChannel {
 public:
  explicit BgkChannel(double accommodation);

  /// Qp - D/6, for D from 1e-8 up. It grows as -ln D for small D, and tends to the slip coefficient for large D.
  double excess_flow_rate(double d) const;

 private:
  struct Layer {
    double thickness;           ///< ν.
    std::vector<double> shape;  ///< g / u for each speed.
  };

  double slip_;  ///< (2 - α)/α.
  std::vector<double> speeds_;
  std::vector<Layer> layers_;
};

}  // namespace airfilm
