#include "solver/dynamics/past.hpp"

#include <cmath>
#include <limits>

namespace airfilm {

std::array<double, 3> Past::rate_factors(double time) const {
  const double step = time - (*this)[0].time;
  if (size() == 1) return {1 / step, -1 / step, 0};
  const double before = (*this)[0].time - (*this)[1].time;
  const double latest = -(1 / step + 1 / before), earlier = step / (before * (step + before));
  return {-latest - earlier, latest, earlier};
}

Past::Weights Past::extrapolation(double time, int points) const {
  Weights weights{};
  for (int k = 0; k < points; ++k) {
    weights[k] = 1;
    for (int other = 0; other < points; ++other) {
      if (other != k) weights[k] *= (time - (*this)[other].time) / ((*this)[k].time - (*this)[other].time);
    }
  }
  return weights;
}

// Each further point changes a smooth history's answer less, and that of a kink or of noise more.
Past::Weights Past::best_extrapolation(double time, const Slider& slider) const {
  Weights best = extrapolation(time, 1);
  Vector3 force = (*this)[0].force;
  double least = std::numeric_limits<double>::infinity();
  for (int points = 2; points <= size(); ++points) {
    const Weights weights = extrapolation(time, points);
    const Vector3 next = combine(weights).force;
    if (const double change = distance_between(next, force, slider); change < least) {
      least = change;
      best = weights;
    }
    force = next;
  }
  return best;
}

Past::Moment Past::combine(const Weights& weights) const {
  Moment sum;
  for (int back = 0; back < size(); ++back) {
    const auto& [time, attitude, force, shear] = (*this)[back];
    sum.time += weights[back] * time;
    sum.attitude.height += weights[back] * attitude.height;
    sum.attitude.pitch += weights[back] * attitude.pitch;
    sum.attitude.roll += weights[back] * attitude.roll;
    for (int k = 0; k < 3; ++k) {
      sum.force[k] += weights[back] * force[k];
      sum.shear[k] += weights[back] * shear[k];
    }
  }
  return sum;
}

double distance_between(const Vector3& a, const Vector3& b, const Slider& slider) {
  return std::hypot(a[0] - b[0], (a[1] - b[1]) * 2 / slider.length, (a[2] - b[2]) * 2 / slider.width);
}

}  // namespace airfilm
