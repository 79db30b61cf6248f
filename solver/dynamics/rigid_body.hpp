#pragma once

#include "solver/motion/attitude.hpp"

namespace airfilm {

/// The slider on its suspension, in (z, pitch, roll) about the pivot: M dv/dt = force + suspension + shock.
///
/// It moves by the trapezoidal rule, which neither damps nor excites an oscillation, and takes shocks as exact
/// impulses.
class RigidBody {
 public:
  struct State {
    Vector3 position{};  ///< From the origin, in a frame that the disk's flutter does not move.
    Vector3 velocity{};
    Vector3 force{}, suspension{};
  };

  /// What is known of a step before it is solved.
  struct Stride {
    double length = 0;
    Freedoms impulse;
    double lift = 0;  ///< Of the disk, at the step's end.
  };

  /// The case must have a suspension and a transient, and outlive the body. The spring along z is slack at `origin`.
  RigidBody(const Case& problem, const Attitude& origin);

  /// The origin after the transient's displacement.
  Attitude displaced() const;
  /// Starts there, under the given force and with the transient's velocity and impulse.
  void start(const Vector3& force);

  /// Newton's change to a guess of the attitude at a step's end, where the force and its stiffness are as given.
  Vector3 correction(const Stride& stride, const Attitude& attitude, const Vector3& force, Matrix3 stiffness) const;
  void accept(const Stride& stride, const Attitude& attitude, const Vector3& force);

  State& state() { return state_; }
  Freedoms velocity() const;
  /// A force or an impulse at the mass centre, as one about the pivot.
  Vector3 about_pivot(const Freedoms& force) const;

 private:
  Vector3 at_pivot(const Freedoms& motion) const;
  State with_suspension_force(State state, const Attitude& attitude) const;
  State after(const Stride& stride, const Attitude& attitude, const Vector3& force) const;

  const Case& problem_;
  const Suspension& suspension_;
  Attitude origin_;
  Vector3 arm_;  ///< Of the mass centre.
  Matrix3 mass_;
  Vector3 damping_;
  State state_;
};

}  // namespace airfilm
