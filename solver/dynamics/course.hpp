#pragma once

#include <vector>

#include "airfilm/case.hpp"
#include "solver/dynamics/terrain.hpp"

namespace airfilm {

/// The inputs of a transient as functions of time. The case must outlive the course.
class Course {
 public:
  explicit Course(const Case& problem);

  Disk disk(double time) const;
  /// How far flutter has raised the disk.
  double lift(double time) const;

  /// The sum of the shocks, and its exact integral between two times.
  Freedoms shock(double time) const;
  Freedoms impulse(double from, double to) const;

  bool has_terrain() const;
  /// It points into this course's tables.
  Terrain terrain(double time) const;
  const std::vector<Ripple>& ripples() const { return ripples_; }
  const std::vector<Mound>& mounds() const { return mounds_; }
  const std::vector<double>& track() const { return track_; }

  /// The first time after `time` at which an input has a kink, a snapshot is wanted or the run ends.
  double next_break(double time) const;
  /// The longest step from `time`, short of the next break, in which no input turns by more than `angle` radians.
  double longest_step(double time, double angle) const;

 private:
  /// How far the disk has moved under the slider's middle, as a distance and an offset.
  Point travel(double time) const;
  Point travel_between(double from, double to) const;

  const Case& problem_;
  const Transient& transient_;
  double reach_;  ///< From the slider's middle to a corner.
  std::vector<Ripple> ripples_;
  std::vector<Mound> mounds_;  ///< By rising distance.
  double longest_bump_ = 0;
  std::vector<double> track_;
  std::vector<double> breaks_;  ///< Rising from zero to the duration.
  std::vector<Point> travels_;  ///< At each break.
};

}  // namespace airfilm
