#pragma once

#include <map>
#include <string>
#include <vector>

#include "airfilm/result.hpp"
#include "solver/film/film.hpp"
#include "solver/forces/integrals.hpp"

namespace airfilm {

/// All that acts on one slider, apart from its suspension.
struct Loads {
  Wanted measured;  ///< The other forces are zero.
  Force film, shear, surface[surface_force_count];
  double negative_load = 0, max_pressure = 0, min_pressure = 0;

  /// The forces that do work on z, pitch and roll, and what Newton's correction of the pressure adds to them.
  Vector3 total{}, correction{};
  /// The size of that correction, relative to the pressure.
  double rms_change = 0, largest_change = 0;
  /// Only where the attitude's responses were measured.
  Matrix3 film_stiffness{}, stiffness{};

  /// The measured forces, as in `Result::forces`.
  std::map<std::string, Force> by_name() const;
};

/// The forces that do work on z, pitch and roll.
inline Vector3 generalised(const Force& force) { return {force.normal, -force.pitch_moment, -force.roll_moment}; }

/// The names of the surface forces, by SurfaceForce.
inline constexpr std::array<const char*, surface_force_count> surface_force_names{"intermolecular", "electrostatic",
                                                                                  "contact"};

/// The forces that act in a case. `for_balance` leaves out those that cannot change its attitude.
Wanted forces_of(const Case& problem, int sides, bool for_balance);

/// Integrates the forces of a batch of films.
class LoadMeter {
 public:
  LoadMeter(Executor& executor, const Film& film);

  void set_laws(const std::vector<ForceLaws>& laws) { laws_.upload(executor_, laws); }

  /// Queues the integrals. `loads` holds once they have run.
  void measure(const std::vector<Wanted>& wanted);
  Loads loads(int c, const Case& problem) const;

  static ForceLaws laws_of(const Case& problem);

 private:
  Executor& executor_;
  const Film& film_;
  std::vector<Wanted> wanted_;
  Mirror<Wanted> wanted_on_device_;
  Buffer<ForceLaws> laws_;
  Buffer<TotalsOf<IntegratePressure>> pressure_;
  Buffer<TotalsOf<IntegrateShear>> shear_;
  Buffer<TotalsOf<IntegrateSurfaceForces>> surface_;
};

}  // namespace airfilm
