#pragma once

// The lines and Fortran numbers that all of CMLAir's files are made of.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/words.hpp"

namespace airfilm::cml {

/// A line that is not blank. It refers to the file's name and contents, which must outlive it.
struct Line {
  std::string_view file;
  int number = 0;
  std::string_view content;

  /// Whether it starts with something other than a number.
  bool is_label() const;
  /// Its parts between blanks and commas, up to a comment that starts with ! or #.
  std::vector<std::string_view> words() const;
  /// Its words, which must all be finite numbers, such as 1.0E-004, +9.0e-09 or 1.D-3.
  std::vector<double> numbers() const;
  /// `value`, which must be a whole number from `least` to `most`.
  int whole(double value, int least, int most, std::string_view name) const;

  /// The parts as a message that starts with the file and line.
  template <class... Parts>
  std::string says(const Parts&... parts) const {
    return text(file, ":", number, ": ", parts...);
  }

  template <class... Parts>
  void require(bool holds, const Parts&... parts) const {
    if (!holds) io::refuse(says(parts...));
  }
};

/// The file's lines that are not blank; there is at least one.
std::vector<Line> split_lines(std::string_view file, std::string_view contents);

/// Rounds away the last bits of a product or sum of decimal numbers, so that a case file shows it as a short one.
double tidy(double value);

/// Reads a run of lines in order. Its errors name the line, and `what` was expected there.
class Cursor {
 public:
  /// `lines` come after `previous`. `whole` names them for the error when they run out.
  Cursor(std::span<const Line> lines, const Line& previous, std::string whole);

  bool done() const { return lines_.empty(); }
  bool at_label() const { return !done() && lines_.front().is_label(); }
  bool at_numbers() const { return !done() && !at_label(); }
  /// The line that was read last.
  const Line& line() const { return line_; }

  const Line& next(std::string_view what);
  /// Exactly `count` numbers on one line.
  std::vector<double> record(std::size_t count, std::string_view what);
  /// Exactly `count` numbers, which may run on over line ends.
  std::vector<double> list(std::size_t count, std::string_view what);

 private:
  std::vector<double> next_numbers(std::string_view what);

  std::span<const Line> lines_;
  Line line_;
  std::string whole_;
};

}  // namespace airfilm::cml
