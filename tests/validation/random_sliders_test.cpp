#include "airfilm/random_sliders.hpp"

#include "tests/support/backends.hpp"
#include "tests/support/round_trip.hpp"

namespace airfilm::test {
namespace {

using reference::random_slider;

AIRFILM_ON_BOTH_BACKENDS(RandomSliders);

Case on_nodes(Case problem, int nodes) {
  problem.grid.nodes = {nodes, nodes};
  return problem;
}

TEST_P(RandomSliders, FlyFromNoFirstGuess) {
  Solver solver(device);
  int at_their_attitude = 0;
  for (int seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    const Case problem = on_nodes(random_slider(seed, seed % 2 == 1), 101);
    const auto [fixed, flying] = round_trip(solver, problem);
    at_their_attitude += flying && gap_difference(problem, *flying, fixed) < 0.2 ? 1 : 0;
  }
  EXPECT_GE(at_their_attitude, 17);  // The rest are unstable there, or have a second stable balance.
}

TEST_P(RandomSliders, MeetTheDefaultTolerance) {
  Solver solver(device);
  const auto [fixed, flying] = round_trip(solver, random_slider(1));
  ASSERT_TRUE(flying);
  EXPECT_THAT(fixed.error_estimate, testing::Optional(testing::Le(Grid::default_tolerance)));
  EXPECT_THAT(flying->error_estimate, testing::Optional(testing::Le(Grid::default_tolerance)));
}

TEST_P(RandomSliders, HardOnesFly) {
  struct Hard {
    const char* difficulty;
    int seed, nodes;
  };
  Solver solver(device);
  for (const auto& [difficulty, seed, nodes] : {Hard{"a coarse matrix without a diagonal", 566, 101},
                                                {"no balance on the coarsest grid", 298, 101},
                                                {"a sample of the gap below the disk", 997, 101},
                                                {"Newton's method runs away from the coarser film", 231, 401}}) {
    SCOPED_TRACE(difficulty);
    EXPECT_TRUE(round_trip(solver, on_nodes(random_slider(seed), nodes)).flying);
  }
}

/// Other nodes may lack this balance.
TEST_P(RandomSliders, OneAtTheEdgeOfStableFlightFliesOnTheNodesThatGaveItsLoad) {
  Solver solver(device);
  Case problem = on_nodes(random_slider(98), 101);
  const Result adapted = solver.solve(problem);
  problem.grid = {.x = adapted.x, .y = adapted.y};
  const auto [fixed, flying] = round_trip(solver, problem);
  EXPECT_LT(gap_difference(problem, flying.value(), fixed), 1e-3);
}

TEST_P(RandomSliders, OnesThatStrainTheMultigridTakeFewCycles) {
  Solver solver(device);
  for (const auto& [seed, nx, ny] : {std::array{2, 65, 1000}, {4, 65, 1000}, {9, 1500, 65}, {52, 257, 1900}}) {
    Case problem = random_slider(seed);
    problem.grid.nodes = {nx, ny};
    EXPECT_THAT(solver.solve(problem).history, testing::Each(testing::Field(&Iteration::cycles, testing::Le(15))))
        << seed;
  }
}

TEST_P(RandomSliders, OneThatSticksOnACoarseGridFliesOnTheFineOne) {
  Solver solver(device);
  EXPECT_GT(round_trip(solver, on_nodes(random_slider(899, true), 101)).flying.value().min_gap.height, 2e-9);
}

}  // namespace
}  // namespace airfilm::test
