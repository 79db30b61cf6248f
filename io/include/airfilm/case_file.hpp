#pragma once

// Case files: YAML with units. docs/case-file.md lists the keys.

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "airfilm/case.hpp"
#include "airfilm/error.hpp"
#include "airfilm/stated_study.hpp"
#include "airfilm/units.hpp"

namespace airfilm {

/// Each is KEY=VALUE, with a dotted key and a YAML value: "grid.nodes=[801, 801]", "slider.rails.0.recess=5 nm",
/// "slider.rails[front step].recess=deep". The value null removes a key.
using Overrides = std::vector<std::string>;

/// The gas as a file states it. What is left out follows from the rest.
struct StatedGas {
  std::optional<double> ambient_pressure, altitude, viscosity, mean_free_path;
  double helium = 0;
};

/// The actuator's arm, which sets the skew at each radius. Its pivot lies upstream of the slider.
struct Arm {
  double length = 0;          ///< From the pivot to the middle of the slider.
  double pivot_distance = 0;  ///< From the spindle.
  double angle = 0;           ///< Added to the skew, for a slider that is turned on the arm.
};

/// A case as its file states it, before the values that follow from others are worked out. It holds its height maps,
/// so a study reads the file once and then, for each of its cases, takes a copy, calls `set`, and calls `resolve`.
struct CaseFile {
  Case stated;  ///< Of its gas, the pressure, viscosity and mean free path are ignored in favour of `gas`.
  StatedGas gas;
  std::optional<Arm> arm;
  StatedStudy study;  ///< `resolve` ignores it; see airfilm/study_file.hpp.
  std::string point_unit;
  std::string name;                           ///< Starts each error's message.
  std::vector<std::filesystem::path> inputs;  ///< The files that were read.

  /// A file that resolves to exactly this case.
  static CaseFile of(const Case& problem);
  static CaseFile read(const std::filesystem::path& path, const Overrides& overrides = {});
  /// Height maps are looked for in the folder of `name`.
  static CaseFile parse(std::string_view yaml, const Overrides& overrides = {}, const std::string& name = "case");

  /// The case, checked.
  Case resolve() const;

  /// For a key that holds one number, such as "gas.altitude", "slider.etches.deep" or "suspension.load_point.x".
  /// Values are in SI units; `get` has none for a key that is left to follow from others. Each throws Fault::bad_input
  /// for another key, or for one in a block that the case lacks. Setting an etch stretches its walls, as `set_etch`
  /// does.
  Dimension dimension(std::string_view key) const;
  std::optional<double> get(std::string_view key) const;
  void set(std::string_view key, double value);

  /// Tidy YAML, without the keys that have their default, and with height maps inline. It reads back bit for bit.
  std::string yaml() const;
  /// Writes `yaml`, below `comment` if there is one. Large height maps go into tables beside the file.
  void write(const std::filesystem::path& path, std::string_view comment = {}) const;
};

inline Case read_case(const std::filesystem::path& path, const Overrides& overrides = {}) {
  return CaseFile::read(path, overrides).resolve();
}
inline Case parse_case(std::string_view yaml, const Overrides& overrides = {}) {
  return CaseFile::parse(yaml, overrides).resolve();
}
inline std::string to_yaml(const Case& problem) { return CaseFile::of(problem).yaml(); }

/// A JSON Schema of case files, for editors.
std::string case_schema();
/// The keys with their types, defaults and meanings, as Markdown tables.
std::string case_key_reference();

}  // namespace airfilm
