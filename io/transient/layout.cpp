#include "io/transient/layout.hpp"

#include <algorithm>

namespace airfilm::io {
namespace {

struct About {
  std::string_view name, unit, meaning, axis;
};

/// Calls `visit(about, value)` for each value of a row. `Held` is Sample or const Sample.
template <class Held, class Visit>
void for_each_value(Held& sample, const Visit& visit) {
  const auto forces = [&](std::string_view name, std::string_view unit, std::string_view meaning, double Force::*part) {
    for (auto& named : sample.forces) visit({name, unit, meaning, "force"}, named.second.*part);
  };
  visit({"time", "s", "time"}, sample.time);
  visit({"height", "m", "height of the zero-recess plane at the middle of the trailing edge"}, sample.attitude.height);
  visit({"pitch", "rad", "pitch"}, sample.attitude.pitch);
  visit({"roll", "rad", "roll"}, sample.attitude.roll);
  visit({"velocity_z", "m s-1", "velocity of the mass centre, away from the disk"}, sample.velocity.z);
  visit({"velocity_pitch", "rad s-1", "rate of pitch"}, sample.velocity.pitch);
  visit({"velocity_roll", "rad s-1", "rate of roll"}, sample.velocity.roll);
  visit({"min_gap", "m", "smallest gap"}, sample.min_gap.height);
  visit({"min_gap_x", "m", "x of the smallest gap"}, sample.min_gap.at.x);
  visit({"min_gap_y", "m", "y of the smallest gap"}, sample.min_gap.at.y);
  for (auto& gap : sample.gaps) visit({"point_gap", "m", "gap at the point", "point"}, gap);
  forces("force_normal", "N", "force away from the disk", &Force::normal);
  forces("force_x", "N", "force along x", &Force::x);
  forces("force_y", "N", "force along y", &Force::y);
  forces("force_pitch_moment", "N m", "pitch moment about the load point", &Force::pitch_moment);
  forces("force_roll_moment", "N m", "roll moment about the load point", &Force::roll_moment);
  visit({"max_pressure", "Pa", "largest absolute pressure"}, sample.max_pressure);
  visit({"min_pressure", "Pa", "smallest absolute pressure"}, sample.min_pressure);
  visit({"residual", "1", "largest net flow out of a cell, over its gross flow"}, sample.residual);
  visit({"iterations", "1", "Newton steps"}, sample.iterations);
  visit({"cycles", "1", "multigrid cycles or ADI sweeps"}, sample.cycles);
}

}  // namespace

/// FNV-1a, cut to the bits that a double holds.
double checksum(std::span<const double> state) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const std::byte byte : std::as_bytes(state))
    hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001b3;
  return static_cast<double>(hash % (std::uint64_t{1} << 53));
}

std::vector<Column> columns_of(const Sample& sample) {
  std::vector<Column> columns;
  std::size_t place = 0;
  for_each_value(sample, [&](const About& about, double) {
    if (columns.empty() || columns.back().name != about.name) {
      columns.push_back({std::string(about.name), std::string(about.unit), std::string(about.meaning),
                         std::string(about.axis), place});
    }
    ++columns.back().width;
    ++place;
  });
  return columns;
}

void append_row(std::vector<double>& rows, const Sample& sample) {
  for_each_value(sample, [&](const About&, double value) { rows.push_back(value); });
}

void read_row(std::span<const double> row, Sample& sample) {
  auto next = row.begin();
  for_each_value(sample, [&]<class Value>(const About&, Value& value) {
    value = static_cast<Value>(std::is_integral_v<Value> ? std::clamp(*next, 0.0, 1e9) : *next);
    ++next;
  });
}

}  // namespace airfilm::io
