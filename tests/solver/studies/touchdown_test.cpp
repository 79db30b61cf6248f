#include <cmath>

#include "airfilm/study.hpp"
#include "tests/solver/studies/sliders.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

using End = Touchdown::End;
using test::FailsWith;
using test::flying_slider;

AIRFILM_ON_BOTH_BACKENDS(Approach);

Case heated(double height) {
  Case problem = flying_slider(65);
  problem.grid.spacing = Grid::Spacing::uniform;  // Adapting so coarse a grid would blur the answer.
  problem.slider.bulge = {height, {830e-6, 350e-6}, 25e-6, 40e-6};
  return problem;
}

TEST_P(Approach, FindsTheValueAtWhichAPlainSolveHasTheWantedGap) {
  for (const std::string point : {"", "reader"}) {
    const Touchdown path = find_touchdown(heated, {0, 60e-9, 4e-9, point}, device);
    ASSERT_EQ(path.end, End::gap_reached);
    const auto gap = [&](const Result& r) { return point.empty() ? r.min_gap.height : r.points_of_interest[0].gap; };
    EXPECT_NEAR(gap(path.steps.back().result), 4e-9, 4e-12);
    EXPECT_NEAR(gap(Solver(device).solve(heated(path.steps.back().value))), 4e-9, 4e-12);
    EXPECT_TRUE(std::ranges::is_sorted(path.steps, {}, &Touchdown::Step::value));
  }
}

/// At a fold the stiffness becomes singular, and its determinant goes as the square root of the distance left.
TEST_P(Approach, EndsAtTheFoldWhereAttractionPullsTheSliderIn) {
  const auto slowed = [](double rotation) {
    Case problem = flying_slider(49);
    problem.grid.spacing = Grid::Spacing::uniform;
    problem.forces.intermolecular.emplace();
    problem.disk.rotation = rotation;
    return problem;
  };
  const Touchdown path = find_touchdown(slowed, {.from = 565, .to = 0, .tolerance = 1e-6}, device);
  ASSERT_EQ(path.end, End::flight_ends);
  const auto determinant = [](const Touchdown::Step& step) {
    const Matrix3& k = *step.result.total_stiffness;
    double sum = 0;
    for (int c = 0; c < 3; ++c) {
      sum += k[0][c] * (k[1][(c + 1) % 3] * k[2][(c + 2) % 3] - k[1][(c + 2) % 3] * k[2][(c + 1) % 3]);
    }
    return sum;
  };
  const Touchdown::Step& last = path.steps.back();
  EXPECT_GT(last.result.min_gap.height, 0.5e-9);  // Not the balance on the repulsive term, at 0.3 nm.
  EXPECT_GT(determinant(last), 0);
  EXPECT_LT(determinant(last), 0.02 * determinant(path.steps.front()));
  EXPECT_FALSE(path.cause.empty());
}

TEST_P(Approach, EndsBetweenALoadThatAPlainSolveCarriesAndOneThatItDoesNot) {
  const auto loaded = [](double load) {
    Case problem = flying_slider(41);
    problem.grid.spacing = Grid::Spacing::uniform;
    problem.suspension->load = load;
    return problem;
  };
  const Touchdown path = find_touchdown(loaded, {.from = 0.02, .to = 0.3}, device);
  EXPECT_EQ(path.end, End::flight_ends);
  EXPECT_GT(Solver(device).solve(loaded(0.99 * path.steps.back().value)).min_gap.height, 0.1e-9);
  EXPECT_THAT([&] { Solver(device).solve(loaded(1.01 * path.steps.back().value)); }, FailsWith(Fault::no_answer, ""));
}

TEST_P(Approach, EndsWhereTheGapCloses) {
  const auto spiked = [](double height) {
    Case problem = flying_slider(41);
    problem.grid.spacing = Grid::Spacing::uniform;
    problem.slider.bulge = {height, {835e-6, 350e-6}, 0.2e-6, 0.2e-6};  // At the reader, and too thin to carry load.
    return problem;
  };
  const Touchdown path = find_touchdown(spiked, {0, 30e-9}, device);
  EXPECT_EQ(path.end, End::flight_ends);
  EXPECT_NEAR(path.steps.back().value, path.steps.front().result.points_of_interest[0].gap, 0.03e-9);
}

TEST_P(Approach, SaysWhenTheRangeEndsFirstOrTheSearchIsBad) {
  const auto starved = [](double height) {
    Case problem = heated(height);
    if (height > 2e-9) problem.solver.max_iterations = 1;
    return problem;
  };
  EXPECT_THAT([&] { find_touchdown(starved, {0, 5e-9}, device); }, FailsWith(Fault::no_answer, "no convergence"));
  const Touchdown path = find_touchdown(heated, {0, 1e-9, 1e-9}, device);
  EXPECT_EQ(path.end, End::range_ends);
  EXPECT_EQ(path.steps.back().value, 1e-9);
  EXPECT_THAT([&] { find_touchdown(heated, {1e-9, 1e-9}, device); }, FailsWith(Fault::bad_input, "differ"));
  EXPECT_THAT(
      [&] {
        find_touchdown(heated, {0, 1e-9, 1e-9, "writer"}, device);
      },
      FailsWith(Fault::bad_input, "touchdown.point"));
}

}  // namespace
}  // namespace airfilm
