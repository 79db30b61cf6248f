#include <complex>
#include <numbers>

#include "airfilm/case_file.hpp"
#include "airfilm/reference.hpp"
#include "solver/motion/matrix3.hpp"
#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"
#include "validation/film.hpp"

namespace airfilm::test {
namespace {

using std::numbers::pi;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

AIRFILM_ON_BOTH_BACKENDS(InTime);

/// The femto slider on a coarse grid, with its load point off the mass centre.
Case femto(double duration, std::array<int, 2> nodes = {41, 33}) {
  Case problem = read_case("configs/femto-modes.yaml", {});
  problem.grid.nodes = nodes;
  problem.analysis = {};
  problem.suspension->stiffness = 20;
  problem.suspension->pitch_stiffness = problem.suspension->roll_stiffness = 2e-5;
  problem.transient = Transient{.duration = duration};
  return problem;
}

/// Every kind of input and force at once, each smooth enough to keep the second order.
Case busy_femto(double step) {
  Case problem = femto(4e-6);
  problem.slider.thickness = 230e-6;
  problem.slider.bulge = Bulge{0.1e-9, {820e-6, 350e-6}, 60e-6, 80e-6};
  problem.slider.points_of_interest = {{"reader", {835e-6, 350e-6}}};
  problem.suspension->damping = 0.02;
  problem.forces.contact =
      Contact{.roughness = 1e-9, .asperity_density = 1e13, .asperity_radius = 1e-6, .modulus = 1e10, .friction = 0.3};
  problem.forces.voltage = 0.2;
  const Disk& disk = problem.disk;
  Transient& transient = *problem.transient;
  transient.step = step;
  transient.displacement = {0.1e-9, 0, 1e-6};
  transient.impulse = {1e-10, 1e-14, 0};
  transient.shocks = {{{-1e-3, 0, 1e-7}, 0.8e-6, 1.6e-6}, {{0, 2e-7, 0}, 0, 0, {{0, 0}, {1.6e-6, 1}, {3.2e-6, 0}}}};
  transient.waves = {{.amplitude = 0.2e-9, .wavelength = 150e-6, .angle = 0.2, .from = -2e-3}};
  transient.bumps = {{0.4e-9, -760e-6, -100e-6, 150e-6, 300e-6}};
  transient.flutter = Flutter{0.3e-9, 1e5};
  transient.disk.rotation = {{0, disk.rotation}, {4e-6, 1.05 * disk.rotation}};
  transient.disk.skew = {{0, disk.skew}, {4e-6, disk.skew + 0.02}};
  transient.disk.seek_velocity = {{0, 0}, {4e-6, 0.5}};
  transient.bulge = {{0, 0.1e-9}, {4e-6, 0.4e-9}};
  return problem;
}

struct Flown {
  Result steady;
  std::vector<Sample> samples;
  std::vector<Snapshot> snapshots;
  std::optional<Crash> crash;
};

Flown fly(const Device& device, const Case& problem) {
  const auto [steady, maps] = solve_on(device, steady_start(problem));
  TransientSolver run(problem, steady, maps, device);
  Flown flown{steady};
  while (true) {
    flown.samples.push_back(run.sample());
    if (run.snapshot_due()) flown.snapshots.push_back(run.snapshot());
    if (run.finished()) break;
    run.advance();
  }
  flown.crash = run.crash();
  return flown;
}

/// The largest change of the gap between two attitudes of the femto slider.
double apart(const Attitude& a, const Attitude& b) {
  return std::abs(a.height - b.height) + 850e-6 * std::abs(a.pitch - b.pitch) + 350e-6 * std::abs(a.roll - b.roll);
}

TEST_P(InTime, AnUndisturbedSliderStaysPut) {
  Case problem = femto(1e-3);
  for (const std::optional<double> step : {std::optional<double>{}, std::optional{1e-7}}) {
    problem.transient = Transient{.duration = step ? 2e-5 : 1e-3, .step = step};
    const Flown flown = fly(device, problem);
    EXPECT_EQ(flown.samples.back().time, problem.transient->duration);
    EXPECT_LT(flown.samples.size(), 260U);
    for (const Sample& sample : flown.samples) ASSERT_LT(apart(sample.attitude, flown.steady.attitude), 2e-13);
  }
}

TEST_P(InTime, ASmallImpulseRingsAtTheModes) {
  Case problem = femto(90e-6, {65, 49});
  problem.analysis.modes = true;
  problem.suspension->pitch_damping = problem.suspension->roll_damping = 2e-10;
  problem.transient->impulse = {-4e-11, 0, 5e-15};
  const Flown flown = fly(device, problem);
  const std::vector<Mode>& modes = flown.steady.modes;
  ASSERT_EQ(modes.size(), 3U);

  Matrix3 shapes{};
  for (int row = 0; row < 3; ++row) {
    for (int k = 0; k < 3; ++k) shapes[row][k] = modes[k].shape_real[row];
  }
  for (int k = 0; k < 3; ++k) {
    // In two like windows, exp(s t) has Fourier coefficients whose ratio gives s.
    constexpr double window = 55e-6, delay = 30e-6;
    const double omega = 2 * pi * modes[k].frequency;
    const auto coefficient = [&](double start) {
      std::complex<double> sum;
      for (std::size_t n = 1; n + 1 < flown.samples.size(); ++n) {
        const Sample& sample = flown.samples[n];
        if (sample.time < start || sample.time > start + window) continue;
        const auto [z, pitch, roll] = sample.velocity;
        const double share = solve(shapes, {z + pitch * (425e-6 - 580e-6), pitch, roll})[k];
        sum += share * std::polar(std::pow(std::sin(pi * (sample.time - start) / window), 2), -omega * sample.time) *
               (flown.samples[n + 1].time - flown.samples[n - 1].time);
      }
      return sum;
    };
    const auto root = std::log(coefficient(5e-6 + delay) / coefficient(5e-6)) / delay + std::complex(0.0, omega);
    EXPECT_NEAR(root.imag() / omega, 1, 0.01) << "mode " << k;
    EXPECT_NEAR(-root.real() / std::abs(root) / modes[k].damping_ratio, 1, 0.1) << "mode " << k;
  }
}

TEST_P(InTime, TheErrorIsOfSecondOrderInTheStep) {
  std::vector<Flown> runs;
  for (const double step : {8e-8, 4e-8, 2e-8, 1e-8}) runs.push_back(fly(device, busy_femto(step)));
  std::vector<double> errors;
  for (std::size_t k = 0; k + 1 < runs.size(); ++k) {
    ASSERT_EQ(runs[k].samples.size(), (50U << k) + 1);
    double error = 0;
    for (std::size_t n = 0; n < runs[k].samples.size(); ++n) {
      error = std::max(error, apart(runs[k].samples[n].attitude, runs[k + 1].samples[2 * n].attitude));
    }
    errors.push_back(error);
  }
  EXPECT_NEAR(std::log2(errors[0] / errors[1]), 2, 0.1);
  EXPECT_NEAR(std::log2(errors[1] / errors[2]), 2, 0.1);
}

TEST_P(InTime, TheReferenceVerifiesStoredSteps) {
  Case problem = busy_femto(1e-7);
  problem.transient->step.reset();
  problem.transient->snapshots = {0, 1e-9, 1.234e-6, 4e-6};
  const Flown flown = fly(device, problem);
  const auto verify = [&](const Snapshot& snapshot) {
    return reference::verify_step(problem, flown.steady.x, flown.steady.y, snapshot);
  };
  ASSERT_EQ(flown.snapshots.size(), 4U);
  for (std::size_t k = 0; k < 4; ++k) {
    const Snapshot& snapshot = flown.snapshots[k];
    EXPECT_EQ(snapshot.time, problem.transient->snapshots[k]);
    EXPECT_EQ(snapshot.before.size(), std::min<std::size_t>(k, 2));
    EXPECT_THAT(verify(snapshot).failures, IsEmpty());
  }
  const Snapshot& last = flown.snapshots.back();
  EXPECT_NEAR(verify(last).residual, flown.samples.back().residual, 1e-8);
  EXPECT_NEAR(std::ranges::min(last.gap), flown.samples.back().min_gap.height, 0.3e-9);

  const auto spoiled = [&](const auto& change) {
    Snapshot copy = last;
    change(copy);
    return verify(copy).failures;
  };
  const auto too_large = ElementsAre(HasSubstr("the residual is"));
  EXPECT_THAT(spoiled([](Snapshot& s) { s.pressure[700] *= 1.0001; }), too_large);
  EXPECT_THAT(spoiled([](Snapshot& s) { s.before[1].pressure[700] *= 1.001; }), too_large);
  EXPECT_THAT(spoiled([](Snapshot& s) { s.before[0].attitude.height += 1e-12; }), too_large);
  EXPECT_THAT(spoiled([](Snapshot& s) { s.before.clear(); }), ElementsAre(HasSubstr("lacks the steps")));
  EXPECT_THAT(spoiled([](Snapshot& s) { s.pressure.pop_back(); }), ElementsAre(HasSubstr("values for")));
}

// What a held slider's film gains while a bump passes must have come in through its edges.
TEST_P(InTime, MassIsConservedWhileABumpPasses) {
  Case problem = etched_slider(41, 25);
  problem.solver.tolerance = 1e-9;
  constexpr int steps = 300;
  constexpr double step = 1e-7, height = 20e-9;
  problem.transient =
      Transient{.duration = steps * step, .step = step, .bumps = {{height, -250e-6, 20e-6, 200e-6, 250e-6}}};
  for (int n = 0; n <= steps; ++n) problem.transient->snapshots.push_back(n * step);
  const Flown flown = fly(device, problem);
  const std::vector<double>&x = flown.steady.x, &y = flown.steady.y;
  const reference::Film flat(problem, *problem.attitude, x, y);
  const std::vector<double> flat_gap = solve_on(device, problem).maps.gap;

  double first_mass = 0, last_inflow = 0, entered = 0, swing = 0, worst = 0;
  for (const Snapshot& snapshot : flown.snapshots) {
    reference::Nodal bump(flat.size());
    std::ranges::transform(flat_gap, snapshot.gap, bump.begin(), std::minus{});
    ASSERT_NEAR(std::ranges::max(bump), height, 0.25 * height);
    reference::Film film = flat;
    film.narrow(bump);
    const reference::Nodal& p = snapshot.pressure;
    const std::vector<reference::Balance> balances = film.balances(p);
    double mass = 0, inflow = 0;
    for (std::size_t n = 0; n < film.size(); ++n) {
      const reference::Node node = film.node(n);
      if (film.held_pressure(node)) {
        inflow += balances[n].own * p[n] - film.inflow(balances[n], node, 0, p) - film.inflow(balances[n], node, 1, p);
      } else {
        mass += p[n] * (film.half_volume(node, 0, 0) + film.half_volume(node, 0, 1));
      }
    }
    if (snapshot.time == 0) first_mass = mass;
    if (snapshot.time > 0) entered += step * (inflow + last_inflow) / 2;
    last_inflow = inflow;
    swing = std::max(swing, std::abs(mass - first_mass));
    worst = std::max(worst, std::abs(mass - first_mass - entered));
  }
  EXPECT_GT(swing, 1e-4 * first_mass);
  EXPECT_LT(worst, 1e-3 * swing);
}

TEST_P(InTime, ACheckpointGoesOnToTheSameBits) {
  Case problem = busy_femto(1e-7);
  problem.transient->step.reset();
  const auto [steady, maps] = solve_on(device, problem);
  TransientSolver whole(problem, steady, maps, device);
  TransientSolver broken(problem, whole.checkpoint(), device);
  while (!whole.finished()) {
    const Sample &expected = whole.advance(), &got = broken.advance();
    ASSERT_EQ(got.time, expected.time);
    ASSERT_EQ(got.attitude, expected.attitude);
    if (got.number % 37 != 3) continue;
    broken = TransientSolver(problem, broken.checkpoint(), device);
    ASSERT_EQ(broken.sample().gaps, expected.gaps);
    ASSERT_EQ(broken.sample().forces.at("contact").x, expected.forces.at("contact").x);
  }
  EXPECT_TRUE(broken.finished());
  EXPECT_EQ(broken.snapshot().pressure, whole.snapshot().pressure);

  Checkpoint cut = whole.checkpoint();
  cut.state.pop_back();
  EXPECT_THAT([&] { TransientSolver(problem, cut, device); }, FailsWith(Fault::bad_input, "does not fit"));
}

TEST_P(InTime, ACrashEndsTheRunWithItsTimeAndPlace) {
  Case thrown = femto(1e-5);
  thrown.transient->velocity.z = -1;
  for (const std::optional<double> step : {std::optional<double>{}, std::optional{1e-7}}) {
    thrown.transient->step = step;
    const Flown flown = fly(device, thrown);
    ASSERT_TRUE(flown.crash);
    // The film has no time to brake so fast a fall.
    EXPECT_NEAR(flown.crash->time / flown.steady.min_gap.height, 1, 0.02);
    EXPECT_NEAR(flown.crash->at.x, flown.steady.min_gap.at.x, 1e-6);
    EXPECT_EQ(flown.samples.back().time, flown.crash->time);
  }

  // A narrow ridge meets the trailing pad's front, 700 um behind the leading edge, of a slider that is held.
  Case held = femto(1e-4);
  held.suspension.reset();
  held.attitude = {10e-9, 100e-6, 0};
  held.disk = {.speed = 10};
  held.transient->bumps = {{.height = 200e-9, .distance = 300e-6, .length = 100e-6}};
  const Flown flown = fly(device, held);
  ASSERT_TRUE(flown.crash);
  EXPECT_NEAR(flown.crash->at.x, 120e-6, 20e-6);
  EXPECT_NEAR(10 * flown.crash->time, 300e-6 + flown.crash->at.x - 29e-6, 3e-6);
}

TEST_P(InTime, ASeekASpinUpAndABulgeEndAtTheNewEquilibrium) {
  Case before = femto(2e-3);
  before.slider.bulge = Bulge{0, {820e-6, 350e-6}, 60e-6, 80e-6};
  before.suspension->stiffness = 0;
  before.suspension->damping = 0.5;
  before.suspension->pitch_damping = before.suspension->roll_damping = 2e-8;
  Case after = before;
  after.disk = {.rotation = 1.2 * before.disk.rotation, .radius = before.disk.radius + 1e-3, .skew = -0.2};
  after.slider.bulge->height = 1e-9;
  before.transient->disk = {.rotation = {{0, before.disk.rotation}, {1e-3, after.disk.rotation}},
                            .radius = {{2e-4, before.disk.radius}, {1e-3, after.disk.radius}},
                            .skew = {{2e-4, before.disk.skew}, {1e-3, after.disk.skew}}};
  before.transient->bulge = {{5e-4, 0}, {6e-4, 1e-9}};
  const Flown flown = fly(device, before);
  after.grid = {.x = flown.steady.x, .y = flown.steady.y};
  const Result settled = solve_on(device, after).result;
  EXPECT_LT(apart(flown.samples.back().attitude, settled.attitude),
            1e-4 * apart(flown.steady.attitude, settled.attitude));
  EXPECT_NEAR(flown.samples.back().min_gap.height, settled.min_gap.height, 2e-11);
}

TEST_P(InTime, AShortShockIsItsImpulse) {
  Case struck = femto(3e-6);
  struck.transient->step = 2e-8;
  Case shaken = struck, tabulated = struck;
  struck.transient->impulse = {2e-10, -3e-14, 2e-14};
  // Centred on the middle of the first step, they come half a step late.
  const auto times = [](double factor) { return Freedoms{2e-10 * factor, -3e-14 * factor, 2e-14 * factor}; };
  shaken.transient->shocks = {{times(pi / 2 / 1e-8), 0.5e-8, 1e-8}};
  tabulated.transient->shocks = {{times(1 / 1e-8), 0, 0, {{0, 0}, {1e-8, 1}, {2e-8, 0}}}};
  const Flown expected = fly(device, struck);
  EXPECT_NEAR(expected.samples[0].velocity.z, 2e-10 / 5.9e-7, 1e-12);
  EXPECT_NEAR(expected.samples[0].velocity.pitch, -3e-14 / 3.8e-14, 1e-9);
  const Attitude &last = expected.samples.back().attitude, &earlier = expected.samples.end()[-2].attitude;
  const Attitude late{(last.height + earlier.height) / 2, (last.pitch + earlier.pitch) / 2,
                      (last.roll + earlier.roll) / 2};
  for (const Case& problem : {shaken, tabulated}) {
    EXPECT_LT(apart(fly(device, problem).samples.back().attitude, late), 1e-3 * apart(last, expected.steady.attitude));
  }
}

// A slider follows a slow flutter, less what its spring and its inertia hold it back by.
TEST_P(InTime, FlutterLoadsTheFilmWithTheSpringAndTheInertia) {
  Case problem = femto(2.5e-4);
  problem.suspension->stiffness = 200;
  problem.suspension->damping = 0.3;
  problem.suspension->pitch_damping = problem.suspension->roll_damping = 2e-8;
  problem.transient->flutter = Flutter{.amplitude = 50e-9, .frequency = 1e3};
  const Sample crest = fly(device, problem).samples.back();
  const double extra = crest.forces.at("film").normal - problem.suspension->load;
  EXPECT_NEAR(extra / (50e-9 * (200 - 5.9e-7 * std::pow(2e3 * pi, 2))), 1, 0.1);
  EXPECT_NEAR(crest.forces.at("suspension").normal, -problem.suspension->load - 200 * 50e-9, 1e-6);
}

TEST_P(InTime, TheDisksSurfaceMovesUnderTheSlider) {
  Case problem = etched_slider(21, 17);
  problem.disk = {.speed = 10};
  problem.slider.points_of_interest = {{"pad", {700e-6, 340e-6}}};
  problem.transient = Transient{.duration = 2e-4,
                                .waves = {{.amplitude = 2e-9, .wavelength = 200e-6, .from = 100e-6, .length = 200e-6}},
                                .bumps = {{-3e-9, 600e-6, 40e-6, 100e-6, 80e-6}, {3e-9, 800e-6, -40e-6, 100e-6, 80e-6}},
                                .profile = TrackProfile{1000e-6, 50e-6, {1e-9, 4e-9}}};
  const Flown flown = fly(device, problem);
  const auto height_at = [&](double distance) {
    const auto next = std::ranges::lower_bound(flown.samples, (distance + 700e-6) / 10, {}, &Sample::time);
    const double share = ((distance + 700e-6) / 10 - next[-1].time) / (next->time - next[-1].time);
    return flown.samples[0].gaps[0] - std::lerp(next[-1].gaps[0], next->gaps[0], share);
  };
  for (const auto& [distance, height] : {std::pair{50e-6, 0.0},
                                         {150e-6, 2e-9},
                                         {250e-6, -2e-9},
                                         {350e-6, 0},
                                         {600e-6, -3e-9},
                                         {625e-6, -1.5e-9},
                                         {800e-6, 0},
                                         {1025e-6, 2.5e-9},
                                         {1200e-6, 0}}) {
    EXPECT_NEAR(height_at(distance), height, 2e-11) << distance;
  }
}

TEST_P(InTime, AGivenStartSettlesToTheFlyingAttitude) {
  Case problem = femto(3e-3);  // The gas alone takes 0.2 ms to pass under the slider.
  problem.suspension->stiffness = 0;
  problem.suspension->damping = 0.5;
  problem.suspension->pitch_damping = problem.suspension->roll_damping = 2e-8;
  const Attitude flying = solve_on(device, problem).result.attitude;
  problem.transient->start = {flying.height + 1e-9, flying.pitch + 5e-6, 10e-6};
  problem.transient->displacement.z = 1e-9;
  const Flown flown = fly(device, problem);
  EXPECT_DOUBLE_EQ(flown.samples[0].attitude.height, flying.height + 2e-9);
  EXPECT_FALSE(flown.crash);
  problem.grid = {.x = flown.steady.x, .y = flown.steady.y};
  EXPECT_LT(apart(flown.samples.back().attitude, solve_on(device, problem).result.attitude), 1e-12);
}

TEST(TransientInput, IsRefusedByName) {
  const auto refused = [](const std::string& words, const auto& change) {
    Case problem = femto(1e-3);
    change(problem, *problem.transient);
    EXPECT_THAT([&] { check(problem); }, FailsWith(Fault::bad_input, words));
  };
  refused("transient.duration", [](Case&, Transient& t) { t.duration = 0; });
  refused("the limit is", [](Case&, Transient& t) { t.step = 1e-20; });
  refused("transient.snapshots[0]", [](Case&, Transient& t) { t.snapshots = {2e-3}; });
  refused("slider.mass", [](Case& c, Transient&) { c.slider.mass = 0; });
  refused("held at its attitude", [](Case& c, Transient& t) { c.suspension.reset(), t.impulse.z = 1e-9; });
  refused("transient.shocks[0].duration", [](Case&, Transient& t) { t.shocks.emplace_back(); });
  refused("transient.bumps[0].length", [](Case&, Transient& t) { t.bumps.emplace_back(); });
  refused("must rise", [](Case&, Transient& t) { t.disk.skew = {{1e-4, 0}, {1e-4, 1}}; });
  refused("a speed or a rotation", [](Case&, Transient& t) { t.disk.speed = {{0, 1}}; });
  refused("needs a slider.bulge", [](Case&, Transient& t) { t.bulge = {{0, 1e-9}}; });
  refused("suspension.damping", [](Case& c, Transient&) { c.suspension->damping = -1; });
}

}  // namespace
}  // namespace airfilm::test
