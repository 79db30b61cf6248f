#include "solver/linear/linear_solver.hpp"

#include <cmath>
#include <random>

#include "tests/support/backends.hpp"

namespace airfilm::test {
namespace {

/// Upwind convection and diffusion, with a conductance that jumps, and a known solution.
struct Problem {
  Extent size;
  std::vector<float> entries[5];
  std::vector<double> solution;
  std::vector<float> rhs;

  Problem(Extent extent, unsigned seed, double jump = 1e4)
      : size(extent), solution(extent.with_planes(1).size()), rhs(solution.size()) {
    std::mt19937 random(seed);
    for (double& value : solution) value = 1 + static_cast<double>(random() % 1000) / 1000;
    for (auto& band : entries) band.resize(solution.size());
    const auto conductance = [&](int i, int j) {
      return (3 * i / size.nx + 2 * j / size.ny + seed) % 3 == 1 ? jump : 1.0;
    };
    for (int j = 0; j < size.ny; ++j) {
      for (int i = 0; i < size.nx; ++i) {
        const int k = j * size.nx + i;
        double product = 0;
        for_neighbours<5>([&](int dx, int dy) {
          const double coupling =
              std::min(conductance(i, j), conductance(std::max(i + dx, 0), std::max(j + dy, 0))) + (dx < 0 ? 2 : 0);
          const bool inside = i + dx >= 0 && i + dx < size.nx && j + dy >= 0 && j + dy < size.ny;
          (inside ? entries[neighbour_index(dx, dy)][k] : entries[4][k]) +=
              static_cast<float>(inside ? -coupling : coupling);
          product += coupling * (solution[k] - (inside ? solution[k + dy * size.nx + dx] : 0));
        });
        rhs[k] = static_cast<float>(product);
      }
    }
  }

  void load(Executor& executor, const LinearSolver<float>& solver, int matrix, int side) const {
    const auto put = [&](const View<float>& view, int plane, const std::vector<float>& values) {
      executor.copy_rows(&view(0, 0, plane), view.pitch * sizeof(float), values.data(), size.nx * sizeof(float),
                         size.nx * sizeof(float), size.ny);
    };
    for (int band = 0; band < 5; ++band) put(solver.matrices().entries, 5 * matrix + band, entries[band]);
    put(solver.rhs(), side, rhs);
  }

