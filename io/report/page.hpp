#pragma once

// Lays out an HTML page. Every text that it is given stays text.

#include <string>
#include <vector>

#include "io/report/figure.hpp"

namespace airfilm::io::report {

struct Table {
  static constexpr std::size_t most_rows = 200;

  std::string title;
  std::vector<std::string> headings;  ///< None for a list of names and values.
  std::vector<std::vector<std::string>> rows;
  std::string caption;
};

class Page {
 public:
  Page(std::string title, std::string subtitle) : title_(std::move(title)), subtitle_(std::move(subtitle)) {}

  /// A number for the top of the page.
  void headline(const std::string& label, double si, const Shown& unit, int digits = 5);
  void warning(const std::string& words);

  /// Starts a section, which holds what is added next. One that stays empty is left out.
  void section(std::string title) { waiting_section_ = std::move(title); }
  void add(const Figure& figure);
  /// Leaves out a table with no rows, and the last rows of a very long one.
  void add(const Table& table);
  /// Text that is folded away at first.
  void listing(const std::string& title, const std::string& lines);

  std::string html() const;

 private:
  /// Appends to the current section.
  void append(const std::string& markup);

  std::string title_, subtitle_, waiting_section_;
  std::string headlines_, warnings_, links_, body_;
  int sections_ = 0;
};

}  // namespace airfilm::io::report
