#pragma once

// Seeded random sliders, to try the solver on shapes that nobody tuned it to.

#include <cstdint>

#include "airfilm/case.hpp"
#include "airfilm/result.hpp"

namespace airfilm::reference {

/// A slider with pockets and slanted edges at a fixed attitude, with its stiffness asked for: a least gap of 1 to 100
/// nm, 1 to 60 m/s, and a skew of up to 25° either way. With `everything`, walls, gases, rarefaction models, springs
/// and forces near contact are drawn as well. The case depends on the arguments alone, on any platform.
Case random_slider(std::uint64_t seed, bool everything = false);

/// The same slider with no attitude, under the load and torques that its fixed attitude gave.
Case under_its_own_load(Case fixed, const Result& result);

}  // namespace airfilm::reference
