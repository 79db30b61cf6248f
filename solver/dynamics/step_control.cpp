#include "solver/dynamics/step_control.hpp"

#include <algorithm>
#include <cmath>

namespace airfilm {
namespace {

/// Far shorter than any slider's period. The first step has no estimate of its error.
constexpr double first_step = 1e-9;
/// A quiet run still gets this many samples, unless the case has a `max_step`.
constexpr double fewest_steps = 200;
/// The backward difference formula is stable while each step is less than 1 + √2 times the last.
constexpr double fastest_growth = 2;

}  // namespace

StepControl::StepControl(const Case& problem, const Course& course)
    : problem_(problem),
      transient_(problem.transient.value()),
      course_(course),
      state_{.length = transient_.step.value_or(std::min(first_step, 1e-3 * transient_.duration))} {}

double StepControl::slack(double now) const {
  return std::max(1e-12 * now, 1e-6 * std::min({first_step, transient_.duration, transient_.step.value_or(1)}));
}

double StepControl::next_end(double now) const {
  double length = state_.length;
  double goal = 0;
  if (const auto& step = transient_.step) {
    goal = (std::floor((now + slack(now)) / *step) + 1) * *step;
  } else {
    const double settled = now + slack(now);
    goal = course_.next_break(settled);
    length = std::min({length, course_.longest_step(settled, std::sqrt(12 * transient_.tolerance)),
                       transient_.max_step.value_or(transient_.duration / fewest_steps)});
    length = std::max(length, slack(now));
  }
  if (goal > transient_.duration - slack(goal)) goal = transient_.duration;
  // Two equal steps reach the goal, rather than a whole one and a sliver.
  const double left = goal - now;
  return left <= length + slack(goal) ? goal : now + std::min(length, left / 2);
}

bool StepControl::accepts(const Past& past, double end, const Vector3& force) {
  const double length = end - past[0].time;
  if (transient_.step || past.size() == 1) {
    state_.length = std::min(fastest_growth * length, transient_.step.value_or(length));
    return true;
  }

  const Slider& slider = problem_.slider;
  const Vector3 straight = past.combine(past.extrapolation(end, 2)).force;
  const double bend = 2 * distance_between(force, straight, slider) / (length * (end - past[1].time));
  const double swing = distance_between(force, state_.rest, slider);
  const double noise = problem_.solver.tolerance * problem_.gas.ambient_pressure * slider.length * slider.width;
  const double allowed = 12 * (transient_.tolerance * std::max(swing, std::ranges::max(state_.swings)) + noise);
  if (length * length * bend > 2 * allowed && length > 2 * slack(end)) {
    state_.length = std::max(0.9 * std::sqrt(allowed / bend), length / 10);
    return false;
  }

  state_.swings[state_.count % State::memory] = swing;
  state_.bends[state_.count++ % State::memory] = bend;
  // A step that stays the same keeps the history smooth for the predictor, so it changes only with good reason.
  const double ideal = std::sqrt(allowed / std::ranges::max(state_.bends));
  const bool fits = ideal >= length && ideal < 1.3 * length;
  state_.length = fits ? length : std::min(0.9 * ideal, fastest_growth * length);
  return true;
}

bool StepControl::shorten(double now, double end) {
  state_.length = (end - now) / 2;
  return state_.length > 2 * slack(end);
}

}  // namespace airfilm
