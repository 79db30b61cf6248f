#pragma once

// What narrows the gap as time goes on, on either back end: the disk's moving surface and the growth of the bulge.

#include <cmath>
#include <numbers>

#include "solver/shape/relief.hpp"

namespace airfilm {

/// A Wave, with `depth` its d as a function of (distance, offset).
struct Ripple {
  double amplitude, wavenumber, length;
  Linear depth;

  AIRFILM_HD double height(double distance, double offset) const {
    const double d = depth(distance, offset);
    return d < 0 || d > length ? 0 : amplitude * std::sin(wavenumber * d);
  }
};

/// A Bump.
struct Mound {
  double peak, distance, offset;
  double per_half_length, per_half_width;

  AIRFILM_HD double height(double at_distance, double at_offset) const {
    const double u = (at_distance - distance) * per_half_length, v = (at_offset - offset) * per_half_width;
    const double squared = u * u + v * v;
    return squared < 1 ? peak / 2 * (1 + std::cos(std::numbers::pi * std::sqrt(squared))) : 0;
  }
};

/// A TrackProfile, with a zero added at each end.
struct Track {
  const double* heights = nullptr;
  int count = 0;
  double from = 0, per_spacing = 0;

  AIRFILM_HD double height(double distance) const {
    const double place = (distance - from) * per_spacing;
    if (!(place > 0 && place < count - 1)) return 0;
    const int k = static_cast<int>(place);
    return heights[k] + (place - k) * (heights[k + 1] - heights[k]);
  }
};

/// All of them at one time.
struct Terrain {
  Linear distance, offset;  ///< The place on the disk that lies under a point of the slider.
  const Ripple* ripples = nullptr;
  const Mound* mounds = nullptr;
  int ripple_count = 0;
  int first_mound = 0, end_mound = 0;  ///< Those that may lie under the slider.
  Track track;
  Gaussian bulge;  ///< What it has gained on the slider's own.

  /// How much narrower the gap is at a point of the slider.
  AIRFILM_HD double operator()(double x, double y) const {
    const double along = distance(x, y), across = offset(x, y);
    double sum = bulge.height(x, y) + track.height(along);
    for (int k = 0; k < ripple_count; ++k) sum += ripples[k].height(along, across);
    for (int k = first_mound; k < end_mound; ++k) sum += mounds[k].height(along, across);
    return sum;
  }
};

}  // namespace airfilm
