// A study's result as a table for people, as CSV and as JSON.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "airfilm/study_file.hpp"
#include "io/result/layout.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace {

using Role = StudyVariable::Role;
using Row = std::vector<std::string>;

constexpr std::size_t most_printed_rows = 200, most_printed_failures = 10;

/// The first column is set to the left if it holds names, and all others to the right.
std::string aligned(const std::vector<Row>& rows, bool names = false) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) widths[k] = std::max(widths[k], row[k].size());
  }
  std::string table;
  for (const Row& row : rows) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      table += k == 0 && names ? fmt::format("{:<{}}", row[k], widths[k])
                               : fmt::format("{:>{}}", row[k], widths[k] + (k > 0 ? 2 : 0));
    }
    table += '\n';
  }
  return table;
}

std::string unit_of(const StudyVariable& variable) { return variable.shown_unit == "1" ? "" : variable.shown_unit; }

std::string number(const StudyVariable& variable, double value) {
  if (!std::isfinite(value)) return "-";
  return fmt::format("{:.{}g}", variable.shown(value), variable.name == "sample" ? 7 : 5);
}

std::string percent(double share) { return fmt::format("{:.4g} %", 100 * share); }

std::string rows_left_out(std::size_t all, std::size_t printed, std::string_view what) {
  return all > printed ? fmt::format("... and {} more {}, which -o and --csv keep\n", all - printed, what) : "";
}

class Summary {
 public:
  explicit Summary(const StudyResult& result) : result_(result), all_(result.columns()) {
    for (const StudyColumn& column : all_) {
      if (column.variable->shown_unit.empty()) continue;
      (column.variable->role == Role::output ? outputs_ : inputs_).push_back(column);
    }
  }

  std::string text() const {
    const bool sampled = result_.find("sample") != nullptr;
    std::string page = fmt::format("Device  {}\nCases   {}, of which {} failed\n", result_.provenance.device,
                                   result_.size(), result_.failures.size());
    page += sampled ? statistics() : '\n' + cases();
    if (!result_.ending.empty()) page += "\nTouchdown: " + result_.ending + '\n';
    if (!result_.failures.empty()) page += "\nFailures\n";
    for (std::size_t k = 0; k < std::min(result_.failures.size(), most_printed_failures); ++k) {
      const auto& [index, message] = result_.failures[k];
      page += fmt::format("  {}: {}\n", place(index, true), io::printable(message));
    }
    return page + rows_left_out(result_.failures.size(), most_printed_failures, "failures");
  }

 private:
  /// A case's values along the axes.
  std::string place(std::size_t index, bool with_sample) const {
    Row parts;
    for (const StudyColumn& input : inputs_) {
      if (input.variable->role != Role::axis || (input.name == "sample" && !with_sample)) continue;
      const std::string unit = unit_of(*input.variable);
      parts.push_back(io::printable(input.name) + " = " + number(*input.variable, input.at(index)) +
                      (unit.empty() ? "" : ' ' + unit));
    }
    return fmt::format("{}", fmt::join(parts, ", "));
  }

  std::string cases() const {
    std::vector<Row> rows(2 + std::min(result_.size(), most_printed_rows));
    for (const auto* columns : {&inputs_, &outputs_}) {
      for (const StudyColumn& column : *columns) {
        rows[0].push_back(io::printable(column.name));
        rows[1].push_back(unit_of(*column.variable));
        for (std::size_t k = 2; k < rows.size(); ++k) rows[k].push_back(number(*column.variable, column.at(k - 2)));
      }
    }
    return aligned(rows) + rows_left_out(result_.size(), most_printed_rows, "cases");
  }

  Row statistics_of(const StudyColumn& column, std::size_t point) const {
    const StudyVariable& output = *column.variable;
    const std::size_t at = point * column.width + column.offset;
    const double deviation = result_.at(output.name + "_deviation").values.at(at);
    // A deviation is a difference, which a unit's offset leaves alone.
    Row row{io::printable(column.name), unit_of(output),
            number(output, result_.at(output.name + "_mean").values.at(at)),
            std::isnan(deviation) ? "-" : fmt::format("{:.4g}", output.shown(deviation) - output.shown(0))};
    const std::vector<double>& percents = result_.at("percentile").values;
    for (const double wanted : {0, 1, 50, 99, 100}) {
      const std::size_t k = std::ranges::find(percents, wanted) - percents.begin();
      row.push_back(number(output, result_.at(output.name + "_percentile").values.at(at * percents.size() + k)));
    }
    if (const StudyVariable* limits = result_.find("limit")) {
      const std::size_t k = std::ranges::find(limits->labels, column.name) - limits->labels.begin();
      if (k == limits->size()) return row;
      row.insert(row.end(), {number(output, result_.at("limit_min").values.at(k)),
                             number(output, result_.at("limit_max").values.at(k)),
                             percent(result_.at("limit_yield").values.at(point * limits->size() + k))});
    }
    return row;
  }

