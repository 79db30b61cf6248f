#include "io/result/balance.hpp"

namespace airfilm::io {
namespace {

/// What the suspension puts on the slider, with the signs of the other forces.
Force suspension_force(const Suspension& spring, const Attitude& attitude) {
  return {.normal = -spring.load,
          .pitch_moment = 0 - spring.pitch_torque - spring.pitch_stiffness * (spring.static_pitch - attitude.pitch),
          .roll_moment = 0 - spring.roll_torque - spring.roll_stiffness * (spring.static_roll - attitude.roll)};
}

}  // namespace

std::vector<std::pair<std::string, Force>> force_balance(const Case& problem, const Result& result) {
  std::vector<std::pair<std::string, Force>> rows(result.forces.begin(), result.forces.end());
  if (problem.suspension) rows.emplace_back("suspension", suspension_force(*problem.suspension, result.attitude));
  Force sum;
  for (const auto& [name, force] : rows) {
    sum = {sum.normal + force.normal, sum.x + force.x, sum.y + force.y, sum.pitch_moment + force.pitch_moment,
           sum.roll_moment + force.roll_moment};
  }
  rows.emplace_back("sum", sum);
  return rows;
}

}  // namespace airfilm::io
