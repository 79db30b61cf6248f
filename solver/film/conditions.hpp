#pragma once

#include <array>

#include "airfilm/case.hpp"
#include "solver/gas/flow_rate.hpp"

namespace airfilm {

/// A change of attitude as (z, pitch, roll) about the pivot, or the forces that do work on those.
using Vector3 = std::array<double, 3>;

/// The part of the gap that the attitude gives.
struct Plane {
  double at_origin = 0, slope_x = 0, slope_y = 0;

  AIRFILM_HD double at(double x, double y) const { return at_origin + slope_x * x + slope_y * y; }

  static Plane of(const Attitude& attitude, const Slider& slider) {
    return {attitude.height + attitude.pitch * slider.length + attitude.roll * slider.width / 2, -attitude.pitch,
            -attitude.roll};
  }
  /// The change of the gap for a unit of z (0), pitch (1) or roll (2).
  AIRFILM_HD static Plane mode(int k, Point pivot) {
    return {k == 0 ? 1 : (k == 1 ? pivot.x : pivot.y), k == 1 ? -1.0 : 0.0, k == 2 ? -1.0 : 0.0};
  }
  bool operator==(const Plane&) const = default;
};

/// The disk's velocity, which is that of a rigid body.
struct DiskVelocity {
  double at_origin[2] = {};
  double rotation = 0;

  /// The component along an axis depends only on the position `across` it.
  AIRFILM_HD double along(int axis, double across) const {
    return at_origin[axis] + (axis == 0 ? rotation : -rotation) * across;
  }

  static DiskVelocity of(const Disk& disk, const Slider& slider);
  bool operator==(const DiskVelocity&) const = default;
};

/// The gas, as the flux needs it: D = rarefaction × p h and Γ = conductance × h² Qp(D).
struct GasLaw {
  double rarefaction = 0;
  double conductance = 0;
  const double* flow_rates = nullptr;  ///< A FlowRateTable's data, on the device.

  static GasLaw of(const Gas& gas, const double* flow_rates);
  bool operator==(const GasLaw&) const = default;
};

/// What the film's kernels know of one case.
struct Conditions {
  bool active = false;
  bool frozen = false;  ///< The Jacobian leaves out the change of Γ with the pressure, and so is diagonally dominant.
  Plane plane;
  DiskVelocity disk;
  GasLaw gas;
  Point pivot;
  double ambient_pressure = 0;
  double edge_pressure[2][2] = {};  ///< [axis][low, high], where the edge is open.

  static Conditions of(const Case& problem, const double* flow_rates);
  bool operator==(const Conditions&) const = default;
};

}  // namespace airfilm
