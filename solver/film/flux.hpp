#pragma once

// The flow through one face, by Scharfetter and Gummel's formula.
//
// Along a stretch with one gap h, and with Γ frozen at the mean pressure, the flux q = p h U / 2 - Γ ∂p/∂x is
//
//     q = (p_upwind - transmission × p_downwind) / resistance,
//
// where transmission = exp(-Pe), resistance = (length / Γ) (1 - exp(-Pe)) / Pe, and Pe = |U| h length / (2 Γ).
// Stretches in series have a flux of the same form, so a step in the gap is never averaged over.

#include <bit>
#include <cstdint>

#include "kernels/arithmetic.hpp"
#include "solver/film/conditions.hpp"

namespace airfilm {

/// A coarse grid can put a sample of the gap below the disk although the slider flies. It then counts as this.
inline constexpr double least_gap = 1e-12;

/// A number with its derivatives by a face's mean pressure and by its gap.
struct Varying {
  double value, by_pressure, by_gap;

  AIRFILM_HD friend Varying operator+(Varying a, Varying b) {
    return {a.value + b.value, a.by_pressure + b.by_pressure, a.by_gap + b.by_gap};
  }
  AIRFILM_HD friend Varying operator*(Varying a, Varying b) {
    return {a.value * b.value, a.by_pressure * b.value + a.value * b.by_pressure,
            a.by_gap * b.value + a.value * b.by_gap};
  }
};

struct Decay {
  double at_end;  ///< exp(-x).
  double mean;    ///< (1 - exp(-x)) / x.
};

/// For x ≥ 0, to 1e-15. Unlike std::exp it vectorises, and one polynomial gives both values.
AIRFILM_HD Decay decay(double x) {
  constexpr double ln2 = 0.693147180559945309;
  constexpr double rounder = 0x1.8p52;  // Adding it leaves the nearest integer in the low bits.
  const double bounded = smaller(x, 40.0);
  const double shifted = rounder - bounded * (1 / ln2);
  const double halvings = rounder - shifted;
  const double r = halvings * ln2 - bounded;

  constexpr double inverse_factorials[] = {1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880,
                                           1.0 / 40320,     1.0 / 5040,     1.0 / 720,     1.0 / 120,
                                           1.0 / 24,        1.0 / 6,        1.0 / 2,       1.0};
  double series = inverse_factorials[0];  // (exp(r) - 1) / r
  AIRFILM_UNROLL
  for (int k = 1; k < 12; ++k) series = series * r + inverse_factorials[k];
  const double power = std::bit_cast<double>((std::bit_cast<std::uint64_t>(shifted) + 1023) << 52);
  const double at_end = power * (1 + r * series);
  const double quotient = (1 - at_end) / larger(x, 0.25);
  return {at_end, halvings == 0 ? series : quotient};
}

struct Passage {
  Varying resistance, transmission;

  /// A stretch with one gap.
  AIRFILM_HD static Passage of(const GasLaw& gas, double pressure, double gap, double length, double speed) {
    const double h = larger(gap, least_gap);
    const double d = gas.rarefaction * pressure * h;
    const FlowRate rate = flow_rate(gas.flow_rates, d);
    const double rate_factor = gas.conductance * rate.value;
    const double inverse = 1 / (rate_factor * h * pressure);  // One division serves all three.
    const double per_gap = inverse * rate_factor * pressure;
    const double per_pressure = inverse * rate_factor * h;
    const double per_rate_factor = inverse * h * pressure;

    const double diffusive = length * per_rate_factor * per_gap * per_gap;  // length / Γ
    const double peclet = 0.5 * speed * h * diffusive;
    const Decay decayed = decay(peclet);
    const double resistance = diffusive * decayed.mean;
    // Pe falls with the pressure and the gap at these relative rates.
    const double exponent = d * rate.slope * gas.conductance * per_rate_factor;  // ∂ ln Qp / ∂ ln D
    const double by_pressure = exponent * per_pressure;
    const double by_gap = (1 + exponent) * per_gap;
    const double leak = diffusive * decayed.at_end;
    const double passed = peclet * decayed.at_end;
    return {{resistance, -leak * by_pressure, -leak * by_gap - resistance * per_gap},
            {decayed.at_end, passed * by_pressure, passed * by_gap}};
  }

  /// This passage followed, downwind, by another.
  AIRFILM_HD Passage then(const Passage& next) const {
    return {resistance + transmission * next.resistance, transmission * next.transmission};
  }
};

/// The flow along an axis from a face's low node to its high one is from_low × p_low - from_high × p_high.
struct FaceFlow {
  double from_low = 0, from_high = 0;
  double by_pressure = 0, by_gap = 0;  ///< The flow's derivatives through those two factors.

  /// Adds a strip of the given width, with the disk moving `forwards` along the axis or against it.
  AIRFILM_HD void add(const Passage& passage, double width, bool forwards, double low, double high) {
    const double per_resistance = 1 / passage.resistance.value;
    const double downwind = forwards ? high : low;
    const double flux = ((forwards ? low : high) - passage.transmission.value * downwind) * per_resistance;
    const double open = width * per_resistance;
    const double damped = open * passage.transmission.value;
    const double against = forwards ? -open : open;
    from_low += forwards ? open : damped;
    from_high += forwards ? damped : open;
    by_pressure += against * (passage.transmission.by_pressure * downwind + flux * passage.resistance.by_pressure);
    by_gap += against * (passage.transmission.by_gap * downwind + flux * passage.resistance.by_gap);
  }
};

}  // namespace airfilm
