#include "solver/gas/bgk.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace airfilm {
namespace {

constexpr int ordinates = 40;
using Values = std::array<double, ordinates>;

struct Quadrature {
  Values speeds, weights;
};

/// The trapezoid rule for ∫ exp(-ξ²) dξ, on speeds that are even above 1 and geometric below it, because molecules as
/// slow as ξ ≈ D carry a thin channel's flow. The Maxwellian's moments 1 and ½ are then made exact.
Quadrature maxwellian_quadrature() {
  Quadrature rule{};
  double mass = 0, energy = 0;
  for (int k = 0; k < ordinates; ++k) {
    const double t = -20.8 + 0.65 * k;
    const double tail = std::exp(-t - 18);
    const double growth = std::exp(t - tail);
    const double speed = std::log1p(growth);
    rule.speeds[k] = speed;
    rule.weights[k] = std::exp(-speed * speed) * growth / (1 + growth) * (1 + tail);
    mass += rule.weights[k];
    energy += rule.weights[k] * speed * speed;
  }
  for (double& weight : rule.weights) weight /= mass;
  for (double& speed : rule.speeds) speed *= std::sqrt(mass / (2 * energy));
  return rule;
}

/// ν² - ξ² for each speed, where ν is the root of Σ weight ξ² / (ν² - ξ²) between speed `k` and the next. A root can
/// lie within rounding of either speed, so the bisection is on the logarithm of the ratio of its distances from the
/// two.
Values distances_to_root(const Quadrature& rule, int k) {
  Values squares{}, distances{};
  for (int m = 0; m < ordinates; ++m) squares[m] = rule.speeds[m] * rule.speeds[m];
  const double span = squares[k + 1] - squares[k];
  double low = -100, high = 100;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    const double ratio = std::exp(middle);
    const double above = span * ratio / (1 + ratio), below = span / (1 + ratio);
    double sum = 0;
    for (int m = 0; m < ordinates; ++m) {
      distances[m] = m <= k ? squares[k] - squares[m] + above : squares[k + 1] - squares[m] - below;
      sum += rule.weights[m] * squares[m] / distances[m];
    }
    (sum > 0 ? low : high) = middle;
  }
  return distances;
}

/// Gaussian elimination with row pivoting. Each row ends with its right-hand side.
Values solve(std::array<std::array<double, ordinates + 1>, ordinates>& rows) {
  for (int k = 0; k < ordinates; ++k) {
    const auto smaller = [k](const auto& a, const auto& b) { return std::abs(a[k]) < std::abs(b[k]); };
    std::swap(rows[k], *std::max_element(rows.begin() + k, rows.end(), smaller));
    for (int row = k + 1; row < ordinates; ++row) {
      const double factor = rows[row][k] / rows[k][k];
      for (int column = k + 1; column <= ordinates; ++column) rows[row][column] -= factor * rows[k][column];
    }
  }
  Values unknowns{};
  for (int k = ordinates - 1; k >= 0; --k) {
    double rest = rows[k][ordinates];
    for (int column = k + 1; column < ordinates; ++column) rest -= rows[k][column] * unknowns[column];
    unknowns[k] = rest / rows[k][k];
  }
  return unknowns;
}

}  // namespace

BgkChannel::BgkChannel(double accommodation) : slip_((2 - accommodation) / accommodation) {
  const Quadrature rule = maxwellian_quadrature();
  speeds_.assign(rule.speeds.begin(), rule.speeds.end());
  for (int k = 0; k + 1 < ordinates; ++k) {
    const Values distances = distances_to_root(rule, k);
    const double square = speeds_[k] * speeds_[k] + distances[k];
    Layer& layer = layers_.emplace_back(Layer{std::sqrt(square), {}});
    for (const double distance : distances) layer.shape.push_back(square / distance);
  }
}

double BgkChannel::excess_flow_rate(double d) const {
  // The parabola is g = (D²/4 - x²)/2 + ½ - ξ². The wall's condition, for each speed, fixes the other amplitudes.
  const double half = d / 2;
  std::array<std::array<double, ordinates + 1>, ordinates> wall{};
  Values means{};
  for (int m = 0; m + 1 < ordinates; ++m) {
    const Layer& layer = layers_[m];
    const double tanh = std::tanh(half / layer.thickness);
    const double gradient = tanh / layer.thickness;
    means[m] = tanh * layer.thickness / half;
    for (int k = 0; k < ordinates; ++k) wall[k][m] = layer.shape[k] * (1 + slip_ * speeds_[k] * gradient);
  }
  means.back() = 1;
  for (int k = 0; k < ordinates; ++k) {
    wall[k][ordinates - 1] = 1;
    wall[k][ordinates] = speeds_[k] * (speeds_[k] + slip_ * half) - 0.5;
  }
  const Values amplitudes = solve(wall);
  double mean = 0;
  for (int m = 0; m < ordinates; ++m) mean += amplitudes[m] * means[m];
  return mean / half;
}

}  // namespace airfilm
