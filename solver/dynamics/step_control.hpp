#pragma once

#include <array>
#include <cstdint>

#include "solver/dynamics/course.hpp"
#include "solver/dynamics/past.hpp"

namespace airfilm {

/// Chooses where each step ends.
///
/// The trapezoidal rule errs by Δt² F''/12 in the force F on the slider, and the control holds that to the tolerance
/// times the recent swing of F. An oscillation then turns by √(12 tolerance) in a step however small it is, and its
/// period is too long by about the tolerance.
class StepControl {
 public:
  struct State {
    static constexpr int memory = 24;  ///< Steps: about half a period, so that the step does not follow the phase.
    double length = 0;
    Vector3 rest{};  ///< The force from which the swing counts.
    std::array<double, memory> swings{}, bends{};
    std::uint64_t count = 0;
  };

  /// The case and the course must outlive the control.
  StepControl(const Case& problem, const Course& course);

  double next_end(double now) const;
  /// Judges a step that converged to this force, and sets the next. Returns whether the step stands.
  bool accepts(const Past& past, double end, const Vector3& force);
  /// Halves a step that failed. Returns false if it is too short for that.
  bool shorten(double now, double end);

  State& state() { return state_; }

 private:
  /// Times that differ by less than this count as equal.
  double slack(double now) const;

  const Case& problem_;
  const Transient& transient_;
  const Course& course_;
  State state_;
};

}  // namespace airfilm
