#pragma once

// A study that a case file describes, and its result. docs/studies.md describes both. Values are in SI units.

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "airfilm/case_file.hpp"
#include "airfilm/result_file.hpp"
#include "airfilm/study.hpp"

namespace airfilm {

inline constexpr int study_format_version = 1;

/// A named array, with the last axis fastest. A case that has no answer has NaN.
struct StudyVariable {
  enum class Role {
    axis,       ///< Its values or labels are the coordinates along the axis of its name.
    input,      ///< A key that moves in step with an axis, or that is drawn for each sample.
    output,     ///< Its axes are those of the cases, and then any of its own, such as "point".
    statistic,  ///< Of many cases.
  };
  Role role = Role::output;
  std::string name, unit, meaning;
  std::vector<std::string> axes;
  std::vector<double> values;
  std::vector<std::string> labels;  ///< Of an axis that has names in place of values.
  std::string shown_unit;           ///< For people, such as "nm". Only the inputs and the chief outputs have one.

  std::size_t size() const { return labels.empty() ? values.size() : labels.size(); }
  /// One of its values, in `shown_unit`.
  double shown(double value) const;
};

/// One number of each case. It points into a StudyResult.
struct StudyColumn {
  std::string name;  ///< Such as "disk.radius", "min_gap" or "point_gap[reader]".
  const StudyVariable* variable = nullptr;
  std::size_t offset = 0, width = 1;  ///< Its place among the variable's values for one case, and their number.
  std::size_t repeat = 1;             ///< How many successive cases share a value.

  double at(std::size_t index) const {
    return variable->values[index / repeat * width % variable->values.size() + offset];
  }
};

/// Cases are numbered along `case_axes`, with the last fastest.
///
/// The outputs are those of a single result, without its history, and "status", which is zero or a Fault. A tolerance
/// study has the last axis "sample", and these statistics at each point of its sweep: "solved", and NAME_mean,
/// NAME_deviation and NAME_percentile of each chief output. With limits it also has the output "passed", and "yield",
/// "overall_yield", and along the axis "limit", whose labels name columns, "limit_min", "limit_max" and "limit_yield".
/// A search for touchdown has "touchdown": an output if there are many, and else a statistic, with the path as the
/// cases.
struct StudyResult {
  struct Failure {
    std::size_t index = 0;
    std::string message;
  };

  CaseFile file;
  Provenance provenance;
  std::vector<std::string> case_axes;
  std::vector<StudyVariable> variables;
  std::vector<Failure> failures;
  std::string ending;  ///< How a single search for touchdown ended, in words.

  std::size_t size() const;
  /// Why the study is not a full success; empty if it is.
  std::string shortfall() const;
  /// Null if there is none of this name.
  const StudyVariable* find(std::string_view name) const;
  /// Throws Fault::bad_input if there is none of this name.
  const StudyVariable& at(std::string_view name) const;
  /// The cases' axes, the other inputs, and the outputs.
  std::vector<StudyColumn> columns() const;
};

/// Solves the study of a case file. `progress` gets the number of finished cases and of all, as in StudyOptions.
StudyResult solve_study(const CaseFile& file, const Device& device = Device::best(),
                        const std::function<bool(std::size_t finished, std::size_t all)>& progress = {});

void write_study(const std::filesystem::path& path, const StudyResult& result);
/// Whether the path is an HDF5 file that says that it holds a study.
bool is_study_result(const std::filesystem::path& path);
/// Leaves out the fields. Throws Fault::bad_input for a missing, damaged or foreign file.
StudyResult read_study(const std::filesystem::path& path);

/// A table of the cases, or of a tolerance study's statistics, and the failures.
std::string study_summary(const StudyResult& result);
/// One JSON object.
std::string study_json(const StudyResult& result, double solve_seconds, double total_seconds);
/// A row for each case.
void write_study_csv(const std::filesystem::path& path, const StudyResult& result);

}  // namespace airfilm