  std::string statistics() const {
    const std::size_t samples = result_.at("sample").size(), points = result_.size() / samples;
    const std::size_t printed = std::max<std::size_t>(1, most_printed_rows / (outputs_.size() + 4));
    const StudyVariable* yield = result_.find("yield");
    std::string page;
    for (std::size_t point = 0; point < std::min(points, printed); ++point) {
      const std::string where = place(point * samples, false);
      page += fmt::format("\n{}{} of {} samples have an answer{}\n", where.empty() ? "" : where + ": ",
                          result_.at("solved").values.at(point), samples,
                          yield != nullptr ? "; the yield is " + percent(yield->values.at(point)) : "");
      std::vector<Row> rows{{"", "", "mean", "deviation", "least", "1 %", "median", "99 %", "greatest"}};
      if (yield != nullptr) rows[0].insert(rows[0].end(), {"min", "max", "within"});
      for (const StudyColumn& column : outputs_) rows.push_back(statistics_of(column, point));
      if (rows.size() > 1) page += aligned(rows, true);
    }
    page += rows_left_out(points, printed, "points of the sweep");
    if (yield == nullptr || points == 1) return page;
    return page + "\nYield at all points of the sweep together: " + percent(result_.at("overall_yield").values.at(0)) +
           '\n';
  }

  const StudyResult& result_;
  std::vector<StudyColumn> all_, inputs_, outputs_;
};

/// Quoted, and kept from being read as a spreadsheet's formula.
std::string csv_text(const std::string& words) {
  std::string cell = words.find_first_of("=+-@") == 0 ? "\"'" : "\"";
  for (const char letter : io::printable(words)) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

void append_json_numbers(std::string& json, const std::vector<double>& values) {
  json += '[';
  for (const double& value : values) {
    if (&value != values.data()) json += ", ";
    json += std::isfinite(value) ? fmt::to_string(value) : "null";
  }
  json += ']';
}

}  // namespace

std::string study_summary(const StudyResult& result) { return Summary(result).text(); }

void write_study_csv(const std::filesystem::path& path, const StudyResult& result) {
  const std::vector<StudyColumn> columns = result.columns();
  io::PendingFile file(path);
  std::string lines;
  for (const StudyColumn& column : columns) {
    const std::string& unit = column.variable->unit;
    lines += csv_text(unit == "1" ? column.name : column.name + " (" + unit + ')') + ',';
  }
  lines += "\"message\"\n";
  auto failure = result.failures.begin();
  for (std::size_t index = 0, cases = result.size(); index < cases; ++index) {
    for (const StudyColumn& column : columns) {
      if (!std::isnan(column.at(index))) lines += fmt::to_string(column.at(index));
      lines += ',';
    }
    if (failure != result.failures.end() && failure->index == index) lines += csv_text(failure++->message);
    lines += '\n';
    if (lines.size() > 1 << 16) file.append(std::exchange(lines, {}));
  }
  file.append(lines);
  file.commit();
}

std::string study_json(const StudyResult& result, double solve_seconds, double total_seconds) {
  using io::json_string;
  Row failures;
  for (const auto& [index, message] : result.failures) {
    failures.push_back(fmt::format(R"({{"case": {}, "error": {}}})", index, json_string(io::printable(message))));
  }
  std::string json = fmt::format(
      R"({{
  "converged": {},
  "version": {},
  "backend": {},
  "device": {},
  "cases": {},
  "case_axes": {},
  "failures": [{}],
  "ending": {},
  "seconds": {{"solve": {}, "total": {}}},
  "variables": {{)",
      result.shortfall().empty(), json_string(result.provenance.version), json_string(result.provenance.backend),
      json_string(result.provenance.device), result.size(), io::joined_labels(result.case_axes),
      fmt::join(failures, ", "), result.ending.empty() ? "null" : json_string(result.ending), solve_seconds,
      total_seconds);
  for (const StudyVariable& variable : result.variables) {
    json += fmt::format(R"({}{}: {{"unit": {}, "axes": {}, "values": )",
                        &variable == result.variables.data() ? "\n    " : ",\n    ", json_string(variable.name),
                        json_string(variable.unit), io::joined_labels(variable.axes));
    if (variable.labels.empty()) {
      append_json_numbers(json, variable.values);
    } else {
      json += io::joined_labels(variable.labels);
    }
    json += '}';
  }
  return json + "\n  }\n}\n";
}

}  // namespace airfilm
