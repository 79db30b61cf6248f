#pragma once

// What to solve. These structs mirror the case file, in SI units.

#include <array>
#include <optional>
#include <vector>

#include "airfilm/gas.hpp"
#include "airfilm/slider.hpp"
#include "airfilm/transient.hpp"

namespace airfilm {

/// The disk's velocity under the slider: (V cos s, -V sin s) for a speed V and skew s, or the rigid rotation
/// (ω (r cos s + y - W/2), -ω (r sin s + x - L/2)). Give a speed, or a rotation and a radius.
struct Disk {
  double speed = 0;
  double rotation = 0;  ///< rad/s.
  double radius = 0;
  double skew = 0;
  double seek_velocity = 0;  ///< The slider's own speed towards its outer edge, which the disk's y velocity loses.
  bool operator==(const Disk&) const = default;
};

struct Edge {
  enum class Kind { ambient, closed, pressure };
  Kind kind = Kind::ambient;
  double pressure = 0;  ///< Absolute, for Kind::pressure.
  bool operator==(const Edge&) const = default;
};

/// A corner node between two open edges takes the pressure of the leading or trailing one.
struct Edges {
  Edge leading, trailing, inner, outer;
  bool operator==(const Edges&) const = default;
};

/// The slider flies where, with the gauge stress p,
///
///     ∫p = load,
///     ∫p (x - x0) = pitch_torque + pitch_stiffness (static_pitch - pitch),
///     ∫p (y - y0) = roll_torque + roll_stiffness (static_roll - roll).
///
/// In-plane forces on the slider add thickness × force to the left-hand sides.
struct Suspension {
  double load = 0;
  std::optional<Point> load_point;  ///< (x0, y0); by default the middle.
  double pitch_torque = 0, roll_torque = 0;
  double pitch_stiffness = 0, roll_stiffness = 0;
  double static_pitch = 0, static_roll = 0;
  /// These act only on motion, at the load point. The spring along z adds nothing to `load` where a run starts.
  double stiffness = 0, damping = 0, pitch_damping = 0, roll_damping = 0;
  bool operator==(const Suspension&) const = default;
};

/// The gas's in-plane force on the slider.
struct Shear {
  enum class Model { physical, cmlair, none };
  Model model = Model::physical;
  double accommodation = 1;  ///< For Model::cmlair.
  bool operator==(const Shear&) const = default;
};

/// The stress -attraction / (6π h³) + repulsion / (45π h⁹).
struct Intermolecular {
  double attraction = 1e-19;
  double repulsion = 1e-76;
  bool operator==(const Intermolecular&) const = default;
};

/// Rough surfaces in contact.
struct Contact {
  enum class Model { greenwood_williamson, elastic_plastic };
  Model model = Model::greenwood_williamson;
  double roughness = 0;  ///< The standard deviation of the asperities' heights.
  double asperity_density = 0;
  double asperity_radius = 0;
  double modulus = 0;  ///< Of the pair, used as it stands.
  double yield_strength = 0;
  double poisson_ratio = 0.3;
  double friction = 0;
  bool operator==(const Contact&) const = default;
};

/// The forces on the slider besides the film's pressure.
struct Forces {
  Shear shear;
  std::optional<Intermolecular> intermolecular;
  double voltage = 0;  ///< Gives the stress -ε₀ V² / (2 h²).
  std::optional<Contact> contact;
  bool operator==(const Forces&) const = default;
};

/// A stretch of an axis that gets `factor` times the density of nodes.
struct Refinement {
  double from = 0, to = 0, factor = 2;
  bool operator==(const Refinement&) const = default;
};

/// Give at most one of `nodes`, `tolerance` and the positions `x` and `y`. With none, the tolerance is 0.5%.
struct Grid {
  enum class Spacing { adapted, uniform };
  static constexpr double default_tolerance = 0.005;

  std::optional<std::array<int, 2>> nodes;  ///< Edges included.
  std::optional<double> tolerance;          ///< Refine until the estimated relative error is below this.
  std::vector<double> x, y;                 ///< The nodes themselves, rising from edge to edge.
  Spacing spacing = Spacing::adapted;
  std::vector<Refinement> refine_x, refine_y;

  /// Whether the solve chooses the counts of nodes, to meet a tolerance.
  bool refines() const { return !nodes && x.empty(); }
  bool operator==(const Grid&) const = default;
};

struct SolverSettings {
  enum class Method { multigrid, adi };
  Method method = Method::multigrid;
  /// Bounds the residual (see `Result::residual`) and the estimated relative error of each pressure and gap.
  double tolerance = 1e-6;
  int max_iterations = 200;  ///< Newton steps on one grid.
  bool operator==(const SolverSettings&) const = default;
};

struct Analysis {
  bool stiffness = false;
  std::vector<double> frequencies;  ///< Hz.
  bool modes = false;
  bool sensitivities = false;

  bool harmonic() const { return modes || !frequencies.empty(); }
  bool operator==(const Analysis&) const = default;
};

struct Case {
  Slider slider;
  Gas gas = Gas::air();
  Disk disk;
  Edges edges;
  std::optional<Attitude> attitude;      ///< With a suspension, only a first guess.
  std::optional<Suspension> suspension;  ///< When present, the solver finds the flying attitude.
  Forces forces;
  Grid grid;
  SolverSettings solver;
  Analysis analysis;
  std::optional<Transient> transient;  ///< For TransientSolver; a steady solve leaves it aside.

  /// The point about which moments and stiffness are taken.
  Point pivot() const { return suspension && suspension->load_point ? *suspension->load_point : slider.middle(); }
  bool operator==(const Case&) const = default;
};

/// Throws Fault::bad_input, naming the key, unless the case makes sense and is within the limits.
void check(const Case& problem);

}  // namespace airfilm
