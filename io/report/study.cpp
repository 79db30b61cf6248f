// A study: curves for a sweep or a search for touchdown, and histograms for a tolerance study.

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "airfilm/study_file.hpp"
#include "io/report/sections.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using Role = StudyVariable::Role;

constexpr std::size_t most_figures = 12, most_curves = 9, most_dots = 1000, most_bins = 50;

Shown unit_of(const StudyVariable& variable) {
  std::string name = variable.shown_unit.empty() ? variable.unit : variable.shown_unit;
  if (name.starts_with('u')) name.replace(0, 1, "µ");
  return {name == "1" ? "" : name};
}

std::string label_of(const StudyColumn& column) { return unit_of(*column.variable).label(column.name); }
double shown_at(const StudyColumn& column, std::size_t index) { return column.variable->shown(column.at(index)); }
std::string cell(double shown) { return std::isnan(shown) ? "" : shown::plain.number(shown); }

class StudyPage {
 public:
  StudyPage(Page& page, const StudyResult& study) : page_(page), study_(study) {
    samples_ = !study.case_axes.empty() && study.case_axes.back() == "sample" ? study.at("sample").size() : 0;
    for (const StudyColumn& column : study.columns()) {
      const StudyVariable& variable = *column.variable;
      if (variable.role == Role::axis && variable.name != "sample") axes_.push_back(column);
      if (variable.role == Role::input) inputs_.push_back(column);
      if (variable.role == Role::output && !variable.shown_unit.empty()) outputs_.push_back(column);
    }
    std::stable_partition(outputs_.begin(), outputs_.end(),
                          [](const StudyColumn& column) { return column.name == "min_gap"; });
    if (outputs_.size() > most_figures) outputs_.resize(most_figures);
  }

  void add() {
    add_headlines();
    if (!axes_.empty()) add_curves();
    if (samples_ > 0 && !outputs_.empty()) add_scatter();
    page_.section("Tables");
    if (samples_ > 0) page_.add(statistics_table());
    page_.add(failures_table());
    page_.add(cases_table());
  }

 private:
  /// The cases that differ only in their sample make one point of the sweep.
  std::size_t point_size() const { return std::max<std::size_t>(samples_, 1); }

  /// A statistic of one output at a case's point. `part` is one of its `parts` values there.
  double statistic(const StudyColumn& output, const char* suffix, std::size_t index, std::size_t part = 0,
                   std::size_t parts = 1) const {
    const StudyVariable& variable = study_.at(output.variable->name + suffix);
    return variable.shown(variable.values.at((index / samples_ * output.width + output.offset) * parts + part));
  }

  double percentile(const StudyColumn& output, double percent, std::size_t index) const {
    const std::vector<double>& percents = study_.at("percentile").values;
    return statistic(output, "_percentile", index, std::ranges::find(percents, percent) - percents.begin(),
                     percents.size());
  }

  std::vector<double> solved_values(const StudyColumn& column) const {
    std::vector<double> values;
    for (std::size_t index = 0, count = study_.size(); index < count; ++index) {
      if (const double value = shown_at(column, index); std::isfinite(value)) values.push_back(value);
    }
    return values;
  }

  void add_headlines() {
    page_.headline("Cases", study_.size(), shown::plain, 9);
    page_.headline("Failed", study_.failures.size(), shown::plain, 9);
    if (const StudyVariable* yield = study_.find("overall_yield"))
      page_.headline("Yield", yield->values.at(0), shown::percent, 4);
    const StudyVariable* touchdown = study_.find("touchdown");
    if (touchdown != nullptr && touchdown->role == Role::statistic && !std::isnan(touchdown->values.at(0)))
      page_.headline("Touchdown", touchdown->shown(touchdown->values[0]), unit_of(*touchdown));
    if (const auto values = outputs_.empty() ? std::vector<double>() : solved_values(outputs_[0]); !values.empty()) {
      page_.headline("Least " + outputs_[0].name, std::ranges::min(values), unit_of(*outputs_[0].variable));
      page_.headline("Greatest " + outputs_[0].name, std::ranges::max(values), unit_of(*outputs_[0].variable));
    }
    if (const std::string shortfall = study_.shortfall(); !shortfall.empty()) page_.warning(shortfall);
  }

