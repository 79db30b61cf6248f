// Matrices that need pivoting, are singular or are not finite.

#include <algorithm>
#include <array>
#include <numbers>

#include "kernels/executor.hpp"
#include "kernels/text.hpp"
#include "kernels/tridiagonal/batch.hpp"
#include "tests/kernels/tridiagonal/trial.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/gtsv.hpp"

namespace airfilm::tridiagonal::test {
namespace {

AIRFILM_ON_BOTH_BACKENDS(TridiagonalSafety);

/// Gives the three entries of row k of n.
struct Family {
  const char* name;
  std::function<std::array<Number, 3>(Random& u, double k, double n)> row;
};

std::vector<Family> hard_families() {
  using Entries = std::array<Number, 3>;
  const auto with_diagonal = [](double diagonal) {
    return [=](Random& u, double, double) { return Entries{u.number(), diagonal, u.number()}; };
  };
  const auto half_zero = [](Random& u) { return u.below(2) == 0 ? Number(0) : u.number(); };
  // The second difference, shifted towards its lowest or its middle eigenvalue.
  const auto conditioned = [](double condition, bool indefinite) {
    return [=](Random&, double, double n) {
      const double mode = indefinite ? std::ceil(n / 3) : 1;
      return Entries{-1, 2 * std::cos(mode * std::numbers::pi / (n + 1)) + 4 / condition, -1};
    };
  };
  std::vector<Family> families{{"U U U",
                                [](Random& u, double, double) {
                                  return Entries{u.number(), u.number(), u.number()};
                                }},
                               {"U 1e8 U", with_diagonal(1e8)},
                               {"U 1e-8 U", with_diagonal(1e-8)},
                               {"U 0 U", with_diagonal(0)},
                               {"1 1e-8 1",
                                [](Random&, double, double) {
                                  return Entries{1, 1e-8, 1};
                                }},
                               {"-1 4 U",
                                [](Random& u, double, double) {
                                  return Entries{-1, 4, u.number()};
                                }},
                               {"1e-50U U U",
                                [](Random& u, double, double) {
                                  return Entries{u.number() * 1e-50, u.number(), u.number()};
                                }},
                               {"half zero",
                                [=](Random& u, double, double) {
                                  return Entries{half_zero(u), u.number(), half_zero(u)};
                                }},
                               {"lesp",
                                [](Random&, double k, double) {
                                  return Entries{1 / (k + 1), -(2 * k + 5), k + 2};
                                }},
                               {"dorr", [](Random&, double k, double n) {
                                  const double diffusion = 1e-4 * (n + 1) * (n + 1);
                                  const double drift = (n + 1) / 2 - (k + 1);
                                  const double lower = -diffusion + std::min(drift, 0.0);
                                  const double upper = -diffusion - std::max(drift, 0.0);
                                  return Entries{lower, -(lower + upper), upper};
                                }}};
  for (const double condition : {1e5, 1e10, 1e15}) {
    families.push_back({"definite", conditioned(condition, false)});
    families.push_back({"indefinite", conditioned(condition, true)});
  }
  return families;
}

/// Empty if LAPACK meets a zero pivot.
template <class T>
std::vector<Number> solve_by_lapack(const System& system) {
  const int n = static_cast<int>(system.size());
  std::vector<T> bands(4 * n);
  for (int k = 0; k < n; ++k) {
    const Number row[]{system[k].lower, system[k].diagonal, system[k].upper, system[k].rhs};
    for (int band = 0; band < 4; ++band) {
      if constexpr (std::is_floating_point_v<T>) {
        bands[band * n + k] = row[band].re;
      } else {
        bands[band * n + k] = T(row[band]);
      }
    }
  }
  if (!airfilm::test::gtsv(n, &bands[0], &bands[n], &bands[2 * n], &bands[3 * n])) return {};
  std::vector<Number> x(n);
  std::transform(bands.begin() + 3 * n, bands.end(), x.begin(), [](T unknown) { return Number(unknown); });
  return x;
}

TEST_P(TridiagonalSafety, SolvesHardMatricesAsWellAsLapack) {
  for (const Family& family : hard_families()) {
    for (const Element element : all_elements) {
      double worst = 0;
      double worst_of_lapack = 0;
      for (const int n : {16, 100, 512, 2050}) {
        for (const bool interleaved : {false, true}) {
          Random random(n);
          const RowSource rows = [&](std::int64_t, std::int64_t k) {
            const auto [lower, diagonal, upper] = family.row(random, k, n);
            return Row<Number>{lower, diagonal, upper, random.number()};
          };
          for (const Answer& answer : run_trial(device, batch_of(element, n, 5, interleaved), rows, {true})) {
            const std::vector<Number> x =
                with_element(element, [&](auto entry) { return solve_by_lapack<decltype(entry)>(answer.system); });
            const double theirs = x.empty() ? INFINITY : backward_error(answer.system, x);
            const bool overflows = answer.status == Status::not_finite && std::isinf(theirs);
            if (!overflows) worst = std::max(worst, backward_error(answer.system, answer.x) / epsilon_of(element));
            if (!std::isinf(theirs)) worst_of_lapack = std::max(worst_of_lapack, theirs / epsilon_of(element));
          }
        }
      }
      EXPECT_LE(worst, std::max(4.0, worst_of_lapack)) << family.name << ", element " << static_cast<int>(element);
    }
  }
}

TEST_P(TridiagonalSafety, QualityDoesNotDependOnTheShapeOrTheMethod) {
  for (const Method method : {Method::automatic, Method::thomas, Method::pcr, Method::hybrid}) {
    for (int variant = 0; variant < 16; ++variant) {
      Problem problem = batch_of(all_elements[variant % 4], variant < 8 ? 7 : 300, variant < 8 ? 500 : 1 + variant % 3,
                                 variant / 4 % 2 == 0);
      problem.method = method;
      problem.periodic = variant % 3 == 0;
      problem.factored = variant % 5 == 0;
      Random random(variant);
      for (const Answer& answer : run_trial(device, problem, [&](auto, auto) { return random.any_row(); }, {true})) {
        ASSERT_NE(answer.status, Status::not_finite);
        ASSERT_LE(backward_error(answer.system, answer.x) / epsilon_of(problem.element), 8) << variant;
      }
    }
  }
}

/// Solves `special` as system 2 of 6, and expects the others to be what they are without it, bit for bit.
Answer among_sound_systems(const Device& device, const Problem& problem, const RowSource& special) {
  const RowSource mixed = [&, sound = dominant_rows()](std::int64_t system, std::int64_t k) {
    const Row<Number> row = sound(system, k);
    return system == 2 ? special(system, k) : row;
  };
  const std::vector<Answer> clean = run_trial(device, problem, dominant_rows(), {true});
  const std::vector<Answer> answers = run_trial(device, problem, mixed, {true});
  expect_solved(clean, problem.element);
  for (const int system : {0, 1, 3, 4, 5}) {
    EXPECT_EQ(answers[system].status, Status::solved);
    EXPECT_TRUE(answers[system].x == clean[system].x) << "system " << system;
  }
  return answers[2];
}

void for_each_kind_of_batch(const std::function<void(const Problem&, std::int64_t n)>& visit) {
  for (const std::int64_t n : {2, 3, 40, 333, 1500, 9000}) {
    for (int variant = 0; variant < 8; ++variant) {
      SCOPED_TRACE(text("n ", n, ", variant ", variant));
      Problem problem = batch_of(all_elements[variant % 4], n, 6, variant >= 4);
      problem.periodic = (n + variant) % 3 == 0;
      problem.factored = (n + variant) % 5 == 0;
      problem.method = static_cast<Method>((n + variant + variant / 4) % 4);
      visit(problem, n);
    }
  }
}

TEST_P(TridiagonalSafety, ReportsAnAllNeumannSystemAsSingular) {
  for_each_kind_of_batch([&](const Problem& problem, std::int64_t n) {
    for (const double variation : {0.0, 0.5}) {
      // With varying conductances the diagonal is rounded, and no pivot is exactly zero.
      const auto conductance = [&](std::int64_t face) {
        return !problem.periodic && face % n == 0 ? 0 : 1 + variation * std::sin(face % n);
      };
      const RowSource neumann = [&](std::int64_t, std::int64_t k) {
        return Row<Number>{-conductance(k), conductance(k) + conductance(k + 1), -conductance(k + 1), 1};
      };
      EXPECT_EQ(among_sound_systems(device, problem, neumann).status, Status::singular);
    }
  });
}

TEST_P(TridiagonalSafety, ReportsAnEntryThatIsNotFinite) {
  Random random;
  for_each_kind_of_batch([&](const Problem& problem, std::int64_t n) {
    for (int band = 0; band < 4; ++band) {
      const std::int64_t where = random.below(static_cast<int>(n) - 1) + (band == 0 ? 1 : band == 2 ? 0 : n % 2);
      const RowSource spoilt = [&](std::int64_t, std::int64_t k) {
        Number row[]{1, 4, 1, 1};
        if (k == where) row[band] = random.below(2) == 0 ? NAN : INFINITY;
        return Row<Number>{row[0], row[1], row[2], row[3]};
      };
      EXPECT_EQ(among_sound_systems(device, problem, spoilt).status, Status::not_finite) << "band " << band;
    }
  });
}

TEST_P(TridiagonalSafety, ReportsASolutionThatOverflows) {
  const RowSource rows = [](std::int64_t, std::int64_t k) { return Row<Number>{0, k == 20 ? 1e-30 : 1, 0, 1e30}; };
  EXPECT_EQ(among_sound_systems(device, batch_of(Element::float32, 50, 6, false), rows).status, Status::not_finite);
}

TEST_P(TridiagonalSafety, DoesNotMistakeScalingForTrouble) {
  for (const Element element : all_elements) {
    Random random;
    const double decades = epsilon_of(element) > 1e-10 ? 15 : 150;
    const RowSource scaled = [&](std::int64_t, std::int64_t) {
      const Row<Number> row = random.dominant_row();
      const double scale = std::pow(10, decades * random.uniform());
      return Row<Number>{row.lower * scale, row.diagonal * scale, row.upper * scale, row.rhs * scale};
    };
    expect_solved(run_trial(device, batch_of(element, 700, 9, true), scaled), element);
  }
  const RowSource poisson = [](std::int64_t, std::int64_t k) { return Row<Number>{-1, 2, -1, std::sin(k)}; };
  expect_solved(run_trial(device, batch_of(Element::float64, 100000, 1, false), poisson), Element::float64);
}

TEST_P(TridiagonalSafety, CheckNamesTheFirstFailure) {
  const auto executor = Executor::on(device);
  const double values[]{2, 0, 4, NAN, /**/ 1, 1, 1, 1};
  const Allocation memory = executor->allocate(sizeof(values));
  executor->copy(memory.get(), values, sizeof(values));
  auto* diagonal = static_cast<double*>(memory.get());
  Plan plan(executor->device(), Problem::uniform(Element::float64, {{4, 1}}));
  plan.solve(diagonal, diagonal, diagonal, diagonal + 4, diagonal + 4);
  EXPECT_THAT([&] { plan.check(); },
              airfilm::test::FailsWith(Fault::no_answer,
                                       "2 of 4 tridiagonal systems failed; the first is system 1, which is singular"));
}

}  // namespace
}  // namespace airfilm::tridiagonal::test
