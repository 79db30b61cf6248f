#include "io/study/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#include "io/result/layout.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

using Role = StudyVariable::Role;

/// Numbers, and lists and texts after their lengths, as this machine holds them.
struct Packer {
  std::string bytes;

  template <class Value>
  void operator()(const Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      (*this)(value.size());
      for (const auto& item : value) (*this)(item);
    }
  }
};

struct Unpacker {
  std::string_view bytes;

  template <class Value>
  void operator()(Value& value) {
    if constexpr (std::is_scalar_v<Value>) {
      need(sizeof value);
      bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
      bytes.remove_prefix(sizeof value);
    } else {
      std::size_t size = 0;
      (*this)(size);
      need(size);
      value.resize(size);
      for (auto& item : value) (*this)(item);
    }
  }
  void need(std::size_t size) const { require(size <= bytes.size(), "the record of a case is cut short"); }
};

template <class Held, class Visit>
void visit_record(Held& r, Visit& visit) {
  visit(r.index), visit(r.status), visit(r.message), visit(r.layout), visit(r.values);
  visit(r.x), visit(r.y), visit(r.pressure), visit(r.gap);
}

template <class Held, class Visit>
void visit_variable(Held& v, Visit& visit) {
  visit(v.role), visit(v.name), visit(v.unit), visit(v.meaning), visit(v.axes), visit(v.values), visit(v.labels);
  visit(v.shown_unit);
}

/// The outputs with their values, and the axes that they use.
std::vector<StudyVariable> outputs_of(Result& result) {
  const auto count = [](const char* name, const char* meaning, std::size_t value) {
    return StudyVariable{Role::output, name, "1", meaning, {}, {static_cast<double>(value)}};
  };
  std::vector<StudyVariable> outputs;
  for (const Variable& variable : result_variables(result)) {
    if (variable.axes == std::vector<std::string>{"iteration"}) continue;
    const Role role = variable.axes == std::vector{variable.name} ? Role::axis : Role::output;
    StudyVariable& output =
        outputs.emplace_back(StudyVariable{role, variable.name, variable.unit, variable.meaning, variable.axes});
    for (const auto& cell : variable.cells)
      output.values.push_back(std::visit([](auto* held) -> double { return *held; }, cell));
  }
  outputs.push_back(count("nodes_x", "nodes along x", result.x.size()));
  outputs.push_back(count("nodes_y", "nodes along y", result.y.size()));
  outputs.push_back(count("newton_steps", "Newton steps on all grids", result.history.size()));
  for (const Axis& axis : result_axes(result)) {
    const auto uses = [&](const StudyVariable& output) { return std::ranges::count(output.axes, axis.name) > 0; };
    if (std::ranges::none_of(outputs, uses)) continue;
    std::vector<double> numbers(axis.labels.empty() ? axis.size : 0);
    std::iota(numbers.begin(), numbers.end(), 0);
    outputs.push_back({Role::axis, axis.name, "1", axis.meaning, {axis.name}, numbers, axis.labels});
  }
  return outputs;
}

/// A search's last step, as one case of many.
Record searched(const Design& design, std::size_t index, const Device& device, const std::function<bool()>& go_on) {
  try {
    Touchdown path = search(design, index, device, go_on);
    if (missed(*design.approach(), path)) throw Error(Fault::no_answer, ending_of(*design.approach(), path));
    const StudyVariable found = touchdown_variable(*design.approach(), path);
    return Record::of({index, std::move(path.steps.back().result)}, {found});
  } catch (const Error& error) {
    if (!go_on()) throw;
    return Record::of({index, error});
  }
}

}  // namespace

Record Record::of(SolvedCase solved, const std::vector<StudyVariable>& more) {
  if (const Error* error = std::get_if<Error>(&solved.outcome)) {
    return {solved.index, static_cast<int>(error->fault()), error->what()};
  }
  auto& result = std::get<Result>(solved.outcome);
  std::vector<StudyVariable> outputs = outputs_of(result);
  outputs.insert(outputs.begin(), more.begin(), more.end());
  Record record{solved.index};
  Packer layout;
  for (StudyVariable& output : outputs) {
    if (output.role == Role::output) {
      record.values.insert(record.values.end(), output.values.begin(), output.values.end());
      output.values.clear();
    }
    visit_variable(output, layout);
  }
  record.layout = std::move(layout.bytes);
  if (solved.maps.pressure.empty()) return record;
  record.x = std::move(result.x);
  record.y = std::move(result.y);
  record.pressure = std::move(solved.maps.pressure);
  record.gap = std::move(solved.maps.gap);
  return record;
}

std::string Record::packed() const {
  Packer packer;
  visit_record(*this, packer);
  return std::move(packer.bytes);
}

Record Record::unpacked(std::string_view bytes) {
  Record record;
  Unpacker unpacker{bytes};
  visit_record(record, unpacker);
  return record;
}

std::vector<StudyVariable> variables_of(std::string_view layout) {
  std::vector<StudyVariable> variables;
  for (Unpacker unpacker{layout}; !unpacker.bytes.empty();) visit_variable(variables.emplace_back(), unpacker);
  return variables;
}

void solve_records(const Design& design, const std::vector<std::size_t>& indices, const Device& device,
                   const StudyOptions& options, const std::function<void(Record)>& take) {
  if (design.approach()) {
    for (std::size_t k = 0; k < indices.size(); ++k) {
      take(searched(design, indices[k], device, [&] { return !options.progress || options.progress(k); }));
    }
    return;
  }
  const auto record = [&](SolvedCase solved) {
    solved.index = indices[solved.index];
    take(Record::of(std::move(solved)));
  };
  solve_each(
      indices.size(), [&](std::size_t k) { return design.case_at(indices[k]); }, record, device, options);
}

Touchdown search(const Design& design, std::size_t index, const Device& device, const std::function<bool()>& go_on) {
  return find_touchdown([&](double value) { return design.case_at(index, value); }, design.approach()->search, device,
                        [&](const Iteration&) { return go_on(); });
}

bool missed(const Approach& approach, const Touchdown& path) {
  return approach.search.gap && path.end != Touchdown::End::gap_reached;
}

StudyVariable touchdown_variable(const Approach& approach, const Touchdown& path) {
  const bool found = !missed(approach, path) && path.end != Touchdown::End::range_ends;
  StudyVariable variable = approach.variable(Role::output, {}, {found ? path.steps.back().value : NAN});
  variable.name = "touchdown";
  variable.meaning += approach.search.gap ? " at the wanted gap" : " at the end of stable flight";
  return variable;
}

std::string ending_of(const Approach& approach, const Touchdown& path) {
  const auto& [value, result] = path.steps.back();
  const std::string place = fmt::format("{} = {:.5g}{}", printable(approach.key), in_unit(value, approach.shown_unit),
                                        approach.shown_unit == "1" ? "" : ' ' + approach.shown_unit);
  const std::string least = fmt::format("with a least gap of {:.4g} nm", result.min_gap.height * 1e9);
  const std::string unmet = missed(approach, path) ? "the wanted gap is not reached: " : "";
  if (path.end == Touchdown::End::gap_reached) {
    return fmt::format("the gap is {:.4g} nm at {}", approach.search.gap.value_or(0) * 1e9, place);
  }
  if (path.end == Touchdown::End::range_ends) return text(unmet, "the slider still flies at ", place, ", ", least);
  return text(unmet, "stable flight ends at ", place, ", ", least, "; beyond that, ", path.cause);
}

}  // namespace airfilm::io
