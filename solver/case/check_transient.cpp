#include <string>

#include "solver/case/checks.hpp"
#include "solver/limits.hpp"

namespace airfilm {
namespace {

void check_freedoms(const Freedoms& freedoms, const std::string& key) {
  for (const double value : {freedoms.z, freedoms.pitch, freedoms.roll}) require_finite(value, "each part of ", key);
}

void check_schedule(const Schedule& schedule, const std::string& key) {
  require_at_most(schedule.size(), limits::table_rows, "rows", key);
  for (std::size_t k = 0; k < schedule.size(); ++k) {
    require_not_negative(schedule[k].time, "the time of ", key, "[", k, "]");
    require_finite(schedule[k].value, "the value of ", key, "[", k, "]");
    require(k == 0 || schedule[k].time > schedule[k - 1].time, "the times of ", key, " must rise, but do not at row ",
            k + 1);
  }
}

void check_times(const Transient& transient) {
  require_positive(transient.duration, "transient.duration");
  for (const auto& [step, key] :
       {std::pair{transient.step, "transient.step"}, {transient.max_step, "transient.max_step"}}) {
    if (!step) continue;
    require_positive(*step, key);
    require(transient.duration / *step <= limits::steps, key, " makes ", transient.duration / *step,
            " steps of transient.duration; the limit is ", limits::steps);
  }
  require(!transient.step || !transient.max_step, "give transient.step or transient.max_step, not both");
  require_between(transient.tolerance, 1e-8, 0.1, "transient.tolerance");

  const std::vector<double>& times = transient.snapshots;
  require_at_most(times.size(), limits::table_rows, "times", "transient.snapshots");
  for (std::size_t k = 0; k < times.size(); ++k) {
    require_between(times[k], 0, transient.duration * (1 + 1e-12), "transient.snapshots[", k, "], in seconds,");
    require(k == 0 || times[k] > times[k - 1], "transient.snapshots must rise, but does not at time ", k + 1);
  }
}

void check_shock(const Shock& shock, const std::string& key) {
  check_freedoms(shock.peak, key + ".peak");
  check_schedule(shock.table, key + ".table");
  if (shock.table.empty()) {
    require_not_negative(shock.start, key, ".start");
    require_positive(shock.duration, key, ".duration");
  } else {
    require(shock.start == 0 && shock.duration == 0, key, " has a table, so it cannot have a start or a duration");
    require(shock.table.size() >= 2, key, ".table needs at least two rows");
  }
}

void check_motion(const Transient& transient, const Case& problem) {
  if (transient.start) check_attitude(*transient.start, "transient.start");
  require(!transient.start || !problem.analysis.sensitivities,
          "analysis.sensitivities are those of the flying attitude, which a run with a transient.start does not find");
  check_freedoms(transient.displacement, "transient.displacement");
  check_freedoms(transient.velocity, "transient.velocity");
  check_freedoms(transient.impulse, "transient.impulse");
  require_at_most(transient.shocks.size(), limits::disturbances, "entries", "transient.shocks");
  for (std::size_t k = 0; k < transient.shocks.size(); ++k) {
    check_shock(transient.shocks[k], text("transient.shocks[", k, "]"));
  }

  const Slider& slider = problem.slider;
  if (problem.suspension) {
    require(slider.mass > 0 && slider.pitch_inertia > 0 && slider.roll_inertia > 0,
            "a transient with a suspension needs slider.mass, slider.pitch_inertia and slider.roll_inertia");
  } else {
    const Freedoms none;
    require(!transient.start && transient.displacement == none && transient.velocity == none &&
                transient.impulse == none && transient.shocks.empty(),
            "without a suspension the slider is held at its attitude, so the transient cannot have a start, "
            "displacement, velocity, impulse or shocks");
  }
}

void check_surface(const Transient& transient) {
  require_at_most(transient.waves.size(), limits::disturbances, "entries", "transient.waves");
  for (std::size_t k = 0; k < transient.waves.size(); ++k) {
    const Wave& wave = transient.waves[k];
    const std::string key = text("transient.waves[", k, "].");
    require_finite(wave.amplitude, key, "amplitude");
    require_positive(wave.wavelength, key, "wavelength");
    require_finite(wave.angle, key, "angle");
    require_finite(wave.from, key, "from");
    if (wave.length) require_positive(*wave.length, key, "length");
  }
  require_at_most(transient.bumps.size(), limits::disturbances, "entries", "transient.bumps");
  for (std::size_t k = 0; k < transient.bumps.size(); ++k) {
    const Bump& bump = transient.bumps[k];
    const std::string key = text("transient.bumps[", k, "].");
    require_finite(bump.height, key, "height");
    require_finite(bump.distance, key, "distance");
    require_finite(bump.offset, key, "offset");
    require_positive(bump.length, key, "length");
    if (bump.width) require_positive(*bump.width, key, "width");
  }
  if (const auto& profile = transient.profile) {
    require_finite(profile->from, "transient.profile.from");
    require_positive(profile->spacing, "transient.profile.spacing");
    require(!profile->heights.empty(), "transient.profile has no heights");
    require_at_most(profile->heights.size(), limits::map_heights, "heights", "transient.profile");
    for (const double height : profile->heights) require_finite(height, "each height of transient.profile");
  }
  if (const auto& flutter = transient.flutter) {
    require_finite(flutter->amplitude, "transient.flutter.amplitude");
    require_positive(flutter->frequency, "transient.flutter.frequency");
    require_not_negative(flutter->start, "transient.flutter.start");
    require(!flutter->end || *flutter->end > flutter->start, "transient.flutter.end must come after its start");
  }
}

void check_disk_schedules(const DiskSchedules& given, const Disk& disk) {
  check_schedule(given.speed, "transient.disk.speed");
  check_schedule(given.rotation, "transient.disk.rotation");
  check_schedule(given.radius, "transient.disk.radius");
  check_schedule(given.skew, "transient.disk.skew");
  check_schedule(given.seek_velocity, "transient.disk.seek_velocity");
  for (const TimedValue& row : given.radius) require_positive(row.value, "each value of transient.disk.radius");
  const bool slides = disk.speed != 0 || !given.speed.empty();
  const bool turns = disk.rotation != 0 || !given.rotation.empty();
  require(!slides || !turns, "disk and transient.disk together must give a speed or a rotation, not both");
  require(!turns || disk.radius > 0, "transient.disk.rotation needs a disk.radius");
  require(given.radius.empty() || turns, "transient.disk.radius needs a rotation");
}

}  // namespace

void check_transient(const Transient& transient, const Case& problem) {
  check_times(transient);
  check_motion(transient, problem);
  check_surface(transient);
  check_disk_schedules(transient.disk, problem.disk);
  check_schedule(transient.bulge, "transient.bulge");
  require(transient.bulge.empty() || problem.slider.bulge,
          "transient.bulge needs a slider.bulge, for its place and size");
}

}  // namespace airfilm
