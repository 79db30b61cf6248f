#include <chrono>
#include <future>
#include <utility>

#include "airfilm/transient_file.hpp"
#include "io/transient/store.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace {

/// A file starts with room for this many samples, and then has four times what it holds.
constexpr std::size_t least_room = 4096;
/// The run waits for the disk only once this much is in line.
constexpr std::size_t most_waiting_samples = 4 * io::block_of_samples, most_waiting_map_bytes = 64 << 20;

/// What a run gave since the last write.
struct Batch {
  std::vector<double> rows;
  std::size_t samples = 0;
  std::vector<Snapshot> snapshots;
  std::optional<io::Saved> checkpoint;

  bool worth_writing() const { return samples >= io::block_of_samples || !snapshots.empty() || checkpoint; }
  bool full() const {
    const std::size_t values = snapshots.empty() ? 0 : snapshots.size() * snapshots[0].gap.size() * (io::instants + 1);
    return samples >= most_waiting_samples || values * sizeof(double) >= most_waiting_map_bytes;
  }
};

}  // namespace

/// The run's thread fills `batch_`. The members above it belong to `writing_` while that runs.
class TransientWriter::State {
 public:
  explicit State(const std::filesystem::path& path) : path_(path), claim_(path) {}

  void begin(StoredResult start, const TransientSolver& run) {
    start_ = std::move(start);
    like_ = run.sample();
    add(run);
    saved_ = {given_, run.checkpoint().state};
    batch_.checkpoint = saved_;
    store_ = std::make_unique<io::Store>(path_, start_, like_, saved_.state.size(), room_for(1), Ending{});
    write(std::exchange(batch_, {}));
    store_->publish();
  }

  void resume() {
    start_ = read_result(path_);
    const TransientReader earlier(path_);
    const std::optional<Checkpoint> checkpoint = earlier.checkpoint();
    const std::vector<double> times = earlier.snapshot_times();
    if (!checkpoint) io::refuse(path_.string(), " holds a complete run");
    require(times.size() < room_for(0).snapshots, path_.string(), " is damaged: it has more snapshots than its case");
    like_ = earlier.sample(0);
    given_ = {earlier.sample_count(), times.size()};
    saved_ = {given_, checkpoint->state};
    replace_store(given_, room_for(given_.samples), {});
  }

  void add(const TransientSolver& run) {
    io::append_row(batch_.rows, run.sample());
    ++batch_.samples;
    ++given_.samples;
    if (!run.snapshot_due() && !run.finished()) return;
    batch_.snapshots.push_back(run.snapshot());
    ++given_.snapshots;
  }

  void add_checkpoint(const TransientSolver& run) {
    if (!run.finished()) batch_.checkpoint = {given_, run.checkpoint().state};
  }

  /// Starts writing what has gathered, unless the disk is still busy.
  void hand_over() {
    if (!batch_.worth_writing()) return;
    const bool busy = writing_.valid() && writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (busy && !batch_.full()) return;
    if (writing_.valid()) writing_.get();
    writing_ = std::async(std::launch::async, [this, batch = std::exchange(batch_, {})] { write(batch); });
  }

  void end(const Ending& ending) {
    if (writing_.valid()) writing_.get();
    write(std::exchange(batch_, {}));
    replace_store(given_, given_, ending);
    store_.reset();
  }

 private:
  /// Each of the case's times gives at most one snapshot, and so does the last step.
  io::Counts room_for(std::size_t samples) const {
    const std::optional<Transient>& transient = start_.problem.transient;
    if (!transient) io::refuse("the case of ", path_.string(), " has no transient block");
    return {std::max(least_room, 4 * samples), transient->snapshots.size() + 1};
  }

  /// Copies the first `kept` of the file's rows into a new one, which then takes its name.
  void replace_store(io::Counts kept, io::Counts room, const Ending& ending) {
    store_.reset();
    store_ = std::make_unique<io::Store>(path_, start_, like_, saved_.state.size(), room, ending);
    store_->copy_from(io::hdf5::File::open(path_).group(io::transient_group), kept);
    if (!ending.complete()) store_->commit(saved_);
    store_->publish();
  }

  void write(const Batch& batch) {
    require(store_ != nullptr, "a transient's writer has not begun, or has ended");
    const std::size_t needed = store_->held().samples + batch.samples;
    if (needed > store_->room().samples) replace_store(store_->held(), room_for(needed), {});
    store_->append(batch.rows);
    for (const Snapshot& snapshot : batch.snapshots) store_->append(snapshot);
    if (!batch.checkpoint) return;
    saved_ = *batch.checkpoint;
    store_->commit(saved_);
  }

  std::filesystem::path path_;
  io::OutputClaim claim_;
  StoredResult start_;
  Sample like_;
  io::Saved saved_;
  std::unique_ptr<io::Store> store_;

  Batch batch_;
  io::Counts given_;
  std::future<void> writing_;  ///< Last, so that it is waited for before the rest goes.
};

TransientWriter::TransientWriter(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {}
TransientWriter::~TransientWriter() = default;

void TransientWriter::begin(StoredResult start, const TransientSolver& run) { state_->begin(std::move(start), run); }

void TransientWriter::resume() { state_->resume(); }

void TransientWriter::record(const TransientSolver& run) {
  state_->add(run);
  state_->hand_over();
}

void TransientWriter::checkpoint(const TransientSolver& run) {
  state_->add_checkpoint(run);
  state_->hand_over();
}

void TransientWriter::end(const TransientSolver& run, const Ending& ending) {
  state_->add_checkpoint(run);
  state_->end(ending);
}

}  // namespace airfilm
