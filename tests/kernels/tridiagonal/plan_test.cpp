// Shapes, layouts and the calls of a plan, with matrices that are easy to solve.

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "kernels/executor.hpp"
#include "kernels/text.hpp"
#include "tests/kernels/tridiagonal/trial.hpp"
#include "tests/support/backends.hpp"

namespace airfilm::tridiagonal::test {
namespace {

using airfilm::test::FailsWith;
using Numbers = std::vector<std::int64_t>;

AIRFILM_ON_BOTH_BACKENDS(Tridiagonal);

/// Dominant rows, but a zero where the elimination of every third system starts.
RowSource some_need_pivoting(std::uint64_t seed) {
  return [random = Random(seed)](std::int64_t system, std::int64_t k) mutable {
    Row<Number> row = random.dominant_row();
    if (system % 3 == 1 && k == 0) row = {row.lower * 0.1, 0, row.diagonal, row.rhs};
    if (system % 3 == 1 && k == 1) row = {row.diagonal, row.lower, row.upper, row.rhs};
    return row;
  };
}

void expect_some_pivoted(const std::vector<Answer>& answers, Element element) {
  for (std::size_t system = 0; system < answers.size(); ++system) {
    expect_solved({answers[system]}, element, system % 3 == 1 ? Status::pivoted : Status::solved);
  }
}

TEST_P(Tridiagonal, SolvesAKnownSystem) {
  const RowSource second_difference = [](std::int64_t, std::int64_t) { return Row<Number>{-1, 2, -1, 2}; };
  const Answer answer = run_trial(device, Problem::uniform(Element::float64, {{9}}), second_difference).at(0);
  for (int k = 0; k < 9; ++k) EXPECT_NEAR(answer.x[k].re, (k + 1) * (9 - k), 1e-13);
}

TEST_P(Tridiagonal, SolvesEveryLengthTo300) {
  for (int n = 1; n <= 300 && !HasFailure(); ++n) {
    for (const bool interleaved : {false, true}) {
      for (const Element element : {Element::float32, Element::float64, all_elements[2 + n % 2]}) {
        SCOPED_TRACE(text("n ", n, ", interleaved ", interleaved, ", element ", static_cast<int>(element)));
        Problem problem = batch_of(element, n, n % 3 == 0 ? 20 : 5, interleaved);
        problem.periodic = n % 5 == 0;
        if (n == 1) expect_solved(run_trial(device, problem, dominant_rows()), element);
        if (n > 1) expect_some_pivoted(run_trial(device, problem, some_need_pivoting(n), {n % 2 == 0}), element);
      }
    }
  }
}

// These are the limits in tuning.cpp, pivoting.cuh and cpu_engine.cpp.
TEST_P(Tridiagonal, SolvesTheLengthsAroundEachChangeOfMethod) {
  for (const int edge : {512, 544, 640, 832, 1024, 1056, 2048, 2112, 4096, 4224, 8704, 16384, 16896, 33792}) {
    for (const int n : {edge - 1, edge, edge + 1}) {
      for (const bool interleaved : {false, true}) {
        const Element element = all_elements[(n + edge / 1024 % 3) % 4];
        SCOPED_TRACE(text("n ", n, ", interleaved ", interleaved, ", element ", static_cast<int>(element)));
        Problem problem = batch_of(element, n, edge > 8192 ? 2 : 9, interleaved);
        problem.periodic = n > edge;
        expect_some_pivoted(run_trial(device, problem, some_need_pivoting(n), {true}), element);
      }
    }
  }
}

// A GPU takes these in one pass, in its narrowest tiles.
TEST_P(Tridiagonal, SolvesLongInterleavedLinesWhoseRowsAreAligned) {
  for (const int n : {2049, 2561, 3100, 4095, 4096, 4097}) {
    for (const Element element : all_elements) {
      SCOPED_TRACE(text("n ", n, ", element ", static_cast<int>(element)));
      Problem problem = batch_of(element, n, 12, true);
      problem.periodic = n % 2 == 0;
      expect_some_pivoted(run_trial(device, problem, some_need_pivoting(n), {true}), element);
    }
  }
}

// A GPU tiles a batch that fills it otherwise than a small one.
TEST_P(Tridiagonal, SolvesLargeBatches) {
  const std::int64_t rows = device.backend == Backend::cuda ? 1 << 19 : 1 << 16;
  for (const int n : {8, 32, 33, 128, 321, 400, 416, 512, 700, 1024, 1025, 2048, 4096, 8192, 20000}) {
    for (const bool interleaved : {false, true}) {
      const Element element = real_elements[(n / 32 + (interleaved ? 1 : 0)) % 2];
      SCOPED_TRACE(text("n ", n, ", interleaved ", interleaved));
      const Problem problem = batch_of(element, n, rows / n + 4, interleaved);
      expect_some_pivoted(run_trial(device, problem, some_need_pivoting(n), {true}), element);
    }
  }
}

TEST_P(Tridiagonal, SolvesOneVeryLongSystem) {
  Problem problem = Problem::uniform(Element::float64, {{(1 << 20) + 3}});
  problem.periodic = true;
  expect_solved(run_trial(device, problem, dominant_rows()), problem.element);
  const RowSource unsafe = [rows = some_need_pivoting(1)](std::int64_t, std::int64_t k) { return rows(1, k); };
  expect_solved(run_trial(device, problem, unsafe, {true}), problem.element, Status::pivoted);
}

TEST_P(Tridiagonal, UsesTheMethodThatIsNamed) {
  for (const Method method : {Method::thomas, Method::pcr, Method::hybrid}) {
    for (const int n : {2, 31, 256, 257, 1000, 5000}) {
      for (const bool interleaved : {false, true}) {
        SCOPED_TRACE(text("method ", static_cast<int>(method), ", n ", n, ", interleaved ", interleaved));
        Problem problem = batch_of(all_elements[n % 4], n, 18, interleaved);
        problem.method = method;
        EXPECT_EQ(Plan(device, problem).method(), method);
        expect_some_pivoted(run_trial(device, problem, some_need_pivoting(n)), problem.element);
      }
    }
  }
}

TEST_P(Tridiagonal, PicksTheMethodFromTheShape) {
  EXPECT_EQ(Plan(device, batch_of(Element::float64, 8, 1 << 20, true)).method(), Method::thomas);
  EXPECT_EQ(Plan(device, batch_of(Element::float64, 1 << 20, 1, false)).method(), Method::hybrid);
}

TEST_P(Tridiagonal, AcceptsAnEmptyBatch) {
  Problem problem = Problem::uniform(Element::float32, {{3, 0, 7}});
  problem.factored = true;
  Plan plan(device, problem);
  plan.solve(nullptr, nullptr, nullptr, nullptr, nullptr);
  plan.factor(nullptr, nullptr, nullptr);
  plan.solve(nullptr, nullptr);
  EXPECT_NO_THROW(plan.check());
  EXPECT_EQ(plan.systems(), 0);
  EXPECT_TRUE(plan.statuses().empty());
}

TEST_P(Tridiagonal, SolvesTheShortestPeriodicSystems) {
  for (const Element element : all_elements) {
    for (int variant = 0; variant < 12; ++variant) {
      Problem problem = batch_of(element, 1 + variant % 3, 70, variant % 2 == 0);
      problem.periodic = true;
      problem.transposed = variant >= 6;
      expect_solved(run_trial(device, problem, dominant_rows(variant)), element);
    }
  }
}

TEST_P(Tridiagonal, IgnoresCornersPaddingAndScratch) {
  for (const std::int64_t n : {1, 2, 50, 777, 20001}) {
    for (int variant = 0; variant < 8; ++variant) {
      const Layout layout = variant % 2 == 0 ? Layout{{5, n}, {n + 3, 1}} : Layout{{5, n}, {1, 8}};
      Problem problem = Problem::uniform(Element::float64, layout);
      problem.transposed = variant / 2 % 2 == 1;
      problem.factored = variant >= 4;
      const RowSource rows = n == 1 ? dominant_rows() : some_need_pivoting(n);
      const std::vector<Answer> clean = run_trial(device, problem, RowSource(rows), {.filler = 0});
      const std::vector<Answer> dirty = run_trial(device, problem, RowSource(rows));
      for (int system = 0; system < 5; ++system) {
        ASSERT_EQ(clean[system].status, dirty[system].status);
        ASSERT_TRUE(clean[system].x == dirty[system].x) << "n " << n << ", variant " << variant;
      }
    }
  }
}

/// Dimensions in any order, with padding, gaps and reversals.
Layout random_layout(Random& random, const Numbers& shape) {
  std::vector<std::size_t> order(shape.size());
  std::iota(order.begin(), order.end(), 0);
  for (int d = static_cast<int>(order.size()) - 1; d > 0; --d) std::swap(order[d], order[random.below(d + 1)]);
  Layout layout{shape, Numbers(shape.size())};
  std::int64_t stride = random.below(6) == 0 ? 2 : 1;
  for (const std::size_t d : order) {
    layout.strides[d] = random.below(6) == 0 ? -stride : stride;
    stride *= shape[d] + (random.below(3) == 0 ? random.below(5) : 0);
  }
  return layout;
}

Problem random_problem(Random& random) {
  Numbers shape(1 + random.below(4));
  const int axis = random.below(static_cast<int>(shape.size()));
  for (std::int64_t& extent : shape) extent = 1 + random.below(shape.size() > 2 ? 6 : 40);
  shape[axis] = 1 + random.below(2 << random.below(11));
  if (random.below(3) == 0) {
    for (std::int64_t& extent : shape) extent = (extent + 3) / 4 * 4;  // Whole vectors have a path of their own.
  }
  Problem problem = Problem::uniform(all_elements[random.below(4)], random_layout(random, shape), axis);
  for (Layout* layout : {&problem.lower, &problem.diagonal, &problem.upper, &problem.solution}) {
    if (random.below(4) == 0) *layout = random_layout(random, shape);
  }
  for (std::size_t d = 0; d < shape.size(); ++d) {
    const bool all_share = random.below(5) == 0;
    for (Layout* band : {&problem.lower, &problem.diagonal, &problem.upper}) {
      if (!all_share && random.below(10) > 0) continue;
      if (random.below(2) == 0) {
        band->strides[d] = 0;
      } else {
        band->shape[d] = 1;
      }
    }
  }
  problem.periodic = random.below(3) == 0;
  problem.transposed = random.below(3) == 0;
  problem.factored = random.below(3) == 0;
  if (random.below(3) == 0) problem.method = static_cast<Method>(1 + random.below(3));
  return problem;
}

TEST_P(Tridiagonal, SolvesRandomShapesStridesAndTypes) {
  for (int seed = 0; seed < 600 && !HasFailure(); ++seed) {
    SCOPED_TRACE(text("seed ", seed));
    Random random(seed);
    const Problem problem = random_problem(random);
    const bool in_place = problem.solution.strides == problem.rhs.strides && random.below(2) == 0;
    if (seed % 4 > 0) {
      expect_solved(run_trial(device, problem, dominant_rows(seed), {in_place}), problem.element);
      continue;
    }
    // The upper band is the largest, so that elimination without pivoting would fail. As a ring it is well conditioned.
    Problem ring = problem;
    ring.periodic = true;
    const RowSource shifted = [&](std::int64_t, std::int64_t) {
      const Row<Number> row = random.dominant_row();
      return Row<Number>{row.lower, row.upper * 0.25, row.diagonal, row.rhs};
    };
    const std::vector<Answer> answers = run_trial(device, ring, shifted, {in_place});
    expect_solved(answers, ring.element, answers[0].x.size() == 1 ? Status::solved : Status::pivoted);
  }
}

TEST_P(Tridiagonal, SolvesSeveralRightHandSides) {
  for (const bool factored : {false, true}) {
    for (const int axis : {1, 2}) {
      Problem problem = Problem::uniform(Element::float64, {{3, 40, 70}}, axis);
      problem.lower = problem.diagonal = problem.upper = {{1, 40, 70}};
      problem.factored = factored;
      expect_solved(run_trial(device, problem, dominant_rows()), problem.element);
    }
  }
}

/// The device's copy of some numbers.
template <class T>
struct OnDevice {
  OnDevice(Executor& owner, const std::vector<T>& values)
      : executor(owner), size(values.size()), memory(owner.allocate(size * sizeof(T))) {
    executor.copy(memory.get(), values.data(), size * sizeof(T));
  }
  T* data() const { return static_cast<T*>(memory.get()); }
  std::vector<T> values() const {
    std::vector<T> now(size);
    executor.copy(now.data(), data(), size * sizeof(T));
    executor.synchronize();
    return now;
  }

