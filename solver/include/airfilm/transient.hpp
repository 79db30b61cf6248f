#pragma once

// What happens to a slider in time: the `transient` block of a case, in SI units. Time starts at zero.

#include <optional>
#include <vector>

#include "airfilm/slider.hpp"

namespace airfilm {

/// Amounts along the slider's three freedoms, at its mass centre (xg, yg): the gap changes by
/// z + pitch (xg - x) - roll (y - yg). Forces and impulses are those that do work on these, so a positive one in z
/// lifts the slider off the disk.
struct Freedoms {
  double z = 0, pitch = 0, roll = 0;
  bool operator==(const Freedoms&) const = default;
};

struct TimedValue {
  double time = 0, value = 0;
  bool operator==(const TimedValue&) const = default;
};

/// Rows by rising time. The value is linear between them, and constant before the first and after the last.
using Schedule = std::vector<TimedValue>;

/// A force and two moments on the slider, each `peak` times a factor that changes in time.
struct Shock {
  Freedoms peak;
  double start = 0, duration = 0;  ///< The factor is half a sine wave over this time,
  Schedule table;                  ///< or else it is this, and zero outside the table's times.
  bool operator==(const Shock&) const = default;
};

// The disk's surface has heights towards the slider. A place on it is a `distance` along the track, which is how far
// the disk must travel to bring it level with the leading edge (at no skew), and an `offset` outwards from the track
// of the slider's middle at time zero.

/// The height amplitude × sin(2π d / wavelength), where d = (distance - from) cos(angle) + offset sin(angle).
/// The disk is flat where d is negative, or above `length`.
struct Wave {
  double amplitude = 0, wavelength = 0;
  double angle = 0;
  double from = 0;
  std::optional<double> length;
  bool operator==(const Wave&) const = default;
};

/// The height × cos²(π r / 2) within an ellipse, with r from 0 at its centre to 1 at its rim. A pit's is negative.
struct Bump {
  double height = 0;
  double distance = 0, offset = 0;  ///< Of the centre.
  double length = 0;                ///< Along the track.
  std::optional<double> width;      ///< Without it, the bump is a ridge across all tracks.
  bool operator==(const Bump&) const = default;
};

/// Measured heights at the distances from, from + spacing and so on, alike on all tracks. The height is linear between
/// them, and falls to zero within one more spacing at each end.
struct TrackProfile {
  double from = 0, spacing = 0;
  std::vector<double> heights;
  bool operator==(const TrackProfile&) const = default;
};

/// The whole disk rises by amplitude × sin(2π frequency (t - start)), and stays where that leaves it at `end`.
struct Flutter {
  double amplitude = 0, frequency = 0;
  double start = 0;
  std::optional<double> end;
  bool operator==(const Flutter&) const = default;
};

/// A seek or a change of speed. Each schedule that has rows replaces the member of `Disk` of its name after time zero.
/// Without a `seek_velocity`, a `radius` also gives that: its rate over the cosine of the skew.
struct DiskSchedules {
  Schedule speed, rotation, radius, skew, seek_velocity;
  bool operator==(const DiskSchedules&) const = default;
};

/// With a suspension the slider moves, and needs its mass and inertias. Without one it is held at the case's attitude.
struct Transient {
  double duration = 0;

  /// A fixed step. Without it, each step is as long as `tolerance` and `max_step` allow.
  std::optional<double> step;
  /// The error of the forces over a step, relative to their swing. It is about the relative error of a period.
  double tolerance = 2e-3;
  std::optional<double> max_step;

  /// The attitude to start from, in place of the flying one. The film starts steady, after the displacement.
  std::optional<Attitude> start;
  Freedoms displacement, velocity, impulse;

  std::vector<Shock> shocks;
  std::vector<Wave> waves;
  std::vector<Bump> bumps;
  std::optional<TrackProfile> profile;
  std::optional<Flutter> flutter;
  DiskSchedules disk;
  Schedule bulge;  ///< Replaces the height of `Slider::bulge` after time zero.

  std::vector<double> snapshots;  ///< Rising times at which to keep the pressure.
  bool operator==(const Transient&) const = default;
};

}  // namespace airfilm
