#include <algorithm>
#include <cmath>

#include "airfilm/transient_file.hpp"
#include "io/result/datasets.hpp"
#include "io/result/header.hpp"
#include "io/transient/layout.hpp"
#include "io/words.hpp"

namespace airfilm {

struct TransientReader::State {
  explicit State(const std::filesystem::path& path);

  /// `count` rows of `width` values, from row `first` on.
  std::vector<double> rows(const std::string& dataset, std::size_t first, std::size_t count, std::size_t width) const {
    require(file.row_size(dataset) == width, name, " is damaged: ", io::cited(dataset), " has the wrong shape");
    return file.read_rows(dataset, first, count);
  }

  /// A stored count, which is at most `most`.
  std::size_t count(double value, std::size_t most) const {
    require(value >= 0 && value <= static_cast<double>(most), name, " is damaged: its checkpoint does not fit it");
    return static_cast<std::size_t>(value);
  }

  void read_ending();
  void visit_samples(std::size_t first, std::size_t count, const std::function<void(const Sample&)>& visit) const;

  std::string name;
  io::hdf5::File file;
  Ending ending;
  std::vector<double> x, y;
  Sample blank;  ///< Has the file's forces and points.
  std::vector<io::Column> columns;
  std::size_t slot = 0, samples = 0, snapshots = 0;
  double checksum = 0;
};

TransientReader::State::State(const std::filesystem::path& path)
    : name(io::printable(path.string())), file(io::open_as(path, io::result_format)) {
  require(file.has(io::transient_group), name, " holds no transient run");
  file = file.group(io::transient_group);
  read_ending();
  x = file.read("x", io::most_nodes_on_an_axis);
  y = file.read("y", io::most_nodes_on_an_axis);
  for (const std::string& force : io::read_labels(file, "force")) blank.forces[force] = {};
  blank.gaps.resize(io::read_labels(file, "point").size());
  columns = io::columns_of(blank);

  samples = file.row_count("time");
  snapshots = file.has("snapshot_time") ? file.row_count("snapshot_time") : 0;
  if (!ending.complete()) {
    slot = count(rows(io::slot_in_use, 0, 1, 1)[0], 1);
    const std::vector<double> counts = rows(io::slot_counts, slot, 1, 3);
    checksum = counts[2];
    samples = count(counts[0], samples);
    snapshots = count(counts[1], snapshots);
  }
  require(samples > 0, name, " is damaged: its history is empty");
}

void TransientReader::State::read_ending() {
  const auto* status = std::ranges::find(io::status_names, file.attribute(".", "status").value_or(""));
  require(status != io::status_names.end(), name, " is damaged: its run has no known status");
  ending = {static_cast<Ending::Status>(status - io::status_names.begin()),
            io::printable(file.attribute(".", "cause").value_or(""))};
  if (ending.status != Ending::Status::crashed) return;
  const auto scalar = [&](const char* dataset) {
    const std::vector<double> values = file.read(dataset, 1);
    require(!values.empty(), name, " is damaged: '", dataset, "' is empty");
    return values[0];
  };
  ending.crash = {scalar("crash_time"), {scalar("crash_x"), scalar("crash_y")}};
}

void TransientReader::State::visit_samples(std::size_t first, std::size_t count,
                                           const std::function<void(const Sample&)>& visit) const {
  const std::size_t width = columns.back().first + columns.back().width;
  std::vector<double> block(count * width);
  for (const io::Column& column : columns) {
    const std::vector<double> values = rows(column.name, first, count, column.width);
    for (std::size_t k = 0; k < values.size(); ++k) {
      block[k / column.width * width + column.first + k % column.width] = values[k];
    }
  }
  require(std::ranges::all_of(block, [](double value) { return std::isfinite(value); }), name,
          " is damaged: its history has a value that is not a number");
  Sample sample = blank;
  for (std::size_t k = 0; k < count; ++k) {
    sample.number = static_cast<std::int64_t>(first + k);
    io::read_row(std::span(block).subspan(k * width, width), sample);
    visit(sample);
  }
}

bool holds_transient(const std::filesystem::path& path) {
  return looks_like_result(path) && io::hdf5::File::open(path).has(io::transient_group);
}

TransientReader::TransientReader(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {}
TransientReader::TransientReader(TransientReader&& other) noexcept = default;
TransientReader& TransientReader::operator=(TransientReader&& other) noexcept = default;
TransientReader::~TransientReader() = default;

const Ending& TransientReader::ending() const { return state_->ending; }

std::size_t TransientReader::sample_count() const { return state_->samples; }

Sample TransientReader::sample(std::size_t number) const {
  require(number < state_->samples, state_->name, " has no sample ", number);
  Sample found;
  state_->visit_samples(number, 1, [&](const Sample& sample) { found = sample; });
  return found;
}

void TransientReader::for_each_sample(const std::function<void(const Sample&)>& visit) const {
  for (std::size_t first = 0; first < state_->samples; first += io::block_of_samples) {
    state_->visit_samples(first, std::min(io::block_of_samples, state_->samples - first), visit);
  }
}

std::vector<double> TransientReader::history(const std::string& dataset) const {
  const auto column = std::ranges::find(state_->columns, dataset, &io::Column::name);
  require(column != state_->columns.end(), state_->name, " has no history of ", io::cited(dataset));
  return state_->rows(dataset, 0, state_->samples, column->width);
}

std::vector<double> TransientReader::snapshot_times() const {
  return state_->snapshots > 0 ? state_->rows("snapshot_time", 0, state_->snapshots, 1) : std::vector<double>{};
}

Snapshot TransientReader::snapshot(std::size_t index) const {
  const State& state = *state_;
  require(index < state.snapshots, state.name, " has no snapshot ", index);
  const auto map = [&](const char* dataset) { return state.rows(dataset, index, 1, state.x.size() * state.y.size()); };
  std::array<std::vector<double>, io::instant_names.size()> values;
  std::ranges::transform(io::instant_names, values.begin(),
                         [&](const char* dataset) { return state.rows(dataset, index, 1, io::instants); });
  const auto instant = [&](std::size_t k) {
    return Instant{values[0][k], {values[1][k], values[2][k], values[3][k]}, map(io::pressure_names.at(k))};
  };
  Snapshot snapshot{instant(0), map("gap")};
  for (std::size_t k = 1; k < io::instants && !std::isnan(values[0][k]); ++k) snapshot.before.push_back(instant(k));
  return snapshot;
}

std::optional<Checkpoint> TransientReader::checkpoint() const {
  const State& state = *state_;
  if (state.ending.complete()) return {};
  std::vector<double> values = state.file.read_rows(io::slot_states, state.slot, 1);
  require(io::checksum(values) == state.checksum, state.name, " is damaged: its checkpoint has the wrong checksum");
  return Checkpoint{static_cast<std::int64_t>(state.samples) - 1, state.x, state.y, std::move(values)};
}

}  // namespace airfilm
