#pragma once

// Many cases in one call, and the search for touchdown. docs/studies.md describes them.

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "airfilm/solver.hpp"

namespace airfilm {

struct StudyOptions {
  /// Called on the caller's thread with the number of finished cases, at least twenty times a second.
  /// Returning false cancels the call, which then throws Fault::no_answer.
  std::function<bool(std::size_t finished)> progress;
  bool maps = false;  ///< Whether `solve_each` also gives each answer's maps.
  /// How many cases share each launch, and how many such batches are under way at once. Zero fills the device.
  int batch = 0, lanes = 0;
};

struct SolvedCase {
  std::size_t index = 0;
  Outcome outcome;  ///< `Result::seconds` is the case's share of its batch's time.
  Maps maps;
};

/// Solves cases together: on a GPU many in each launch, and on the CPU one on each core. Each answer is the one that
/// `Solver::solve` gives. A case that is bad or has no answer stops no other; its outcome is its Error.
std::vector<Outcome> solve_all(std::span<const Case> cases, const Device& device = Device::best(),
                               const StudyOptions& options = {});

/// The same, in memory that does not grow with `count`. Several threads call `case_at` at once, and an Error that it
/// throws is that case's outcome. `take` is called on the caller's thread, once for each case, in no fixed order.
void solve_each(std::size_t count, const std::function<Case(std::size_t)>& case_at,
                const std::function<void(SolvedCase)>& take, const Device& device = Device::best(),
                const StudyOptions& options = {});

/// How far to follow a flying slider as one value of its case changes.
struct TouchdownSearch {
  double from = 0, to = 0;
  std::optional<double> gap;  ///< Stop where the gap has this value. Otherwise only where stable flight ends.
  std::string point;          ///< The point of interest whose gap is meant; if empty, the least gap.
  double tolerance = 1e-4;    ///< Of the value found, as a share of the range.
};

/// Throws Fault::bad_input unless the search makes sense for this case.
void check(const TouchdownSearch& search, const Case& problem);

struct Touchdown {
  enum class End {
    flight_ends,  ///< Just beyond the last step, the slider crashes, snaps to the disk or loses its stability.
    gap_reached,
    range_ends,  ///< It still flies at `to`, and has not had the wanted gap.
  };
  struct Step {
    double value = 0;
    Result result;
  };
  End end = End::range_ends;
  std::vector<Step> steps;  ///< From `from` on. The last is the answer.
  std::string cause;        ///< Of the end of flight.
};

/// Follows the flying attitude of `case_at(value)`. Throws Error if the slider does not fly at `from`, or if
/// the solves stop converging before its flight ends.
Touchdown find_touchdown(const std::function<Case(double)>& case_at, const TouchdownSearch& search,
                         const Device& device = Device::best(), const Progress& progress = {});

}  // namespace airfilm
