#include "airfilm/film_solver.hpp"

#include <atomic>
#include <complex>
#include <cstdlib>
#include <future>
#include <numbers>

#include "kernels/field.hpp"
#include "tests/support/backends.hpp"
#include "tests/validation/cases.hpp"

namespace {
std::atomic<long> allocations;
}

// These count the allocations of the whole program.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes + 1)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes + 1); }
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace airfilm::test {
namespace {

using std::numbers::pi;

AIRFILM_ON_BOTH_BACKENDS(EmbeddedFilm);

constexpr double length = 1e-3, width = 0.6e-3;

/// A film of continuum air on even nodes.
Case plate(int nx, int ny, double speed) {
  Case problem;
  problem.gas.rarefaction = Rarefaction::continuum;
  problem.disk.speed = speed;
  for (int i = 0; i < nx; ++i) problem.grid.x.push_back(length * i / (nx - 1));
  for (int j = 0; j < ny; ++j) problem.grid.y.push_back(width * j / (ny - 1));
  return problem;
}

std::vector<double> wedge(const Case& problem, double least) {
  std::vector<double> gap;
  for (const double y : problem.grid.y) {
    for (const double x : problem.grid.x) gap.push_back(least + 3e-4 * (length - x) + 5e-5 * y);
  }
  return gap;
}

std::vector<double> pressure_of(const FilmSolver& film) {
  std::vector<double> pressure(std::size_t{1} * film.pressure().nx * film.pressure().ny);
  film.copy_pressure(pressure.data());
  return pressure;
}

// The linearised film has a double sine series (Blech, 1983). Its real part is a spring, and the rest a damper.
TEST_P(EmbeddedFilm, TheSqueezeFilmOfARectangularPlateFollowsItsSeries) {
  constexpr double gap = 2e-6, strain = 1e-3;
  constexpr int steps = 100, periods = 5;
  const Case problem = plate(65, 49, 0);
  const double ambient = problem.gas.ambient_pressure;
  const double diffusivity = ambient * gap * gap / (12 * problem.gas.viscosity);
  for (const double frequency : {2e3, 2e4}) {
    const std::complex<double> s(0, 2 * pi * frequency);
    std::complex<double> series;
    for (int m = 1; m < 200; m += 2) {
      for (int n = 1; n < 200; n += 2) {
        const double decay = diffusivity * pi * pi * (m * m / (length * length) + n * n / (width * width));
        series -= 64 / std::pow(pi * pi * m * n, 2) * s / (s + decay) * ambient * length * width * strain;
      }
    }

    FilmSolver film(problem, device);
    const std::vector<double> level(std::size_t{65} * 49, gap);
    film.set_gap(level.data());
    EXPECT_NEAR(film.solve_steady().film.normal, 0, 1e-12);
    std::complex<double> amplitude;
    for (int k = 1; k <= steps * periods; ++k) {
      const double angle = 2 * pi * k / steps;
      film.set_attitude({gap * strain * std::sin(angle)});
      const double force = film.try_step(1 / (frequency * steps)).film.normal;
      film.accept_step();
      if (k > steps * (periods - 1)) amplitude += 2 * force / steps * std::complex(std::sin(angle), std::cos(angle));
    }
    EXPECT_NEAR(amplitude.real() / series.real(), 1, 0.005) << frequency;
    EXPECT_NEAR(amplitude.imag() / series.imag(), 1, 0.005) << frequency;
    EXPECT_NEAR(film.time() * frequency, periods, 1e-10);
  }
}

TEST_P(EmbeddedFilm, AHostsGapOverAnEtchedSliderGivesTheSteadySolversAnswer) {
  Case problem = etched_slider(41, 31);
  problem.analysis.stiffness = true;
  problem.forces.voltage = 2;
  const auto [expected, maps] = solve_on(device, problem);

  // The attitude comes as a field in the device's memory, with padded rows.
  const Attitude attitude = *std::exchange(problem.attitude, std::nullopt);
  problem.grid = {.x = expected.x, .y = expected.y};
  std::vector<double> rows(31 * 50, NAN);
  for (int j = 0; j < 31; ++j) {
    for (int i = 0; i < 41; ++i) {
      rows[j * 50 + i] =
          attitude.height + attitude.pitch * (800e-6 - expected.x[i]) - attitude.roll * (expected.y[j] - 300e-6);
    }
  }
  const auto executor = Executor::on(device);
  Buffer<double> gap;
  gap.upload(*executor, rows);
  executor->synchronize();

  FilmSolver film(problem, device);
  film.set_gap(gap.data(), 50);
  const FilmLoads& loads = film.solve_steady();
  EXPECT_NEAR(loads.film.normal / expected.load, 1, 1e-5);
  EXPECT_NEAR(loads.shear.x / expected.forces.at("shear").x, 1, 1e-5);
  EXPECT_NEAR(loads.electrostatic.normal / expected.forces.at("electrostatic").normal, 1, 1e-9);
  EXPECT_THAT(pressure_of(film), testing::Pointwise(testing::DoubleNear(1), maps.pressure));
  for (int k = 0; k < 3; ++k) EXPECT_NEAR(film.stiffness()[k][k] / (*expected.stiffness)[k][k], 1, 1e-3);
  EXPECT_EQ(film.solve_steady().iterations, 1);

  const MapView view = film.pressure();
  double inner = 0;
  executor->copy(&inner, view.data + 20 * view.row_stride + 30, sizeof inner);
  executor->synchronize();
  EXPECT_EQ(inner, pressure_of(film)[20 * 41 + 30]);
}

TEST_P(EmbeddedFilm, ARetakenStepLeavesNoTrace) {
  Case problem = plate(33, 21, 10);
  problem.solver.tolerance = 1e-8;
  FilmSolver direct(problem, device), hesitant(problem, device);
  for (FilmSolver* film : {&direct, &hesitant}) {
    film->set_gap(wedge(problem, 200e-9).data());
    film->solve_steady();
  }
  for (int k = 1; k <= 8; ++k) {
    hesitant.set_gap(wedge(problem, 150e-9).data());
    hesitant.try_step(k % 2 == 0 ? 1e-6 : 3e-7);
    if (k == 3) {
      hesitant.set_gap(wedge(problem, -1e-9).data());
      EXPECT_THAT([&] { hesitant.try_step(1e-6); }, FailsWith(Fault::no_answer, "-1 nm at x = 1000 um, y = 0 um"));
    }
    for (FilmSolver* film : {&direct, &hesitant}) {
      film->set_gap(wedge(problem, 200e-9 - k * 5e-9).data());
      if (k == 5 && film == &hesitant) {
        const Progress cancel = [](const Iteration&) { return false; };
        EXPECT_THAT([&] { film->try_step(1e-6, cancel); }, FailsWith(Fault::no_answer, "cancelled"));
      }
      film->try_step(1e-6);
      film->accept_step();
    }
  }
  EXPECT_THAT(pressure_of(hesitant), testing::Pointwise(testing::DoubleNear(0.02), pressure_of(direct)));
  EXPECT_EQ(hesitant.time(), direct.time());
}

TEST_P(EmbeddedFilm, AStepsStiffnessIsTheDerivativeOfItsForce) {
  Case problem = plate(33, 21, 10);
  problem.solver.tolerance = 1e-8;
  FilmSolver film(problem, device);
  film.set_gap(wedge(problem, 200e-9).data());
  film.solve_steady();
  const double steady = film.stiffness()[0][0];
  const auto force_at = [&](double height) {
    film.set_attitude({height});
    return film.try_step(1e-6).film.normal;
  };
  const double slope = (force_at(-1e-10) - force_at(1e-10)) / 2e-10;
  force_at(0);
  EXPECT_NEAR(film.stiffness()[0][0] / slope, 1, 1e-3);
  EXPECT_GT(slope, 1.5 * steady);
}

TEST_P(EmbeddedFilm, TheTimeLoopDoesNotAllocate) {
  const Case problem = plate(33, 21, 10);
  std::vector<double> gap = wedge(problem, 200e-9), pressure(gap.size());
  FilmSolver film(problem, device);
  film.set_gap(gap.data());
  film.solve_steady();
  const auto step = [&](int k) {
    for (double& h : gap) h += 2e-8 * std::sin(k);
    film.set_gap(gap.data());
    film.set_disk({.speed = 10 + 0.1 * k});
    film.try_step(3e-6);
    film.try_step(1e-6 * (1 + k % 3));
    film.stiffness();
    film.copy_pressure(pressure.data());
    film.accept_step();
  };
  step(0);
  const std::size_t bytes = film.allocated_bytes();
  const double* address = film.pressure().data;
  const long before = allocations;
  for (int k = 1; k < 20; ++k) step(k);
  film.solve_steady();
  EXPECT_EQ(allocations - before, 0);
  EXPECT_EQ(film.allocated_bytes(), bytes);
  EXPECT_EQ(film.pressure().data, address);
}

TEST_P(EmbeddedFilm, SolversOnSeveralThreadsShareNothing) {
  const auto job = [&](double speed) {
    const Case problem = plate(33, 21, speed);
    FilmSolver film(problem, device);
    for (int k = 0; k < 10; ++k) {
      film.set_gap(wedge(problem, 200e-9 - k * 5e-9).data());
      k == 0 ? film.solve_steady() : film.try_step(1e-6);
      if (k > 0) film.accept_step();
    }
    return pressure_of(film);
  };
  auto slow = std::async(std::launch::async, job, 5), fast = std::async(std::launch::async, job, 20);
  EXPECT_EQ(slow.get(), job(5));
  EXPECT_EQ(fast.get(), job(20));
}

TEST_P(EmbeddedFilm, MisuseIsRefused) {
  const auto refused = [](const auto& call, const char* words) {
    EXPECT_THAT(call, FailsWith(Fault::bad_input, words));
  };
  refused([&] { FilmSolver(Case{}, device); }, "needs its nodes");
  const Case problem = plate(9, 7, 10);
  FilmSolver film(problem, device);
  std::vector<double> gap = wedge(problem, 200e-9);
  refused([&] { film.set_gap(nullptr); }, "null");
  refused([&] { film.set_gap(gap.data(), 8); }, "row stride of 8");
  refused([&] { film.set_attitude({NAN}); }, "attitude.height");
  refused([&] { film.try_step(1e-6); }, "steady film first");
  film.set_gap(gap.data());
  film.solve_steady();
  refused([&] { film.accept_step(); }, "no step");
  refused([&] { film.try_step(0); }, "positive");
  film.try_step(1e-6);
  gap[20] = INFINITY;
  film.set_gap(gap.data());
  refused([&] { film.accept_step(); }, "unchanged since");
  refused([&] { film.stiffness(); }, "unchanged since");
  refused([&] { film.try_step(1e-6); }, "not a finite number");
}

}  // namespace
}  // namespace airfilm::test
