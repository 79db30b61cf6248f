#include "solver/dynamics/rigid_body.hpp"

#include "solver/motion/matrix3.hpp"

namespace airfilm {

RigidBody::RigidBody(const Case& problem, const Attitude& origin)
    : problem_(problem),
      suspension_(problem.suspension.value()),
      origin_(origin),
      arm_(lever(problem, problem.slider.mass_center.value_or(problem.slider.middle()))),
      mass_(mass_matrix(problem)),
      damping_{suspension_.damping, suspension_.pitch_damping, suspension_.roll_damping} {}

Vector3 RigidBody::at_pivot(const Freedoms& motion) const {
  return {motion.z - arm_[1] * motion.pitch - arm_[2] * motion.roll, motion.pitch, motion.roll};
}

Vector3 RigidBody::about_pivot(const Freedoms& force) const {
  return {force.z, force.pitch + arm_[1] * force.z, force.roll + arm_[2] * force.z};
}

Freedoms RigidBody::velocity() const {
  const auto [z, pitch, roll] = state_.velocity;
  return {z + arm_[1] * pitch + arm_[2] * roll, pitch, roll};
}

Attitude RigidBody::displaced() const { return moved(origin_, at_pivot(problem_.transient->displacement), problem_); }

void RigidBody::start(const Vector3& force) {
  const Transient& transient = *problem_.transient;
  Vector3 velocity = solve(mass_, about_pivot(transient.impulse));
  for (int k = 0; k < 3; ++k) velocity[k] += at_pivot(transient.velocity)[k];
  state_ = with_suspension_force({at_pivot(transient.displacement), velocity, force}, displaced());
}

RigidBody::State RigidBody::with_suspension_force(State state, const Attitude& attitude) const {
  state.suspension = suspension_force(suspension_, attitude);
  state.suspension[0] -= suspension_.stiffness * state.position[0];
  for (int k = 0; k < 3; ++k) state.suspension[k] -= damping_[k] * state.velocity[k];
  return state;
}

RigidBody::State RigidBody::after(const Stride& stride, const Attitude& attitude, const Vector3& force) const {
  State next{.position = change_between(origin_, attitude, problem_), .force = force};
  next.position[0] += stride.lift;
  for (int k = 0; k < 3; ++k) {
    next.velocity[k] = 2 * (next.position[k] - state_.position[k]) / stride.length - state_.velocity[k];
  }
  return with_suspension_force(next, attitude);
}

Vector3 RigidBody::correction(const Stride& stride, const Attitude& attitude, const Vector3& force,
                              Matrix3 stiffness) const {
  const State next = after(stride, attitude, force);
  const double rate = 2 / stride.length;
  stiffness = with_suspension(stiffness, problem_);
  stiffness[0][0] += suspension_.stiffness;
  Vector3 imbalance{};
  for (int row = 0; row < 3; ++row) {
    imbalance[row] = (next.force[row] + next.suspension[row]) + (state_.force[row] + state_.suspension[row]) +
                     rate * about_pivot(stride.impulse)[row];
    stiffness[row][row] += rate * damping_[row];
    for (int k = 0; k < 3; ++k) {
      imbalance[row] -= rate * mass_[row][k] * (next.velocity[k] - state_.velocity[k]);
      stiffness[row][k] += rate * rate * mass_[row][k];
    }
  }
  return solve(stiffness, imbalance);
}

void RigidBody::accept(const Stride& stride, const Attitude& attitude, const Vector3& force) {
  state_ = after(stride, attitude, force);
}

}  // namespace airfilm