  /// The values of the sweep's axes at a case, but for one axis.
  std::string place(std::size_t index, const StudyColumn* but = nullptr) const {
    std::string words;
    for (const StudyColumn& axis : axes_) {
      if (&axis == but) continue;
      words +=
          text(words.empty() ? "" : ", ", axis.name, " = ", unit_of(*axis.variable).with_unit(shown_at(axis, index)));
    }
    return words;
  }

  using Value = std::function<double(std::size_t index)>;

  /// Along an axis from a case that lies at its start.
  static Series curve(std::string name, const StudyColumn& axis, std::size_t first, const Value& value) {
    std::vector<std::size_t> cases(axis.variable->size());
    for (std::size_t k = 0; k < cases.size(); ++k) cases[k] = first + k * axis.repeat;
    std::ranges::sort(cases, {}, [&](std::size_t index) { return axis.at(index); });
    Series all;
    for (const std::size_t index : cases) all.add(shown_at(axis, index), value(index));
    Series thinned = envelope(std::move(name), all.x, all.y);
    thinned.style = Series::Style::marked;
    return thinned;
  }

  const StudyColumn& longest_axis() const {
    return *std::ranges::max_element(axes_, {}, [](const StudyColumn& axis) { return axis.variable->size(); });
  }

  /// Along the longest axis, one for each combination of the others.
  Figure curves(const std::string& title, const std::string& label, const Value& value) const {
    const StudyColumn& along = longest_axis();
    std::vector<std::size_t> starts;
    for (std::size_t index = 0, count = study_.size(); index < count; index += point_size()) {
      if (index / along.repeat % along.variable->size() == 0) starts.push_back(index);
    }
    const auto [least, most] = std::ranges::minmax(along.variable->values);
    Figure figure{title, "", {label_of(along), least > 0 && most >= 100 * least}, {label}};
    for (const std::size_t k : spread_indices(starts.size(), most_curves))
      figure.series.push_back(curve(place(starts[k], &along), along, starts[k], value));
    if (figure.series.size() < starts.size())
      figure.caption = text(figure.series.size(), " of the ", starts.size(), " curves.");
    return figure;
  }

  void add_curves() {
    page_.section("Curves");
    for (const StudyColumn& output : outputs_) {
      if (samples_ == 0) {
        page_.add(curves(output.name, label_of(output), [&](std::size_t index) { return shown_at(output, index); }));
        continue;
      }
      Figure figure = curves("Median of " + output.name, label_of(output),
                             [&](std::size_t index) { return percentile(output, 50, index); });
      for (const double percent : {1, 99}) {
        if (axes_.size() > 1) break;
        figure.series.push_back(curve(text("percentile ", percent), axes_[0], 0,
                                      [&](std::size_t index) { return percentile(output, percent, index); }));
        figure.series.back().style = Series::Style::limit;
      }
      page_.add(figure);
    }
    if (const StudyVariable* yield = study_.find("yield")) {
      page_.add(curves("Yield", shown::percent.label("Within all limits"),
                       [&](std::size_t index) { return 100 * yield->values.at(index / point_size()); }));
    }
  }

