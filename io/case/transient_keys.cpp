// The keys of a case file's `transient` block.

#include "io/case/values.hpp"

namespace airfilm::io {
namespace {

namespace dim = dimension;
constexpr Need required = Need::required;

Number length(double& value) { return {&value, dim::length}; }
Number time(double& value) { return {&value, dim::time}; }

Block freedoms(Freedoms& amounts, const Dimension& along, const Dimension& about) {
  return {{{"z", Number{&amounts.z, along}, "Away from the disk."},
           {"pitch", Number{&amounts.pitch, about}, "Lifts the leading edge."},
           {"roll", Number{&amounts.roll, about}, "Lifts the inner edge."}}};
}

List schedule(Schedule& rows, const Dimension& dimension) {
  return list(rows, [dimension](TimedValue& row) {
    return Block{{{"time", time(row.time)}, {"value", Number{&row.value, dimension}}}, true};
  });
}

// clang-format off
Block shock_keys(Shock& shock) {
  return {{
    {"peak", freedoms(shock.peak, dim::force, dim::torque), "The force and moments at the mass centre.", required},
    {"start", time(shock.start), "Of half a sine wave."},
    {"duration", time(shock.duration), "Of half a sine wave."},
    {"table", schedule(shock.table, dim::number), "In place of the sine, the factor of `peak`. It is zero outside its times."},
  }};
}

Block wave_keys(Wave& wave) {
  return {{
    {"amplitude", length(wave.amplitude), "Half the height from trough to crest.", required},
    {"wavelength", length(wave.wavelength), "From crest to crest.", required},
    {"angle", Number{&wave.angle, {"angle", "rad", "deg"}}, "Turns its direction from the track's towards the outside."},
    {"from", length(wave.from), "The distance along the track at which it starts."},
    {"length", optional(wave.length, length), "By default it never ends."},
  }};
}

Block bump_keys(Bump& bump) {
  return {{
    {"height", length(bump.height), "Towards the slider; negative for a pit.", required},
    {"distance", length(bump.distance), "Of its centre, along the track.", required},
    {"offset", length(bump.offset), "Of its centre, outwards from the track of the slider's middle."},
    {"length", length(bump.length), "Along the track.", required},
    {"width", optional(bump.width, length), "By default it is a ridge across all tracks."},
  }};
}

Block flutter_keys(Flutter& flutter) {
  return {{
    {"amplitude", length(flutter.amplitude), "Towards the slider.", required},
    {"frequency", Number{&flutter.frequency, dim::frequency}, "Of the sine.", required},
    {"start", time(flutter.start), "When it starts."},
    {"end", optional(flutter.end, time), "When the disk stops where it is; by default never."},
  }};
}

Block schedule_keys(DiskSchedules& disk) {
  return {{
    {"speed", schedule(disk.speed, dim::speed), "Replaces `disk.speed`."},
    {"rotation", schedule(disk.rotation, dim::rotation), "Replaces `disk.rotation`."},
    {"radius", schedule(disk.radius, dim::length), "Replaces `disk.radius`."},
    {"skew", schedule(disk.skew, {"angle", "rad", "deg"}), "Replaces `disk.skew`."},
    {"seek_velocity", schedule(disk.seek_velocity, dim::speed), "By default it follows from the rate of `radius`."},
  }};
}

}  // namespace

Block transient_keys(Transient& transient) {
  return {{
    {"duration", time(transient.duration), "The time to follow the slider for.", required},
    {"step", optional(transient.step, time), "A fixed step. By default an error control chooses each."},
    {"tolerance", Number{&transient.tolerance, dim::number}, "Of the error control: about the relative error of a period."},
    {"max_step", optional(transient.max_step, time), "The longest step that the error control may take."},
    {"start", optional(transient.start, attitude_keys), "The attitude to start from, in place of the flying one."},
    {"displacement", freedoms(transient.displacement, dim::length, dim::angle), "At the start, about the mass centre."},
    {"velocity", freedoms(transient.velocity, dim::speed, dim::angular_speed), "At the start."},
    {"impulse", freedoms(transient.impulse, dim::impulse, dim::angular_impulse), "At the start, on the mass centre."},
    {"shocks", list(transient.shocks, shock_keys), "Forces on the slider that come and go."},
    {"waves", list(transient.waves, wave_keys), "Sine waves in the disk's surface."},
    {"bumps", list(transient.bumps, bump_keys), "Smooth bumps and pits in it."},
    {"profile", optional(transient.profile, profile_keys), "Measured heights along the track, towards the slider."},
    {"flutter", optional(transient.flutter, flutter_keys), "The whole disk rises and falls."},
    {"disk", schedule_keys(transient.disk), "A seek or a change of speed. Values are linear between the rows."},
    {"bulge", schedule(transient.bulge, dim::length), "Replaces `slider.bulge.height`."},
    {"snapshots", list(transient.snapshots, time), "Rising times at which to store the pressure."},
  }};
}
// clang-format on

}  // namespace airfilm::io
