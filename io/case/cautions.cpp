#include "io/case/cautions.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "io/case/tree.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

using Notes = std::vector<std::string>;

bool changes(const StatedStudy& study, const std::string& key) {
  return std::ranges::count(study.sweep, key, &SweptKey::key) > 0 || (study.touchdown && study.touchdown->key == key) ||
         (study.tolerance && std::ranges::count(study.tolerance->vary, key, &ScatteredKey::key) > 0);
}

/// Whether the file moves a key from its default, or has a study that does.
bool uses(const CaseFile& file, const std::string& key) {
  return changes(file.study, key) || file.get(key) != CaseFile().get(key);
}

void of_gas(const CaseFile& file, Notes& notes) {
  if (!file.gas.mean_free_path) return;
  if (changes(file.study, "gas.ambient_pressure")) {
    notes.emplace_back(
        "gas.mean_free_path stays as given while the study changes gas.ambient_pressure; remove it, and it follows");
  }
  if (!file.gas.viscosity) return;
  const char* const overruled = " has no effect while gas.viscosity and gas.mean_free_path are given; remove those";
  if (uses(file, "gas.helium")) notes.push_back(text("gas.helium", overruled));
  if (uses(file, "gas.temperature") && !uses(file, "gas.humidity")) notes.push_back(text("gas.temperature", overruled));
}

void of_etches(const Slider& slider, Notes& notes) {
  std::set<std::string> named{slider.base_recess.etch};
  for (const Rail& rail : slider.rails) {
    for (const Depth& depth : rail.recess) named.insert(depth.etch);
  }
  for (const auto& wall : slider.walls) {
    for (const WallPoint& point : wall.second) named.insert(point.recess.etch);
  }
  for (const auto& etch : slider.etches) {
    if (!named.contains(etch.first)) notes.push_back("no recess names the etch " + cited(etch.first));
  }
}

/// What is left of a wall when the etch at its end is made shallower, and its other points are not.
void of_walls(const Slider& slider, Notes& notes) {
  for (const auto& [name, profile] : slider.walls) {
    if (profile.empty() || !slider.etches.contains(profile.back().recess.etch)) continue;
    const std::string& etch = profile.back().recess.etch;
    const Depth& start = profile.front().recess;
    const double deepest = std::max(slider.etches.at(etch),
                                    slider.etches.contains(start.etch) ? slider.etches.at(start.etch) : start.metres);
    const auto passes = [&](const WallPoint& point) { return point.recess.metres > 1.001 * deepest; };
    if (std::ranges::none_of(profile, passes)) continue;
    notes.push_back(text("the wall ", cited(name), " goes deeper than the etch ", cited(etch),
                         " at its end; a sweep of the etch, even of one value, stretches its walls with it"));
  }
}

void of_study(const StatedStudy& study, const Overrides& overrides, Notes& notes) {
  for (const std::string& setting : overrides) {
    const std::string key(trimmed(std::string_view(setting).substr(0, setting.find('='))));
    const auto sweeps = [&](const SweptKey& swept) { return split_key(swept.key) == split_key(key); };
    if (study.shared_grid || trimmed(setting).ends_with("null") || std::ranges::none_of(study.sweep, sweeps)) continue;
    notes.push_back(
        text("the sweep overrules the setting of ", printable(key), "; set sweep[", printable(key), "] to a list"));
  }
  if (!study.tolerance) return;
  for (const ScatteredKey& each : study.tolerance->vary) {
    if (each.key != "gas.temperature" || !(each.sigma + each.plus_minus).ends_with('%')) continue;
    notes.emplace_back("a width of gas.temperature in % is a share of its value in K, so 1% is about 3 degC");
  }
}

void of_forces(const CaseFile& file, Notes& notes) {
  const Forces& forces = file.stated.forces;
  if (forces.shear.model != Shear::Model::cmlair && uses(file, "forces.shear.accommodation")) {
    notes.emplace_back("forces.shear.accommodation is for the cmlair model alone; the film takes gas.accommodation");
  }
  if (forces.contact && forces.contact->model != Contact::Model::elastic_plastic &&
      (forces.contact->yield_strength > 0 || changes(file.study, "forces.contact.yield_strength"))) {
    notes.emplace_back("forces.contact.yield_strength has no effect unless forces.contact.model is elastic-plastic");
  }
}

/// The steady start takes the case's own values, and the tables only take over after it.
void of_jumps(const CaseFile& file, Notes& notes) {
  const Case& problem = file.stated;
  if (!problem.transient) return;
  const auto jump = [&](const Schedule& table, const char* name, double steady, const char* key) {
    if (table.empty() || std::abs(table.front().value - steady) <= 1e-9 * std::abs(steady)) return;
    notes.push_back(text("transient.", name, " does not begin at ", key,
                         ", which the steady start takes, so the run begins with a jump"));
  };
  const DiskSchedules& tables = problem.transient->disk;
  jump(tables.speed, "disk.speed", problem.disk.speed, "disk.speed");
  jump(tables.rotation, "disk.rotation", problem.disk.rotation, "disk.rotation");
  jump(tables.radius, "disk.radius", problem.disk.radius, "disk.radius");
  if (!file.arm) jump(tables.skew, "disk.skew", problem.disk.skew, "disk.skew");
  if (problem.slider.bulge)
    jump(problem.transient->bulge, "bulge", problem.slider.bulge->height, "slider.bulge.height");
}

}  // namespace

std::vector<std::string> cautions(const CaseFile& file, const Overrides& overrides) {
  Notes notes;
  of_gas(file, notes);
  of_etches(file.stated.slider, notes);
  of_walls(file.stated.slider, notes);
  of_study(file.study, overrides, notes);
  of_forces(file, notes);
  of_jumps(file, notes);
  return notes;
}

}  // namespace airfilm::io
