// The parts of a study, from their spelling.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

#include "io/case/values.hpp"
#include "io/study/design.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// What follows the number.
std::string unit_in(const std::string& spelling) {
  const std::string plain = in_ascii(spelling);
  double number = 0;
  const char* start = plain.data() + (plain.starts_with('+') ? 1 : 0);
  return std::string(trimmed(std::from_chars(start, plain.data() + plain.size(), number).ptr));
}

double value_of(std::string_view name, const std::string& spelling, const Dimension& dimension) {
  require(!spelling.empty(), "the value of '", name, "' is missing");
  return located([&] { return name; }, [&] { return parse_quantity(spelling, dimension); });
}

/// A difference of 5 degC is not 278.15 K.
double difference_of(std::string_view name, const std::string& spelling, const Dimension& dimension) {
  const double value = value_of(name, spelling, dimension);
  return unit_in(spelling).empty() ? value : value - parse_unit(unit_in(spelling)).offset;
}

/// The double that a person would get by typing this value in this unit, so that a result can be selected by it.
double as_typed(double value, double range, const std::string& unit) {
  const double number = in_unit(value, unit);
  const bool zero = std::abs(number) < 1e-12 * std::abs(in_unit(range, unit) - in_unit(0, unit));
  return parse_number(zero ? "0" : fmt::format("{:.12g}", number), parse_unit(unit));
}

struct Range {
  double from, last, count;
};

Range range_of(const SweptKey& stated, const Dimension& dimension) {
  const double from = value_of("from", stated.from, dimension), to = value_of("to", stated.to, dimension);
  require(stated.count.has_value() == stated.step.empty(), "give a range either a count or a step");
  require(from != to, "a range's ends must differ");
  double count = stated.count.value_or(0), last = to;
  if (!stated.count) {
    require(!stated.logarithmic, "a logarithmic range needs a count, not a step");
    const double step = std::copysign(difference_of("step", stated.step, dimension), to - from);
    require(step != 0, "the step is zero");
    count = std::floor((to - from) / step + 1e-9) + 1;
    last = from + (count - 1) * step;
  }
  require(count >= 2 && count <= most_cases, "a range must have from 2 to ", most_cases, " values, not ", count);
  require(!stated.logarithmic || from * to > 0, "a logarithmic range's ends must have one sign, and not be zero");
  return {from, last, count};
}

/// Counts the values of the keys so far without making them, which takes far longer.
void refuse_too_many_cases(const CaseFile& file) {
  double cases = 1;
  for (const SweptKey& each : file.study.sweep) {
    if (!each.with.empty()) continue;
    cases *= each.values.empty() ? range_of(each, file.dimension(each.key)).count : std::ssize(each.values);
  }
  require(cases <= most_cases, "the study has ", cases, " cases; the limit is ", most_cases);
}

std::vector<double> values_in_range(const SweptKey& stated, const Input& input) {
  const auto [from, last, count] = range_of(stated, input.dimension);
  std::vector<double> values;
  for (int k = 0; k < count; ++k) {
    const double share = k / (count - 1);
    const double value = stated.logarithmic ? from * std::pow(last / from, share) : std::lerp(from, last, share);
    values.push_back(as_typed(value, stated.logarithmic ? 0 : last - from, input.shown_unit));
  }
  return values;
}

/// The finaliser of SplitMix64.
std::uint64_t mixed(std::uint64_t bits) {
  bits += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// Strictly between 0 and 1.
double fraction_of(std::uint64_t bits) { return std::ldexp(static_cast<double>(bits >> 12) + 0.5, -52); }

}  // namespace

double in_unit(double value, const std::string& unit) {
  const Unit parsed = parse_unit(unit);
  return (value - parsed.offset) / parsed.factor * std::pow(10.0, -parsed.decade);
}

Input Input::of(const std::string& key, const CaseFile& file, const std::vector<std::string>& spellings) {
  const std::string block = split_key(key)[0];
  for (const char* fixed : {"analysis", "sweep", "tolerance", "touchdown", "transient"}) {
    require(block != fixed, "a study cannot change the keys of ", block);
  }
  Input input{key, file.dimension(key)};
  const auto with_unit = std::ranges::find_if(spellings, [](const std::string& one) { return !unit_in(one).empty(); });
  input.shown_unit = with_unit != spellings.end() ? unit_in(*with_unit) : std::string(input.dimension.si);
  return input;
}

bool Input::is(const std::string& other_key) const { return split_key(key) == split_key(other_key); }

StudyVariable Input::variable(StudyVariable::Role role, std::vector<std::string> axes,
                              std::vector<double> values) const {
  return {role, key, std::string(dimension.si), key, std::move(axes), std::move(values), {}, shown_unit};
}

Sweep Sweep::of(const SweptKey& stated, const CaseFile& file) {
  const bool listed = !stated.values.empty();
  Sweep sweep{Input::of(stated.key, file, listed ? stated.values : std::vector{stated.to, stated.from})};
  const bool ranged = !(stated.from + stated.to + stated.step).empty() || stated.count || stated.logarithmic;
  require(listed != ranged, "give either a list of values, or a range as {from: A, to: B, count: N}");
  for (const std::string& value : stated.values) sweep.values.push_back(value_of("values", value, sweep.dimension));
  refuse_too_many_cases(file);
  if (ranged) sweep.values = values_in_range(stated, sweep);
  sweep.axis = stated.with.empty() ? stated.key : stated.with;
  return sweep;
}

