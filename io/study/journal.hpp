#pragma once

#include <chrono>
#include <filesystem>
#include <functional>

#include "io/study/record.hpp"

namespace airfilm::io {

/// The finished cases of a study, appended to a file beside its result as they come, so that no kill loses any.
///
/// After a line that names the format and the study, each record follows its length and its hash. One that a kill cut
/// short fails that hash, and is dropped.
class Journal {
 public:
  /// Continues the journal of the same study, or starts one. Throws Fault::bad_input if another study's is there.
  /// The caller holds the OutputClaim of `result`.
  Journal(const std::filesystem::path& result, const std::string& study);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  /// Removes the file if it holds no case.
  ~Journal();

  static std::filesystem::path path_for(std::filesystem::path result) { return result += ".journal"; }
  const std::filesystem::path& path() const { return path_; }

  /// Visits the records in order. Call it once before `append`, which goes on from the last whole one.
  void replay(const std::function<void(const Record&)>& visit);
  void append(Record record);
  void remove();

 private:
  std::filesystem::path path_;
  int descriptor_ = -1;
  std::size_t start_ = 0, end_ = 0;  ///< Of the records.
  std::string layout_;               ///< The last that was written. A record with the same leaves it out.
  std::chrono::steady_clock::time_point synchronised_ = std::chrono::steady_clock::now();
};

/// A short text that tells this study, with or without fields, from any other.
std::string fingerprint(const CaseFile& file, bool fields);

}  // namespace airfilm::io
