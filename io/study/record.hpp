#pragma once

// One finished case of a study, in the form in which it is journalled and sent between ranks.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/study/design.hpp"

namespace airfilm::io {

struct Record {
  std::size_t index = 0;
  int status = 0;       ///< Zero, or a Fault.
  std::string message;  ///< The cause of a failure.
  std::string layout;   ///< The outputs that `values` hold, packed. Nearly all of a study's cases have the same.
  std::vector<double> values;
  std::vector<double> x, y, pressure, gap;  ///< On request.

  /// `more` are outputs of one value each.
  static Record of(SolvedCase solved, const std::vector<StudyVariable>& more = {});

  std::string packed() const;
  /// Throws Fault::bad_input for bytes that `packed` did not make.
  static Record unpacked(std::string_view bytes);
};

/// The outputs of a layout, without values or the cases' axes, and the axes of their own.
std::vector<StudyVariable> variables_of(std::string_view layout);

/// Solves these cases of a design that is not a path, and hands each to `take` on the caller's thread.
void solve_records(const Design& design, const std::vector<std::size_t>& indices, const Device& device,
                   const StudyOptions& options, const std::function<void(Record)>& take);

/// The search for touchdown of one of a design's cases.
Touchdown search(const Design& design, std::size_t index, const Device& device, const std::function<bool()>& go_on);
/// The output "touchdown" of a search, which is NaN if it did not find what it looked for.
StudyVariable touchdown_variable(const Approach& approach, const Touchdown& path);
/// How the search ended, in words.
std::string ending_of(const Approach& approach, const Touchdown& path);
/// Whether a gap was wanted, and not found.
bool missed(const Approach& approach, const Touchdown& path);

}  // namespace airfilm::io
