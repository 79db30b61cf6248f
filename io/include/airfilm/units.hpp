#pragma once

// Numbers with units, as case files spell them.

#include <string>
#include <string_view>

namespace airfilm {

/// A kind of quantity. An angle counts as a dimension, so that hertz cannot pass for radians a second.
struct Dimension {
  std::string_view name;       ///< For people, such as "length".
  std::string_view si;         ///< The unit of the values in memory.
  std::string_view customary;  ///< The units in which to write it, parted by blanks.
};

namespace dimension {
inline constexpr Dimension number{"number", "1", "1"};
inline constexpr Dimension fraction{"fraction", "1", "%"};
inline constexpr Dimension length{"length", "m", "nm um mm"};
inline constexpr Dimension per_area{"number per area", "m^-2", "um^-2"};
inline constexpr Dimension angle{"angle", "rad", "urad mrad deg"};
inline constexpr Dimension time{"time", "s", "ns us ms"};
inline constexpr Dimension frequency{"frequency", "Hz", "kHz MHz"};
inline constexpr Dimension speed{"speed", "m/s", "m/s"};
inline constexpr Dimension rotation{"rate of rotation", "rad/s", "rpm"};
inline constexpr Dimension mass{"mass", "kg", "mg"};
inline constexpr Dimension inertia{"moment of inertia", "kg*m^2", "kg*m^2"};
inline constexpr Dimension force{"force", "N", "gf mN"};
inline constexpr Dimension torque{"torque", "N*m", "uN*m"};
inline constexpr Dimension angular_stiffness{"torque per angle", "N*m/rad", "uN*m/rad uN*m/deg"};
inline constexpr Dimension stiffness{"force per length", "N/m", "N/m"};
inline constexpr Dimension damping{"force per speed", "N*s/m", "N*s/m"};
inline constexpr Dimension angular_damping{"torque per angular speed", "N*m*s/rad", "N*m*s/rad"};
inline constexpr Dimension angular_speed{"angular speed", "rad/s", "rad/s"};
inline constexpr Dimension impulse{"impulse", "N*s", "nN*s"};
inline constexpr Dimension angular_impulse{"angular impulse", "N*m*s", "N*m*s"};
inline constexpr Dimension pressure{"pressure", "Pa", "Pa MPa GPa"};
inline constexpr Dimension viscosity{"viscosity", "Pa*s", "Pa*s"};
inline constexpr Dimension temperature{"temperature", "K", "degC"};
inline constexpr Dimension energy{"energy", "J", "J"};
inline constexpr Dimension repulsion{"repulsion constant", "J*m^6", "J*m^6"};
inline constexpr Dimension voltage{"voltage", "V", "V"};
}  // namespace dimension

/// The SI value of a text such as "850 um" or "3.8e-14 kg*m^2". Where the unit is a power of ten, the result is the
/// double nearest to the exact value. Throws Fault::bad_input for another dimension, or a bare number other than zero
/// where a unit is due.
double parse_quantity(std::string_view text, const Dimension& dimension);

/// The shortest text, in a customary unit or SI, that `parse_quantity` turns into exactly this value.
std::string format_quantity(double value, const Dimension& dimension);

}  // namespace airfilm
