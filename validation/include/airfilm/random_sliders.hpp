#pragma once

// Seeded random sliders, to try the solver on shapes that nobody tuned it to.

#include <cstdint>
#include <optional>

#include "airfilm/solver.hpp"

namespace airfilm::reference {

/// A slider with pockets and slanted edges at a fixed attitude, with its stiffness asked for: a least gap of 1 to 100
/// nm, 1 to 60 m/s, and a skew of up to 25° either way. With `everything`, walls, gases, rarefaction models, springs
/// and forces near contact are drawn as well. The case depends on the arguments alone, on any platform.
Case random_slider(std::uint64_t seed, bool everything = false);

/// The same slider with no attitude, under the load and torques that its fixed attitude gave.
Case under_its_own_load(Case fixed, const Result& result);

/// The largest relative difference of two results' gaps, at the lowest point of `truth` and at the slider's corners.
double gap_difference(const Case& problem, const Result& result, const Result& truth);

struct RoundTrip {
  Result fixed;
  std::optional<Result> flying;  ///< Absent where the fixed attitude is unstable.
};

/// Solves a case at its fixed attitude and, where that is stable, flies it under its own load from no first guess.
/// Throws Error if a solve has no answer, or one that the reference rejects. The reference is slow, so it leaves out
/// answers on more than `most_verified` nodes.
RoundTrip round_trip(Solver& solver, const Case& fixed, std::size_t most_verified = 200'000);

}  // namespace airfilm::reference
