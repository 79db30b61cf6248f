#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "airfilm/units.hpp"

namespace airfilm::io {

/// n of this unit are n × 10^decade × factor + offset in SI. The decade stands apart so that it can be applied to a
/// number's digits, without rounding.
struct Unit {
  std::array<int, 6> powers{};  ///< Of the metre, kilogram, second, radian, kelvin and ampere.
  int decade = 0;
  double factor = 1;
  double offset = 0;
};

/// Reads products, quotients and powers of units with prefixes. Throws Fault::bad_input.
Unit parse_unit(std::string_view spelling);
/// The same, and throws unless the unit has this dimension.
Unit parse_unit(std::string_view spelling, const Dimension& dimension);

/// Replaces typographic signs and blanks (µ, °, ·, −, ², no-break space) by ASCII, and trims the ends.
std::string in_ascii(std::string_view spelling);
std::string_view trimmed(std::string_view words);

/// Whether the text is one decimal number and nothing else.
bool is_bare_number(std::string_view spelling);
/// The SI value of a bare number of `unit`s. Throws Fault::bad_input for any other text.
double parse_number(std::string_view spelling, const Unit& unit = {});
/// The shortest text that `parse_number` turns into exactly this value. A unit with a factor may have none.
std::optional<std::string> format_number(double value, const Unit& unit = {});

}  // namespace airfilm::io
