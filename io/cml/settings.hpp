#pragma once

// The settings that run.dat and dynamics.def have in common.

#include <optional>
#include <string_view>

#include "airfilm/case.hpp"
#include "io/cml/blocks.hpp"

namespace airfilm::cml {

inline constexpr double gravity = 9.81;  // CMLAir's own value.
inline constexpr int most = 1'000'000;

inline bool is_on(const Line& line, double value, std::string_view name) { return line.whole(value, 0, 1, name) == 1; }

Rarefaction rarefaction_of(const Line& line, double model, std::string_view name);

/// The contact with model 1 or 2, unless one of its values switches it off. It notes either.
std::optional<Contact> contact_if_on(int model, Contact contact, const Line& line, Remarks& remarks);

}  // namespace airfilm::cml
