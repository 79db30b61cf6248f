// A run in time: its histories, their spectra, and its snapshots.

#include <algorithm>
#include <cmath>

#include "airfilm/transient_file.hpp"
#include "io/report/sections.hpp"
#include "io/report/spectrum.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using namespace shown;

constexpr std::size_t most_points = 8, fewest_samples_for_a_spectrum = 16, steps_in_a_close_up = 1000;

/// A dataset of the history with one value for each step.
struct Quantity {
  const char *dataset, *title;
  const Shown& unit;
};
const Quantity motions[] = {
    {"min_gap", "Minimum gap", nm}, {"height", "Height", nm}, {"pitch", "Pitch", urad}, {"roll", "Roll", urad}};

class Histories {
 public:
  explicit Histories(const TransientReader& run) : run_(run), seconds_(run.history("time")) {
    const auto falls = [](double a, double b) { return !(a < b); };
    require(std::ranges::adjacent_find(seconds_, falls) == seconds_.end(), "the run is damaged: its times do not rise");
    unit_ = seconds_.back() < 2e-3 ? us : Shown{"ms", 1e3};
    times_ = unit_(seconds_);
    const std::vector<double> gaps = run.history("min_gap");
    lowest_ = std::ranges::min_element(gaps) - gaps.begin();
  }

  void add_headlines(Page& page) const {
    page.headline("Time reached", seconds_.back(), unit_);
    page.headline("Steps", seconds_.size() - 1, plain, 12);
    page.headline("Gap at the start", run_.sample(0).min_gap.height, nm);
    page.headline("Lowest gap", run_.sample(lowest_).min_gap.height, nm);
    page.headline("Time of the lowest gap", seconds_[lowest_], unit_);
    page.headline("Peak pressure (abs.)", std::ranges::max(run_.history("max_pressure")), kpa);
  }

  Figure history(const Quantity& quantity) const {
    Figure figure = blank(quantity.title, quantity.unit);
    figure.series.push_back(envelope("", times_, quantity.unit(run_.history(quantity.dataset))));
    return figure;
  }

  /// Each step about the lowest gap, if the run is too long for its history to show them.
  std::optional<Figure> close_up(const Quantity& quantity) const {
    if (times_.size() <= most_envelope_points) return std::nullopt;
    const std::size_t first =
        std::min(lowest_ - std::min(lowest_, steps_in_a_close_up / 2), times_.size() - steps_in_a_close_up);
    const auto part = [&](std::span<const double> all) { return all.subspan(first, steps_in_a_close_up); };
    Figure figure = blank(quantity.title, quantity.unit);
    figure.title += ", close up";
    figure.caption = "Each step, about the time of the lowest gap.";
    figure.series.push_back(envelope("", part(times_), quantity.unit(part(run_.history(quantity.dataset)))));
    return figure;
  }

  /// Of a dataset with a value for each name.
  Figure histories(const Quantity& quantity, const std::vector<std::string>& names) const {
    Figure figure = blank(quantity.title, quantity.unit);
    const std::vector<double> rows = run_.history(quantity.dataset);
    require(rows.size() == names.size() * times_.size(), "the run is damaged: ", quantity.dataset,
            " does not fit its case");
    std::vector<double> values(times_.size());
    for (std::size_t column = 0; column < std::min(names.size(), most_points); ++column) {
      for (std::size_t k = 0; k < values.size(); ++k)
        values[k] = rows[k * names.size() + column] * quantity.unit.per_si;
      figure.series.push_back(envelope(names[column], times_, values));
    }
    if (names.size() > most_points) figure.caption += text(" The first ", most_points, " of ", names.size(), ".");
    return figure;
  }

  Figure steps() const {
    Figure figure = blank("Time step", {"ns"});
    std::vector<double> lengths;
    for (std::size_t k = 1; k < seconds_.size(); ++k) lengths.push_back((seconds_[k] - seconds_[k - 1]) * 1e9);
    figure.series.push_back(envelope("", std::span(times_).subspan(1), lengths));
    figure.y.log = true;
    return figure;
  }

  /// Nothing for a quantity that does not move.
  std::optional<Figure> spectrum_of(const Quantity& quantity) const {
    const std::vector<double> values = quantity.unit(run_.history(quantity.dataset));
    const auto [least, most] = std::ranges::minmax(values);
    if (values.size() < fewest_samples_for_a_spectrum || !(most - least > 1e-6)) return std::nullopt;
    Series series = spectrum(seconds_, values);
    series.x = khz(series.x);
    const auto peak = std::ranges::max_element(series.y);
    const std::string caption = text("The highest peak is at ", series.x[peak - series.y.begin()], " kHz.");
    const double floor = *peak * 1e-6;
    for (double& amplitude : series.y) amplitude = std::max(amplitude, floor);
    return Figure{"Spectrum of the " + lower_case(quantity.title),
                  caption,
                  {khz.label("Frequency"), true},
                  {quantity.unit.label("Amplitude"), true},
                  {series}};
  }

 private:
  Figure blank(const std::string& title, const Shown& unit) const {
    const bool thinned = times_.size() > most_envelope_points;
    return {title,
            thinned ? "The extremes of each short stretch of time." : "",
            {unit_.label("Time")},
            {unit.label(title)}};
  }

  const TransientReader& run_;
  std::vector<double> seconds_, times_;
  Shown unit_;
  std::size_t lowest_ = 0;  ///< The step with the lowest gap.
};

}  // namespace

void add_transient(Page& page, const Case& problem, const TransientReader& run) {
  const Ending& ending = run.ending();
  if (ending.status != Ending::Status::finished) {
    page.warning(
        "The run did not finish: " + (ending.cause.empty() ? "it is still going, or was killed" : ending.cause) + ".");
  }
  const Histories histories(run);
  histories.add_headlines(page);

  page.section("Histories");
  for (const Quantity& motion : motions) page.add(histories.history(motion));
  std::vector<std::string> points, forces;
  for (const NamedPoint& point : problem.slider.points_of_interest) points.push_back(point.name);
  for (const auto& named : run.sample(0).forces) forces.push_back(named.first);
  if (!points.empty()) page.add(histories.histories({"point_gap", "Gaps at the points", nm}, points));
  page.add(histories.histories({"force_normal", "Normal forces", mn}, forces));
  page.add(histories.history({"max_pressure", "Peak absolute pressure", kpa}));
  page.add(histories.steps());

  page.section("Close-ups");
  for (const Quantity& motion : motions) {
    if (const auto figure = histories.close_up(motion)) page.add(*figure);
  }
  page.section("Spectra");
  for (const Quantity& motion : motions) {
    if (const auto figure = histories.spectrum_of(motion)) page.add(*figure);
  }
}

}  // namespace airfilm::io::report
