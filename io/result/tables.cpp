#include "io/result/tables.hpp"

#include <algorithm>

#include "io/units/unit.hpp"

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

std::pair<std::string, double> usual_change(std::string_view key) {
  constexpr std::array<std::string_view, 3> changes[] = {
      {"suspension.load", "0.1", "gf"},    {"suspension.", "1", "uN*m"},
      {"disk.rotation", "100", "rpm"},     {"disk.speed", "1", "m/s"},
      {"gas.altitude", "1000", "m"},       {"slider.taper.length", "1", "um"},
      {"slider.taper.angle", "1", "mrad"}, {"", "1", "nm"}};
  const auto [start, number, unit] =
      *std::ranges::find_if(changes, [&](const auto& each) { return key.starts_with(each[0]); });
  return {std::string(number).append(" ").append(unit), parse_number(number, parse_unit(unit))};
}

}  // namespace airfilm::io