  Figure histogram(const StudyColumn& output) const {
    Figure figure{"Spread of " + output.name,
                  axes_.empty() ? "" : "All points of the sweep together.",
                  {label_of(output)},
                  {"Cases"}};
    const std::vector<double> values = solved_values(output);
    if (values.empty()) return figure;
    const auto [least, most] = std::ranges::minmax(values);
    const auto bins = most > least ? std::min(most_bins, static_cast<std::size_t>(std::sqrt(values.size())) + 1) : 1;
    const double width = most > least ? (most - least) / bins : 1;
    Series bars{.y = std::vector<double>(bins), .style = Series::Style::bars};
    for (std::size_t k = 0; k <= bins; ++k) bars.x.push_back(least + k * width);
    for (const double value : values) ++bars.y[std::fmin((value - least) / width, bins - 1)];
    figure.series.push_back(bars);

    Series lines{.name = "limit", .style = Series::Style::limit};
    const StudyVariable* limits = study_.find("limit");
    for (std::size_t k = 0; limits != nullptr && k < limits->labels.size(); ++k) {
      for (const char* side : {"limit_min", "limit_max"}) {
        const double at = output.variable->shown(study_.at(side).values.at(k));
        if (limits->labels[k] != output.name || !std::isfinite(at)) continue;
        lines.add(at, 0);
        lines.add(at, std::ranges::max(bars.y));
        lines.lift();
      }
    }
    if (!lines.x.empty()) figure.series.push_back(lines);
    return figure;
  }

  void add_scatter() {
    page_.section("Histograms");
    for (const StudyColumn& output : outputs_) page_.add(histogram(output));
    page_.section("Causes");
    const std::vector<std::size_t> cases = spread_indices(study_.size(), most_dots);
    const StudyColumn& output = outputs_[0];
    for (std::size_t k = 0; k < std::min(inputs_.size(), most_figures); ++k) {
      Series dots{.style = Series::Style::dots};
      for (const std::size_t index : cases) dots.add(shown_at(inputs_[k], index), shown_at(output, index));
      page_.add(Figure{output.name + " against " + inputs_[k].name,
                       cases.size() < study_.size() ? text(cases.size(), " of the cases.") : "",
                       {label_of(inputs_[k])},
                       {label_of(output)},
                       {dots}});
    }
  }

  Table statistics_table() const {
    Table table{"Statistics", {"Output", "Mean", "Deviation", "Least", "1 %", "Median", "99 %", "Greatest"}};
    for (std::size_t index = 0, count = study_.size(); index < count; index += samples_) {
      for (const StudyColumn& output : outputs_) {
        auto& row =
            table.rows.emplace_back(std::vector{label_of(output) + (axes_.empty() ? "" : " at " + place(index))});
        row.push_back(cell(statistic(output, "_mean", index)));
        row.push_back(cell(statistic(output, "_deviation", index) - output.variable->shown(0)));
        for (const double percent : {0, 1, 50, 99, 100}) row.push_back(cell(percentile(output, percent, index)));
      }
    }
    return table;
  }

  Table failures_table() const {
    Table table{"Failed cases"};
    for (const auto& [index, message] : study_.failures)
      table.rows.push_back({text("Case ", index, axes_.empty() ? "" : ", at ", place(index), ": ", message)});
    return table;
  }

  Table cases_table() const {
    std::vector<StudyColumn> columns = axes_;
    for (const auto* more : {&inputs_, &outputs_}) columns.insert(columns.end(), more->begin(), more->end());
    Table table{"Cases", {"Case"}};
    for (const StudyColumn& column : columns) table.headings.push_back(label_of(column));
    for (std::size_t index = 0; index < std::min(study_.size(), Table::most_rows); ++index) {
      auto& row = table.rows.emplace_back(std::vector{text(index)});
      for (const StudyColumn& column : columns) row.push_back(cell(shown_at(column, index)));
    }
    if (table.rows.size() < study_.size())
      table.caption = text("The first ", table.rows.size(), " of ", study_.size(), ".");
    return table;
  }

  Page& page_;
  const StudyResult& study_;
  std::size_t samples_ = 0;  ///< Zero unless it is a tolerance study.
  std::vector<StudyColumn> axes_, inputs_, outputs_;
};

}  // namespace

void add_study(Page& page, const StudyResult& study) { StudyPage(page, study).add(); }

}  // namespace airfilm::io::report
