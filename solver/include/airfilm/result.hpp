#pragma once

// What a solve gives, in SI units.

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "airfilm/slider.hpp"

namespace airfilm {

/// Rows first. Rows and columns are (z, pitch, roll), where the gap changes by z + pitch (x0 - x) - roll (y - y0).
using Matrix3 = std::array<std::array<double, 3>, 3>;

struct LowestPoint {
  double height = 0;
  Point at;
};

struct Probe {
  std::string name;
  Point at;
  double gap = 0;
  double pressure = 0;  ///< Absolute.
};

/// One force on the slider. The moments, about `Case::pivot`, are those of the balance in `Suspension`.
struct Force {
  double normal = 0;  ///< Away from the disk.
  double x = 0, y = 0;
  double pitch_moment = 0;  ///< ∫p (x - x0) + thickness × x.
  double roll_moment = 0;   ///< ∫p (y - y0) + thickness × y.
};

/// One Newton step's state, before the step.
struct Iteration {
  std::array<int, 2> nodes{};
  double residual = 0;
  double load = 0;
  Attitude attitude;
  int cycles = 0;  ///< Multigrid cycles, or ADI sweeps, that the step took.
};

/// The film alone, in small motions at one frequency f: its impedance is stiffness + 2πi f damping.
struct Impedance {
  double frequency = 0;  ///< Hz.
  Matrix3 stiffness{}, damping{};
};

/// A free motion of the slider: (z, pitch, roll) go as the real part of shape × exp(s t).
struct Mode {
  double frequency = 0;      ///< Im s / 2π.
  double damping_ratio = 0;  ///< -Re s / |s|.
  /// Scaled so that the gap changes by 1 at the slider's corner that moves most.
  std::array<double, 3> shape_real{}, shape_imag{};

  bool stable() const { return damping_ratio >= 0; }
};

/// The derivatives of a flying slider's attitude and gaps by one parameter.
struct Sensitivity {
  /// As in a case file, such as "slider.crown" or "slider.etches.deep"; for an unnamed etch, "etch of the base".
  std::string key;
  Attitude attitude;
  double min_gap = 0;
  std::vector<double> gaps;  ///< At the points of interest.
};

/// A converged answer. A solve that has none throws instead.
struct Result {
  std::vector<double> x, y;  ///< The nodes.
  /// The largest, over the nodes, of the net flow out of a node's cell divided by the gross flow out of it.
  double residual = 0;
  /// The estimated relative discretisation error: of the load, or with a suspension of the gap where that is largest.
  /// Absent without an answer on a coarser grid to compare with, and along a search for touchdown.
  std::optional<double> error_estimate;

  Attitude attitude;
  LowestPoint min_gap;
  std::vector<Probe> points_of_interest;

  /// Integrals of the film's gauge pressure. With no load, the centre is the slider's middle.
  double load = 0, negative_load = 0;
  Point center_of_force;
  double max_pressure = 0, min_pressure = 0;  ///< Absolute.
  /// "film", and those of "shear", "intermolecular", "electrostatic" and "contact" (with its friction) that act.
  std::map<std::string, Force> forces;

  /// Of the film's pressure alone, and of all forces and the suspension. Present with a suspension or on request.
  std::optional<Matrix3> stiffness, total_stiffness;
  std::vector<Impedance> impedance;  ///< One for each of `Analysis::frequencies`.
  std::vector<Mode> modes;           ///< On request, three by rising frequency, with all forces and the suspension.
  std::vector<Sensitivity> sensitivities;  ///< On request.

  std::vector<Iteration> history;
  double seconds = 0;  ///< From the case to this result.
};

/// Values at the nodes, as ny rows of nx.
struct Maps {
  std::vector<double> pressure;  ///< Absolute.
  std::vector<double> gap;
  /// In Pa: "shear_x", "shear_y", "intermolecular", "electrostatic" and "contact", where they act.
  std::map<std::string, std::vector<double>> stresses;
  /// The flow of p h for each unit of width, in Pa m²/s, which is proportional to the mass flow.
  std::vector<double> flow_x, flow_y;
};

}  // namespace airfilm
