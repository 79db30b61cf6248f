#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace airfilm::io {

/// Throws Fault::bad_input, with the reason, unless `path` can be opened and is not a folder.
void require_readable(const std::filesystem::path& path);
/// The bytes of a file or pipe. Throws Fault::bad_input if it cannot be read, or holds more than `limit`.
std::string read_file(const std::filesystem::path& path, std::size_t limit);
/// Throws Fault::bad_input if the two are one file.
void require_distinct(const std::filesystem::path& output, const std::filesystem::path& input);
/// Throws Fault::system, with the reason for this errno and what to do about it.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, int code);
void write_all(int descriptor, std::string_view bytes, const std::filesystem::path& name);

/// A file that takes its name only when it is whole, so that no failure harms an earlier file of that name. Until then
/// it has a unique name in the same folder.
class PendingFile {
 public:
  /// Throws Fault::system if the folder takes no new file, or the target is not a plain file that may be written.
  explicit PendingFile(const std::filesystem::path& target);
  PendingFile(const PendingFile&) = delete;
  PendingFile& operator=(const PendingFile&) = delete;
  ~PendingFile();

  /// Where to write. It exists, and is empty at first.
  const std::filesystem::path& path() const { return path_; }
  /// The name that it will take, with a symbolic link followed.
  const std::filesystem::path& target() const { return target_; }
  void append(std::string_view bytes);
  /// Waits until what was written is on the disk. It also works after `commit`.
  void sync() const;
  /// Flushes the file to the disk, and renames it.
  void commit();

 private:
  std::filesystem::path target_, path_;
  int descriptor_ = -1;
};

/// While one lives, no other run can claim the same output. It locks a hidden file beside the target; the lock ends
/// with its process, so a killed run blocks nothing. The next claim removes what that run had half written.
class OutputClaim {
 public:
  /// Throws Fault::system if the target cannot be written, or is claimed.
  explicit OutputClaim(const std::filesystem::path& target);
  OutputClaim(const OutputClaim&) = delete;
  OutputClaim& operator=(const OutputClaim&) = delete;
  ~OutputClaim();

 private:
  std::filesystem::path lock_;
  int descriptor_ = -1;
};

/// Writes through a PendingFile.
void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace airfilm::io
