#include "solver/gas/flow_rate.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include "kernels/text.hpp"
#include "solver/gas/bgk.hpp"

namespace airfilm {
namespace {

/// Qp - D/6 against D.
using Excess = std::function<double(double)>;

/// The slip laws Q = 1 + 6 a K + `second` K².
Excess slip_law(double accommodation, double second) {
  const double a = (2 - accommodation) / accommodation;
  return [=](double d) { return half_root_pi * (a + second / 6 * half_root_pi / d); };
}

/// The polynomial in log D through the BGK equation's solutions at Chebyshev points, in barycentric form. It spares
/// solving the equation for every piece of the table.
Excess fukui_kaneko(double accommodation) {
  constexpr int points = 128;
  const BgkChannel channel(accommodation);
  std::vector<double> octaves, values, weights;
  for (int k = 0; k < points; ++k) {
    const double angle = std::numbers::pi * (k + 0.5) / points;
    octaves.push_back((FlowRateTable::octaves + 0.1) * std::cos(angle));
    values.push_back(channel.excess_flow_rate(std::exp2(octaves.back())));
    weights.push_back(k % 2 == 0 ? std::sin(angle) : -std::sin(angle));
  }
  return [=](double d) {
    const double octave = std::log2(d);
    double sum = 0, total = 0;
    for (int k = 0; k < points; ++k) {
      const double weight = weights[k] / (octave - octaves[k]);
      sum += weight * values[k];
      total += weight;
    }
    return sum / total;
  };
}

Excess excess_of(Rarefaction rarefaction, double accommodation) {
  switch (rarefaction) {
    case Rarefaction::fukui_kaneko:
      return fukui_kaneko(accommodation);
    case Rarefaction::first_order:
      return slip_law(accommodation, 0);
    case Rarefaction::one_and_a_half_order:
      return slip_law(accommodation, 8.0 / 3);
    case Rarefaction::second_order:
      return slip_law(accommodation, 6);
    case Rarefaction::continuum:
      break;
  }
  return [](double) { return 0.0; };
}

/// Where one piece of the table ends and the next starts.
struct Knot {
  double d, value, slope;
};

Knot knot(const Excess& excess, int index) {
  constexpr int per_octave = 1 << FlowRateTable::piece_bits;
  const double d =
      std::ldexp(FlowRateTable::lowest * (per_octave + index % per_octave) / per_octave, index / per_octave);
  const double step = 1e-5 * d;
  const double before = excess(d - step), after = excess(d + step);
  return {d, (before + after) / 2, (after - before) / (2 * step)};
}

}  // namespace

FlowRateTable::FlowRateTable(Rarefaction rarefaction, double accommodation) {
  require(accommodation > 0 && accommodation <= 1, "gas.accommodation must be above 0 and at most 1, not ",
          accommodation);
  const Excess excess = excess_of(rarefaction, accommodation);
  Knot start = knot(excess, 0);
  for (int piece = 0; piece < pieces; ++piece) {
    const Knot end = knot(excess, piece + 1);
    const double width = end.d - start.d;
    const double chord = (end.value - start.value) / width;
    coefficients_.insert(coefficients_.end(),
                         {start.value, start.slope, (3 * chord - 2 * start.slope - end.slope) / width,
                          (start.slope + end.slope - 2 * chord) / (width * width)});
    start = end;
  }
}

double FlowRateTable::flow_factor(double knudsen) const {
  if (knudsen == 0) return 1;
  const double d = half_root_pi / knudsen;
  return 6 * flow_rate(coefficients_.data(), d).value / d;
}

}  // namespace airfilm
