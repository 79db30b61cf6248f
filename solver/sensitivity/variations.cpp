#include "solver/sensitivity/variations.hpp"

#include <algorithm>
#include <cmath>

#include "airfilm/etches.hpp"
#include "kernels/text.hpp"
#include "solver/motion/attitude.hpp"

namespace airfilm {
namespace {

using Reach = Variation::Reach;

/// Small against any gap, and large against the rounding of one.
constexpr double gap_step = 1e-14;
constexpr double relative_step = 1e-6;
/// The etched recess is sampled in single precision, so it needs longer steps.
constexpr double taper_step = 2e-4;

/// A power of two, which single precision adds to the depth without rounding.
double etch_step(double depth) { return std::ldexp(1.0, std::ilogb(std::max(std::abs(depth), 1e-8)) - 16); }

/// Adds `step` to one number of the case.
template <class Member>
Variation adding(std::string key, Reach reach, double step, Member member) {
  return {std::move(key), reach, step, [=](Case& problem) { member(problem) += step; }};
}

Variation motion(int k, double step) {
  return {"", Reach::attitude, step, [=](Case& problem) {
            Vector3 change{};
            change[k] = step;
            problem.attitude = moved(*problem.attitude, change, problem);
          }};
}

Variation speed(const Disk& disk) {
  const bool turns = disk.rotation != 0;
  return adding(turns ? "disk.rotation" : "disk.speed", Reach::conditions,
                relative_step * std::max(std::abs(disk.rotation + disk.speed), 1.0),
                [turns](Case& c) -> double& { return turns ? c.disk.rotation : c.disk.speed; });
}

Variation altitude() {
  constexpr double step = 0.01;
  return {"gas.altitude", Reach::conditions, step, [](Case& problem) {
            Gas& gas = problem.gas;
            const double ratio = 1 + step * Gas::pressure_by_altitude(gas.ambient_pressure) / gas.ambient_pressure;
            gas.ambient_pressure *= ratio;
            gas.mean_free_path /= ratio;
          }};
}

/// The base, or else the first rail, that gives this depth as a number.
std::string first_at(double depth, const Slider& slider) {
  if (slider.base_recess == depth) return "the base";
  const auto rail = std::ranges::find(slider.rails, std::vector<Depth>{depth}, &Rail::recess);
  return rail->name.empty() ? text("rail ", rail - slider.rails.begin()) : rail->name;
}

}  // namespace

Case in_flight(const Case& problem, const Attitude& attitude) {
  Case flying = problem;
  flying.attitude = attitude;
  name_etches(flying.slider, [&](double depth) {
    std::string name = "etch of " + first_at(depth, problem.slider);
    while (flying.slider.etches.contains(name)) name += '\'';
    return name;
  });
  return flying;
}

std::vector<Variation> variations_of(const Case& problem, const Case& flying) {
  const Slider& slider = flying.slider;
  const double force = relative_step * flying.gas.ambient_pressure * slider.length * slider.width;
  const double torque = force * slider.length;
  std::vector<Variation> variations{
      motion(0, gap_step),
      motion(1, gap_step / slider.length),
      motion(2, gap_step / slider.width),
      adding("suspension.load", Reach::suspension, force, [](Case& c) -> double& { return c.suspension->load; }),
      adding("suspension.pitch_torque", Reach::suspension, torque,
             [](Case& c) -> double& { return c.suspension->pitch_torque; }),
      adding("suspension.roll_torque", Reach::suspension, torque,
             [](Case& c) -> double& { return c.suspension->roll_torque; }),
      speed(flying.disk),
      altitude(),
      adding("slider.crown", Reach::relief, gap_step, [](Case& c) -> double& { return c.slider.crown; }),
      adding("slider.camber", Reach::relief, gap_step, [](Case& c) -> double& { return c.slider.camber; }),
      adding("slider.twist", Reach::relief, gap_step, [](Case& c) -> double& { return c.slider.twist; })};
  if (slider.taper.length > 0 && slider.taper.angle > 0) {
    variations.push_back(adding("slider.taper.length", Reach::etching, taper_step * slider.taper.length,
                                [](Case& c) -> double& { return c.slider.taper.length; }));
    variations.push_back(adding("slider.taper.angle", Reach::etching, taper_step * slider.taper.angle,
                                [](Case& c) -> double& { return c.slider.taper.angle; }));
  }
  for (const auto& etch : slider.etches) {
    const double step = etch_step(etch.second);
    variations.push_back({(problem.slider.etches.contains(etch.first) ? "slider.etches." : "") + etch.first,
                          Reach::etching, step, [=](Case& c) { set_etch(c.slider, etch.first, etch.second + step); }});
  }
  return variations;
}

}  // namespace airfilm
