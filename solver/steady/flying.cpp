#include "solver/steady/flying.hpp"

#include <algorithm>
#include <cmath>

#include "solver/motion/matrix3.hpp"

namespace airfilm {
namespace {

bool feels_the_disk(const Case& problem) { return problem.forces.intermolecular || problem.forces.voltage != 0; }

/// The implicit step (stiffness + drag × metric)⁻¹ force, with the least drag that makes it stable and `fits`.
template <class Fits>
Vector3 creep(const Matrix3& stiffness, const Matrix3& metric, const Vector3& force, const Fits& fits) {
  Matrix3 rates{};  // The transpose of metric⁻¹ stiffness.
  for (int k = 0; k < 3; ++k) rates[k] = solve(metric, {stiffness[0][k], stiffness[1][k], stiffness[2][k]});
  const Vector3 velocity = solve(metric, force);
  double drag = 1e-3 * std::sqrt(velocity[0] * force[0] + velocity[1] * force[1] + velocity[2] * force[2]);
  for (int attempt = 0; attempt < 300; ++attempt, drag *= 1.25) {
    Matrix3 damped = stiffness;
    Matrix3 damped_rates = rates;
    for (int row = 0; row < 3; ++row) {
      damped_rates[row][row] += drag;
      for (int column = 0; column < 3; ++column) damped[row][column] += drag * metric[row][column];
    }
    const Vector3 change = solve(damped, force);
    if (is_positive_stable(damped_rates) && fits(change)) return change;
  }
  return {};
}

}  // namespace

std::vector<Attitude> first_guesses(const Case& problem, const Shape& shape) {
  const auto clearing = [&](Attitude attitude, double gap) {
    attitude.height += gap - shape.lowest(attitude).height;
    return attitude;
  };
  std::vector<Attitude> guesses;
  if (problem.attitude) {
    // Attraction adds balances next to the disk. A slider that comes from above meets the flying one first.
    const double least = feels_the_disk(problem) ? 15e-9 : 2e-9;
    const bool clear = shape.lowest(*problem.attitude).height >= least;
    guesses.push_back(clear ? *problem.attitude : clearing(*problem.attitude, least));
  }
  // The least gap, and how much higher the leading edge is.
  for (const auto& [gap, wedge] :
       {std::pair{20e-9, 130e-9}, {80e-9, 500e-9}, {8e-9, 40e-9}, {80e-9, 130e-9}, {3e-9, 300e-9}, {1e-6, 3e-6}}) {
    guesses.push_back(clearing({0, wedge / problem.slider.length, 0}, gap));
  }
  return guesses;
}

Move next_move(const Case& problem, const Shape& shape, const Attitude& attitude, const LowestPoint& lowest,
               const Loads& loads, Approach approach) {
  Vector3 force = suspension_force(*problem.suspension, attitude);
  for (int k = 0; k < 3; ++k) force[k] += loads.total[k] + loads.correction[k];
  const Matrix3 stiffness = with_suspension(loads.stiffness, problem);

  // Shorter moves near an attracting disk, so as not to pass over the flying balance and the unstable one below it.
  const bool careful = approach == Approach::aim || (feels_the_disk(problem) && lowest.height < 10e-9);
  const double longest = careful ? 0.25 : 0.5;
  const GapGauge gauge(problem, attitude, lowest);
  const auto fits = [&](const Vector3& change) {
    return gauge(change) <= longest &&
           shape.lowest(moved(attitude, change, problem)).height >= (1 - longest) * lowest.height;
  };
  const bool stable = is_stable(stiffness, problem.slider);
  Vector3 change = solve(stiffness, force);
  const bool whole = stable && fits(change);
  if (!(gauge(change) < (approach == Approach::aim ? 1e3 : (stable ? 3 : 0)))) {
    change = creep(stiffness, gauge.metric(), force, fits);
  } else if (!whole) {
    while (!fits(change)) {
      for (double& part : change) part *= 0.8;
    }
  }
  return {change, gauge(change), whole,
          std::hypot(force[0], force[1] / problem.slider.length, force[2] / problem.slider.width)};
}

}  // namespace airfilm
