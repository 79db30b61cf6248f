#pragma once

// A transient run as an HDF5 file, as JSON, and as a summary for people. docs/transients.md describes them.
//
// The file is a result file of the steady start (see result_file.hpp), with the run in its group "transient".

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "airfilm/result_file.hpp"
#include "airfilm/transient_solver.hpp"

namespace airfilm {

/// How far a run came.
struct Ending {
  enum class Status {
    running,  ///< Or killed. The file holds the run up to its last checkpoint.
    interrupted,
    failed,
    crashed,
    finished,
  };
  Status status = Status::running;
  std::string cause;  ///< Of a failure or a crash, as a sentence.
  std::optional<Crash> crash;

  std::string status_name() const;
  /// Whether no step is left to take.
  bool complete() const { return status == Status::crashed || status == Status::finished; }
};

/// Whether the path is a result file that holds a transient run.
bool holds_transient(const std::filesystem::path& path);

/// Reads a run in parts, so that its length does not matter. All members throw Fault::bad_input for a damaged file.
class TransientReader {
 public:
  explicit TransientReader(const std::filesystem::path& path);
  TransientReader(TransientReader&& other) noexcept;
  TransientReader& operator=(TransientReader&& other) noexcept;
  ~TransientReader();

  const Ending& ending() const;

  /// At least one: the start.
  std::size_t sample_count() const;
  Sample sample(std::size_t number) const;
  void for_each_sample(const std::function<void(const Sample&)>& visit) const;
  /// One dataset of the history, such as "time" or "min_gap". One with a value for each force or point has them in
  /// rows.
  std::vector<double> history(const std::string& dataset) const;

  /// Those at the case's `snapshots`, and that of the last step of a complete run.
  std::vector<double> snapshot_times() const;
  Snapshot snapshot(std::size_t index) const;

  /// Absent once the run is complete.
  std::optional<Checkpoint> checkpoint() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Streams a run to its file from a thread of its own, in bounded memory. The file is valid at every moment, and holds
/// the run up to its last checkpoint whatever ends the process. A failure to write throws Fault::system from a later
/// call. Unless HDF5 is built thread-safe, the program must not call it while a writer lives.
class TransientWriter {
 public:
  /// Throws Fault::system at once if the file cannot be written, or if another run is writing it.
  explicit TransientWriter(const std::filesystem::path& path);
  ~TransientWriter();

  /// Replaces the file by one that holds the steady start, and the run's first sample and checkpoint.
  void begin(StoredResult start, const TransientSolver& run);
  /// Goes on with the file, from its checkpoint.
  void resume();

  /// Adds the run's latest sample, and its snapshot if one is due or the run has finished. Call it after each step.
  void record(const TransientSolver& run);
  /// Adds a checkpoint at the latest sample.
  void checkpoint(const TransientSolver& run);
  /// Adds a checkpoint unless the run is complete, and cuts the file to size, which takes a copy of it.
  void end(const TransientSolver& run, const Ending& ending);

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// What sums up a run.
struct TransientDigest {
  Ending ending;
  Sample last;
  Sample lowest;  ///< The first with the smallest gap.
  double max_pressure = 0;
  double seconds = 0;  ///< Spent on stepping, by this process.

  /// Takes the samples in order, from the start.
  void add(const Sample& sample);
};

/// The JSON object of the steady start, with the digest under "transient". `converged` tells whether it finished.
std::string transient_json(const StoredResult& start, const TransientDigest& digest, double total_seconds);
std::string transient_summary(const StoredResult& start, const TransientDigest& digest);

}  // namespace airfilm
