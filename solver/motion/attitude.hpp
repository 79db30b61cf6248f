#pragma once

// The slider as a rigid body on its suspension: what steady flight, modes, transients and sensitivities share.

#include <array>
#include <string>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"
#include "solver/film/conditions.hpp"

namespace airfilm {

/// A slider that comes closer to the disk than this has crashed: it is less than an atom's radius.
inline constexpr double crash_gap = 2e-11;

/// A point of the slider, for a message.
std::string place(const Point& at);
/// The least gap and its point, likewise.
std::string size_and_place(const LowestPoint& lowest);

/// An attitude after a change of (z, pitch, roll) about the case's pivot, and the change between two attitudes.
Attitude moved(const Attitude& attitude, const Vector3& change, const Case& problem);
Vector3 change_between(const Attitude& from, const Attitude& to, const Case& problem);

/// What (z, pitch, roll) about the pivot do to the gap at a point.
Vector3 lever(const Case& problem, Point at);
/// For (z, pitch, roll) about the pivot.
Matrix3 mass_matrix(const Case& problem);

/// The suspension's forces on z, pitch and roll.
Vector3 suspension_force(const Suspension& suspension, const Attitude& attitude);

/// A stiffness with that of the suspension, if the case has one, added.
Matrix3 with_suspension(Matrix3 stiffness, const Case& problem);

/// Whether each eigenvalue of the stiffness, with pitch and roll scaled by the slider's sides, has a positive real
/// part.
bool is_stable(const Matrix3& stiffness, const Slider& slider);

/// Measures changes of attitude by what they do to the gap, at the lowest point and at the slider's corners.
class GapGauge {
 public:
  GapGauge(const Case& problem, const Attitude& attitude, const LowestPoint& lowest);

  /// The largest relative change of the gap.
  double operator()(const Vector3& change) const;
  /// The quadratic form of the sum of the squared relative changes.
  Matrix3 metric() const;

 private:
  std::array<Vector3, 5> rates_{};
};

}  // namespace airfilm
