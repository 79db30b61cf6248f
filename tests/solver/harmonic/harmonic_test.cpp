#include <complex>
#include <numbers>

#include "airfilm/solver.hpp"
#include "solver/steady/steady_solver.hpp"
#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"

namespace airfilm {
namespace {

using Number = std::complex<double>;
using std::numbers::pi;

AIRFILM_ON_BOTH_BACKENDS(Harmonic);

/// A flat plate, level over a disk at rest.
Case plate(double gap) {
  Case problem;
  problem.slider = {.length = 1e-3, .width = 0.6e-3, .mass = 2e-7, .pitch_inertia = 4e-15, .roll_inertia = 1e-15};
  problem.gas.rarefaction = Rarefaction::continuum;
  problem.attitude = {gap};
  problem.grid = {.nodes = {{81, 61}}, .spacing = Grid::Spacing::uniform};
  return problem;
}

double diffusivity(const Case& plate) {
  return plate.gas.ambient_pressure * std::pow(plate.attitude->height, 2) / (12 * plate.gas.viscosity);
}

/// The stiffness of gas that cannot escape.
double trapped(const Case& plate) {
  return plate.gas.ambient_pressure * plate.slider.length * plate.slider.width / plate.attitude->height;
}

/// The plate's impedance in z, as a double sine series.
Number squeeze_impedance(const Case& plate, Number s) {
  Number sum = 0;
  for (int m = 1; m < 600; m += 2) {
    for (int n = 1; n < 600; n += 2) {
      const double rate =
          diffusivity(plate) * pi * pi * (std::pow(m / plate.slider.length, 2) + std::pow(n / plate.slider.width, 2));
      sum += 64 / std::pow(pi * pi * m * n, 2) * s / (s + rate);
    }
  }
  return trapped(plate) * sum;
}

Number root_of(const Mode& mode) {
  return 2 * pi * mode.frequency * Number(-mode.damping_ratio / std::sqrt(1 - std::pow(mode.damping_ratio, 2)), 1);
}

TEST_P(Harmonic, ASqueezeFilmFollowsItsSeries) {
  Case problem = plate(2e-6);
  problem.analysis.frequencies = {0, 10, 3e3, 1e4, 5e4};
  const Result result = Solver(device).solve(problem);
  ASSERT_EQ(result.impedance.size(), 5);
  for (const auto& [frequency, stiffness, damping] : result.impedance) {
    const double omega = std::max(2 * pi * frequency, 1e-6);
    const Number exact = squeeze_impedance(problem, {0, omega});
    EXPECT_NEAR(stiffness[0][0], exact.real(), 2e-3 * exact.real() + 1e-9 * trapped(problem)) << frequency;
    EXPECT_NEAR(damping[0][0] * omega / exact.imag(), 1, 4e-3) << frequency;
  }
}

// The cells' Péclet number is 17 here. Storage that is lumped at the nodes would make the damping 4% too low.
TEST_P(Harmonic, AWideSlidingPlateHasItsExactDampingAlongEitherAxis) {
  Case along_x = plate(0.2e-6);
  along_x.slider.width = along_x.slider.length;
  along_x.disk.speed = 40;
  const double length = along_x.slider.length, speed = along_x.disk.speed / 2, d = diffusivity(along_x);
  const Number s(0, pi * speed / length);
  along_x.analysis.frequencies = {s.imag() / (2 * pi)};
  Case along_y = along_x;
  along_x.edges.inner.kind = along_x.edges.outer.kind = Edge::Kind::closed;
  along_x.grid.nodes = {65, 5};
  along_y.edges.leading.kind = along_y.edges.trailing.kind = Edge::Kind::closed;
  along_y.grid.nodes = {5, 65};
  along_y.disk.skew = pi / 2;

  // The pressure goes as 1 - exp(slow x) - (1 - exp(slow L)) exp(fast (x - L)).
  const Number spread = std::sqrt(speed * speed + 4 * d * s);
  const Number fast = (speed + spread) / (2 * d), slow = (speed - spread) / (2 * d);
  const Number exact = trapped(along_x) * (1.0 + (1.0 - std::exp(slow * length)) * (1.0 / slow - 1.0 / fast) / length);
  for (const Case& problem : {along_x, along_y}) {
    const Impedance found = Solver(device).solve(problem).impedance.at(0);
    EXPECT_NEAR(found.stiffness[0][0] / exact.real(), 1, 0.02);
    EXPECT_NEAR(found.damping[0][0] * s.imag() / exact.imag(), 1, 3e-3);
  }
}

TEST_P(Harmonic, AtNoFrequencyItIsTheStaticStiffnessByEitherMethod) {
  Case problem = test::etched_slider(25, 21);
  problem.analysis = {.stiffness = true, .frequencies = {0, 2e4}};
  const Result result = Solver(device).solve(problem);
  problem.solver.method = SolverSettings::Method::adi;
  const Result by_adi = Solver(device).solve(problem);
  const auto expect_near = [](const Matrix3& a, const Matrix3& b) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) EXPECT_NEAR(a[i][j], b[i][j], 1e-3 * std::sqrt(std::abs(b[i][i] * b[j][j])));
    }
  };
  expect_near(result.impedance.at(0).stiffness, result.stiffness.value());
  expect_near(by_adi.impedance.at(1).stiffness, result.impedance.at(1).stiffness);
  expect_near(by_adi.impedance.at(1).damping, result.impedance.at(1).damping);
}

