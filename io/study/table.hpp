#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/study/record.hpp"

namespace airfilm::io {

/// Gathers a study's records, in any order and without their fields, into its result.
class Table {
 public:
  explicit Table(std::size_t cases) : status_(cases, unfinished) {}

  void add(const Record& record);
  std::size_t finished() const { return finished_; }
  std::size_t failed() const { return messages_.size(); }
  std::vector<std::size_t> unfinished_cases() const;

  /// Adds the outputs and failures to a result that has its inputs.
  void move_into(StudyResult& result);

 private:
  static constexpr signed char unfinished = -1;

  /// The cases that have one layout.
  struct Group {
    std::vector<std::size_t> indices;
    std::vector<std::vector<double>> values;
  };

  std::vector<signed char> status_;
  std::size_t finished_ = 0;
  std::map<std::size_t, std::string> messages_;
  std::map<std::string, Group> groups_;
};

/// The result of a design whose cases are all in the table.
StudyResult result_of(const Design& design, Table table, const Provenance& provenance);
/// The result of a design that is a path.
StudyResult result_of(const Design& design, Touchdown path, const Provenance& provenance);

/// Adds the statistics and yields of a tolerance study.
void add_statistics(StudyResult& result, std::size_t samples, const std::vector<Limit>& limits);

}  // namespace airfilm::io
