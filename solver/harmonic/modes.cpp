#include "solver/harmonic/modes.hpp"

#include <algorithm>
#include <numbers>

#include "solver/motion/attitude.hpp"
#include "solver/motion/matrix3.hpp"

namespace airfilm {
namespace {

using Number = std::complex<double>;
using Triple = std::array<Number, 3>;

/// The last move of a converged root. The error that it leaves is about ten times smaller.
constexpr double root_tolerance = 3e-4;
constexpr double tightest_residual = 1e-5, loosest_residual = 1e-3;

ComplexMatrix3 with_suspension(ComplexMatrix3 impedance, const Case& problem, Number s) {
  const Suspension spring = problem.suspension.value_or(Suspension{});
  impedance[0][0] += spring.stiffness + s * spring.damping;
  impedance[1][1] += spring.pitch_stiffness + s * spring.pitch_damping;
  impedance[2][2] += spring.roll_stiffness + s * spring.roll_damping;
  return impedance;
}

/// By Cardano's formula, in the order of their real parts.
Triple eigenvalues(ComplexMatrix3 a) {
  const Number mean = (a[0][0] + a[1][1] + a[2][2]) / 3.0;
  for (int k = 0; k < 3; ++k) a[k][k] -= mean;
  const Number p = (minor_of(a, 0, 0) + minor_of(a, 1, 1) + minor_of(a, 2, 2)) / 3.0;
  const Number q = determinant(a) / 2.0;
  const Number root = std::sqrt(q * q + p * p * p);
  const Number u = std::pow(std::abs(q + root) > std::abs(q - root) ? q + root : q - root, 1.0 / 3);
  Triple values{mean, mean, mean};
  for (int k = 0; k < 3 && u != 0.0; ++k) {
    const Number turned = u * std::polar(1.0, 2 * std::numbers::pi * k / 3);
    values[k] += turned - p / turned;
  }
  std::ranges::sort(values, {}, [](Number value) { return value.real(); });
  return values;
}

/// Each row's cofactors are one. The row with the largest diagonal cofactor gives it best, in any units.
Triple eigenvector(ComplexMatrix3 a, Number eigenvalue) {
  for (int k = 0; k < 3; ++k) a[k][k] -= eigenvalue;
  const int row =
      std::max({0, 1, 2}, [&](int j, int k) { return std::abs(minor_of(a, j, j)) < std::abs(minor_of(a, k, k)); });
  return {minor_of(a, row, 0), minor_of(a, row, 1), minor_of(a, row, 2)};
}

}  // namespace

ModeSearch::ModeSearch(const Case& problem, int rank, const ComplexMatrix3& first)
    : problem_(problem), rank_(rank), root_(frozen_root(with_suspension(first, problem, 0))) {}

double ModeSearch::tolerance() const {
  return std::clamp(0.02 * change_ * change_, tightest_residual, loosest_residual);
}

void ModeSearch::take(const std::optional<ComplexMatrix3>& impedance) {
  const Trial trial{root_, impedance ? frozen_root(with_suspension(*impedance, problem_, root_)) - root_ : INFINITY};
  const Trial earlier = best_.value_or(trial);
  // Trials that lie closer than their own errors tell neither the slope nor which is better.
  const bool apart = best_ && change_ > root_tolerance;
  const bool helps = !apart || std::abs(trial.miss) < std::abs(earlier.miss);
  const Trial from = helps ? trial : earlier;
  Number step = apart && impedance ? from.miss * (earlier.at - trial.at) / (trial.miss - earlier.miss) : from.miss;
  converged_ = helps && tolerance() == tightest_residual && std::abs(step) <= root_tolerance * std::abs(from.at);
  const double longest = std::min(0.5, apart ? (helps ? 2 : 0.4) * change_ : 1) * std::abs(from.at);
  if (std::abs(step) > longest) step *= longest / std::abs(step);
  best_ = from;
  root_ = from.at + step;
  change_ = std::abs(step) / std::abs(from.at);
}

Number ModeSearch::frozen_root(const ComplexMatrix3& impedance) {
  const Matrix3 mass = mass_matrix(problem_);
  ComplexMatrix3 rates{};  // M⁻¹ Z, whose eigenvalues are -s².
  for (int k = 0; k < 3; ++k) {
    Vector3 unit{};
    unit.at(k) = 1;
    const Vector3 response = solve(mass, unit);
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) rates[row][column] += response[row] * impedance[k][column];
    }
  }
  const Number square = eigenvalues(rates)[rank_];
  shape_ = eigenvector(rates, square);
  return Number(0, 1) * std::sqrt(square);
}

Mode ModeSearch::mode() const {
  const Slider& slider = problem_.slider;
  Number largest = 0;
  for (const Point corner : {Point{slider.length, 0}, {slider.length, slider.width}, {0, 0}, {0, slider.width}}) {
    const Vector3 arm = lever(problem_, corner);
    const Number swing = arm[0] * shape_[0] + arm[1] * shape_[1] + arm[2] * shape_[2];
    // A tie, as on a symmetric slider, goes to the earlier corner whatever the rounding.
    if (std::abs(swing) > 1.001 * std::abs(largest)) largest = swing;
  }
  Mode mode{root_.imag() / (2 * std::numbers::pi), -root_.real() / std::abs(root_)};
  for (int k = 0; k < 3; ++k) {
    mode.shape_real[k] = (shape_[k] / largest).real();
    mode.shape_imag[k] = (shape_[k] / largest).imag();
  }
  return mode;
}

}  // namespace airfilm
