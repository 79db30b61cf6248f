#pragma once

// The laws of the forces on the slider besides the film's pressure, for one point of its surface.

#include <cmath>

#include "airfilm/case.hpp"
#include "airfilm/portable.hpp"

namespace airfilm {

/// A normal stress, positive away from the disk, and its derivative by the gap.
struct Stress {
  double value = 0, slope = 0;
};

/// The normal stresses that depend on the gap h alone. Each is zero when it is off. Those of the intermolecular and
/// electrostatic forces need h > 0, and that of contact h >= 0.
struct SurfaceLaws {
  static constexpr int contact_terms = 20;
  /// In standard deviations of the roughness. Beyond it, contact is below 1e-15 of its stress at no gap.
  static constexpr double contact_reach = 8;

  double attraction = 0, repulsion = 0;  ///< The factors of -1/h³ and 1/h⁹.
  double charge = 0;                     ///< The factor of -1/h².
  double per_roughness = 0;
  /// With t = h / roughness, the Chebyshev series of ln(contact stress) + t²/2 for t from 0 to `contact_reach`.
  double contact_series[contact_terms] = {};
  double friction = 0;
  bool any = false;

  static SurfaceLaws of(const Forces& forces);

  AIRFILM_HD Stress intermolecular(double h) const {
    if (attraction == 0 && repulsion == 0) return {};
    const double inverse = 1 / h, cube = inverse * inverse * inverse;
    const double pull = attraction * cube, push = repulsion * cube * cube * cube;
    return {push - pull, (3 * pull - 9 * push) * inverse};
  }

  AIRFILM_HD Stress electrostatic(double h) const {
    if (charge == 0) return {};
    const double inverse = 1 / h, pull = charge * inverse * inverse;
    return {-pull, 2 * pull * inverse};
  }

  AIRFILM_HD Stress contact(double h) const {
    const double t = h * per_roughness;
    if (per_roughness == 0 || t > contact_reach) return {};
    // Clenshaw's recurrence, and its derivative by x.
    const double x = t * (2 / contact_reach) - 1;
    double b1 = 0, b2 = 0, d1 = 0, d2 = 0;
    AIRFILM_UNROLL
    for (int k = contact_terms - 1; k > 0; --k) {
      const double b = contact_series[k] + 2 * x * b1 - b2, d = 2 * b1 + 2 * x * d1 - d2;
      b2 = b1;
      b1 = b;
      d2 = d1;
      d1 = d;
    }
    const double value = std::exp(contact_series[0] + x * b1 - b2 - t * t / 2);
    return {value, value * ((b1 + x * d1 - d2) * (2 / contact_reach) - t) * per_roughness};
  }
};

/// The shear stress of plane Couette flow divided by μU/h, where `knudsen` is the local mean free path over h.
///
/// With a = (2 - α)/α it is 1 / (1 + 2aK (1 + 0.1466 α g)), where g falls from 1 to 0 as K grows. That tends to the
/// free-molecular 1/(2aK), and to slip flow with the slip length (1 + 0.1466 α) a λ, which is that of the linearised
/// BGK equation at α = 1 and as α → 0. g is a rational fit to solutions of that equation, from which the Fukui-Kaneko
/// flow rate also comes.
AIRFILM_HD double couette_shear_factor(double knudsen, double accommodation) {
  const double above = knudsen + 0.35, below = above + (1.1 - 0.45 * accommodation) * knudsen * knudsen;  // Of g.
  const double scaled = accommodation * below;
  return scaled / (scaled + 2 * knudsen * (2 - accommodation) * (below + 0.1466 * accommodation * above));
}

/// Water vapour that the film compresses past saturation condenses, and carries no load (Strom et al., 2007).
struct Condensation {
  double onset = 0;     ///< The absolute pressure at which the vapour is saturated.
  double fraction = 0;  ///< The share of the pressure above that which is lost: the vapour's mole fraction.

  /// All zero for a dry gas.
  static Condensation of(const Gas& gas);

  /// The derivative of `loss` by the pressure.
  AIRFILM_HD double loss_slope(double pressure) const { return pressure > onset ? fraction : 0; }
  /// What to take off an absolute pressure in the forces.
  AIRFILM_HD double loss(double pressure) const { return loss_slope(pressure) * (pressure - onset); }
};

}  // namespace airfilm
