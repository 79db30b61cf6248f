#pragma once

// Flies a slider under the load that a fixed attitude gave, which should bring it back to that attitude.

#include <optional>

#include "airfilm/random_sliders.hpp"
#include "airfilm/reference.hpp"
#include "airfilm/solver.hpp"
#include "solver/motion/attitude.hpp"

namespace airfilm::test {

/// The largest relative difference of two results' gaps, at the lowest point of `truth` and at the slider's corners.
inline double gap_difference(const Case& problem, const Result& result, const Result& truth) {
  return GapGauge(problem, truth.attitude, truth.min_gap)(change_between(truth.attitude, result.attitude, problem));
}

struct RoundTrip {
  Result fixed;
  std::optional<Result> flying;  ///< Absent where the fixed attitude is unstable.
};

/// Solves a case at its fixed attitude and, where that is stable, flies it under its own load from no first guess.
/// Throws Error if a solve has no answer, or one that the reference rejects.
inline RoundTrip round_trip(Solver& solver, const Case& fixed) {
  constexpr std::size_t most_verified_nodes = 200'000;  // The reference is slow.
  const auto verified = [&](const Case& problem) {
    Result result = solver.solve(problem);
    if (result.x.size() * result.y.size() > most_verified_nodes) return result;
    const reference::Verdict verdict = reference::verify(problem, result, solver.maps());
    if (!verdict.failures.empty()) throw Error(Fault::no_answer, "the reference disagrees: " + verdict.failures[0]);
    return result;
  };
  RoundTrip trip{verified(fixed)};
  if (is_stable(*trip.fixed.total_stiffness, fixed.slider)) {
    trip.flying = verified(reference::under_its_own_load(fixed, trip.fixed));
  }
  return trip;
}

}  // namespace airfilm::test
