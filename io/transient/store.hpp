#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "airfilm/transient_file.hpp"
#include "io/storage/files.hpp"
#include "io/storage/hdf5.hpp"
#include "io/transient/layout.hpp"

namespace airfilm::io {

/// Numbers of samples and of snapshots.
struct Counts {
  std::size_t samples = 0, snapshots = 0;
};

/// A checkpoint, with the rows that came before it.
struct Saved {
  Counts counts;
  std::vector<double> state;
};

/// One file of a run, with a fixed room. It takes the name of the target only in `publish`.
class Store {
 public:
  /// `like` has the run's forces and points. A checkpoint has `state_size` values.
  Store(const std::filesystem::path& target, const StoredResult& start, const Sample& like, std::size_t state_size,
        Counts room, const Ending& ending);

  Counts held() const { return held_; }
  Counts room() const { return room_; }

  /// Rows of the history.
  void append(std::span<const double> rows);
  void append(const Snapshot& snapshot);
  /// Takes the first rows of another file's group.
  void copy_from(const hdf5::File& other, Counts counts);
  /// Once this returns, the checkpoint and its rows are on the disk, and count for a reader.
  void commit(const Saved& saved);

  void publish();

 private:
  /// A file that no run will add to has checksums.
  hdf5::Storage storage(hdf5::Storage live) const { return live_ ? live : hdf5::Storage::checksummed; }
  void declare_history(const StoredResult& start, const Sample& like);
  void declare_snapshots();
  void write_ending(const Ending& ending);

  std::string name_;
  PendingFile pending_;
  hdf5::File file_, group_;
  std::vector<Column> columns_;
  std::vector<std::string> snapshot_datasets_;
  Counts room_, held_;
  bool live_;
  std::size_t slot_ = 0;
};

}  // namespace airfilm::io
