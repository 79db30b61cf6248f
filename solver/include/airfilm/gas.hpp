#pragma once

namespace airfilm {

enum class Rarefaction { fukui_kaneko, first_order, one_and_a_half_order, second_order, continuum };

/// Gas properties at ambient conditions. SI units throughout.
struct Gas {
  static constexpr double sea_level_pressure = 101325;
  static constexpr double room_temperature = 298.15;

  double ambient_pressure = 0;
  double viscosity = 0;
  double mean_free_path = 0;  ///< At the ambient pressure; scales as 1/p.
  Rarefaction rarefaction = Rarefaction::fukui_kaneko;
  double accommodation = 1;
  double temperature = room_temperature;  ///< The solver uses it only for the vapour's saturation pressure.
  double humidity = 0;                    ///< Relative, from 0 to 1.

  static Gas air(double pressure = sea_level_pressure, double temperature = room_temperature);
  /// Air and helium; `helium` is the mole fraction, from 0 to 1.
  static Gas mixture(double helium, double pressure = sea_level_pressure, double temperature = room_temperature);
  /// The pressure of the standard atmosphere.
  static double pressure_at_altitude(double altitude);
  /// Its derivative by the altitude, where it has this pressure.
  static double pressure_by_altitude(double pressure);

  bool operator==(const Gas&) const = default;
};

}  // namespace airfilm
