#include "airfilm/study.hpp"

#include <cmath>
#include <thread>

#include "tests/solver/studies/sliders.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

using test::FailsWith;
using test::flying_slider;

AIRFILM_ON_BOTH_BACKENDS(Study);

/// Cases that differ in shape, gas, forces, layout and fate.
std::vector<Case> mixed_cases() {
  std::vector<Case> cases(11, flying_slider(41));
  cases[1].slider.etches["deep"] = 1.1e-6;
  cases[1].slider.rails.erase(cases[1].slider.rails.begin() + 2);
  cases[2].disk.rotation = 0;  // Crashes.
  cases[3].gas = Gas::air(70e3);
  cases[3].gas.rarefaction = Rarefaction::first_order;
  cases[4].slider.length = -1;
  cases[5].forces.intermolecular.emplace();
  cases[5].slider.thickness = 230e-6;
  cases[6].grid.nodes = {45, 33};
  cases[7].suspension.reset();
  cases[7].attitude = {20e-9, 100e-6, 0};
  cases[8].solver.max_iterations = 1;
  cases[9].disk.radius = 0.03;
  cases[10].analysis.stiffness = true;
  return cases;
}

TEST_P(Study, EachCaseHasTheOutcomeThatItHasAlone) {
  const std::vector<Case> cases = mixed_cases();
  const std::vector<Outcome> together = solve_all(cases, device, {.batch = 6, .lanes = 1});
  const std::vector<Outcome> spread = solve_all(cases, device, {.batch = 2, .lanes = 3});
  Solver solver(device);
  int failures = 0;
  for (std::size_t c = 0; c < cases.size(); ++c) {
    SCOPED_TRACE(c);
    try {
      const Result alone = solver.solve(cases[c]);
      for (const Outcome& outcome : {together[c], spread[c]}) {
        const auto& result = std::get<Result>(outcome);
        EXPECT_NEAR(result.min_gap.height / alone.min_gap.height, 1, 1e-6);
        EXPECT_NEAR(result.attitude.pitch / alone.attitude.pitch, 1, 1e-6);
        EXPECT_NEAR(result.points_of_interest[0].pressure / alone.points_of_interest[0].pressure, 1, 1e-6);
        EXPECT_NEAR(result.forces.at("shear").x / alone.forces.at("shear").x, 1, 1e-6);
      }
    } catch (const Error& alone) {
      ++failures;
      EXPECT_EQ(std::get<Error>(together[c]).fault(), alone.fault());
      EXPECT_STREQ(std::get<Error>(spread[c]).what(), alone.what());
    }
  }
  EXPECT_EQ(failures, 3);
}

TEST_P(Study, GivesEachCaseOnceWithItsMapsOnTheCallersThread) {
  const auto case_at = [](std::size_t index) {
    if (index == 0) throw Error(Fault::bad_input, "no such case");
    Case problem = flying_slider(33);
    problem.suspension->load += 1e-3 * index;
    return problem;
  };
  std::vector<int> seen(6);
  const auto take = [&, caller = std::this_thread::get_id()](const SolvedCase& solved) {
    EXPECT_EQ(std::this_thread::get_id(), caller);
    ++seen.at(solved.index);
    if (solved.index == 0) {
      EXPECT_STREQ(std::get<Error>(solved.outcome).what(), "no such case");
      return;
    }
    const auto& result = std::get<Result>(solved.outcome);
    EXPECT_NEAR(result.load, 0.02 + 1e-3 * solved.index, 1e-7);
    EXPECT_EQ(std::ranges::max(solved.maps.pressure), result.max_pressure);
  };
  solve_each(seen.size(), case_at, take, device, {.maps = true, .batch = 2, .lanes = 2});
  EXPECT_THAT(seen, testing::Each(1));
}

TEST_P(Study, StopsWhenItsCallerSaysSoOrThrows) {
  const auto case_at = [](std::size_t) { return flying_slider(33); };
  const auto cancel = [&] {
    solve_each(1'000'000, case_at, [](const SolvedCase&) {}, device, {.progress = [](std::size_t n) { return n < 2; }});
  };
  EXPECT_THAT(cancel, FailsWith(Fault::no_answer, "cancelled"));
  const auto full_disk = [](const SolvedCase&) { throw Error(Fault::system, "the disk is full"); };
  EXPECT_THAT([&] { solve_each(1'000'000, case_at, full_disk, device); }, FailsWith(Fault::system, "disk is full"));
  EXPECT_THAT(solve_all({}, device), testing::IsEmpty());
}

}  // namespace
}  // namespace airfilm
