#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "solver/film/conditions.hpp"

namespace airfilm {

/// The ends of the last few steps, and the formulas that rest on them.
class Past {
 public:
  static constexpr int depth = 6;
  /// A factor for each moment, latest first.
  using Weights = std::array<double, depth>;

  struct Moment {
    double time = 0;
    Attitude attitude;
    Vector3 force{};  ///< All that the film and the disk do to the slider.
    Vector3 shear{};  ///< The part of that which is shear.
  };

  int size() const { return static_cast<int>(std::min<std::uint64_t>(count_, depth)); }
  /// Where the moment `back` steps before the latest is kept, in a ring of `room` places.
  int slot(int back, int room = depth) const { return static_cast<int>((count_ + room - 1 - back) % room); }
  const Moment& operator[](int back) const { return moments_[slot(back)]; }
  void add(const Moment& moment) { moments_[count_++ % depth] = moment; }

  /// The rate of change at `time` is the first factor times the value then, plus the others times the last two values:
  /// the backward difference formula of second order, or after one moment that of first order.
  std::array<double, 3> rate_factors(double time) const;

  /// Extrapolates to `time` by the polynomial through the last `points` moments.
  Weights extrapolation(double time, int points) const;
  /// Likewise, through as many moments as the force shows to be smooth.
  Weights best_extrapolation(double time, const Slider& slider) const;
  Moment combine(const Weights& weights) const;

 private:
  std::array<Moment, depth> moments_{};
  std::uint64_t count_ = 0;
};

/// The size of a difference between forces on z, pitch and roll, in newtons.
double distance_between(const Vector3& a, const Vector3& b, const Slider& slider);

}  // namespace airfilm
