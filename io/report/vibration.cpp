// Small motions about a steady result: the film's impedance, and the slider's modes.

#include <algorithm>

#include "io/report/sections.hpp"
#include "io/words.hpp"

namespace airfilm::io::report {
namespace {

using namespace shown;

Table modes_table(const std::vector<Mode>& modes) {
  Table table{"Modes",
              {"Mode", khz.label("Frequency"), percent.label("Damping"), nm.label("z"), urad.label("Pitch"),
               urad.label("Roll")},
              {},
              "A shape is the real part, for 1 nm at the corner that moves most."};
  for (const Mode& mode : modes) {
    const auto [z, pitch, roll] = mode.shape_real;
    table.rows.push_back({text(table.rows.size() + 1, mode.stable() ? "" : ", unstable"), khz.number(mode.frequency),
                          percent.number(mode.damping_ratio), text(z), text(pitch * urad.per_si / nm.per_si),
                          text(roll * urad.per_si / nm.per_si)});
  }
  return table;
}

/// Some diagonal entries of one matrix, against the frequency.
Figure diagonal(const std::vector<Impedance>& films, Matrix3 Impedance::*matrix, const std::string& title,
                const Shown& unit, std::initializer_list<int> motions) {
  constexpr const char* names[] = {"z", "pitch", "roll"};
  const bool decades = films.front().frequency > 0 && films.back().frequency > 30 * films.front().frequency;
  Figure figure{title, "", {khz.label("Frequency"), decades}, {unit.label(title.substr(0, title.find(' ')))}};
  for (const int k : motions) {
    Series& series = figure.series.emplace_back(Series{.name = names[k], .style = Series::Style::marked});
    for (const Impedance& film : films) series.add(film.frequency * khz.per_si, (film.*matrix)[k][k] * unit.per_si);
  }
  return figure;
}

}  // namespace

void add_vibration(Page& page, const Result& result) {
  page.section("Vibration");
  if (!std::ranges::all_of(result.modes, &Mode::stable)) page.warning("A mode is unstable: its damping is negative.");
  if (!result.impedance.empty()) {
    std::vector<Impedance> films = result.impedance;
    std::ranges::sort(films, {}, &Impedance::frequency);
    page.add(diagonal(films, &Impedance::stiffness, "Stiffness in z", {"kN/m", 1e-3}, {0}));
    page.add(diagonal(films, &Impedance::damping, "Damping in z", {"N·s/m"}, {0}));
    page.add(diagonal(films, &Impedance::stiffness, "Stiffness in pitch and roll", {"N·m/rad"}, {1, 2}));
    page.add(diagonal(films, &Impedance::damping, "Damping in pitch and roll", {"nN·m·s/rad", 1e9}, {1, 2}));
  }
  page.add(modes_table(result.modes));
}

}  // namespace airfilm::io::report
