#include <algorithm>
#include <cmath>

#include "io/study/design.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm {

double StudyVariable::shown(double value) const { return shown_unit.empty() ? value : io::in_unit(value, shown_unit); }

std::size_t StudyResult::size() const {
  std::size_t count = 1;
  for (const std::string& axis : case_axes) count *= at(axis).size();
  return count;
}

std::string StudyResult::shortfall() const {
  if (!failures.empty()) return text(failures.size(), " of the ", size(), " cases failed");
  const auto& touchdown = file.study.touchdown;
  return !ending.empty() && touchdown && touchdown->gap && std::isnan(at("touchdown").values.at(0)) ? ending : "";
}

const StudyVariable* StudyResult::find(std::string_view name) const {
  const auto found = std::ranges::find(variables, name, &StudyVariable::name);
  return found != variables.end() ? &*found : nullptr;
}

const StudyVariable& StudyResult::at(std::string_view name) const {
  const StudyVariable* found = find(name);
  if (found == nullptr) io::refuse("the study has no variable ", io::cited(name));
  return *found;
}

std::vector<StudyColumn> StudyResult::columns() const {
  std::vector<StudyColumn> found;
  for (const StudyVariable& variable : variables) {
    const auto is_case_axis = [&](const std::string& axis) { return std::ranges::count(case_axes, axis) > 0; };
    if (variable.role == StudyVariable::Role::statistic || variable.axes.empty() || !is_case_axis(variable.axes[0]))
      continue;
    std::vector<std::string> names{""};
    std::size_t repeat = 1;
    for (const std::string& axis : variable.axes) {
      const StudyVariable& along = at(axis);
      if (is_case_axis(axis)) {
        repeat = 1;
        for (auto later = case_axes.rbegin(); *later != axis; ++later) repeat *= at(*later).size();
        continue;
      }
      std::vector<std::string> longer;
      for (const std::string& name : names) {
        for (std::size_t k = 0; k < along.size(); ++k) {
          longer.push_back(name + '[' +
                           (along.labels.empty() ? io::format_number(along.values[k]).value_or("") : along.labels[k]) +
                           ']');
        }
      }
      names = std::move(longer);
    }
    for (std::size_t k = 0; k < names.size(); ++k)
      found.push_back({variable.name + names[k], &variable, k, names.size(), repeat});
  }
  return found;
}

}  // namespace airfilm
