// Holds the solver to answers that need no solver of the discrete equations.

#include <functional>
#include <numbers>

#include "solver/gas/flow_rate.hpp"
#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"

namespace airfilm::test {
namespace {

constexpr double length = 5e-6, width = 1e-6, outlet = 50e-9, ambient = 1e5, viscosity = 2e-5;

/// An infinitely wide bearing in the continuum, whose gap falls evenly from `inlet` to `outlet`.
Case wide_bearing(double inlet, double bearing_number, int nx) {
  Case problem;
  problem.slider = {.length = length, .width = width};
  problem.gas = {ambient, viscosity, 62.5e-9, Rarefaction::continuum};
  problem.disk.speed = bearing_number * ambient * outlet * outlet / (6 * viscosity * length);
  problem.edges.inner.kind = problem.edges.outer.kind = Edge::Kind::closed;
  problem.attitude = {outlet, (inlet - outlet) / length, 0};
  problem.grid.nodes = {nx, 3};
  problem.solver.tolerance = 1e-10;
  return problem;
}

/// A parallel gap of `inlet` up to `step`, and of `outlet` behind it.
Case rayleigh_step(double inlet, double step, double bearing_number) {
  Case problem = wide_bearing(outlet, bearing_number, 101);
  problem.slider.base_recess = inlet - outlet;
  problem.slider.rails = {{"land", {{step, 0}, {length, 0}, {length, width}, {step, width}}, {0.0}}};
  return problem;
}

/// The load of a 2:1 wedge. Its flow q is the same everywhere, so dp/dx = (p h U / 2 - q) / Γ. This integrates that
/// upstream, in which direction it is stable, and bisects for the q that gives ambient pressure at the inlet.
double wedge_load_by_ode(double speed, const std::function<double(double)>& flow_factor) {
  constexpr int steps = 4000;
  constexpr double dx = -length / steps;
  double low = ambient * outlet * speed / 2, high = 2 * low, load = 0;
  for (int trial = 0; trial < 32; ++trial) {
    const double flow = (low + high) / 2;
    const auto slope = [&](double x, double p) {
      const double h = outlet * (2 - x / length);
      return (p * h * speed / 2 - flow) * 12 * viscosity / (p * h * h * h * flow_factor(62.5e-9 * ambient / (p * h)));
    };
    double p = ambient;
    load = 0;
    for (int step = 0; step < steps; ++step) {
      const double x = length + step * dx;
      const double k1 = slope(x, p), k2 = slope(x + dx / 2, p + dx / 2 * k1);
      const double k3 = slope(x + dx / 2, p + dx / 2 * k2), k4 = slope(x + dx, p + dx * k3);
      load -= width * dx * (p - ambient + dx * (k1 + k2 + k3) / 6);
      p += dx * (k1 + 2 * k2 + 2 * k3 + k4) / 6;
    }
    (p > ambient ? high : low) = flow;
  }
  return load;
}

/// The order of convergence that the loads on three uniform grids show.
double observed_order(const Device& device, Case problem, const std::array<std::array<int, 2>, 3>& grids) {
  problem.grid.spacing = Grid::Spacing::uniform;
  std::vector<double> loads;
  for (const auto& nodes : grids) {
    problem.grid.nodes = nodes;
    loads.push_back(Solver(device).solve(problem).load);
  }
  return std::log2((loads[0] - loads[1]) / (loads[1] - loads[2]));
}

AIRFILM_ON_BOTH_BACKENDS(KnownAnswer);

TEST_P(KnownAnswer, WideWedgeFollowsItsOde) {
  const FlowRateTable table(Rarefaction::fukui_kaneko, 1);
  const std::pair<Rarefaction, std::function<double(double)>> models[] = {
      {Rarefaction::fukui_kaneko, [&](double k) { return table.flow_factor(k); }},
      {Rarefaction::first_order, [](double k) { return 1 + 6 * k; }},
      {Rarefaction::one_and_a_half_order, [](double k) { return 1 + 6 * k + 8 * k * k / 3; }},
      {Rarefaction::second_order, [](double k) { return 1 + 6 * k + 6 * k * k; }},
      {Rarefaction::continuum, [](double) { return 1.0; }}};
  for (const auto& [model, flow_factor] : models) {
    Case problem = wide_bearing(2 * outlet, 758, 2049);
    problem.gas.rarefaction = model;
    const double expected = wedge_load_by_ode(problem.disk.speed, flow_factor);
    EXPECT_NEAR(Solver(device).solve(problem).load / expected, 1, 1e-4) << static_cast<int>(model);
  }
}

TEST_P(KnownAnswer, SlowPlaneSliderIsIncompressible) {
  constexpr double ratio = 2.2, bearing_number = 1e-3;
  const Result result = Solver(device).solve(wide_bearing(ratio * outlet, bearing_number, 257));
  const double scale = bearing_number * ambient;  // 6 μ U L / h².
  const double mean = scale * (std::log(ratio) - 2 * (ratio - 1) / (ratio + 1)) / std::pow(ratio - 1, 2);
  EXPECT_NEAR(result.load / (mean * length * width), 1, 1e-4);
  EXPECT_NEAR((result.max_pressure - ambient) / (scale * (ratio - 1) / (4 * ratio * (ratio + 1))), 1, 1e-4);
}

TEST_P(KnownAnswer, SlowRayleighStepIsIncompressible) {
  constexpr double inlet = 1.87 * outlet, step = 0.72 * length;
  const Case problem = rayleigh_step(inlet, step, 1e-3);
  const Result result = Solver(device).solve(problem);
  const double peak = 6 * viscosity * problem.disk.speed * (inlet - outlet) /
                      (std::pow(inlet, 3) / step + std::pow(outlet, 3) / (length - step));
  EXPECT_NEAR((result.max_pressure - ambient) / peak, 1, 1e-4);
  EXPECT_NEAR(result.load / (peak * length * width / 2), 1, 1e-4);
  EXPECT_NEAR(result.center_of_force.x / ((length + step) / 3), 1, 1e-3);
}

TEST_P(KnownAnswer, FastFilmKeepsTheProductOfPressureAndGap) {
  Case wedge = wide_bearing(3 * outlet, 1e6, 1001);
  wedge.grid.spacing = Grid::Spacing::uniform;
  const Solved solved = solve_on(device, wedge);
  // Upwinding shifts the gap by half a cell, which is at most a thousandth of it.
  for (int i = 0; i < 1000; ++i) {
    ASSERT_NEAR(solved.pressure(i, 1) * solved.maps.gap[solved.index(i, 1)] / (ambient * 3 * outlet), 1, 1e-3) << i;
  }
  EXPECT_NEAR(Solver(device).solve(rayleigh_step(5 * outlet, 0.4 * length, 1e6)).max_pressure / ambient, 5, 1e-6);
}

TEST_P(KnownAnswer, MassIsConservedBetweenClosedSides) {
  Case problem = etched_slider(65, 49);
  problem.edges.inner.kind = problem.edges.outer.kind = Edge::Kind::closed;
  problem.solver.tolerance = 1e-10;
  const Solved solved = solve_on(device, problem);
  const std::vector<double>& y = solved.result.y;
  std::vector<double> flows(solved.result.x.size());
  for (std::size_t i = 0; i < flows.size(); ++i) {
    for (std::size_t j = 0; j + 1 < y.size(); ++j) {
      const double mean =
          (solved.maps.flow_x.at(solved.index(i, j)) + solved.maps.flow_x.at(solved.index(i, j + 1))) / 2;
      flows[i] += mean * (y[j + 1] - y[j]);
    }
  }
  EXPECT_GT(flows[0], 0);
  EXPECT_THAT(flows, testing::Each(testing::DoubleNear(flows[0], 1e-6 * flows[0])));
}

TEST_P(KnownAnswer, MirroredSliderHasMirroredPressure) {
  constexpr int nx = 41, ny = 34;
  Case problem = etched_slider(nx, ny);
  problem.disk = {.speed = 12, .skew = 0.2};
  problem.grid.spacing = Grid::Spacing::uniform;
  problem.solver.tolerance = 1e-10;
  const Solved original = solve_on(device, problem);
  const Slider& slider = problem.slider;
  const auto [height, pitch, roll] = original.result.attitude;

  for (const bool across : {true, false}) {
    Case mirrored = problem;
    mirrored.slider.twist = -slider.twist;
    mirrored.disk.skew = across ? -problem.disk.skew : std::numbers::pi - problem.disk.skew;
    mirrored.attitude =
        across ? Attitude{height, pitch, -roll} : Attitude{height + pitch * slider.length, -pitch, roll};
    for (Rail& rail : mirrored.slider.rails) {
      for (Point& at : rail.points) at = across ? Point{at.x, slider.width - at.y} : Point{slider.length - at.x, at.y};
    }
    const Solved image = solve_on(device, mirrored);
    for (int n = 0; n < nx * ny; ++n) {
      const int i = n % nx, j = n / nx;
      const double twin = across ? image.pressure(i, ny - 1 - j) : image.pressure(nx - 1 - i, j);
      // The etched recess is sampled in float32.
      ASSERT_NEAR(twin / original.pressure(i, j), 1, 1e-6) << across << " " << i << " " << j;
    }
  }
}

TEST_P(KnownAnswer, SmoothSliderConvergesAtSecondOrder) {
  Case problem = wide_bearing(2 * outlet, 5, 3);
  problem.gas.rarefaction = Rarefaction::fukui_kaneko;
  problem.slider = {.length = length, .width = 0.8 * length, .crown = 8e-9, .camber = 5e-9, .twist = 3e-9};
  problem.disk.skew = 0.2;
  problem.edges = {};
  EXPECT_NEAR(observed_order(device, problem, {{{33, 33}, {65, 65}, {129, 129}}}), 2, 0.05);
}

TEST_P(KnownAnswer, UnresolvedOutletLayerConvergesAtFirstOrder) {
  EXPECT_NEAR(observed_order(device, wide_bearing(2 * outlet, 1e6, 3), {{{65, 3}, {129, 3}, {257, 3}}}), 1, 0.05);
}

}  // namespace
}  // namespace airfilm::test
