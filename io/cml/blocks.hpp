#pragma once

// Files made of titled blocks, in which a line of labels comes before each line of values.

#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/cml/lines.hpp"

namespace airfilm::cml {

/// What an import tells its user.
class Remarks {
 public:
  explicit Remarks(bool skip_unknown) : skip_unknown_(skip_unknown) {}

  void note(std::string words) { notes_.push_back(std::move(words)); }
  /// Refuses something that may change the physics, or notes it if the user asked to skip such things.
  void unknown(const Line& line, std::string_view what);
  const std::vector<std::string>& notes() const { return notes_; }

 private:
  bool skip_unknown_;
  std::vector<std::string> notes_;
};

/// The lines under one title. Labels vary between versions, so fields are known by their place.
class Block : public Cursor {
 public:
  Block(std::span<const Line> lines, const Line& title);

  /// A line of labels and its values. Old versions lack the last fields, for which there are `defaults`, and later
  /// ones add fields, which are left out. `names` are the fields that must be there, and then those with defaults.
  std::vector<double> fields(std::initializer_list<std::string_view> names,
                             std::initializer_list<double> defaults = {});
  /// A line of labels and then `count` values. With a count of zero, any values left standing there are passed over.
  std::vector<double> labelled_list(std::size_t count, std::string_view what);
  /// Passes over the lines that are left.
  void skip();

 private:
  const Line& labels(std::string_view what);
};

/// A file's blocks, up to the free text of its Comments. Titles match whatever their case, blanks and punctuation.
class Blocks {
 public:
  /// The lines must outlive this.
  explicit Blocks(std::span<const Line> lines);

  bool has_comments() const { return has_comments_; }
  const Line& last_line() const { return last_line_; }

  /// Null if there is no such block.
  Block* find(std::string_view title);
  Block& at(std::string_view title);

  /// Reports the blocks that nobody asked for, and the lines left unread in the others.
  void report_unread(Remarks& remarks);

 private:
  struct Entry {
    Block block;
    bool known = false;
  };

  std::map<std::string, Entry> entries_;
  Line last_line_;
  bool has_comments_ = false;
};

}  // namespace airfilm::cml
