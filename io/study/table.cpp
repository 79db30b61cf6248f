#include "io/study/table.hpp"

#include <algorithm>
#include <cmath>

#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

using Role = StudyVariable::Role;

StudyVariable* named(std::vector<StudyVariable>& variables, const std::string& name) {
  const auto found = std::ranges::find(variables, name, &StudyVariable::name);
  return found != variables.end() ? &*found : nullptr;
}

/// Adds a layout's variables, and the labels that its axes have beyond those so far. A force that acts in only some
/// cases is an example.
void merge(std::vector<StudyVariable>& all, const std::vector<StudyVariable>& layout) {
  for (const StudyVariable& variable : layout) {
    StudyVariable* known = named(all, variable.name);
    if (known == nullptr) known = &all.emplace_back(variable);
    for (const std::string& label : variable.labels) {
      if (std::ranges::count(known->labels, label) == 0) known->labels.push_back(label);
    }
  }
}

/// Where each of an output's values for one case goes in the merged output.
std::vector<std::size_t> places_of(const StudyVariable& output, std::vector<StudyVariable>& layout,
                                   std::vector<StudyVariable>& all) {
  std::vector<std::size_t> places{0};
  for (const std::string& name : output.axes) {
    const StudyVariable &own = *named(layout, name), &merged = *named(all, name);
    std::vector<std::size_t> longer;
    for (const std::size_t place : places) {
      for (std::size_t k = 0; k < own.size(); ++k) {
        const bool same = own.labels == merged.labels;
        longer.push_back(place * merged.size() +
                         (same ? k : std::ranges::find(merged.labels, own.labels[k]) - merged.labels.begin()));
      }
    }
    places = std::move(longer);
  }
  return places;
}

/// Gives the outputs that people look at first their units.
void choose_chief_outputs(StudyResult& result, const std::vector<Limit>& limits) {
  const std::map<std::string, std::string> units{
      {"m", "nm"}, {"rad", "urad"}, {"N", "mN"}, {"Pa", "kPa"}, {"Hz", "kHz"}};
  std::vector<std::string> names{"min_gap", "point_gap", "mode_frequency"};
  if (result.file.stated.suspension) {
    names.insert(names.end(), {"height", "pitch", "roll"});
  } else {
    names.insert(names.end(), {"load", "negative_load", "max_pressure"});
  }
  for (const Limit& limit : limits) names.push_back(limit.variable);
  for (const std::string& name : names) {
    StudyVariable* output = named(result.variables, name);
    if (output != nullptr && output->shown_unit.empty()) output->shown_unit = units.at(output->unit);
  }
}

}  // namespace

void Table::add(const Record& record) {
  require(record.index < status_.size() && status_[record.index] == unfinished, "case ", record.index,
          " is not one that the study waits for");
  status_[record.index] = static_cast<signed char>(record.status);
  ++finished_;
  if (record.status != 0) {
    messages_[record.index] = record.message;
    return;
  }
  Group& group = groups_[record.layout];
  group.indices.push_back(record.index);
  group.values.push_back(record.values);
}

std::vector<std::size_t> Table::unfinished_cases() const {
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < status_.size(); ++index) {
    if (status_[index] == unfinished) indices.push_back(index);
  }
  return indices;
}

void Table::move_into(StudyResult& result) {
  std::vector<StudyVariable> all{{Role::output,
                                  "status",
                                  "1",
                                  "0 solved, 1 no trustworthy answer, 2 a bad case, 3 a failure of the device",
                                  {},
                                  {status_.begin(), status_.end()}}};
  for (const auto& group : groups_) merge(all, variables_of(group.first));
  for (StudyVariable& output : all) {
    if (output.role != Role::output) continue;
    std::size_t size = status_.size();
    for (const std::string& axis : output.axes) size *= named(all, axis)->size();
    output.values.resize(size, NAN);
  }

  for (; !groups_.empty(); groups_.erase(groups_.begin())) {
    std::vector<StudyVariable> layout = variables_of(groups_.begin()->first);
    const Group& group = groups_.begin()->second;
    std::size_t source = 0;
    for (const StudyVariable& output : layout) {
      if (output.role != Role::output) continue;
      std::vector<double>& values = named(all, output.name)->values;
      const std::size_t width = values.size() / status_.size();
      for (const std::size_t place : places_of(output, layout, all)) {
        for (std::size_t k = 0; k < group.indices.size(); ++k) {
          values[group.indices[k] * width + place] = group.values[k].at(source);
        }
        ++source;
      }
    }
  }

  for (StudyVariable& variable : all) {
    if (variable.role == Role::output) {
      variable.axes.insert(variable.axes.begin(), result.case_axes.begin(), result.case_axes.end());
    }
    result.variables.push_back(std::move(variable));
  }
  for (auto& [index, message] : messages_) result.failures.push_back({index, std::move(message)});
}

StudyResult result_of(const Design& design, Table table, const Provenance& provenance) {
  StudyResult result{design.file(), provenance, design.case_axes(), design.inputs()};
  table.move_into(result);
  choose_chief_outputs(result, design.limits());
  if (design.samples() > 0) add_statistics(result, design.samples(), design.limits());
  return result;
}

StudyResult result_of(const Design& design, Touchdown path, const Provenance& provenance) {
  const Approach& approach = *design.approach();
  StudyResult result{design.file(), provenance, {approach.key}, {approach.variable(Role::axis, {approach.key}, {})}};
  result.ending = ending_of(approach, path);
  result.variables.push_back(touchdown_variable(approach, path));
  result.variables.back().role = Role::statistic;
  Table table(path.steps.size());
  for (std::size_t k = 0; k < path.steps.size(); ++k) {
    result.variables[0].values.push_back(path.steps[k].value);
    table.add(Record::of({k, std::move(path.steps[k].result)}));
  }
  table.move_into(result);
  choose_chief_outputs(result, {});
  return result;
}

}  // namespace io

StudyResult solve_study(const CaseFile& file, const Device& device,
                        const std::function<bool(std::size_t, std::size_t)>& progress) {
  io::Design design(file);
  design.settle_grid(device);
  const auto go_on = [&](std::size_t finished) { return !progress || progress(finished, design.size()); };
  if (design.is_path()) {
    return io::result_of(design, io::search(design, 0, device, [&] { return go_on(0); }), Provenance::of(device));
  }
  io::Table table(design.size());
  io::solve_records(design, table.unfinished_cases(), device, {.progress = go_on},
                    [&](const io::Record& record) { table.add(record); });
  return io::result_of(design, std::move(table), Provenance::of(device));
}

}  // namespace airfilm
