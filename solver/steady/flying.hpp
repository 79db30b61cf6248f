#pragma once

// The search for the attitude at which the forces balance the suspension.

#include <array>
#include <string>
#include <vector>

#include "airfilm/case.hpp"
#include "solver/forces/loads.hpp"
#include "solver/shape/shape.hpp"

namespace airfilm {

/// A slider that comes closer to the disk than this has crashed: it is less than an atom's radius.
inline constexpr double crash_gap = 2e-11;

/// A point of the slider, for a message.
std::string place(const Point& at);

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

/// Attitudes to start from, in the order to try them. All keep clear of the disk.
std::vector<Attitude> first_guesses(const Case& problem, const Shape& shape);

enum class Approach {
  /// By Newton's steps. Where one is far too long, or would lead to an unstable balance, the slider instead creeps as
  /// if through a thick liquid, which leads only to stable ones.
  settle,
  aim,   ///< By short steps in Newton's direction, stable or not.
  hold,  ///< The attitude stays.
};

struct Move {
  Vector3 change{};
  double size = 0;       ///< The largest relative change of the gap.
  bool whole = false;    ///< It is Newton's own step, towards a stable balance.
  double imbalance = 0;  ///< Before the move, in newtons.
};

/// The next move of a flying slider.
Move next_move(const Case& problem, const Shape& shape, const Attitude& attitude, const LowestPoint& lowest,
               const Loads& loads, Approach approach);

}  // namespace airfilm
