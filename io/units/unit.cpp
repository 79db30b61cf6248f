#include "io/units/unit.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "io/words.hpp"

namespace airfilm::io {
namespace {

using Powers = decltype(Unit::powers);
constexpr Powers metre{1}, kilogram{0, 1}, second{0, 0, 1}, radian{0, 0, 0, 1}, kelvin{0, 0, 0, 0, 1};
constexpr Powers newton{1, 1, -2}, joule{2, 1, -2}, pascal{-1, 1, -2}, poise{-1, 1, -1}, turning{0, 0, -1, 1};
constexpr double pi = std::numbers::pi, gravity = 9.80665;

struct Symbol {
  std::string_view name;
  Unit unit;
};

/// These take prefixes, and their letter case matters.
constexpr Symbol symbols[] = {
    {"m", {metre}},       {"g", {kilogram, -3}},
    {"s", {second}},      {"rad", {radian}},
    {"K", {kelvin}},      {"N", {newton}},
    {"J", {joule}},       {"gf", {newton, -3, gravity}},
    {"Nm", {joule}},      {"eV", {joule, -19, 1.602176634}},
    {"Pa", {pascal}},     {"bar", {pascal, 5}},
    {"Pas", {poise}},     {"P", {poise, -1}},
    {"Hz", {{0, 0, -1}}}, {"V", {{2, 1, -3, 0, 0, -1}}},
    {"W", {{2, 1, -3}}},  {"in", {metre, -2, 2.54}},
    {"sec", {second}},
};

/// These take no prefix, and may be typed in any letter case.
constexpr Symbol words[] = {
    {"%", {{}, -2}},
    {"ppm", {{}, -6}},
    {"deg", {radian, 0, pi / 180}},
    {"degree", {radian, 0, pi / 180}},
    {"degrees", {radian, 0, pi / 180}},
    {"rev", {radian, 0, 2 * pi}},
    {"rpm", {turning, 0, pi / 30}},
    {"krpm", {turning, 3, pi / 30}},
    {"rps", {turning, 0, 2 * pi}},
    {"min", {second, 0, 60}},
    {"micron", {metre, -6}},
    {"microns", {metre, -6}},
    {"angstrom", {metre, -10}},
    {"mil", {metre, -5, 2.54}},
    {"inch", {metre, -2, 2.54}},
    {"ft", {metre, -1, 3.048}},
    {"atm", {pascal, 0, 101325}},
    {"torr", {pascal, 0, 101325.0 / 760}},
    {"psi", {pascal, 0, 0.45359237 * gravity / (0.0254 * 0.0254)}},
    {"degc", {kelvin, 0, 1, 273.15}},
    {"c", {kelvin, 0, 1, 273.15}},
    {"degf", {kelvin, 0, 5.0 / 9, 459.67 * 5 / 9}},
};

constexpr std::pair<char, int> prefixes[] = {{'z', -21}, {'a', -18}, {'f', -15}, {'p', -12}, {'n', -9},
                                             {'u', -6},  {'m', -3},  {'c', -2},  {'h', 2},   {'k', 3},
                                             {'K', 3},   {'M', 6},   {'G', 9},   {'T', 12}};

constexpr std::pair<std::string_view, std::string_view> typography[] = {
    {"\u00b5", "u"},        {"\u03bc", "u"},        {"\u00b0", "deg"}, {"\u00ba", "deg"}, {"\u2103", "degC"},
    {"\u00c5", "angstrom"}, {"\u212b", "angstrom"}, {"\u00b7", "*"},   {"\u22c5", "*"},   {"\u2212", "-"},
    {"\u00a0", " "},        {"\u2009", " "},        {"\u202f", " "},   {"\u207b", "-"},   {"\u00b9", "1"},
    {"\u00b2", "2"},        {"\u00b3", "3"},        {"\u2076", "6"},   {"\t", " "},       {"**", "^"},
    {"deg C", "degC"},      {"\u2013", "-"},
};

Unit look_up(std::string_view name) {
  for (const Symbol& symbol : symbols) {
    if (symbol.name == name) return symbol.unit;
  }
  const std::string folded = lower_case(name);
  for (const Symbol& word : words) {
    if (word.name == folded) return word.unit;
  }
  for (const auto& [letter, decade] : prefixes) {
    for (Symbol symbol : symbols) {
      symbol.unit.decade += decade;
      if (name.front() == letter && name.substr(1) == symbol.name) return symbol.unit;
    }
  }
  refuse(cited(name), " is not a known unit");
}

/// product = factor {["*" | "." | "-" | "/"] factor};  factor = (name | "1" | "(" product ")") [["^"] integer]
class UnitParser {
 public:
  explicit UnitParser(std::string_view spelling) : whole_(spelling), rest_(spelling) {}

