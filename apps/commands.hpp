#pragma once

// The commands, each in a file of its name. They print their answer, and throw Error if they fail.

#include <functional>
#include <iostream>
#include <optional>
#include <string>

#include "airfilm/case_file.hpp"
#include "airfilm/cml.hpp"
#include "airfilm/solver.hpp"
#include "apps/progress.hpp"

namespace airfilm::cli {

/// Progress and messages go to standard error.
inline void tell(const std::string& message) { std::cerr << "airfilm: " + message + '\n'; }
inline void tell_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) tell("note: " + note);
}

inline constexpr int most_threads = 4096;

struct DeviceOptions {
  std::string backend = "auto";
  std::string device;  ///< If empty, AIRFILM_DEVICE decides.
  int threads = 0;
  int turn = 0;             ///< Unless `device` names a GPU, take the usable one of this number, counting round.
  bool own_thread = false;  ///< No host program has a current GPU of its own here.
};
/// Chooses the device, and tells which it is and why a GPU was passed over.
Device choose_device(const DeviceOptions& options, const std::string& speaker = "");
/// The same choice in silence. `notes` gains a line for each GPU that is passed over, and for a fall back to the CPU.
Device find_device(const DeviceOptions& options, std::vector<std::string>& notes);
void devices();

struct InputOptions {
  std::string path;
  Overrides overrides;
  bool skip_unknown = false;
  const CaseFile* given = nullptr;  ///< Stands in for the rest, for a caller that holds its case already.
};
/// Reads a case file, or imports a folder of CMLAir's files, and tells the notes on it.
CaseFile read_input(const InputOptions& input);
cml::Import read_input_and_notes(const InputOptions& input);

struct ImportOptions {
  InputOptions input;
  std::string output;
};
void import_case(const ImportOptions& options);

/// Whom a run answers: by default the terminal, but Python runs cases too.
struct Caller {
  std::ostream* out = &std::cout;  ///< For the summary or the JSON.
  std::function<bool()> stop;      ///< Asked often. If there is one, the run leaves signals to the caller.
};

struct RunOptions {
  InputOptions input;
  std::optional<std::string> output;
  DeviceOptions device;
  bool json = false;
  bool resume = false;  ///< Go on with what an earlier run left in `output`.
  double checkpoint_seconds = 5;
  Caller caller;
  std::optional<std::string> csv;
  bool fields = false;
};
void run(const RunOptions& options);
void run_transient(const RunOptions& options, const Case& problem, const Stopwatch& watch);
void run_study(const RunOptions& options, const CaseFile& file, const Stopwatch& watch);

/// The failure of a run that has printed its own JSON object.
struct Printed : Error {
  using Error::Error;
};

/// For an output of another kind, where the name of a result is a slip.
void refuse_to_replace_result(const std::filesystem::path& output);

void verify(const std::string& path);

struct CompareOptions {
  std::string first, second;
  std::string tolerance, pressure_tolerance, stiffness_tolerance;  ///< Empty for the default.
};
void compare(const CompareOptions& options);

struct ReportOptions {
  InputOptions input;
  std::string output;  ///< If empty, the input's name with .html.
};
void report(const ReportOptions& options);

void init(const std::string& path);

}  // namespace airfilm::cli