TEST_P(Harmonic, APlatesBounceIsARootOfTheSeriesWithItsOtherForces) {
  Case problem = plate(2e-6);
  problem.forces.voltage = 100;
  problem.analysis.modes = true;
  const Mode bounce = Solver(device).solve(problem).modes.at(0);
  const Number s = root_of(bounce);
  const double attraction = 8.8541878e-12 * 1e4 * problem.slider.length * problem.slider.width / std::pow(2e-6, 3);
  const Number inertia = problem.slider.mass * s * s;
  EXPECT_LT(std::abs(inertia + squeeze_impedance(problem, s) - attraction), 3e-3 * std::abs(inertia));
  EXPECT_GT(attraction, 0.2 * std::abs(inertia));
  EXPECT_GT(bounce.damping_ratio, 0.1);
  EXPECT_NEAR(bounce.shape_real[0], 1, 1e-4);
  EXPECT_NEAR(bounce.shape_real[1] * problem.slider.length, 0, 1e-4);
}

TEST_P(Harmonic, EachModeBalancesTheBodyTheSuspensionAndTheFilm) {
  Case problem = test::etched_slider(41, 33);
  const Point center{380e-6, 320e-6}, pivot{470e-6, 300e-6};
  const Suspension spring{.load = 0.01, .load_point = pivot, .stiffness = 3e4, .damping = 4e-3, .roll_damping = 1e-10};
  problem.suspension = spring;
  Slider& slider = problem.slider;
  slider.mass = 5e-7, slider.pitch_inertia = 3e-14, slider.roll_inertia = 2e-14, slider.mass_center = center;
  problem.analysis.modes = true;
  Solver solver(device);
  const std::vector<Mode> modes = solver.solve(problem).modes;
  ASSERT_EQ(modes.size(), 3);
  EXPECT_LT(1.02 * modes[0].frequency, modes[1].frequency);
  EXPECT_LT(1.02 * modes[1].frequency, modes[2].frequency);

  for (const Mode& mode : modes) {
    // The impedance at the root, which lies off the axis of frequencies, from its slope along that axis.
    const double f = mode.frequency;
    problem.analysis = {.frequencies = {f, 0.999 * f, 1.001 * f}};
    const std::vector<Impedance> film = solver.solve(problem).impedance;
    const Number s = root_of(mode);
    const auto impedance = [&](int i, int j) {
      const auto at = [&](int k) {
        return Number(film[k].stiffness[i][j], 2 * pi * film[k].frequency * film[k].damping[i][j]);
      };
      return at(0) + (at(2) - at(1)) / Number(0, 0.004 * pi * f) * s.real();
    };
    const auto motion = [&](int k) { return Number(mode.shape_real.at(k), mode.shape_imag.at(k)); };
    const double arm[3] = {1, pivot.x - center.x, pivot.y - center.y}, lever[3] = {1, slider.length, slider.width};
    const Number rise = motion(0) + arm[1] * motion(1) + arm[2] * motion(2);
    const Number own[3] = {spring.stiffness + s * spring.damping, s * s * slider.pitch_inertia,
                           s * s * slider.roll_inertia + s * spring.roll_damping};
    for (int i = 0; i < 3; ++i) {
      Number force = s * s * slider.mass * arm[i] * rise + own[i] * motion(i);
      for (int j = 0; j < 3; ++j) force += impedance(i, j) * motion(j);
      EXPECT_LT(std::abs(force) / lever[i], 2e-3 * slider.mass * std::norm(s)) << f << " Hz, row " << i;
    }
  }
}

