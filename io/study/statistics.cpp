// What a tolerance study says of its samples. A sample without an answer counts against the yield, and nowhere else.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "io/study/table.hpp"

namespace airfilm::io {
namespace {

using Role = StudyVariable::Role;

const std::vector<double> percents{0, 0.1, 1, 5, 25, 50, 75, 95, 99, 99.9, 100};

double mean_of(const std::vector<double>& values) {
  return values.empty() ? NAN : std::accumulate(values.begin(), values.end(), 0.0) / std::ssize(values);
}

double deviation_of(const std::vector<double>& values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return values.size() < 2 ? NAN : std::sqrt(squares / (std::ssize(values) - 1));
}

/// Linear between the two nearest samples, as NumPy's default is.
double percentile_of(const std::vector<double>& sorted, double percent) {
  if (sorted.empty()) return NAN;
  const double place = percent / 100 * (std::ssize(sorted) - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

void describe(const StudyVariable& output, std::size_t cases, std::size_t samples, std::vector<StudyVariable>& added) {
  const auto statistic = [&](const std::string& suffix, const std::string& meaning) {
    StudyVariable made{Role::statistic, output.name + suffix, output.unit, meaning + output.name, output.axes};
    made.shown_unit = output.shown_unit;
    std::erase(made.axes, "sample");
    return made;
  };
  StudyVariable mean = statistic("_mean", "mean of "), deviation = statistic("_deviation", "standard deviation of "),
                percentiles = statistic("_percentile", "percentile of ");
  percentiles.axes.emplace_back("percentile");
  const std::size_t width = output.values.size() / cases;
  for (std::size_t first = 0; first < cases; first += samples) {
    for (std::size_t offset = 0; offset < width; ++offset) {
      std::vector<double> values;
      for (std::size_t index = first; index < first + samples; ++index) {
        if (const double value = output.values[index * width + offset]; !std::isnan(value)) values.push_back(value);
      }
      std::ranges::sort(values);
      mean.values.push_back(mean_of(values));
      deviation.values.push_back(deviation_of(values));
      for (const double percent : percents) percentiles.values.push_back(percentile_of(values, percent));
    }
  }
  added.insert(added.end(), {mean, deviation, percentiles});
}

void add_yields(const StudyResult& result, std::size_t samples, const std::vector<Limit>& limits,
                std::vector<StudyVariable>& added) {
  const std::vector<std::string> sweep(result.case_axes.begin(), result.case_axes.end() - 1);
  const std::size_t cases = result.size(), points = cases / samples;
  StudyVariable axis{Role::axis, "limit", "1", "an output that has limits", {"limit"}};
  StudyVariable min{Role::statistic, "limit_min", "SI", "least value that passes", {"limit"}};
  StudyVariable max{Role::statistic, "limit_max", "SI", "greatest value that passes", {"limit"}};
  StudyVariable each{Role::statistic,
                     "limit_yield",
                     "1",
                     "share of the samples within one limit",
                     sweep,
                     std::vector<double>(points * limits.size())};
  each.axes.emplace_back("limit");
  StudyVariable passed{
      Role::output, "passed", "1", "1 within all limits, else 0", result.case_axes, std::vector<double>(cases, 1)};

  const std::vector<StudyColumn> columns = result.columns();
  const std::vector<double>& statuses = result.at("status").values;
  for (std::size_t k = 0; k < limits.size(); ++k) {
    const Limit& limit = limits[k];
    axis.labels.push_back(limit.column);
    min.values.push_back(limit.min);
    max.values.push_back(limit.max);
    const auto column = std::ranges::find(columns, limit.column, &StudyColumn::name);  // None if no case has an answer.
    for (std::size_t index = 0; index < cases; ++index) {
      const double value = column != columns.end() ? column->at(index) : NAN;
      const bool within = std::isnan(value) ? limit.admits_no_touchdown && statuses[index] == 0
                                            : value >= limit.min && value <= limit.max;
      each.values[index / samples * limits.size() + k] += within ? 1 : 0;
      if (!within) passed.values[index] = 0;
    }
  }

  StudyVariable yield{
      Role::statistic, "yield", "1", "share of the samples within all limits", sweep, std::vector<double>(points)};
  std::vector<double> everywhere(samples, 1);
  for (std::size_t index = 0; index < cases; ++index) {
    yield.values[index / samples] += passed.values[index];
    everywhere[index % samples] *= passed.values[index];
  }
  for (StudyVariable* counts : {&each, &yield}) {
    for (double& count : counts->values) count /= static_cast<double>(samples);
  }
  added.insert(added.end(), {passed, axis, min, max, each, yield});
  added.push_back({Role::statistic,
                   "overall_yield",
                   "1",
                   "share of the samples within all limits all over the sweep",
                   {},
                   {mean_of(everywhere)}});
}

}  // namespace

void add_statistics(StudyResult& result, std::size_t samples, const std::vector<Limit>& limits) {
  const std::size_t cases = result.size();
  StudyVariable solved{Role::statistic,
                       "solved",
                       "1",
                       "samples that have an answer",
                       {result.case_axes.begin(), result.case_axes.end() - 1},
                       std::vector(cases / samples, static_cast<double>(samples))};
  for (const StudyResult::Failure& failure : result.failures) --solved.values[failure.index / samples];
  std::vector<StudyVariable> added{solved, {Role::axis, "percentile", "%", "percentile", {"percentile"}, percents}};
  for (const StudyVariable& variable : result.variables) {
    if (variable.role == Role::output && !variable.shown_unit.empty()) describe(variable, cases, samples, added);
  }
  if (!limits.empty()) add_yields(result, samples, limits, added);
  std::ranges::move(added, std::back_inserter(result.variables));
}

}  // namespace airfilm::io
