// The C interface gives the bits of the C++ one, and turns each failure into a status and a message.

#include <memory>
#include <thread>

#include "airfilm/airfilm.h"
#include "airfilm/film_solver.hpp"
#include "tests/bindings/pad.hpp"
#include "tests/support/backends.hpp"

namespace airfilm {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;

template <class Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

/// Throws a failed status again, for `FailsWith`.
void check(int status) {
  if (status != AIRFILM_OK) throw Error(static_cast<Fault>(status), airfilm_last_error());
}

#define EXPECT_FAILS(call, fault, words) EXPECT_THAT([&] { check(call); }, test::FailsWith(Fault::fault, words))

template <class Handle, class... Parameters, class... Arguments>
Owned<Handle> made(int (*create)(Handle**, Parameters...), void (*destroy)(Handle*), Arguments... arguments) {
  Handle* handle = nullptr;
  check(create(&handle, arguments...));
  return {handle, destroy};
}

/// The case of `test::pad`.
Owned<airfilm_case> c_pad() {
  auto problem = made(airfilm_case_create, airfilm_case_destroy);
  const airfilm_slider body{1e-3, 0.8e-3, 0.2e-3, 1e-6, 9e-9, 3e-9, 1e-9, 0.1e-3, 0.005};
  const double points[]{0, 0.1e-3, 1e-3, 0.1e-3, 1e-3, 0.6e-3, 0, 0.7e-3};
  const airfilm_gas gas{9e4, 1.9e-5, 70e-9, 0.9, AIRFILM_FIRST_ORDER};
  const airfilm_disk disk{.rotation = 600, .radius = 0.02, .skew = 0.1, .seek_velocity = 0.3};
  const airfilm_attitude attitude{80e-9, 120e-6, 5e-6};
  check(airfilm_case_set_slider(problem.get(), &body));
  check(airfilm_case_add_rail(problem.get(), 4, points, 2e-9));
  check(airfilm_case_set_gas(problem.get(), &gas));
  check(airfilm_case_set_disk(problem.get(), &disk));
  check(airfilm_case_set_attitude(problem.get(), &attitude));
  check(airfilm_case_set_grid(problem.get(), 33, 21, nullptr, nullptr));
  return problem;
}

airfilm_device c_device(const Device& device) { return {static_cast<int>(device.backend), device.index}; }

AIRFILM_ON_BOTH_BACKENDS(CInterface);

TEST_P(CInterface, FliesAsCppDoes) {
  Case problem = test::pad();
  problem.suspension = {0.015, Point{0.55e-3, 0.37e-3}, 1e-7, -2e-8};
  problem.edges.inner = {Edge::Kind::pressure, 9.1e4};
  problem.edges.outer = {Edge::Kind::closed};
  problem.solver.tolerance = 1e-8;
  Solver solver(device);
  const Result expected = solver.solve(problem);

  const auto handle = c_pad();
  const airfilm_suspension suspension{0.015, 0.55e-3, 0.37e-3, 1e-7, -2e-8};
  check(airfilm_case_set_suspension(handle.get(), &suspension));
  check(airfilm_case_set_edge(handle.get(), AIRFILM_INNER, AIRFILM_PRESSURE, 9.1e4));
  check(airfilm_case_set_edge(handle.get(), AIRFILM_OUTER, AIRFILM_CLOSED, 0));
  check(airfilm_case_set_tolerance(handle.get(), 1e-8));
  const airfilm_device where = c_device(device);
  const auto c_solver = made(airfilm_solver_create, airfilm_solver_destroy, &where);
  airfilm_result result;
  check(airfilm_solver_solve(c_solver.get(), handle.get(), &result));

  EXPECT_EQ((Attitude{result.attitude.height, result.attitude.pitch, result.attitude.roll}), expected.attitude);
  EXPECT_EQ(result.min_gap, expected.min_gap.height);
  EXPECT_EQ((Point{result.min_gap_x, result.min_gap_y}), expected.min_gap.at);
  EXPECT_THAT(result.center_of_force, ElementsAre(expected.center_of_force.x, expected.center_of_force.y));
  EXPECT_THAT((std::array{result.load, result.negative_load, result.max_pressure, result.min_pressure}),
              ElementsAre(expected.load, expected.negative_load, expected.max_pressure, expected.min_pressure));
  ASSERT_TRUE(result.has_stiffness);
  for (int row = 0; row < 3; ++row) EXPECT_THAT(result.stiffness[row], ElementsAreArray((*expected.stiffness)[row]));

  std::vector<double> x(result.nx), pressure(result.nx * result.ny);
  check(airfilm_solver_copy_maps(c_solver.get(), x.data(), nullptr, pressure.data(), nullptr));
  EXPECT_EQ(x, expected.x);
  EXPECT_EQ(pressure, solver.maps().pressure);
}

TEST_P(CInterface, StepsTheFilmAsCppDoes) {
  Case problem = test::pad();
  problem.grid = {.x = {0, 0.2e-3, 0.5e-3, 0.8e-3, 1e-3}, .y = {0, 0.3e-3, 0.5e-3, 0.8e-3}};
  const std::vector<double> gap(20, 10e-9);
  FilmSolver film(problem, device);
  film.solve_steady();
  film.set_gap(gap.data());
  const FilmLoads expected = film.try_step(1e-6);
  std::vector<double> expected_pressure(20), pressure(20);
  film.copy_pressure(expected_pressure.data());

  const auto handle = c_pad();
  check(airfilm_case_set_grid(handle.get(), 5, 4, problem.grid.x.data(), problem.grid.y.data()));
  const airfilm_device where = c_device(device);
  const auto c_film = made(airfilm_film_create, airfilm_film_destroy, handle.get(), &where);
  airfilm_loads loads;
  check(airfilm_film_solve_steady(c_film.get(), &loads));
  check(airfilm_film_set_gap(c_film.get(), gap.data(), 0));
  check(airfilm_film_try_step(c_film.get(), 1e-6, &loads));
  EXPECT_THAT(
      (std::array{loads.film.normal, loads.film.pitch_moment, loads.film.roll_moment, loads.shear.x}),
      ElementsAre(expected.film.normal, expected.film.pitch_moment, expected.film.roll_moment, expected.shear.x));
  check(airfilm_film_copy_pressure(c_film.get(), pressure.data(), 0));
  EXPECT_EQ(pressure, expected_pressure);
  std::array<double, 9> stiffness{};
  check(airfilm_film_stiffness(c_film.get(), stiffness.data()));
  EXPECT_EQ(stiffness[1], film.stiffness()[0][1]);
  check(airfilm_film_accept_step(c_film.get()));
  double time = 0;
  check(airfilm_film_time(c_film.get(), &time));
  EXPECT_EQ(time, 1e-6);
}

TEST(CFailures, ProgressCancelsAndLeavesNoMaps) {
  const airfilm_device cpu{AIRFILM_CPU};
  const auto solver = made(airfilm_solver_create, airfilm_solver_destroy, &cpu);
  int calls = 0;
  const auto twice = [](void* user, double /*residual*/) -> int { return ++*static_cast<int*>(user) < 2; };
  check(airfilm_solver_set_progress(solver.get(), twice, &calls));
  airfilm_result result;
  EXPECT_FAILS(airfilm_solver_solve(solver.get(), c_pad().get(), &result), no_answer, "cancel");
  EXPECT_EQ(calls, 2);
  EXPECT_FAILS(airfilm_solver_copy_maps(solver.get(), nullptr, nullptr, nullptr, nullptr), bad_input, "no maps");
}

TEST(CFailures, NameTheirCause) {
  const auto problem = c_pad();
  const double nodes[]{0, 1, 2};
  EXPECT_FAILS(airfilm_case_set_disk(nullptr, nullptr), bad_input, "the case is a null pointer");
  EXPECT_FAILS(airfilm_case_set_edge(problem.get(), 4, AIRFILM_CLOSED, 0), bad_input, "4 is not an edge");
  EXPECT_FAILS(airfilm_case_set_grid(problem.get(), 3, 3, nodes, nullptr), bad_input, "both x and y");

  const airfilm_device missing{AIRFILM_CUDA_GPU, 999};
  const airfilm_device cpu{AIRFILM_CPU};
  const auto solver = made(airfilm_solver_create, airfilm_solver_destroy, &cpu);
  airfilm_solver* failed = solver.get();
  EXPECT_FAILS(airfilm_solver_create(&failed, &missing), system, "CUDA");
  EXPECT_EQ(failed, nullptr);

  airfilm_result result;
  check(airfilm_case_set_tolerance(problem.get(), -1));
  EXPECT_FAILS(airfilm_solver_solve(solver.get(), problem.get(), &result), bad_input, "solver.tolerance");
  std::thread([] { EXPECT_STREQ(airfilm_last_error(), ""); }).join();
}

TEST(CTridiagonal, SolvesWithSharedBandsAndReportsASingularSystem) {
  const airfilm_device cpu{AIRFILM_CPU};
  const std::int64_t shape[]{3, 2}, shared[]{1, 0};
  const auto plan = made(airfilm_tridiagonal_create, airfilm_tridiagonal_destroy, &cpu, AIRFILM_FLOAT32, 2, shape,
                         nullptr, shared, 0, AIRFILM_PERIODIC + AIRFILM_FACTORED);
  const float side[]{-1, -1, -1}, dominant[]{4, 4, 4}, singular[]{2, 2, 2}, rhs[]{-1, 2, 4, 2, 9, 2};
  float x[6];
  check(airfilm_tridiagonal_factor(plan.get(), side, dominant, side));
  check(airfilm_tridiagonal_solve_factored(plan.get(), rhs, x));
  check(airfilm_tridiagonal_check(plan.get()));
  EXPECT_THAT(x, testing::Pointwise(testing::FloatNear(1e-5F), std::array<float, 6>{1, 1, 2, 1, 3, 1}));

  check(airfilm_tridiagonal_solve(plan.get(), side, singular, side, rhs, x));
  EXPECT_FAILS(airfilm_tridiagonal_check(plan.get()), no_answer, "singular");
  std::int8_t statuses[2];
  check(airfilm_tridiagonal_statuses(plan.get(), statuses));
  EXPECT_THAT(statuses, testing::Each(AIRFILM_SINGULAR));
}

}  // namespace
}  // namespace airfilm
