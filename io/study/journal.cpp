#include "io/study/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <fstream>

#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

namespace fs = std::filesystem;
using Frame = std::array<std::uint64_t, 2>;  // A record's length and hash.

/// A kill loses nothing that was written. This bounds what a power cut loses.
constexpr std::chrono::seconds synchronising_interval{5};

std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

}  // namespace

std::string fingerprint(const CaseFile& file, bool fields) {
  return text(std::hex, hash_of(file.yaml()), fields ? " with fields" : "");
}

Journal::Journal(const fs::path& result, const std::string& study) : path_(path_for(result)) {
  const std::string format = text("airfilm study journal, format ", study_format_version, ", "),
                    head = format + study + '\n';
  std::error_code ignored;
  if (!fs::exists(path_, ignored)) write_file(path_, head);
  std::string found(head.size(), '\0');
  require_readable(path_);
  std::ifstream(path_, std::ios::binary).read(found.data(), std::ssize(found));
  require(found == head, printable(path_.string()),
          found.starts_with(format) ? " holds the finished cases of another study, or of this one with other settings"
                                    : " is not a journal that this airfilm can read",
          "; delete it to start afresh, or choose another output");
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (descriptor_ < 0) fail_to_write(path_, errno);
  start_ = head.size();
  end_ = fs::file_size(path_);
}

Journal::~Journal() {
  if (end_ == start_) ::unlink(path_.c_str());
  ::close(descriptor_);
}

void Journal::replay(const std::function<void(const Record&)>& visit) {
  const std::size_t size = fs::file_size(path_);
  std::ifstream in(path_, std::ios::binary);
  std::size_t whole = start_;
  in.seekg(static_cast<std::streamoff>(whole));
  for (Frame frame; in.read(reinterpret_cast<char*>(frame.data()), sizeof frame) && frame[0] <= size - whole;) {
    std::string bytes(frame[0], '\0');
    if (!in.read(bytes.data(), std::ssize(bytes)) || hash_of(bytes) != frame[1]) break;
    Record record = Record::unpacked(bytes);
    if (record.status == 0) record.layout = layout_ = record.layout.empty() ? layout_ : record.layout;
    visit(record);
    whole += sizeof frame + bytes.size();
  }
  if (in.bad() || !in.is_open()) throw Error(Fault::system, "cannot read " + printable(path_.string()));
  if (whole < size && ::ftruncate(descriptor_, static_cast<off_t>(whole)) != 0) fail_to_write(path_, errno);
  end_ = whole;
}

void Journal::append(Record record) {
  if (record.layout == layout_) record.layout.clear();
  const std::string bytes = record.packed();
  const Frame frame{bytes.size(), hash_of(bytes)};
  write_all(descriptor_, std::string(reinterpret_cast<const char*>(frame.data()), sizeof frame) + bytes, path_);
  end_ += sizeof frame + bytes.size();
  if (!record.layout.empty()) layout_ = std::move(record.layout);
  if (const auto now = std::chrono::steady_clock::now(); now - synchronised_ > synchronising_interval) {
    if (::fdatasync(descriptor_) != 0) fail_to_write(path_, errno);
    synchronised_ = now;
  }
}

void Journal::remove() { end_ = start_; }

}  // namespace airfilm::io