// From modes that are far faster than the gas's crossing of the slider to ones that are slower.
TEST_P(Harmonic, ModesAreFoundAndFallAsTheMassGrows) {
  Case problem = test::etched_slider(33, 25);
  problem.suspension = {.load = 0.01, .load_point = Point{470e-6, 300e-6}};
  problem.analysis.modes = true;
  Solver solver(device);
  double last = INFINITY;
  for (const double scale : {1, 3, 10, 30, 100, 300, 1000}) {
    Slider& slider = problem.slider;
    slider.mass = 5e-7 * scale, slider.pitch_inertia = 3e-14 * scale, slider.roll_inertia = 2e-14 * scale;
    const double lowest = solver.solve(problem).modes.at(0).frequency;
    EXPECT_LT(lowest, last / 1.5) << scale;
    last = lowest;
  }
}

TEST_P(Harmonic, NegativeDampingMakesAModeUnstable) {
  Case wedge = plate(0.2e-6);
  wedge.attitude->pitch = 2e-4;
  wedge.disk.speed = 40;
  wedge.slider.crown = 50e-9;
  wedge.grid.nodes = {65, 33};
  wedge.slider.mass = 1, wedge.slider.pitch_inertia = 1e-8, wedge.slider.roll_inertia = 1e-11;
  wedge.analysis = {.frequencies = {100}, .modes = true};
  const Result result = Solver(device).solve(wedge);
  EXPECT_LT(result.impedance.at(0).damping[1][1], 0);
  EXPECT_TRUE(result.modes.at(0).stable());
  EXPECT_FALSE(result.modes.at(1).stable());
  EXPECT_TRUE(result.modes.at(2).stable());
}

TEST_P(Harmonic, AModeThatCannotRingIsAnError) {
  Case heavy = plate(2e-6);
  heavy.slider.mass = 1e-3;
  heavy.analysis.modes = true;
  EXPECT_THAT([&] { Solver(device).solve(heavy); }, test::FailsWith(Fault::no_answer, "mode 1 of 3"));
}

TEST_P(Harmonic, CasesOfABatchGetTheirOwnAnswers) {
  std::vector<Case> cases{plate(2e-6), plate(1e-6), plate(1.5e-6)};
  for (Case& problem : cases) problem.grid.nodes = {21, 17};
  cases[0].analysis.frequencies = {1e4};
  cases[1].analysis.stiffness = true;
  cases[2].analysis = {.frequencies = {2e4}, .modes = true};
  const auto executor = Executor::on(device);
  const std::vector<Outcome> outcomes = SteadySolver(*executor).solve(cases, {});
  EXPECT_TRUE(std::get<Result>(outcomes[1]).impedance.empty());
  const Result last = std::get<Result>(outcomes[2]), alone = Solver(device).solve(cases[2]);
  EXPECT_NEAR(last.impedance.at(0).damping[1][1] / alone.impedance.at(0).damping[1][1], 1, 1e-4);
  EXPECT_NEAR(last.modes.at(2).frequency / alone.modes.at(2).frequency, 1, 1e-4);
}

}  // namespace
}  // namespace airfilm
