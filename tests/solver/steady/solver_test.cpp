#include <cmath>
#include <numbers>

#include "solver/steady/attempts.hpp"
#include "solver/steady/run.hpp"
#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"

namespace airfilm::test {
namespace {

using std::numbers::pi;
using testing::DoubleNear;

AIRFILM_ON_BOTH_BACKENDS(Steady);

auto within(double share, double expected) { return DoubleNear(expected, share * std::abs(expected)); }

/// A plain pad, parallel to the disk, so that its film stays at the ambient pressure.
Case flat_pad(double gap) {
  Case problem{.slider = {.length = 100e-6, .width = 60e-6, .thickness = 20e-6}, .disk = {.speed = 10}};
  problem.attitude = {gap, 0, 0};
  problem.grid.nodes = {9, 9};
  return problem;
}

/// The etched slider under the load and torques that it bears at its attitude.
Case flying(Solver& solver, Case problem) {
  const Force film = solver.solve(problem).forces.at("film");
  problem.suspension = {.load = film.normal, .pitch_torque = film.pitch_moment, .roll_torque = film.roll_moment};
  problem.attitude.reset();
  return problem;
}

TEST_P(Steady, EachForceOnAFlatPadHasItsClosedForm) {
  const double h = 2e-9;
  Case problem = flat_pad(h);
  problem.gas.rarefaction = Rarefaction::continuum;
  problem.forces = {.intermolecular = Intermolecular{1e-19, 1e-76}, .voltage = 0.5};
  problem.forces.contact = Contact{Contact::Model::greenwood_williamson, 1e-9, 1e13, 1e-6, 1e11, 5e9, 0.3, 0.25};
  const double area = problem.slider.length * problem.slider.width;
  const auto forces = Solver(device).solve(problem).forces;

  EXPECT_THAT(forces.at("intermolecular").normal,
              within(1e-9, area * (-1e-19 / (6 * pi * std::pow(h, 3)) + 1e-76 / (45 * pi * std::pow(h, 9)))));
  EXPECT_THAT(forces.at("electrostatic").normal, within(1e-8, -area * 8.8541878128e-12 * 0.25 / (2 * h * h)));
  const double drag = area * problem.gas.viscosity * 10 / h;
  EXPECT_THAT(forces.at("shear").x, within(1e-6, drag));
  EXPECT_THAT(forces.at("shear").pitch_moment, within(1e-6, drag * problem.slider.thickness));

  double pressed = 0;  // The mean of (z - h)^1.5 over the asperities that touch, in units of the roughness.
  for (int k = 0; k < 8000; ++k) {
    const double depth = 1e-3 * (k + 0.5);
    pressed += 1e-3 * std::pow(depth, 1.5) * std::exp(-(depth + 2) * (depth + 2) / 2) / std::sqrt(2 * pi);
  }
  const double contact = area * 1e13 * 4 / 3 * 1e11 * std::sqrt(1e-6) * std::pow(1e-9, 1.5) * pressed;
  EXPECT_THAT(forces.at("contact").normal, within(1e-5, contact));
  EXPECT_THAT(forces.at("contact").x, within(1e-5, 0.25 * contact));
}

TEST_P(Steady, EachForcesStiffnessMatchesFiniteDifferences) {
  Case base = etched_slider(41, 33);
  base.grid.spacing = Grid::Spacing::uniform;
  base.attitude->height = 14e-9;
  base.slider.thickness = 230e-6;
  base.analysis.stiffness = true;
  base.solver.tolerance = 1e-11;
  const Contact rough{Contact::Model::elastic_plastic, 4e-9, 1e13, 1e-6, 1e11, 5e9, 0.3, 0};
  const std::pair<const char*, Forces> choices[] = {
      {"film", {.shear = {Shear::Model::none}}},
      {"shear", {}},
      {"shear", {.shear = {Shear::Model::cmlair}}},
      {"intermolecular", {.shear = {Shear::Model::none}, .intermolecular = Intermolecular{}}},
      {"electrostatic", {.shear = {Shear::Model::none}, .voltage = 1}},
      {"contact", {.shear = {Shear::Model::none}, .contact = rough}}};
  const Vector3 lengths{1, base.slider.length, base.slider.width};

  Solver solver(device);
  for (const auto& [name, forces] : choices) {
    base.forces = forces;
    const Result result = solver.solve(base);
    const auto force_at = [&, name = name](int k, double distance) {
      Vector3 change{};
      change[k] = distance / lengths[k];
      Case nudged = base;
      nudged.attitude = moved(*base.attitude, change, base);
      const Force force = solver.solve(nudged).forces.at(name);
      return Vector3{force.normal, -force.pitch_moment, -force.roll_moment};
    };
    const bool film = name == std::string("film");
    double error = 0, size = 0;
    for (int column = 0; column < 3; ++column) {
      const Vector3 above = force_at(column, 1e-11), below = force_at(column, -1e-11);
      for (int row = 0; row < 3; ++row) {
        const double stated = (*result.total_stiffness)[row][column] - (film ? 0 : (*result.stiffness)[row][column]);
        const double differenced = (below[row] - above[row]) / 2e-11 / lengths[row];
        error = std::hypot(error, stated / (lengths[row] * lengths[column]) - differenced);
        size = std::hypot(size, differenced);
      }
    }
    EXPECT_LT(error, 2e-3 * size) << name << ": " << error / size;
  }
}

TEST_P(Steady, TheAnswerHasTheSameBitsWhateverCameBefore) {
  Solver solver(device);
  const Case problem = flying(solver, etched_slider(150, 131));
  const Result first = solver.solve(problem);
  const std::vector<double> pressure = solver.maps().pressure;
  Case other = problem;
  other.disk.rotation *= 1.1;
  other.slider.crown *= 1.1;
  solver.solve(other);
  EXPECT_EQ(solver.solve(problem).attitude, first.attitude);
  EXPECT_EQ(solver.maps().pressure, pressure);
  EXPECT_EQ(solve_on(device, problem).maps.pressure, pressure);
}

TEST_P(Steady, TheToleranceBoundsTheError) {
  Solver solver(device);
  Case problem = etched_slider(257, 201);
  problem.grid.spacing = Grid::Spacing::uniform;
  problem = flying(solver, problem);
  const Solved usual = solve_on(device, problem);
  problem.solver.tolerance = 1e-11;
  const Solved exact = solve_on(device, problem);
  double error = 0;
  for (std::size_t n = 0; n < exact.maps.pressure.size(); ++n) {
    error = std::max({error, std::abs(usual.maps.pressure[n] / exact.maps.pressure[n] - 1),
                      std::abs(usual.maps.gap[n] / exact.maps.gap[n] - 1)});
  }
  EXPECT_LT(error, SolverSettings{}.tolerance);
}

TEST_P(Steady, RefinesUntilTheGridsToleranceIsMet) {
  Solver solver(device);
  Case problem = etched_slider(801, 801);
  const double truth = solver.solve(problem).load;
  problem.grid = {.tolerance = 0.004};
  const Result result = solver.solve(problem);
  EXPECT_LT(result.x.size(), 801U);
  EXPECT_THAT(result.error_estimate, testing::Optional(testing::Le(0.004)));
  EXPECT_THAT(result.load, within(0.004, truth));
}

TEST(Attempts, AfterTheGuessesAimFromTheClosestAttitudeAndThenHoldIt) {
  Attempts attempts({{.height = 1}, {.height = 2}}, Approach::settle, 0, false);
  attempts.visit({.height = 3}, 0.2, 1);
  attempts.visit({.height = 4}, 0.1, 1);
  attempts.visit({.height = 5}, 0.3, 1);
  std::vector<std::pair<double, Approach>> made;
  while (const auto attempt = attempts.next()) made.emplace_back(attempt->start.height, attempt->approach);
  using enum Approach;
  using testing::Pair;
  EXPECT_THAT(made, testing::ElementsAre(Pair(1, settle), Pair(2, settle), Pair(4, aim), Pair(4, hold)));
}

TEST_P(Steady, SaysWhyThereIsNoAnswer) {
  Solver solver(device);
  const auto fails = [&](const Case& problem, const char* words) {
    EXPECT_THAT([&] { solver.solve(problem); }, FailsWith(Fault::no_answer, words));
    EXPECT_THAT([&] { solver.maps(); }, FailsWith(Fault::bad_input, "no maps"));
  };
  Case problem = etched_slider(41, 33);
  Case heavy = flying(solver, problem);
  heavy.suspension->load = 1e3;
  fails(heavy, "cannot carry the load: the gap closes at x = ");
  fails(heavy, "on 41 x 33 nodes, and a finer grid may differ");

  problem.solver.max_iterations = 1;
  fails(problem, "no convergence in 1 steps");
  problem.attitude->height = -5e-9;
  fails(problem, "the gap closes at this attitude");

  Case absurd = etched_slider(41, 33);
  absurd.disk = {.speed = 1e3};
  absurd.gas.viscosity = 1e300;
  EXPECT_THROW(solver.solve(absurd), Error);
  EXPECT_THAT([&] { solver.solve(etched_slider(41, 33), [](const Iteration&) { return false; }); },
              FailsWith(Fault::no_answer, "cancelled"));
  EXPECT_GT(solver.solve(etched_slider(41, 33)).load, 0);
}

TEST(NewtonRun, GivesUpSoonWhenTheLinearSolvesGetNowhere) {
  const Case problem = flat_pad(1e-7);
  airfilm::Run run(problem);
  run.begin_grid({9, 9}, true);
  const Standing stalled[]{{.residual = 1, .iterations = 60}};
  for (run.observe({0.1, 0.01}); run.is(airfilm::Run::State::iterating); run.observe({0.1, 0.01}))
    run.step({}, stalled);
  EXPECT_LT(run.history().size(), 10);
  EXPECT_THAT(run.failure().what(), testing::HasSubstr("no convergence"));
  EXPECT_FALSE(run.cannot_fly());
}

}  // namespace
}  // namespace airfilm::test
