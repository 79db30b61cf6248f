#pragma once

// The cases that a file's study blocks describe. All that is here throws Fault::bad_input for blocks that make no
// sense.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "airfilm/study_file.hpp"

namespace airfilm::io {

inline constexpr std::size_t most_cases = 1'000'000, most_study_keys = 100, most_sweep_axes = 8;

/// A key of the case that a study changes.
struct Input {
  std::string key;
  Dimension dimension;
  std::string shown_unit;

  /// `spellings` are values of the key; the first that has a unit gives the one to show.
  static Input of(const std::string& key, const CaseFile& file, const std::vector<std::string>& spellings);
  bool is(const std::string& other_key) const;
  StudyVariable variable(StudyVariable::Role role, std::vector<std::string> axes, std::vector<double> values) const;
};

struct Sweep : Input {
  std::vector<double> values;
  std::string axis;        ///< The key that it moves in step with, or its own.
  std::size_t repeat = 1;  ///< How many successive cases share a value.

  static Sweep of(const SweptKey& stated, const CaseFile& file);
  double at(std::size_t index) const { return values[index / repeat % values.size()]; }
};

struct Scatter : Input {
  bool normal = false;
  double width = 0;  ///< The standard deviation, or half the range.
  bool relative = false;
  std::optional<double> mean;  ///< Absent where it is the swept value.

  static Scatter of(const ScatteredKey& stated, const CaseFile& file);
  /// Depends on nothing but its arguments and this key.
  double draw(int seed, std::size_t sample, double about) const;
};

struct Limit {
  std::string variable, column;
  double min, max;  ///< Infinite where there is none.
  /// For touchdown: a slider that still flies at the end of the search passes, wherever beyond that it touches down.
  bool admits_no_touchdown = false;

  static Limit of(const StatedLimit& stated, const CaseFile& file);
};

struct Approach : Input {
  TouchdownSearch search;

  static Approach of(const StatedTouchdown& stated, const CaseFile& file);
};

class Design {
 public:
  explicit Design(const CaseFile& file);

  const CaseFile& file() const { return file_; }
  std::size_t size() const { return size_; }
  /// Zero without a tolerance block.
  std::size_t samples() const { return samples_; }
  const std::vector<Limit>& limits() const { return limits_; }
  const std::optional<Approach>& approach() const { return approach_; }
  /// Whether it is a single search for touchdown, whose result is its path.
  bool is_path() const { return approach_ && sweeps_.empty() && samples_ == 0; }

  /// If the cases share a grid, this solves the file's own case to find it. Call it before solving any other.
  void settle_grid(const Device& device);

  /// Any thread may call these. `value` is that of the touchdown's key.
  Case case_at(std::size_t index, std::optional<double> value = {}) const;

  std::vector<std::string> case_axes() const;
  /// The cases' axes, and the other inputs.
  std::vector<StudyVariable> inputs() const;

 private:
  void arrange_sweeps();
  void try_the_ends() const;
  const Sweep* swept(const std::string& key) const;
  double drawn(const Scatter& scatter, std::size_t index) const;
  CaseFile swept_to(std::size_t index) const;

  CaseFile file_, plain_;  ///< With the study, and without.
  std::vector<Sweep> sweeps_;
  std::vector<Scatter> scatters_;
  std::vector<Limit> limits_;
  std::optional<Approach> approach_;
  std::size_t samples_ = 0, size_ = 1;
};

/// The inverse of reading a number with this unit.
double in_unit(double value, const std::string& unit);

}  // namespace airfilm::io
