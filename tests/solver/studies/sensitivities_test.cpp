#include <cmath>
#include <map>

#include "airfilm/etches.hpp"
#include "airfilm/study.hpp"
#include "tests/solver/studies/sliders.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

using test::flying_slider;

AIRFILM_ON_BOTH_BACKENDS(Sensitivities);

struct Parameter {
  double step;
  std::function<void(Case&, double)> add;
};

const std::map<std::string, Parameter> parameters{
    {"suspension.load", {2e-5, [](Case& c, double d) { c.suspension->load += d; }}},
    {"suspension.pitch_torque", {2e-9, [](Case& c, double d) { c.suspension->pitch_torque += d; }}},
    {"suspension.roll_torque", {2e-9, [](Case& c, double d) { c.suspension->roll_torque += d; }}},
    {"disk.rotation", {1, [](Case& c, double d) { c.disk.rotation += d; }}},
    {"gas.altitude",
     {20,
      [](Case& c, double d) {
        c.gas.mean_free_path *= c.gas.ambient_pressure / Gas::pressure_at_altitude(1500 + d);
        c.gas.ambient_pressure = Gas::pressure_at_altitude(1500 + d);
      }}},
    {"slider.crown", {1e-10, [](Case& c, double d) { c.slider.crown += d; }}},
    {"slider.camber", {1e-10, [](Case& c, double d) { c.slider.camber += d; }}},
    {"slider.twist", {1e-10, [](Case& c, double d) { c.slider.twist += d; }}},
    {"slider.taper.length", {5e-8, [](Case& c, double d) { c.slider.taper.length += d; }}},
    {"slider.taper.angle", {4e-6, [](Case& c, double d) { c.slider.taper.angle += d; }}},
    {"slider.etches.deep", {5e-9, [](Case& c, double d) { set_etch(c.slider, "deep", 1.4e-6 + d); }}},
    {"slider.etches.shallow", {2e-10, [](Case& c, double d) { set_etch(c.slider, "shallow", 0.14e-6 + d); }}}};

Case at_altitude(int nodes) {
  Case problem = flying_slider(nodes);
  problem.gas = Gas::air(Gas::pressure_at_altitude(1500));
  problem.analysis.sensitivities = true;
  return problem;
}

/// Central differences of whole solves on the same nodes. Pitch and roll count by what they do to the gap.
void expect_finite_differences(const Device& device, Case problem) {
  Solver solver(device);
  const Result result = solver.solve(problem);
  ASSERT_EQ(result.sensitivities.size(), parameters.size());
  problem.grid = {.x = result.x, .y = result.y};
  problem.attitude = result.attitude;
  problem.solver.tolerance = 1e-9;
  problem.analysis = {};
  const auto lengths = [&](const Attitude& attitude, double min_gap, double first, double second) {
    return std::array{attitude.height, attitude.pitch * 850e-6, attitude.roll * 350e-6, min_gap, first, second};
  };
  for (const Sensitivity& found : result.sensitivities) {
    const Parameter& parameter = parameters.at(found.key);
    const auto solved = [&](double change) {
      Case varied = problem;
      parameter.add(varied, change);
      const Result near = solver.solve(varied);
      return lengths(near.attitude, near.min_gap.height, near.points_of_interest[0].gap,
                     near.points_of_interest[1].gap);
    };
    const auto above = solved(parameter.step), below = solved(-parameter.step);
    const auto rates = lengths(found.attitude, found.min_gap, found.gaps.at(0), found.gaps.at(1));
    double largest = 0;
    for (const double rate : rates) largest = std::max(largest, std::abs(rate));
    EXPECT_GT(largest, 0) << found.key;
    for (std::size_t k = 0; k < rates.size(); ++k) {
      const double difference = (above[k] - below[k]) / (2 * parameter.step);
      EXPECT_NEAR(rates[k], difference, 0.003 * std::abs(difference) + 0.0005 * largest) << found.key << ' ' << k;
    }
  }
}

TEST_P(Sensitivities, AgreeWithFiniteDifferences) { expect_finite_differences(device, at_altitude(49)); }

TEST_P(Sensitivities, AgreeWithFiniteDifferencesUnderEveryForce) {
  Case problem = at_altitude(49);
  problem.slider.thickness = 230e-6;
  problem.forces.intermolecular.emplace();
  problem.forces.voltage = 1;
  problem.forces.contact = {
      .roughness = 3e-9, .asperity_density = 1e12, .asperity_radius = 1e-6, .modulus = 1e11, .friction = 0.3};
  problem.suspension->pitch_stiffness = 0.01;
  problem.suspension->roll_stiffness = 0.005;
  problem.edges.inner.kind = Edge::Kind::closed;
  problem.edges.leading = {Edge::Kind::pressure, 90e3};
  expect_finite_differences(device, problem);
}

TEST_P(Sensitivities, AreTheSameInABatchAndLeaveTheRestAlone) {
  std::vector<Case> cases(4, at_altitude(41));
  cases[0].analysis.sensitivities = false;
  cases[1].slider.taper = {};
  cases[1].slider.thickness = 230e-6;
  cases[2].slider.base_recess = 1.4e-6;
  cases[2].slider.etches.erase("deep");
  const std::vector<Outcome> batch = solve_all(cases, device, {.batch = 4, .lanes = 1});
  Solver solver(device);
  for (const int c : {1, 2, 3}) {
    const std::vector<Sensitivity> alone = solver.solve(cases[c]).sensitivities;
    const std::vector<Sensitivity>& together = std::get<Result>(batch[c]).sensitivities;
    ASSERT_EQ(together.size(), c == 1 ? 10 : 12);
    for (std::size_t k = 0; k < alone.size(); ++k) EXPECT_NEAR(together[k].min_gap / alone[k].min_gap, 1, 1e-6);
  }
  const Sensitivity& unnamed = std::get<Result>(batch[2]).sensitivities[10];
  EXPECT_EQ(unnamed.key, "etch of the base");
  EXPECT_NEAR(unnamed.min_gap / std::get<Result>(batch[3]).sensitivities[10].min_gap, 1, 1e-6);

  const Maps after_sensitivities = solver.maps();
  EXPECT_EQ(solver.solve(cases[0]).attitude, std::get<Result>(batch[3]).attitude);
  EXPECT_EQ(solver.maps().flow_x, after_sensitivities.flow_x);
}

TEST(Etches, StretchTheWallsThatEndOnThem) {
  Slider slider = flying_slider(3).slider;
  set_etch(slider, "deep", 2e-6);
  EXPECT_EQ(slider.walls["slope"][1].recess.metres, 0.04e-6);
  set_etch(slider, "shallow", 0.21e-6);
  EXPECT_DOUBLE_EQ(slider.walls["slope"][1].recess.metres, 0.06e-6);
  EXPECT_EQ(slider.metres(slider.rails[0].recess[0]), 0.21e-6);
  EXPECT_THAT([&] { set_etch(slider, "steep", 0); }, test::FailsWith(Fault::bad_input, "steep"));
}

}  // namespace
}  // namespace airfilm
