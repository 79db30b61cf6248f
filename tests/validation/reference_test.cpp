// Holds the solver to the reference, and the reference's verdicts to results that are known to be wrong.

#include "airfilm/reference.hpp"

#include <functional>
#include <limits>

#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"

namespace airfilm::test {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;

/// Solves tightly with each method, and compares every pressure with the reference's on the same nodes.
void expect_agreement(const Device& device, Case problem) {
  problem.solver.tolerance = 1e-10;
  for (const auto method : {SolverSettings::Method::multigrid, SolverSettings::Method::adi}) {
    SCOPED_TRACE(method == SolverSettings::Method::adi ? "adi" : "multigrid");
    problem.solver.method = method;
    const auto [result, maps] = solve_on(device, problem);
    const reference::Solution expected = reference::solve(problem, result.attitude, result.x, result.y, 1e-13);
    ASSERT_EQ(maps.pressure.size(), expected.pressure.size());
    double worst = 0;
    for (std::size_t n = 0; n < maps.pressure.size(); ++n) {
      worst = std::max(worst, std::abs(maps.pressure[n] / expected.pressure[n] - 1));
    }
    EXPECT_LT(worst, 10 * problem.solver.tolerance);
    EXPECT_NEAR(result.load / expected.load, 1, 1e-7);
    EXPECT_THAT(reference::verify(problem, result, maps).failures, IsEmpty());
  }
}

/// The etched slider under the load and torques that it carries at its attitude, partly from springs.
Case flying_slider(const Device& device) {
  Case problem = etched_slider(33, 29);
  problem.slider.thickness = 200e-6;
  const Attitude attitude = problem.attitude.value_or(Attitude{});
  Suspension suspension{.pitch_stiffness = 2e-3, .roll_stiffness = 1e-3, .static_pitch = 3e-4, .static_roll = 1e-4};
  suspension.pitch_torque = -suspension.pitch_stiffness * (suspension.static_pitch - attitude.pitch);
  suspension.roll_torque = -suspension.roll_stiffness * (suspension.static_roll - attitude.roll);
  for (const auto& [name, force] : Solver(device).solve(problem).forces) {
    suspension.load += force.normal;
    suspension.pitch_torque += force.pitch_moment;
    suspension.roll_torque += force.roll_moment;
  }
  problem.suspension = suspension;
  problem.attitude.reset();
  return problem;
}

AIRFILM_ON_BOTH_BACKENDS(Reference);

TEST_P(Reference, AgreesForEachRarefactionModel) {
  for (const auto model : {Rarefaction::fukui_kaneko, Rarefaction::first_order, Rarefaction::one_and_a_half_order,
                           Rarefaction::second_order, Rarefaction::continuum}) {
    SCOPED_TRACE(static_cast<int>(model));
    Case problem = etched_slider(17, 14);
    problem.gas.rarefaction = model;
    problem.gas.accommodation = 0.85;
    expect_agreement(device, problem);
  }
}

TEST_P(Reference, AgreesForEachKindOfEdge) {
  const Edge ambient, closed{Edge::Kind::closed}, high{Edge::Kind::pressure, 2.5e5}, low{Edge::Kind::pressure, 6e4};
  const Edges choices[] = {{ambient, ambient, closed, closed},
                           {high, low, ambient, closed},
                           {closed, ambient, low, high},
                           {ambient, closed, closed, high}};
  for (const Edges& edges : choices) {
    SCOPED_TRACE(&edges - choices);
    Case problem = etched_slider(12, 15);
    problem.edges = edges;
    expect_agreement(device, problem);
  }
}

TEST_P(Reference, AgreesForADiskInAnyDirectionOrAtRest) {
  const Disk disks[] = {{.speed = 8, .skew = -0.4}, {.speed = 3, .skew = 2.6}, {.seek_velocity = 2}, {}};
  for (const Disk& disk : disks) {
    SCOPED_TRACE(&disk - disks);
    Case problem = etched_slider(13, 13);
    problem.disk = disk;
    problem.edges.inner = {Edge::Kind::pressure, 1.5e5};
    expect_agreement(device, problem);
  }
}

TEST_P(Reference, AgreesInHumidHeliumOverABulge) {
  Case problem = etched_slider(33, 25);
  problem.gas = Gas::mixture(0.9, 8e4, 320);
  problem.gas.humidity = 0.8;
  problem.slider.bulge = {15e-9, {740e-6, 300e-6}, 40e-6, 60e-6};
  problem.grid.spacing = Grid::Spacing::uniform;
  expect_agreement(device, problem);
}

TEST_P(Reference, AgreesInFlight) { expect_agreement(device, flying_slider(device)); }

TEST_P(Reference, FindsTheSameResidualOnOddShapes) {
  for (const auto& [nx, ny] : {std::pair{3, 3}, {402, 402}, {1000, 17}, {4, 300}}) {
    SCOPED_TRACE(testing::Message() << nx << " x " << ny);
    const Case problem = etched_slider(nx, ny);
    const auto [result, maps] = solve_on(device, problem);
    const reference::Verdict verdict = reference::verify(problem, result, maps);
    EXPECT_THAT(verdict.failures, IsEmpty());
    EXPECT_NEAR(verdict.residual, result.residual, 1e-12);
  }
}

TEST(Verify, FindsOneAlteredPressure) {
  const Case problem = etched_slider(21, 19);
  Solved solved = solve_on(Device::cpu(), problem);
  solved.maps.pressure[solved.index(13, 7)] *= 1.0001;
  const reference::Verdict verdict = reference::verify(problem, solved.result, solved.maps);
  EXPECT_THAT(verdict.failures, Contains(HasSubstr("the residual is")));
  EXPECT_GT(verdict.residual, verdict.limit);
  EXPECT_NEAR(verdict.worst.x, solved.result.x[13], solved.result.x[14] - solved.result.x[13]);
  EXPECT_NEAR(verdict.worst.y, solved.result.y[7], solved.result.y[8] - solved.result.y[6]);
}

TEST(Verify, NamesEachKindOfDamage) {
  const Case sound = flying_slider(Device::cpu());
  const Solved original = solve_on(Device::cpu(), sound);
  ASSERT_THAT(reference::verify(sound, original.result, original.maps).failures, IsEmpty());

  Case problem;
  Result result;
  Maps maps;
  const std::pair<const char*, std::function<void()>> damages[] = {
      {"the map of pressure", [&] { maps.pressure.pop_back(); }},
      {"the map of gap", [&] { maps.gap.clear(); }},
      {"along x", [&] { std::swap(result.x[3], result.x[4]); }},
      {"along y", [&] { result.y.clear(); }},
      {"grid.nodes",
       [&] {
         problem.grid.nodes = {34, 29};
       }},
      {"is nan Pa", [&] { maps.pressure[100] = std::numeric_limits<double>::quiet_NaN(); }},
      {"is -1 Pa", [&] { maps.pressure[100] = -1; }},
      {"off its edge's", [&] { maps.pressure[0] += 0.01; }},
      {"the residual", [&] { problem.gas.viscosity *= 1.01; }},
      {"the gap is closed", [&] { result.attitude.height = -1e-7; }},
      {"the load", [&] { result.load *= 1.000001; }},
      {"the negative load", [&] { result.negative_load -= 1e-8; }},
      {"centre of force's y", [&] { result.center_of_force.y += 1e-9; }},
      {"highest pressure", [&] { result.max_pressure += 1; }},
      {"lack the film's", [&] { result.forces.clear(); }},
      {"the film's roll moment", [&] { result.forces["film"].roll_moment += 1e-12; }},
      {"the sum of the forces", [&] { result.forces["contact"].normal = 1e-5; }},
      {"the sum of the pitch moments", [&] { result.forces["shear"].pitch_moment = 0; }},
      {"attitude is not the case's", [&] { problem = etched_slider(33, 29); }}};
  for (const auto& [words, damage] : damages) {
    problem = sound;
    result = original.result;
    maps = original.maps;
    damage();
    EXPECT_THAT(reference::verify(problem, result, maps).failures, Contains(HasSubstr(words)));
  }
}

}  // namespace
}  // namespace airfilm::test
