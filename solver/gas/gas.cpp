#include "airfilm/gas.hpp"

#include <cmath>
#include <numbers>

#include "kernels/text.hpp"

namespace airfilm {
namespace {

// The standard atmosphere's pressure goes as (1 - cooling × altitude / ground_temperature)^exponent.
constexpr double cooling = 0.0065, ground_temperature = 288.16, exponent = 5.256;

struct Species {
  double fraction;  ///< By moles.
  double viscosity;
  double molar_mass;
};

/// One species' term in Wilke's rule for the viscosity of a mixture (J. Chem. Phys. 18, 517, 1950).
double wilke_term(const Species& own, const Species& other) {
  const double mass_ratio = own.molar_mass / other.molar_mass;
  const double root = 1 + std::sqrt(own.viscosity / other.viscosity / std::sqrt(mass_ratio));
  const double interaction = root * root / std::sqrt(8 * (1 + mass_ratio));
  return own.viscosity * (own.fraction / (own.fraction + other.fraction * interaction));
}

}  // namespace

/// Sutherland's law, and hard spheres, with the constants of the U.S. Standard Atmosphere (1976).
Gas Gas::air(double pressure, double temperature) {
  require(pressure > 0 && std::isfinite(pressure), "gas.ambient_pressure must be positive, not ", pressure, " Pa");
  require(temperature > 0 && std::isfinite(temperature), "gas.temperature must be above 0 K, not ", temperature, " K");
  constexpr double boltzmann = 1.380649e-23;
  constexpr double diameter = 3.65e-10;
  constexpr double cross_section = std::numbers::sqrt2 * std::numbers::pi * diameter * diameter;
  return {.ambient_pressure = pressure,
          .viscosity = 1.458e-6 * temperature * std::sqrt(temperature) / (temperature + 110.4),
          .mean_free_path = boltzmann * temperature / (cross_section * pressure),
          .temperature = temperature};
}

/// Helium's viscosity is the power law of Bird's variable hard spheres (Molecular Gas Dynamics, 1994). The mixture is
/// treated as one gas of the mean molar mass M, whose mean free path is air's scaled as μ / √M, as kinetic theory has
/// it at one pressure and temperature. This neglects the separation of the species in a rarefied film.
Gas Gas::mixture(double helium, double pressure, double temperature) {
  require(helium >= 0 && helium <= 1, "gas.helium must be a fraction from 0 to 1, not ", helium);
  Gas gas = air(pressure, temperature);
  const Species heavy{1 - helium, gas.viscosity, 28.9644};
  const Species light{helium, 1.865e-5 * std::pow(temperature / 273.15, 0.66), 4.002602};
  const double molar_mass = heavy.fraction * heavy.molar_mass + light.fraction * light.molar_mass;
  gas.viscosity = wilke_term(heavy, light) + wilke_term(light, heavy);
  gas.mean_free_path *= gas.viscosity / heavy.viscosity * std::sqrt(heavy.molar_mass / molar_mass);
  return gas;
}

/// The troposphere's formula, which cools by 6.5 K a kilometre. Above 11 km it only approximates the standard.
double Gas::pressure_at_altitude(double altitude) {
  require(altitude >= -5000 && altitude <= 20000, "gas.altitude must be from -5 km to 20 km, not ", altitude, " m");
  return sea_level_pressure * std::pow(1 - cooling * altitude / ground_temperature, exponent);
}

double Gas::pressure_by_altitude(double pressure) {
  return -exponent * cooling / ground_temperature * pressure * std::pow(sea_level_pressure / pressure, 1 / exponent);
}

}  // namespace airfilm