Scatter Scatter::of(const ScatteredKey& stated, const CaseFile& file) {
  const bool ranged = !(stated.from + stated.to).empty();
  const bool normal = !stated.sigma.empty();
  require(int{normal} + int{!stated.plus_minus.empty()} + int{ranged} == 1,
          "give one of sigma, plus_minus, and from with to");
  const std::string& width = normal ? stated.sigma : stated.plus_minus;
  const Dimension dimension = Input::of(stated.key, file, {}).dimension;
  const bool relative = unit_in(width) == "%" && dimension.name != dimension::fraction.name;
  Scatter scatter{Input::of(stated.key, file, {stated.to, stated.from, stated.mean, relative ? "" : width}), normal};
  if (ranged) {
    require(stated.mean.empty(), "from and to leave no room for a mean");
    const double from = value_of("from", stated.from, dimension), to = value_of("to", stated.to, dimension);
    scatter.width = std::abs(to - from) / 2;
    scatter.mean = std::midpoint(from, to);
    return scatter;
  }

  scatter.relative = relative;
  scatter.width = difference_of(normal ? "sigma" : "plus_minus", width, relative ? dimension::fraction : dimension);
  require(scatter.width >= 0, "a distribution's width cannot be negative");
  const bool swept = std::ranges::any_of(file.study.sweep, [&](const SweptKey& each) { return scatter.is(each.key); });
  if (swept && stated.mean.empty()) return scatter;
  scatter.mean = stated.mean.empty() ? file.get(stated.key) : value_of("mean", stated.mean, dimension);
  require(scatter.mean.has_value(),
          "the case gives this key no number of its own; give a mean, or vary the key it follows from");
  require(!relative || *scatter.mean != 0, "the mean is zero, so give the width with a unit, not in %");
  if (relative && stated.mean.empty()) {
    scatter.shown_unit = Input::of(stated.key, file, {format_quantity(*scatter.mean, dimension)}).shown_unit;
  }
  return scatter;
}

double Scatter::draw(int seed, std::size_t sample, double about) const {
  std::uint64_t bits = mixed(mixed(static_cast<std::uint32_t>(seed)) ^ sample);
  for (const std::string& step : split_key(key)) {
    for (const unsigned char letter : step + '.') bits = mixed(bits ^ letter);
  }
  const double first = fraction_of(bits), second = fraction_of(mixed(bits));
  const double deviate =  // Box and Muller's transform.
      normal ? std::sqrt(-2 * std::log(first)) * std::cos(2 * std::numbers::pi * second) : 2 * first - 1;
  return about + deviate * width * (relative ? std::abs(about) : 1);
}

Limit Limit::of(const StatedLimit& stated, const CaseFile& file) {
  namespace dim = dimension;
  std::map<std::string, Dimension> outputs{
      {"height", dim::length},         {"pitch", dim::angle},          {"roll", dim::angle},
      {"min_gap", dim::length},        {"load", dim::force},           {"negative_load", dim::force},
      {"max_pressure", dim::pressure}, {"min_pressure", dim::pressure}};
  for (const NamedPoint& point : file.stated.slider.points_of_interest) {
    outputs.emplace("point_gap[" + point.name + ']', dim::length);
    outputs.emplace("point_pressure[" + point.name + ']', dim::pressure);
  }
  if (file.study.touchdown) outputs.emplace("touchdown", file.dimension(file.study.touchdown->key));

  const std::vector<std::string> steps = split_key(stated.key);
  const std::string column = steps.size() == 2 ? steps[0] + '[' + steps[1] + ']' : stated.key;
  if (!outputs.contains(column)) {
    refuse("no limit can be set on ", cited(stated.key), "; the nearest output is ",
           cited(nearest(column, names_of(outputs))));
  }
  require(!(stated.min + stated.max).empty(), "give a min, a max, or both");
  Limit limit{steps[0], column, stated.min.empty() ? -infinity : value_of("min", stated.min, outputs.at(column)),
              stated.max.empty() ? infinity : value_of("max", stated.max, outputs.at(column))};
  require(limit.min <= limit.max, "the min is above the max");
  if (column == "touchdown") {
    const TouchdownSearch search = Approach::of(*file.study.touchdown, file).search;
    const double beyond = std::copysign(infinity, search.to - search.from);
    limit.admits_no_touchdown = limit.min <= std::min(search.to, beyond) && std::max(search.to, beyond) <= limit.max;
  }
  return limit;
}

Approach Approach::of(const StatedTouchdown& stated, const CaseFile& file) {
  Approach approach{Input::of(stated.key, file, {stated.to, stated.from})};
  const std::optional<double> from =
      stated.from.empty() ? file.get(stated.key) : value_of("from", stated.from, approach.dimension);
  if (!from) refuse("the case gives ", cited(stated.key), " no number of its own; give 'from'");
  approach.search = {*from, value_of("to", stated.to, approach.dimension), stated.gap, stated.point, stated.tolerance};
  check(approach.search, file.stated);
  return approach;
}

}  // namespace airfilm::io
