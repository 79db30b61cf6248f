#include "solver/dynamics/course.hpp"

#include <algorithm>
#include <limits>

namespace airfilm {
namespace {

using std::numbers::pi;
constexpr double infinity = std::numeric_limits<double>::infinity();

/// The first row at or after a time.
Schedule::const_iterator row_from(const Schedule& schedule, double time) {
  return std::ranges::lower_bound(schedule, time, {}, &TimedValue::time);
}

/// At a row, the slope that leads to it.
double slope_of(const Schedule& schedule, double time) {
  const auto next = row_from(schedule, time);
  if (next == schedule.begin() || next == schedule.end()) return 0;
  return (next->value - next[-1].value) / (next->time - next[-1].time);
}

double value_of(const Schedule& schedule, double time, double without_rows = 0) {
  if (schedule.empty()) return without_rows;
  const auto next = row_from(schedule, time);
  return next == schedule.end() ? schedule.back().value : next->value + (time - next->time) * slope_of(schedule, time);
}

double factor_of(const Shock& shock, double time) {
  const Schedule& table = shock.table;
  if (!table.empty()) return time < table.front().time || time > table.back().time ? 0 : value_of(table, time);
  const double share = (time - shock.start) / shock.duration;
  return share > 0 && share < 1 ? std::sin(pi * share) : 0;
}

double integral_of(const Shock& shock, double from, double to) {
  const Schedule& table = shock.table;
  if (table.empty()) {
    const auto angle = [&](double time) { return pi * std::clamp((time - shock.start) / shock.duration, 0.0, 1.0); };
    return shock.duration / pi * (std::cos(angle(from)) - std::cos(angle(to)));
  }
  double sum = 0;
  for (auto row = std::max(row_from(table, from), table.begin() + 1); row < table.end() && row[-1].time < to; ++row) {
    const double first = std::max(from, row[-1].time), last = std::min(to, row->time);
    sum += (last - first) * value_of(table, (first + last) / 2);
  }
  return sum;
}

template <class Factor>
Freedoms sum_of(const std::vector<Shock>& shocks, const Factor& factor) {
  Freedoms sum;
  for (const Shock& shock : shocks) {
    const double share = factor(shock);
    sum = {sum.z + share * shock.peak.z, sum.pitch + share * shock.peak.pitch, sum.roll + share * shock.peak.roll};
  }
  return sum;
}

std::vector<double> breaks_of(const Transient& transient) {
  std::vector<double> times = transient.snapshots;
  const auto add_rows = [&](const Schedule& schedule) {
    for (const TimedValue& row : schedule) times.push_back(row.time);
  };
  const DiskSchedules& disk = transient.disk;
  for (const Schedule* schedule :
       {&disk.speed, &disk.rotation, &disk.radius, &disk.skew, &disk.seek_velocity, &transient.bulge}) {
    add_rows(*schedule);
  }
  for (const Shock& shock : transient.shocks) {
    add_rows(shock.table);
    if (shock.table.empty()) times.insert(times.end(), {shock.start, shock.start + shock.duration});
  }
  if (const auto& flutter = transient.flutter) times.insert(times.end(), {flutter->start, flutter->end.value_or(0)});
  std::erase_if(times, [&](double time) { return time <= 0 || time >= transient.duration; });
  times.insert(times.end(), {0, transient.duration});
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

/// The velocity of a place on the disk, as the rates of the distance and the offset under the slider's middle.
Point travel_rate(const Disk& disk) {
  return {disk.speed + disk.rotation * disk.radius + disk.seek_velocity * std::sin(disk.skew),
          disk.seek_velocity * std::cos(disk.skew)};
}

}  // namespace

Course::Course(const Case& problem)
    : problem_(problem),
      transient_(problem.transient.value()),
      reach_(std::hypot(problem.slider.length, problem.slider.width) / 2),
      breaks_(breaks_of(transient_)),
      travels_(1) {
  for (const Wave& wave : transient_.waves) {
    const double along = std::cos(wave.angle);
    ripples_.push_back({wave.amplitude,
                        2 * pi / wave.wavelength,
                        wave.length.value_or(infinity),
                        {along, std::sin(wave.angle), -along * wave.from}});
  }
  for (const Bump& bump : transient_.bumps) {
    mounds_.push_back({bump.height, bump.distance, bump.offset, 2 / bump.length, 2 / bump.width.value_or(infinity)});
    longest_bump_ = std::max(longest_bump_, bump.length);
  }
  std::ranges::stable_sort(mounds_, {}, &Mound::distance);
  if (transient_.profile) {
    track_.resize(transient_.profile->heights.size() + 2);
    std::ranges::copy(transient_.profile->heights, track_.begin() + 1);
  }
  for (std::size_t k = 1; k < breaks_.size(); ++k) {
    const Point more = travel_between(breaks_[k - 1], breaks_[k]);
    travels_.push_back({travels_.back().x + more.x, travels_.back().y + more.y});
  }
}

Disk Course::disk(double time) const {
  const Disk& steady = problem_.disk;
  if (time <= 0) return steady;
  const DiskSchedules& given = transient_.disk;
  const double skew = value_of(given.skew, time, steady.skew);
  const double seek = given.radius.empty() ? steady.seek_velocity : slope_of(given.radius, time) / std::cos(skew);
  return {value_of(given.speed, time, steady.speed), value_of(given.rotation, time, steady.rotation),
          value_of(given.radius, time, steady.radius), skew, value_of(given.seek_velocity, time, seek)};
}

double Course::lift(double time) const {
  if (!transient_.flutter) return 0;
  const auto& [amplitude, frequency, start, end] = *transient_.flutter;
  return amplitude * std::sin(2 * pi * frequency * (std::clamp(time, start, end.value_or(infinity)) - start));
}

Freedoms Course::shock(double time) const {
  return sum_of(transient_.shocks, [&](const Shock& one) { return factor_of(one, time); });
}

Freedoms Course::impulse(double from, double to) const {
  return sum_of(transient_.shocks, [&](const Shock& one) { return integral_of(one, from, to); });
}

/// By Gauss's rule, which is exact for a rotation times a radius, and keeps clear of the jumps at the ends.
Point Course::travel_between(double from, double to) const {
  const double half = (to - from) / 2, aside = half * std::numbers::inv_sqrt3;
  const Point early = travel_rate(disk(from + half - aside)), late = travel_rate(disk(from + half + aside));
  return {half * (early.x + late.x), half * (early.y + late.y)};
}

Point Course::travel(double time) const {
  const auto last = std::ranges::upper_bound(breaks_, time) - breaks_.begin() - 1;
  const Point more = travel_between(breaks_[last], time);
  return {travels_[last].x + more.x, travels_[last].y + more.y};
}

bool Course::has_terrain() const {
  return !(ripples_.empty() && mounds_.empty() && track_.empty() && transient_.bulge.empty());
}

Terrain Course::terrain(double time) const {
  const Point middle = problem_.slider.middle();
  const Point travelled = travel(time);
  const double here = travelled.x - middle.x;
  const double skew = disk(time).skew, c = std::cos(skew), s = std::sin(skew);
  const auto mound_from = [&](double distance) {
    return static_cast<int>(std::ranges::lower_bound(mounds_, distance, {}, &Mound::distance) - mounds_.begin());
  };
  Terrain terrain{.distance = {-c, s, here + c * middle.x - s * middle.y},
                  .offset = {s, c, travelled.y - s * middle.x - c * middle.y},
                  .ripples = ripples_.data(),
                  .mounds = mounds_.data(),
                  .ripple_count = static_cast<int>(ripples_.size()),
                  .first_mound = mound_from(here - reach_ - longest_bump_ / 2),
                  .end_mound = mound_from(here + reach_ + longest_bump_ / 2)};
  if (const auto& profile = transient_.profile) {
    terrain.track = {track_.data(), static_cast<int>(track_.size()), profile->from - profile->spacing,
                     1 / profile->spacing};
  }
  if (const auto& bulge = problem_.slider.bulge; bulge && time > 0) {
    terrain.bulge = {value_of(transient_.bulge, time, bulge->height) - bulge->height, bulge->center, 1 / bulge->sigma_x,
                     1 / bulge->sigma_y};
  }
  return terrain;
}

double Course::next_break(double time) const {
  return time < breaks_.back() ? *std::ranges::upper_bound(breaks_, time) : breaks_.back();
}

double Course::longest_step(double time, double angle) const {
  const double until = next_break(time);
  double speed = 0;
  for (const double moment : {std::nextafter(time, until), (time + until) / 2, until}) {
    const Point rate = travel_rate(disk(moment));
    speed = std::max(speed, std::hypot(rate.x, rate.y));
  }

  // The disk may travel up to a feature that lies from `first` to `last`, and then only `stride` at a time.
  double farthest = infinity;
  const auto approach = [&](double here, double first, double last, double stride) {
    farthest = std::min(farthest, std::max({stride, first - here - reach_, here - reach_ - last}));
  };
  const Point travelled = travel(time);
  const double here = travelled.x - problem_.slider.length / 2;
  for (const Ripple& ripple : ripples_) {
    approach(ripple.depth(here, travelled.y), 0, ripple.length, angle / ripple.wavenumber);
  }
  for (const Mound& mound : mounds_) {
    const double half = 1 / mound.per_half_length;
    approach(here, mound.distance - half, mound.distance + half, angle * half / pi);
  }
  if (const auto& profile = transient_.profile) {
    const double first = profile->from - profile->spacing;
    approach(here, first, first + profile->spacing * static_cast<double>(track_.size() - 1), profile->spacing);
  }

  double longest = speed > 0 ? farthest / speed : infinity;
  for (const Shock& shock : transient_.shocks) {
    if (shock.table.empty() && time >= shock.start && time < shock.start + shock.duration) {
      longest = std::min(longest, angle * shock.duration / pi);
    }
  }
  if (const auto& flutter = transient_.flutter;
      flutter && time >= flutter->start && time < flutter->end.value_or(infinity)) {
    longest = std::min(longest, angle / (2 * pi * flutter->frequency));
  }
  return longest;
}

}  // namespace airfilm