  double error(const std::vector<double>& x) const {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) sum += (x[k] - solution[k]) * (x[k] - solution[k]);
    return std::sqrt(sum / static_cast<double>(x.size()));
  }
};

AIRFILM_ON_BOTH_BACKENDS(Linear);

TEST_P(Linear, MultigridTakesAFewCyclesOnAnyRectangle) {
  const auto executor = Executor::on(device);
  for (const Extent size : {Extent{1, 1}, {1, 40}, {2, 3}, {49, 49}, {64, 65}, {700, 5}, {3, 700}, {200, 301}}) {
    const Problem problem(size, 1);
    LinearSolver<float> solver(*executor, size, {}, 1, true);
    problem.load(*executor, solver, 0, 0);
    const Field<double> x(*executor, size);
    solver.prepare({1});
    const Standing standing = solver.solve(x, {{1e-9}})[0];
    SCOPED_TRACE(testing::Message() << size.nx << " x " << size.ny);
    EXPECT_LE(standing.residual, 1e-9);
    EXPECT_LE(standing.iterations, 24);
    EXPECT_LT(problem.error(x.download(*executor, 0)), 1e-3);  // The right-hand side is rounded to single precision.
  }
}

TEST_P(Linear, AWCycleLeavesLessErrorThanAVCycle) {
  const auto executor = Executor::on(device);
  const Problem problem({600, 530}, 1);
  LinearSolver<float> system(*executor, problem.size, {}, 1, false);
  problem.load(*executor, system, 0, 0);
  Buffer<int> active;
  active.upload(*executor, std::vector{1});
  const Batch batch{1, active.data()};
  Multigrid<float> multigrid(*executor, system.matrices(), {}, 1, true);
  multigrid.coarsen(batch);
  const auto error_after = [&](Cycle shape) {
    const Field<float> x(*executor, problem.size);
    multigrid.cycle(system.rhs(), x, batch, shape);
    const std::vector<float> values = x.download(*executor, 0);
    return problem.error({values.begin(), values.end()});
  };
  EXPECT_LT(error_after(Cycle::w), 0.7 * error_after(Cycle::v));
}

TEST_P(Linear, AdiAloneReachesTheSameAnswer) {
  const auto executor = Executor::on(device);
  const Problem problem({30, 21}, 2, 10);  // ADI crawls where an island conducts far better than its shore.
  LinearSolver<float> solver(*executor, problem.size, {}, 1, false);
  problem.load(*executor, solver, 0, 0);
  const Field<double> x(*executor, problem.size);
  solver.prepare({1});
  EXPECT_LE(solver.solve(x, {{1e-9}})[0].residual, 1e-9);
  EXPECT_LT(problem.error(x.download(*executor, 0)), 1e-3);
}

TEST_P(Linear, EachSystemOfABatchGetsWhatItAskedFor) {
  const auto executor = Executor::on(device);
  const Extent size{90, 70, 2};
  const Problem problems[] = {{size, 1}, {size, 2}};
  LinearSolver<float> solver(*executor, size, {}, 2, true);
  for (int side = 0; side < 4; ++side) problems[side / 2].load(*executor, solver, side / 2, side);
  const Field<double> x(*executor, size.with_planes(4));
  solver.prepare({1, 1});
  const std::vector<Standing> first = solver.solve(x, {{1e-9}, {}, {1e-2}, {1e-9}});
  EXPECT_LT(problems[0].error(x.download(*executor, 0)), 1e-3);
  EXPECT_THAT(x.download(*executor, 1), testing::Each(0.0));
  EXPECT_LT(first[2].iterations, first[3].iterations);
  EXPECT_LT(problems[1].error(x.download(*executor, 3)), 1e-3);

  const std::vector<Standing> again = solver.solve(x, {{1e-8, false}, {}, {1e-9, false}, {}});
  EXPECT_EQ(again[0].iterations, 0);
  EXPECT_LT(problems[0].error(x.download(*executor, 0)), 1e-3);
  EXPECT_LT(problems[1].error(x.download(*executor, 2)), 1e-3);
}

/// A cycle that diverges gives directions that are nearly alike, and rounding then makes such products.
TEST(Gcr, ADirectionThatPromisesMoreThanTheWholeResidualIsNoConvergence) {
  KrylovState<float> state{.rhs_norm2 = 1, .restart_norm2 = 1, .tolerance = 1e-5, .pivot = {1}};
  int active = 1;
  Standing standing;
  const AddDirection<float> second{{.states = &state, .active = &active, .standings = &standing, .most_iterations = 9},
                                   1};
  AddDirection<float>::Products products{};
  products.values[0] = 1;                    // With the first direction.
  products.values[krylov_depth - 1] = 1e-4;  // With the residual.
  products.values[krylov_depth] = 1 + 1e-9;  // With itself.
  products.values[krylov_depth + 1] = 0.25;  // The residual with itself.
  second.finish(0, products);
  EXPECT_TRUE(standing.active);
  EXPECT_EQ(standing.residual, 0.5);
}

TEST_P(Linear, StopsAtOnceOnANaN) {
  const auto executor = Executor::on(device);
  Problem problem({20, 20}, 1);
  problem.rhs[50] = NAN;
  LinearSolver<float> solver(*executor, problem.size, {}, 1, true);
  problem.load(*executor, solver, 0, 0);
  const Field<double> x(*executor, problem.size);
  solver.prepare({1});
  const Standing standing = solver.solve(x, {{1e-6}})[0];
  EXPECT_TRUE(std::isnan(standing.residual));
  EXPECT_EQ(standing.iterations, 0);
}

}  // namespace
}  // namespace airfilm::test
