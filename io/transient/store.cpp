#include "io/transient/store.hpp"

#include <algorithm>
#include <cmath>

#include "io/result/datasets.hpp"
#include "io/words.hpp"

namespace airfilm::io {

using hdf5::Storage;

Store::Store(const std::filesystem::path& target, const StoredResult& start, const Sample& like, std::size_t state_size,
             Counts room, const Ending& ending)
    : name_(target.string()),
      pending_(target),
      file_(hdf5::File::create(pending_.path(), name_)),
      group_(file_.group(transient_group)),
      columns_(columns_of(like)),
      room_(room),
      live_(ending.status == Ending::Status::running) {
  write_result_contents(file_, start);
  write_nodes(group_, start.result);
  write_ending(ending);
  declare_history(start, like);
  if (room.snapshots > 0) declare_snapshots();
  if (ending.complete()) return;
  group_.allocate(slot_in_use, {1}, storage(Storage::plain), H5T_STD_U8LE);
  group_.allocate(slot_counts, {2, 3}, storage(Storage::plain));
  group_.allocate(slot_states, {2, state_size}, storage(Storage::plain));
}

void Store::write_ending(const Ending& ending) {
  group_.set_attribute(".", "status", ending.status_name());
  if (!ending.cause.empty()) group_.set_attribute(".", "cause", ending.cause);
  if (!ending.crash) return;
  write_dataset(group_, {"crash_time", "s", "time of the crash"}, {}, std::array{ending.crash->time});
  write_dataset(group_, {"crash_x", "m", "x of the crash"}, {}, std::array{ending.crash->at.x});
  write_dataset(group_, {"crash_y", "m", "y of the crash"}, {}, std::array{ending.crash->at.y});
}

void Store::declare_history(const StoredResult& start, const Sample& like) {
  Result named{.points_of_interest = start.result.points_of_interest, .forces = like.forces};
  for (const Axis& axis : result_axes(named)) {
    if (std::ranges::count(columns_, axis.name, &Column::axis) > 0) write_axis(group_, axis);
  }
  for (const Column& column : columns_) {
    hdf5::Shape shape{room_.samples};
    std::vector<std::string> axes{"time"};
    if (!column.axis.empty()) {
      shape.push_back(column.width);
      axes.push_back(column.axis);
    }
    group_.allocate(column.name, shape, storage(Storage::plain_nan));
    describe(group_, {column.name, column.unit, column.meaning}, axes);
  }
}

void Store::declare_snapshots() {
  const auto declare = [&](const Description& about, std::vector<std::string> axes, Storage live) {
    hdf5::Shape shape{room_.snapshots};
    for (const std::string& axis : axes) shape.push_back(group_.row_count(axis));
    axes.insert(axes.begin(), "snapshot_time");
    group_.allocate(about.name, shape, storage(live));
    describe(group_, about, axes);
    snapshot_datasets_.push_back(about.name);
  };
  write_axis(group_, {"instant", "steps before the snapshot", {}, instants});
  declare({"snapshot_time", "s", "time of a snapshot"}, {}, Storage::plain_nan);
  declare({instant_names[0], "s", "time"}, {"instant"}, Storage::plain_nan);
  declare({instant_names[1], "m", "height"}, {"instant"}, Storage::plain_nan);
  declare({instant_names[2], "rad", "pitch"}, {"instant"}, Storage::plain_nan);
  declare({instant_names[3], "rad", "roll"}, {"instant"}, Storage::plain_nan);
  declare({"gap", "m", "gap"}, {"y", "x"}, Storage::plain);
  declare({pressure_names[0], "Pa", "absolute pressure"}, {"y", "x"}, Storage::plain);
  declare({pressure_names[1], "Pa", "absolute pressure one step earlier"}, {"y", "x"}, Storage::plain);
  declare({pressure_names[2], "Pa", "absolute pressure two steps earlier"}, {"y", "x"}, Storage::plain);
}

void Store::append(std::span<const double> rows) {
  const std::size_t width = columns_.back().first + columns_.back().width;
  const std::size_t count = rows.size() / width;
  for (const Column& column : columns_) {
    std::vector<double> values(count * column.width);
    for (std::size_t k = 0; k < values.size(); ++k) {
      values[k] = rows[k / column.width * width + column.first + k % column.width];
    }
    group_.write_rows(column.name, held_.samples, values);
  }
  held_.samples += count;
}

void Store::append(const Snapshot& snapshot) {
  const std::size_t row = held_.snapshots;
  std::array<std::array<double, instants>, instant_names.size()> values{};
  const Instant absent{NAN, {NAN, NAN, NAN}, std::vector<double>(snapshot.pressure.size(), NAN)};
  for (std::size_t k = 0; k < instants; ++k) {
    const Instant& instant = k == 0 ? snapshot : (k <= snapshot.before.size() ? snapshot.before[k - 1] : absent);
    values[0][k] = instant.time;
    values[1][k] = instant.attitude.height;
    values[2][k] = instant.attitude.pitch;
    values[3][k] = instant.attitude.roll;
    group_.write_rows(pressure_names.at(k), row, instant.pressure);
  }
  for (std::size_t k = 0; k < values.size(); ++k) group_.write_rows(instant_names.at(k), row, values.at(k));
  group_.write_rows("gap", row, snapshot.gap);
  group_.write_rows("snapshot_time", row, std::array{snapshot.time});
  ++held_.snapshots;
}

void Store::copy_from(const hdf5::File& other, Counts counts) {
  const auto copy = [&](const std::string& dataset, std::size_t rows, std::size_t at_a_time) {
    for (std::size_t first = 0; first < rows; first += at_a_time) {
      group_.write_rows(dataset, first, other.read_rows(dataset, first, std::min(at_a_time, rows - first)));
    }
  };
  for (const Column& column : columns_) copy(column.name, counts.samples, 8 * block_of_samples);
  for (const std::string& dataset : snapshot_datasets_) copy(dataset, counts.snapshots, 1);
  held_ = counts;
}

void Store::commit(const Saved& saved) {
  const auto to_disk = [&] {
    file_.flush();
    pending_.sync();
  };
  slot_ = 1 - slot_;
  group_.write_rows(slot_states, slot_, saved.state);
  group_.write_rows(slot_counts, slot_,
                    std::array{static_cast<double>(saved.counts.samples), static_cast<double>(saved.counts.snapshots),
                               checksum(saved.state)});
  to_disk();
  group_.write_rows(slot_in_use, 0, std::array{static_cast<double>(slot_)});
  to_disk();
}

void Store::publish() {
  group_.release();
  file_.close();
  pending_.commit();
  if (!live_) return;
  file_ = hdf5::File::reopen(pending_.target(), name_);
  group_ = file_.group(transient_group);
}

}  // namespace airfilm::io