  Executor& executor;
  std::size_t size;
  Allocation memory;
};

TEST_P(Tridiagonal, FactorsOutliveTheBandsAndServeManySolves) {
  const auto executor = Executor::on(device);
  Problem problem = Problem::uniform(Element::float64, {{2, 2}});
  problem.factored = true;
  Plan plan(executor->device(), problem);
  const OnDevice<double> x(*executor, {16, 16, 1, 2});
  EXPECT_THAT([&] { plan.solve(x.data(), x.data()); }, FailsWith(Fault::bad_input, "call factor first"));
  // The second matrix swaps its unknowns, which takes pivoting.
  const OnDevice<double> bands(*executor, {0, 1, 0, 1, /**/ 1, 1, 0, 0, /**/ 0, 0, 1, 0});
  plan.factor(bands.data(), bands.data() + 4, bands.data() + 8);
  EXPECT_THAT(plan.statuses(), testing::ElementsAre(Status::solved, Status::pivoted));
  executor->clear(bands.data(), 12 * sizeof(double));
  for (int solves = 1; solves <= 3; ++solves) {
    plan.solve(x.data(), x.data());
    const std::vector<double> expected{16, 16.0 - 16 * solves, 1.0 + solves % 2, 2.0 - solves % 2};
    EXPECT_THAT(x.values(), testing::Pointwise(testing::DoubleNear(1e-14), expected));
  }
}

/// Solves the last `lines` of 2²⁶ + 2²² interleaved systems of 32 rows, whose last row lies past element 2³¹.
void solve_past_two_billion(const Device& device, std::int64_t lines) {
  constexpr std::int64_t n = 32;
  constexpr std::int64_t pitch = (1 << 26) + (1 << 22);
  const auto executor = Executor::on(device);
  Problem problem = Problem::uniform(Element::float32, {{n, lines}, {pitch, 1}}, 0);
  problem.lower = problem.diagonal = problem.upper = {{1, 1}};
  const OnDevice<float> bands(*executor, {-1, 3});
  const Allocation memory = executor->allocate(n * pitch * sizeof(float));
  float* x = static_cast<float*>(memory.get()) + pitch - lines;
  // Every unknown of a line is the line's level.
  const auto level = [](std::int64_t line) { return static_cast<float>(1 + line % 1021); };
  std::vector<float> row(lines);
  for (std::int64_t k = 0; k < n; ++k) {
    const float sum = k == 0 || k == n - 1 ? 2 : 1;
    for (std::int64_t line = 0; line < lines && (k < 2 || k == n - 1); ++line) row[line] = sum * level(line);
    executor->copy(x + k * pitch, row.data(), lines * sizeof(float));
  }
  Plan plan(executor->device(), problem);
  plan.solve(bands.data(), bands.data() + 1, bands.data(), x, x);
  plan.check();
  for (const std::int64_t k : {std::int64_t{0}, n - 2, n - 1}) {
    executor->copy(row.data(), x + k * pitch, lines * sizeof(float));
    executor->synchronize();
    std::int64_t wrong = 0;
    for (std::int64_t line = 0; line < lines; ++line) wrong += std::abs(row[line] - level(line)) < 1e-3 ? 0 : 1;
    EXPECT_EQ(wrong, 0) << "row " << k;
  }
}

TEST_P(Tridiagonal, ReachesOffsetsPastTwoBillion) { solve_past_two_billion(device, 100); }

TEST_P(Tridiagonal, SolvesMoreThanTwoBillionUnknowns) {
  if (std::getenv("AIRFILM_HUGE_TESTS") == nullptr) GTEST_SKIP() << "this fills 9 GB; set AIRFILM_HUGE_TESTS to run it";
  solve_past_two_billion(device, (1 << 26) + (1 << 22));
}

TEST_P(Tridiagonal, NeedsLittleScratch) {
  for (const std::int64_t n : {32, 400, 1024, 4096}) {
    for (const bool interleaved : {false, true}) {
      for (const Element element : real_elements) {
        device.threads = 2;
        const std::int64_t count = device.backend == Backend::cuda ? n : 4096;
        const std::size_t input = 4 * n * count * (element == Element::float32 ? 4 : 8);
        EXPECT_LE(Plan(device, batch_of(element, n, count, interleaved)).scratch().size() + count, input / 20) << n;
      }
    }
  }
}

TEST_P(Tridiagonal, RefusesLayoutsThatDoNotFit) {
  const auto refuses = [&](const std::string& words, const std::function<void(Problem&)>& spoil) {
    Problem problem = Problem::uniform(Element::float64, {{4, 6}});
    spoil(problem);
    EXPECT_THAT([&] { Plan(device, problem); }, FailsWith(Fault::bad_input, words));
  };
  refuses("upper has shape (4, 5) but rhs has shape (4, 6)", [](Problem& p) { p.upper.shape[1] = 5; });
  refuses("lower has shape (6) but rhs has shape (4, 6)", [](Problem& p) { p.lower.shape = {6}; });
  refuses("solution has shape (1, 6)", [](Problem& p) { p.solution.shape[0] = 1; });
  refuses("rhs has shape (4, 6) but strides (1)", [](Problem& p) { p.rhs.strides = {1}; });
  refuses("the solution's elements overlap", [](Problem& p) { p.solution.strides = {5, 1}; });
  refuses("the solution's elements overlap", [](Problem& p) { p.solution.strides = {0, 1}; });
  refuses("there is no axis 2", [](Problem& p) { p.axis = 2; });
  refuses("at least one row", [](Problem& p) { p = Problem::uniform(p.element, {{4, 0}}); });
  refuses("negative extent", [](Problem& p) { p = Problem::uniform(p.element, {{-4, 6}}); });
  refuses("it needs 1 to 8", [](Problem& p) { p = Problem::uniform(p.element, {Numbers(9, 1)}); });
  refuses("too large for any memory", [](Problem& p) { p = Problem::uniform(p.element, {Numbers(3, 1 << 30)}); });
  refuses("too large for any memory", [](Problem& p) { p.lower.strides = {std::int64_t{1} << 62, 1}; });
}

TEST_P(Tridiagonal, RefusesPointersThatDoNotFit) {
  const auto executor = Executor::on(device);
  const OnDevice<double> memory(*executor, std::vector<double>(40, 1));
  double* band = memory.data();
  double* x = band + 20;
  Plan plan(executor->device(), Problem::uniform(Element::float64, {{2, 5}}));
  const auto refused = [](const char* words) { return FailsWith(Fault::bad_input, words); };
  EXPECT_THAT([&] { plan.solve(band, nullptr, band, x, x); }, refused("diagonal is a null pointer"));
  EXPECT_THAT([&] { plan.solve(band, band, reinterpret_cast<char*>(band) + 4, x, x); },
              refused("upper is not aligned"));
  EXPECT_THAT([&] { plan.solve(band, band, band, x, band + 9); }, refused("the solution overlaps a band"));
  EXPECT_THAT([&] { plan.solve(band, band, band, x, x + 1); }, refused("the solution overlaps rhs"));
  EXPECT_THAT([&] { plan.factor(band, band, band); }, refused("set Problem::factored"));
  if (device.backend == Backend::cuda) {
    std::vector<double> host(10);
    EXPECT_THAT([&] { plan.solve(band, band, band, host.data(), x); }, refused("rhs is in host memory"));
  }
  EXPECT_EQ(memory.values(), std::vector<double>(40, 1));
}

TEST_P(Tridiagonal, SolvesRowsThatAreStoredAsStructs) {
  const auto executor = Executor::on(device);
  const OnDevice<float> rows(*executor, {0, 2, 1, 4, /**/ 1, 2, 0, 5});
  Plan plan(executor->device(), Problem::uniform(Element::float32, {{2}, {4}}));
  plan.solve(rows.data(), rows.data() + 1, rows.data() + 2, rows.data() + 3, rows.data() + 3);
  EXPECT_THAT(rows.values(), testing::Pointwise(testing::FloatEq(), std::vector<float>{0, 2, 1, 1, 1, 2, 0, 2}));
}

}  // namespace
}  // namespace airfilm::tridiagonal::test
