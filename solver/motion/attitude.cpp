#include "solver/motion/attitude.hpp"

#include <cmath>

#include "kernels/arithmetic.hpp"
#include "kernels/text.hpp"
#include "solver/motion/matrix3.hpp"

namespace airfilm {

std::string place(const Point& at) { return text("x = ", at.x * 1e6, " um, y = ", at.y * 1e6, " um"); }

std::string size_and_place(const LowestPoint& lowest) { return text(lowest.height * 1e9, " nm at ", place(lowest.at)); }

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

}  // namespace airfilm
