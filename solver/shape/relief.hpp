#pragma once

// The smooth part of the recess.

#include <cmath>

#include "airfilm/slider.hpp"
#include "solver/shape/region.hpp"

namespace airfilm {

/// The weights of the samples `first` to `first + 3` of a row of `count`, at a position counted in spacings. Between
/// two samples the curve is the parabola through them with the mean of their second differences, so it is continuous.
/// Samples outside the row get no weight.
struct QuadraticWeights {
  int first;
  double of[4];

  AIRFILM_HD QuadraticWeights(double position, int count) {
    const int left = position < count - 2 ? static_cast<int>(position) : count - 2;
    const bool has_before = left > 0, has_after = left + 2 < count;
    const double t = position - left;
    const double sag = t * (t - 1) * (has_before && has_after ? 0.25 : 0.5);
    const double before = has_before ? sag : 0, after = has_after ? sag : 0;
    first = left - 1;
    of[0] = before;
    of[1] = 1 - t - 2 * before + after;
    of[2] = t + before - 2 * after;
    of[3] = after;
  }
};

/// Where a height map lies, and where its heights start in the table of all maps' heights.
struct Lattice {
  Box box;
  double per_x, per_y;  ///< Spacings a metre.
  int nx, ny;
  int first;

  AIRFILM_HD double height(const double* heights, double x, double y) const {
    if (!box.contains(x, y)) return 0;
    const QuadraticWeights along((x - box.x0) * per_x, nx), across((y - box.y0) * per_y, ny);
    double sum = 0;
    AIRFILM_UNROLL
    for (int j = 0; j < 4; ++j) {
      AIRFILM_UNROLL
      for (int i = 0; i < 4; ++i) {
        const double weight = along.of[i] * across.of[j];
        if (weight != 0) sum += weight * heights[first + (across.first + j) * nx + along.first + i];
      }
    }
    return sum;
  }
};

struct Gaussian {
  /// In standard deviations. Farther out, less than 1e-13 of the height is left, and it is dropped.
  static constexpr double reach = 8;

  double peak = 0;
  Point center;
  double per_sigma_x = 0, per_sigma_y = 0;

  AIRFILM_HD double height(double x, double y) const {
    if (peak == 0) return 0;
    const double u = (x - center.x) * per_sigma_x, v = (y - center.y) * per_sigma_y;
    const double squared = u * u + v * v;
    return squared < reach * reach ? peak * std::exp(-0.5 * squared) : 0;
  }
};

/// The function xx x² + xy x y + yy y² + linear.
struct Quadratic {
  double xx = 0, xy = 0, yy = 0;
  Linear linear;

  AIRFILM_HD double operator()(double x, double y) const { return x * (xx * x + xy * y) + yy * y * y + linear(x, y); }
  AIRFILM_HD Point gradient(Point p) const {
    return {2 * xx * p.x + xy * p.y + linear.a, 2 * yy * p.y + xy * p.x + linear.b};
  }
  AIRFILM_HD Quadratic operator+(const Quadratic& f) const {
    return {xx + f.xx, xy + f.xy, yy + f.yy, linear + f.linear};
  }
  AIRFILM_HD Quadratic operator+(const Linear& plane) const { return {xx, xy, yy, linear + plane}; }
};

struct Relief {
  Quadratic bow;  ///< The recess due to crown, camber and twist.
  Gaussian bulge;
  int map_count = 0;
  const Lattice* maps = nullptr;
  const double* heights = nullptr;

  /// The bulge and the maps, towards the disk.
  AIRFILM_HD double bumps(double x, double y) const {
    double sum = bulge.height(x, y);
    for (int k = 0; k < map_count; ++k) sum += maps[k].height(heights, x, y);
    return sum;
  }
  AIRFILM_HD double operator()(double x, double y) const { return bow(x, y) - bumps(x, y); }
};

}  // namespace airfilm
