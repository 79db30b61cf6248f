#include "io/storage/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "io/words.hpp"

namespace airfilm::io {

namespace fs = std::filesystem;

namespace {

/// Leaves room for a suffix within a file name's 255 bytes.
std::string stem_for_suffix(const fs::path& path) { return path.filename().string().substr(0, 230); }

/// Removes the files of PendingFiles for this target, which must be claimed.
void remove_unfinished(const fs::path& target) {
  const std::string stem = stem_for_suffix(target);
  std::error_code error, ignored;
  for (fs::directory_iterator entry(fs::absolute(target, error).parent_path(), error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path numbered = entry->path().stem();
    const std::string number = numbered.extension();
    if (entry->path().extension() == ".partial" && numbered.stem() == stem && number.size() > 1 &&
        number.find_first_not_of("0123456789", 1) == std::string::npos) {
      fs::remove(entry->path(), ignored);
    }
  }
}

}  // namespace

void require_readable(const fs::path& path) {
  std::error_code ignored;
  const int code = fs::is_directory(path, ignored) ? EISDIR : ::access(path.c_str(), R_OK) == 0 ? 0 : errno;
  require(code == 0, "cannot read ", printable(path.string()), ": ", std::generic_category().message(code));
}

std::string read_file(const fs::path& path, std::size_t limit) {
  require_readable(path);
  std::error_code no_size;
  const std::uintmax_t size = fs::file_size(path, no_size);
  bool too_large = size > limit && !no_size;
  std::ifstream in(path, std::ios::binary);
  std::string bytes;
  if (size <= limit) bytes.reserve(size);
  for (char block[1 << 16]; in && !too_large; too_large = bytes.size() > limit) {
    bytes.append(block, in.read(block, sizeof block).gcount());
  }
  require(!too_large, printable(path.string()), " is larger than the limit of ", limit >> 20, " MiB");
  if (!in.eof()) throw Error(Fault::system, "cannot read " + printable(path.string()));
  return bytes;
}

void require_distinct(const fs::path& output, const fs::path& input) {
  std::error_code ignored;
  require(!fs::equivalent(output, input, ignored), "the output ", output.string(), " would replace the input ",
          input.string(), "; choose another name");
}

void fail_to_write(const fs::path& path, int code) {
  const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
  throw Error(Fault::system, text("cannot write ", path.string(), ": ", std::generic_category().message(code),
                                  full ? "; make room, or choose another place" : "; choose another place"));
}

void write_all(int descriptor, std::string_view bytes, const fs::path& name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) fail_to_write(name, errno);
    if (count > 0) bytes.remove_prefix(count);
  }
}

PendingFile::PendingFile(const fs::path& target) : target_(target) {
  std::error_code ignored;
  struct stat earlier {};
  const bool replaces = ::stat(target.c_str(), &earlier) == 0;
  if (replaces) {
    if (!S_ISREG(earlier.st_mode))
      throw Error(Fault::system, text("cannot write ", target.string(), ": it is not a plain file"));
    if (::access(target.c_str(), W_OK) != 0) fail_to_write(target, errno);
    if (fs::is_symlink(target, ignored)) target_ = fs::canonical(target);
  } else if (errno != ENOENT || !target.has_filename()) {
    fail_to_write(target, errno);
  }
  path_ = target_.parent_path() / text(stem_for_suffix(target_), ".", std::random_device()(), ".partial");
  descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor_ < 0) fail_to_write(target, errno);
  if (replaces) ::fchmod(descriptor_, earlier.st_mode & 0777);  // A private file stays private.
}

PendingFile::~PendingFile() {
  ::close(descriptor_);
  if (!path_.empty()) ::unlink(path_.c_str());
}

void PendingFile::append(std::string_view bytes) { write_all(descriptor_, bytes, target_); }

void PendingFile::sync() const {
  if (::fsync(descriptor_) != 0) fail_to_write(target_, errno);
}

void PendingFile::commit() {
  sync();
  if (::rename(path_.c_str(), target_.c_str()) != 0) fail_to_write(target_, errno);
  path_.clear();
}

OutputClaim::OutputClaim(const fs::path& target) {
  const fs::path real = PendingFile(target).target();
  lock_ = real.parent_path() / text(".", stem_for_suffix(real), ".lock");
  const bool left_by_a_killed_run = ::access(lock_.c_str(), F_OK) == 0;  // If the lock turns out to be free.
  for (;;) {
    descriptor_ = ::open(lock_.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail_to_write(lock_, errno);
    // Any other failure is that of a file system without locks, where renaming still keeps each result whole.
    const bool locked = ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0;
    if (!locked && errno == EWOULDBLOCK) {
      ::close(descriptor_);
      throw Error(Fault::system,
                  text("another run is writing ", target.string(), "; wait for it, or choose another name"));
    }
    struct stat held {};
    if (::fstat(descriptor_, &held) != 0 || held.st_nlink > 0) {
      if (locked && left_by_a_killed_run) remove_unfinished(real);
      return;
    }
    ::close(descriptor_);  // Its last holder removed it between our two calls.
  }
}

OutputClaim::~OutputClaim() {
  ::unlink(lock_.c_str());
  ::close(descriptor_);
}

void write_file(const fs::path& path, std::string_view bytes) {
  PendingFile file(path);
  file.append(bytes);
  file.commit();
}

}  // namespace airfilm::io
