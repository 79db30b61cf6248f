#pragma once

#include <optional>
#include <string>

namespace airfilm::cli {

/// The processes that share a study. Rank 0, the root, owns the files and the terminal.
///
/// MPI starts only in a process that a launcher such as mpirun started among others. A rank that ends without `finish`
/// makes the launcher end the rest.
class Ranks {
 public:
  /// This process alone.
  Ranks() = default;
  static Ranks launched();

  int rank() const { return rank_; }
  int size() const { return size_; }
  /// Among the ranks on this machine.
  int local_rank() const { return local_rank_; }
  int local_size() const { return local_size_; }

  /// All ranks call it, and get the root's bytes.
  std::string broadcast(std::string bytes) const;
  void send_to_root(const std::string& bytes) const;
  /// On the root: the next message from any rank, if one has come.
  std::optional<std::string> poll() const;
  void finish() const;

 private:
  int rank_ = 0, size_ = 1, local_rank_ = 0, local_size_ = 1;
};

}  // namespace airfilm::cli