  Unit parse() {
    expect(whole_.size() <= 64);
    const Unit unit = product();
    expect(rest_.empty());
    return unit;
  }

 private:
  void expect(bool holds) const {
    if (!holds) refuse(cited(whole_), " is not a unit");
  }

  bool take(std::string_view any_of) {
    const bool found = !rest_.empty() && any_of.find(rest_.front()) != std::string_view::npos;
    if (found) rest_.remove_prefix(1);
    return found;
  }

  bool at_digit(std::size_t place = 0) const {
    return place < rest_.size() && rest_[place] >= '0' && rest_[place] <= '9';
  }

  Unit product() {
    Unit unit;
    if (rest_.starts_with("1") && trimmed(rest_.substr(1)).starts_with("/")) rest_.remove_prefix(1);
    for (bool first = true; first || !(rest_.empty() || rest_.front() == ')'); first = false) {
      rest_ = trimmed(rest_);
      const int sign = take("/") ? -1 : 1;
      if (!first && sign == 1) take("*.-");
      const Unit base = factor();
      const int power = sign * exponent();
      expect(unit.offset == 0 && (base.offset == 0 || (first && power == 1)));
      for (std::size_t i = 0; i < unit.powers.size(); ++i) unit.powers[i] += power * base.powers[i];
      unit.decade += power * base.decade;
      unit.factor *= std::pow(base.factor, power);
      unit.offset = base.offset;
      expect(std::abs(unit.decade) < 200 && std::isnormal(unit.factor) &&
             std::ranges::all_of(unit.powers, [](int each) { return std::abs(each) < 100; }));
      rest_ = trimmed(rest_);
    }
    return unit;
  }

  Unit factor() {
    rest_ = trimmed(rest_);
    if (take("(")) {
      const Unit inner = product();
      expect(take(")"));
      return inner;
    }
    const std::string_view name = rest_.substr(0, rest_.find_first_of(" */.-+^()0123456789"));
    expect(!name.empty());
    rest_.remove_prefix(name.size());
    return look_up(name);
  }

  int exponent() {
    const bool marked = take("^");
    if (!marked && !at_digit(rest_.starts_with("-") ? 1 : 0)) return 1;
    const bool bracketed = take("(");
    const int sign = take("-") ? -1 : 1;
    expect(at_digit());
    const int digit = rest_.front() - '0';
    rest_.remove_prefix(1);
    expect(!bracketed || take(")"));
    return sign * digit;
  }

  std::string_view whole_, rest_;
};

}  // namespace

std::string_view trimmed(std::string_view words) {
  constexpr std::string_view blanks = " \t\r\n";
  words.remove_prefix(std::min(words.find_first_not_of(blanks), words.size()));
  return words.substr(0, words.find_last_not_of(blanks) + 1);
}

std::string in_ascii(std::string_view spelling) {
  constexpr std::size_t longest = 400;  // Far past any number and unit, so a longer text is refused as it stands.
  std::string out(spelling);
  if (out.size() > longest) return out;
  for (const auto& [sign, plain] : typography) {
    for (auto at = out.find(sign); at != std::string::npos; at = out.find(sign, at + plain.size())) {
      out.replace(at, sign.size(), plain);
    }
  }
  return std::string(trimmed(out));
}

Unit parse_unit(std::string_view spelling) { return spelling == "1" ? Unit{} : UnitParser(in_ascii(spelling)).parse(); }

Unit parse_unit(std::string_view spelling, const Dimension& dimension) {
  const Unit unit = parse_unit(spelling);
  if (unit.powers != parse_unit(dimension.si).powers) {
    if (dimension.si == "1") refuse("this is a plain number, and takes no unit such as ", cited(spelling));
    const std::string_view usual = dimension.customary.substr(0, dimension.customary.find(' '));
    refuse(cited(spelling), " is not a unit of ", dimension.name, ", such as ", usual);
  }
  return unit;
}

}  // namespace airfilm::io
