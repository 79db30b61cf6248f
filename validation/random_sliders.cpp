#include "airfilm/random_sliders.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "solver/shape/shape.hpp"

namespace airfilm::reference {
namespace {

/// The standard fixes its engines' numbers, but not its distributions'.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}
  double between(double low, double high) {
    return low + (high - low) * 0x1p-53 * static_cast<double>(engine_() >> 11);
  }
  double log_between(double low, double high) { return low * std::pow(high / low, between(0, 1)); }
  bool chance(double share) { return between(0, 1) < share; }

 private:
  std::mt19937_64 engine_;
};

/// Adds a rail from points given as shares of the slider's sides, each moved a little at random unless `square`.
void add_rail(Slider& slider, Dice& dice, const char* name, const char* etch, std::vector<Point> points,
              bool square = false) {
  const double shake = square ? 0 : 0.012;
  for (Point& point : points) {
    point.x = slider.length * (point.x + dice.between(-shake, shake));
    point.y = slider.width * (point.y + dice.between(-shake, shake));
  }
  slider.rails.push_back({name, points, {Depth(etch)}});
}

std::vector<Point> mirrored(std::vector<Point> points) {
  for (Point& point : points) point.y = 1 - point.y;
  return points;
}

Slider random_shape(Dice& dice) {
  Slider slider{.length = dice.log_between(0.8e-3, 2e-3)};
  slider.width = slider.length * dice.between(0.6, 0.85);
  slider.etches = {{"top", 0}, {"step", dice.log_between(60e-9, 300e-9)}, {"deep", dice.log_between(0.7e-6, 4e-6)}};
  slider.base_recess = Depth("deep");
  slider.crown = dice.between(0, 20e-9);
  slider.camber = dice.between(0, 6e-9);
  slider.twist = dice.between(-2e-9, 2e-9);

  // A front step with two arms around the pocket, a bar on it, a pad on each arm, and a pad at the trailing edge.
  const double side = dice.between(0.02, 0.07);
  const double arm = side + dice.between(0.12, 0.2);
  const double front = dice.between(0.25, 0.38);
  const double reach = dice.between(0.62, 0.85);
  const double slant = dice.between(0.03, 0.1);
  const double bar = dice.between(0.07, 0.14);
  const double end = dice.between(0.95, 0.985);
  const double half = dice.between(0.07, 0.16);
  const double pad = end - dice.between(0.08, 0.16);
  add_rail(slider, dice, "front step", "step",
           {{0, side},
            {reach, side},
            {reach, arm},
            {front + slant, arm},
            {front, arm + slant},
            {front, 1 - arm - slant},
            {front + slant, 1 - arm},
            {reach, 1 - arm},
            {reach, 1 - side},
            {0, 1 - side}},
           dice.chance(0.5));
  add_rail(slider, dice, "front bar", "top",
           {{bar, side + 0.03},
            {front - 0.02, side + 0.03},
            {front - 0.02, 0.97 - side},
            {bar, 0.97 - side},
            {(bar + front) / 2, 0.75},
            {(bar + front) / 2, 0.25}},
           dice.chance(0.5));
  const std::vector<Point> arm_pad{{reach - 0.17, side + 0.02},
                                   {reach - 0.02, side + 0.02},
                                   {reach - 0.02, arm - 0.02},
                                   {reach - 0.17, arm - 0.02},
                                   {reach - 0.1, (side + arm) / 2}};
  add_rail(slider, dice, "inner pad", "top", arm_pad, dice.chance(0.5));
  add_rail(slider, dice, "outer pad", "top", mirrored(arm_pad), dice.chance(0.5));
  add_rail(slider, dice, "trailing step", "step",
           {{pad - 0.12, 0.5 - half / 2},
            {pad - 0.03, 0.47 - half},
            {end, 0.47 - half},
            {end, 0.53 + half},
            {pad - 0.03, 0.53 + half},
            {pad - 0.12, 0.5 + half / 2}},
           dice.chance(0.5));
  add_rail(slider, dice, "trailing pad", "top",
           {{pad, 0.5 - half}, {end, 0.5 - half}, {end, 0.5 + half}, {pad, 0.5 + half}, {(pad + end) / 2, 0.5}},
           dice.chance(0.5));
  return slider;
}

void add_walls(Slider& slider, Dice& dice) {
  const auto wall = [&](const char* top, const char* foot, double width) {
    const double middle = std::lerp(slider.etches[top], slider.etches[foot], dice.between(0.4, 0.8));
    return std::vector<WallPoint>{{0, Depth(top)}, {width / 3, middle}, {width, Depth(foot)}};
  };
  slider.walls["shallow"] = wall("top", "step", dice.log_between(1e-6, 15e-6));
  slider.walls["deep"] = wall("step", "deep", dice.log_between(2e-6, 40e-6));
  for (Rail& rail : slider.rails)
    rail.walls.assign(rail.points.size(), rail.recess[0].etch == "top" ? "shallow" : "deep");
}

void add_everything(Case& problem, Dice& dice) {
  if (dice.chance(0.5)) add_walls(problem.slider, dice);
  if (dice.chance(0.5)) problem.slider.thickness = 0.27 * problem.slider.length;
  const double helium = dice.chance(0.3) ? dice.between(0.5, 1) : 0;
  const double pressure = Gas::pressure_at_altitude(dice.between(0, 4500));
  problem.gas = Gas::mixture(helium, pressure, dice.between(278, 338));
  if (dice.chance(0.25)) problem.gas.rarefaction = static_cast<Rarefaction>(dice.between(1, 5));
  if (dice.chance(0.2)) problem.gas.humidity = dice.between(0.2, 0.8);
  if (dice.chance(0.3)) problem.forces.intermolecular = Intermolecular{};
  if (dice.chance(0.15)) problem.forces.voltage = dice.between(0, 0.5);
  if (dice.chance(0.4)) {
    const auto model = dice.chance(0.5) ? Contact::Model::greenwood_williamson : Contact::Model::elastic_plastic;
    problem.forces.contact = Contact{model, dice.between(0.3e-9, 1.5e-9), 1e13, 1e-6, 1e11, 5e9, 0.3, 0.3};
  }
}

}  // namespace

Case random_slider(std::uint64_t seed, bool everything) {
  Dice dice(seed);
  Case problem{.slider = random_shape(dice), .analysis = {.stiffness = true}};
  const double speed = dice.log_between(1, 60);
  problem.disk.skew = dice.between(-25, 25) * std::numbers::pi / 180;
  if (dice.chance(0.5)) {
    problem.disk.speed = speed;
  } else {
    problem.disk.radius = dice.between(12e-3, 45e-3);
    problem.disk.rotation = speed / problem.disk.radius;
  }
  const double gap = dice.log_between(1e-9, 100e-9);
  Attitude attitude{0, dice.between(60e-6, 250e-6), dice.between(-20e-6, 20e-6)};
  if (everything) add_everything(problem, dice);
  attitude.height = gap - Shape(problem.slider).lowest(attitude).height;
  problem.attitude = attitude;
  return problem;
}

Case under_its_own_load(Case fixed, const Result& result) {
  Suspension suspension;
  for (const auto& [name, force] : result.forces) {
    suspension.load += force.normal;
    suspension.pitch_torque += force.pitch_moment;
    suspension.roll_torque += force.roll_moment;
  }
  fixed.suspension = suspension;
  fixed.attitude.reset();
  fixed.analysis = {};
  return fixed;
}

}  // namespace airfilm::reference
