// Numbers to and from text, exactly.

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

constexpr int shortest = -1;

/// The length of the decimal number with which the text starts; zero if there is none.
std::size_t number_length(std::string_view spelling) {
  const std::size_t start = spelling.starts_with('+') || spelling.starts_with('-') ? 1 : 0;
  if (spelling.find_first_of("0123456789.", start) != start) return 0;
  double ignored = 0;
  const auto [end, fault] = std::from_chars(spelling.data() + start, spelling.data() + spelling.size(), ignored);
  return fault == std::errc::invalid_argument ? 0 : end - spelling.data();
}

void refuse_decimal_comma(std::string_view spelling) {
  if (spelling.find(',') == std::string_view::npos) return;
  refuse(cited(spelling), " has a comma; write decimals with a point, and thousands with no separator");
}

/// Splits "1.5e-3" into "1.5" and -3.
std::pair<std::string, long> mantissa_and_exponent(std::string_view number) {
  const std::size_t mark = number.find_first_of("eE");
  if (mark == std::string_view::npos) return {std::string(number), 0};
  const long exponent = std::strtol(std::string(number.substr(mark + 1)).c_str(), nullptr, 10);
  return {std::string(number.substr(0, mark)), std::clamp(exponent, -99'999'999L, 99'999'999L)};
}

/// Not finite where the number is out of range.
double to_si(std::string_view number, const Unit& unit) {
  const auto [mantissa, exponent] = mantissa_and_exponent(number.substr(number.starts_with('+') ? 1 : 0));
  const std::string shifted = mantissa + 'e' + std::to_string(exponent + unit.decade);
  double value = NAN;
  std::from_chars(shifted.data(), shifted.data() + shifted.size(), value);
  value *= unit.factor;
  return unit.offset == 0 ? value : value + unit.offset;
}

/// value / 10^decade, to so many digits after the first.
std::string decimal(double value, int decade, int precision) {
  if (value == 0) return std::signbit(value) ? "-0" : "0";
  char buffer[32];
  constexpr auto form = std::chars_format::scientific;
  const auto written = precision == shortest
                           ? std::to_chars(buffer, std::end(buffer), std::abs(value), form)
                           : std::to_chars(buffer, std::end(buffer), std::abs(value), form, precision);
  auto [digits, exponent] = mantissa_and_exponent({buffer, written.ptr});
  exponent -= decade;
  const std::string sign = value < 0 ? "-" : "";
  if (exponent < -4 || exponent > 6) return sign + digits + 'e' + std::to_string(exponent);
  std::erase(digits, '.');
  if (exponent < 0) return sign + "0." + std::string(-exponent - 1, '0') + digits;
  const std::size_t whole = exponent + 1;
  if (digits.size() <= whole) return sign + digits + std::string(whole - digits.size(), '0');
  return sign + digits.insert(whole, 1, '.');
}

}  // namespace

bool is_bare_number(std::string_view spelling) {
  return !spelling.empty() && number_length(spelling) == spelling.size();
}

double parse_number(std::string_view spelling, const Unit& unit) {
  if (!is_bare_number(spelling)) {
    refuse_decimal_comma(spelling);
    refuse(cited(spelling), " is not a number");
  }
  const double value = to_si(spelling, unit);
  if (!std::isfinite(value)) refuse(cited(spelling), " is out of range");
  return value;
}

std::optional<std::string> format_number(double value, const Unit& unit) {
  const double scaled = (value - unit.offset) / unit.factor;
  if (!std::isfinite(scaled)) return std::nullopt;
  if (unit.factor == 1 && unit.offset == 0) return decimal(value, unit.decade, shortest);
  for (int precision = 0; precision < 17; ++precision) {
    std::string number = decimal(scaled, unit.decade, precision);
    if (to_si(number, unit) == value) return number;
  }
  return std::nullopt;
}

}  // namespace io

double parse_quantity(std::string_view text, const Dimension& dimension) {
  const std::string plain = io::in_ascii(text);
  const std::string_view number = std::string_view(plain).substr(0, io::number_length(plain));
  const std::string_view unit = io::trimmed(std::string_view(plain).substr(number.size()));
  if (number.empty()) io::refuse(io::cited(text), " does not start with a number");
  io::refuse_decimal_comma(text);
  if (!unit.empty()) {
    if (io::is_bare_number(unit)) io::refuse(io::cited(text), " is two numbers");
    return io::parse_number(number, io::parse_unit(unit, dimension));
  }
  const double value = io::parse_number(number);
  if (value != 0 && dimension.si != "1") {
    io::refuse(io::cited(text), " needs a unit of ", dimension.name, ", such as ",
               dimension.customary.substr(0, dimension.customary.find(' ')));
  }
  return value;
}

std::string format_quantity(double value, const Dimension& dimension) {
  require(std::isfinite(value), "cannot write the ", dimension.name, " ", value);
  std::istringstream units(text(dimension.customary, " ", dimension.si));
  std::string best;
  std::size_t least_cost = std::string::npos;
  for (std::string unit; units >> unit;) {
    const std::optional<std::string> number = io::format_number(value, io::parse_unit(unit));
    if (!number) continue;
    const std::string candidate = unit == "1" ? *number : *number + ' ' + unit;
    if (value == 0) return candidate;
    // Short is good, and so are a customary unit and a number from 1 to 1000.
    const double size = std::abs(io::to_si(*number, {}));
    const std::size_t cost = candidate.size() + (unit == dimension.si ? 2 : 0) + (size >= 1 && size < 1000 ? 0 : 3);
    if (cost < least_cost) best = candidate;
    least_cost = std::min(cost, least_cost);
  }
  return best;
}

}  // namespace airfilm
