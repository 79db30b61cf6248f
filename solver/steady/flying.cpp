#include "solver/steady/flying.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/text.hpp"
#include "solver/steady/matrix3.hpp"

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

std::string place(const Point& at) { return text("x = ", at.x * 1e6, " um, y = ", at.y * 1e6, " um"); }

Attitude moved(const Attitude& attitude, const Vector3& change, const Case& problem) {
  const Point pivot = problem.pivot();
  const double rise =
      change[0] + change[1] * (pivot.x - problem.slider.length) + change[2] * (pivot.y - problem.slider.width / 2);
  return {attitude.height + rise, attitude.pitch + change[1], attitude.roll + change[2]};
}

Vector3 change_between(const Attitude& from, const Attitude& to, const Case& problem) {
  const auto at_pivot = [&](const Attitude& attitude) {
    return Plane::of(attitude, problem.slider).at(problem.pivot().x, problem.pivot().y);
  };
  return {at_pivot(to) - at_pivot(from), to.pitch - from.pitch, to.roll - from.roll};
}

Vector3 lever(const Case& problem, Point at) { return {1, problem.pivot().x - at.x, problem.pivot().y - at.y}; }

Matrix3 mass_matrix(const Case& problem) {
  const Slider& slider = problem.slider;
  const Vector3 arm = lever(problem, slider.mass_center.value_or(slider.middle()));
  Matrix3 mass{{{}, {0, slider.pitch_inertia, 0}, {0, 0, slider.roll_inertia}}};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column) mass[row][column] += slider.mass * arm[row] * arm[column];
  }
  return mass;
}

Vector3 suspension_force(const Suspension& suspension, const Attitude& attitude) {
  return {-suspension.load,
          suspension.pitch_torque + suspension.pitch_stiffness * (suspension.static_pitch - attitude.pitch),
          suspension.roll_torque + suspension.roll_stiffness * (suspension.static_roll - attitude.roll)};
}

Matrix3 with_suspension(Matrix3 stiffness, const Case& problem) {
  if (problem.suspension) {
    stiffness[1][1] += problem.suspension->pitch_stiffness;
    stiffness[2][2] += problem.suspension->roll_stiffness;
  }
  return stiffness;
}

bool is_stable(const Matrix3& stiffness, const Slider& slider) {
  const Vector3 lengths{1, slider.length, slider.width};
  Matrix3 scaled{};
  for (int row = 0; row < 3; ++row) {
    for (int column = 0; column < 3; ++column)
      scaled[row][column] = stiffness[row][column] / (lengths[row] * lengths[column]);
  }
  return is_positive_stable(scaled);
}

GapGauge::GapGauge(const Case& problem, const Attitude& attitude, const LowestPoint& lowest) {
  const Slider& slider = problem.slider;
  const Plane plane = Plane::of(attitude, slider);
  const std::array<Point, 5> points{
      lowest.at, {0, 0}, {slider.length, 0}, {0, slider.width}, {slider.length, slider.width}};
  for (std::size_t n = 0; n < points.size(); ++n) {
    const auto [x, y] = points[n];
    const double gap = lowest.height + std::abs(plane.at(x, y) - plane.at(lowest.at.x, lowest.at.y));
    for (int k = 0; k < 3; ++k) rates_[n][k] = Plane::mode(k, problem.pivot()).at(x, y) / gap;
  }
}

double GapGauge::operator()(const Vector3& change) const {
  double largest = 0;
  for (const Vector3& rate : rates_) {
    largest = larger(std::abs(rate[0] * change[0] + rate[1] * change[1] + rate[2] * change[2]), largest);
  }
  return largest;
}

Matrix3 GapGauge::metric() const {
  Matrix3 sum{};
  for (const Vector3& rate : rates_) {
    for (int row = 0; row < 3; ++row) {
      for (int column = 0; column < 3; ++column) sum[row][column] += rate[row] * rate[column];
    }
  }
  return sum;
}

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
