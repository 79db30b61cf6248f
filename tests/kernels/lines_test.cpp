#include <array>
#include <complex>
#include <random>

#include "tests/kernels/line_systems.hpp"
#include "tests/support/backends.hpp"

namespace airfilm::test {
namespace {

AIRFILM_ON_BOTH_BACKENDS(LineSolves);

/// Random dominant rows, each with a scale of its own between 1e-10 and 1e10, and a known answer.
template <class T, bool Contiguous>
class Sweep {
 public:
  Sweep(Executor& executor, Lines lines)
      : executor_(executor),
        lines_(lines),
        extent_(Contiguous ? Extent{lines.length, 2 * lines.count, lines.planes}
                           : Extent{2 * lines.count, lines.length, lines.planes}) {
    std::array<std::vector<T>, 6> arrays;
    for (auto& array : arrays) array.assign(extent_.size(), T(0));
    auto& [lower, diagonal, upper, side, rhs, x] = arrays;
    answer_.resize(extent_.size());
    std::generate(answer_.begin(), answer_.end(), [&] { return draw(); });
    for (int plane = 0; plane < lines.planes; ++plane) {
      for (int j = 0; j < 2 * lines.count; j += 2) {
        for (int k = 0; k < lines.length; ++k) {
          const auto known = [&](int row, int across) {
            return row < 0 || row == lines.length || across < 0 ? T(0) : answer_[index(row, across, plane)];
          };
          const std::size_t at = index(k, j, plane);
          const float scale = std::pow(1e10F, uniform_(random_));
          lower[at] = k > 0 ? draw() * scale : T(0);
          upper[at] = k + 1 < lines.length ? draw() * scale : T(0);
          diagonal[at] = (draw() + 4.0F) * scale;
          side[at] = draw() * scale;
          rhs[at] = lower[at] * known(k - 1, j) + diagonal[at] * known(k, j) + upper[at] * known(k + 1, j) +
                    side[at] * (known(k, j - 1) + known(k, j + 1));
          x[index(k, j + 1, plane)] = known(k, j + 1);
        }
      }
    }
    start_ = x;
    for (std::size_t k = 0; k < arrays.size(); ++k) {
      fields_[k] = Field<T>(executor, extent_);
      for (int plane = 0; plane < lines.planes; ++plane)
        fields_[k].upload(executor, &arrays[k][index(0, 0, plane)], plane);
    }
  }

  ZebraLines<T, Contiguous> system() const {
    return {fields_[0], fields_[1], fields_[2], fields_[3], fields_[4], fields_[5], skipped_plane};
  }

  void expect_solved() const {
    for (int plane = 0; plane < lines_.planes; ++plane) {
      const std::vector<T> x = fields_[5].download(executor_, plane);
      const T* expected = &(plane == skipped_plane ? start_ : answer_)[index(0, 0, plane)];
      int wrong = 0;
      for (std::size_t k = 0; k < x.size(); ++k) wrong += tridiagonal::magnitude(x[k] - expected[k]) < 3e-6F ? 0 : 1;
      EXPECT_EQ(wrong, 0) << lines_.count << " lines of " << lines_.length << ", plane " << plane << ", contiguous "
                          << Contiguous << ", " << sizeof(T) << " bytes";
    }
  }

 private:
  static constexpr int skipped_plane = 1;

  std::size_t index(int k, int j, int plane) const {
    return (std::size_t{1} * plane * extent_.ny + (Contiguous ? j : k)) * extent_.nx + (Contiguous ? k : j);
  }
  T draw() {
    if constexpr (std::is_same_v<T, float>) {
      return uniform_(random_);
    } else {
      return {uniform_(random_), uniform_(random_)};
    }
  }

  Executor& executor_;
  Lines lines_;
  Extent extent_;
  std::mt19937 random_{7};
  std::uniform_real_distribution<float> uniform_{-1, 1};
  std::vector<T> start_, answer_;
  std::array<Field<T>, 6> fields_;
};

template <class T, bool Contiguous>
void expect_replayed_sweep(Executor& executor, Lines lines) {
  const Sweep<T, Contiguous> sweep(executor, lines);
  Recording recording;
  for (int run = 0; run < 2; ++run) executor.replay(recording, [&] { solve_lines(executor, lines, sweep.system()); });
  sweep.expect_solved();
}

void expect_sweeps(Executor& executor, Lines lines) {
  expect_replayed_sweep<float, true>(executor, lines);
  expect_replayed_sweep<float, false>(executor, lines);
  expect_replayed_sweep<Complex<float>, true>(executor, lines);
  expect_replayed_sweep<Complex<float>, false>(executor, lines);
}

TEST_P(LineSolves, SolveShortLines) {
  const auto executor = Executor::on(device);
  for (const int length : {1, 2, 3, 8, 9, 16, 17, 33, 64, 65, 100, 129, 200, 402, 417}) {
    for (const int count : {1, 7, 35}) expect_sweeps(*executor, {length, count, 3});
  }
  expect_sweeps(*executor, {5, 1100, 1});
}

TEST_P(LineSolves, SolveLongLines) {
  const auto executor = Executor::on(device);
  for (const int length : {1023, 1025, 2049, 4097, 8191, 16385}) expect_sweeps(*executor, {length, 5, 1});
  expect_sweeps(*executor, {executor->on_gpu() ? 1'000'000 : 40'000, 1, 1});
  if (executor->on_gpu()) expect_sweeps(*executor, {1025, 513, 3});
}

TEST_P(LineSolves, DoNothingWithoutLines) {
  const auto executor = Executor::on(device);
  EXPECT_NO_THROW(solve_lines(*executor, {5, 0, 1}, ZebraLines<float, true>{}));
  executor->synchronize();
  EXPECT_EQ(executor->allocated_bytes(), 0);
}

#if AIRFILM_CUDA
template <class T, bool Contiguous>
void expect_sweep_in_one_block(Executor& executor, Lines lines) {
  const Sweep<T, Contiguous> sweep(executor, lines);
  solve_lines_in_one_block(executor, lines, sweep.system());
  sweep.expect_solved();
}

TEST_P(LineSolves, SolveInsideOneBlock) {
  if (device.backend != Backend::cuda) GTEST_SKIP() << "only a GPU has blocks";
  const auto executor = Executor::on(device);
  for (const int length : {1, 2, 4, 5, 8, 9, 13, 26, 32, 33, 51, 64}) {
    for (const int count : {1, 13, 64}) {
      expect_sweep_in_one_block<float, true>(*executor, {length, count, 3});
      expect_sweep_in_one_block<Complex<float>, false>(*executor, {length, count, 3});
    }
  }
}
#endif

TEST(ComplexNumbers, AgreeWithTheStandardOnes) {
  static_assert(std::is_trivially_copyable_v<Complex<float>> && sizeof(Complex<float>) == sizeof(std::complex<float>));
  const auto formula = [](auto a, auto b) {
    auto z = (a * b - 2.0) / (1.5 + conj(b)) + 3.0 / a - (0.5 - b) * norm(a) + 2.0 * -a / 7.0;
    z *= a;
    z /= abs(b);
    z -= b;
    return z += 1.0;
  };
  const Complex<double> z = formula(Complex<double>(1, -2), Complex<double>(Complex<float>(0.25, 3)));
  const std::complex<double> expected = formula(std::complex<double>(1, -2), std::complex<double>(0.25, 3));
  EXPECT_NEAR(z.real(), expected.real(), 1e-13);
  EXPECT_NEAR(z.imag(), expected.imag(), 1e-13);
  EXPECT_FLOAT_EQ(abs(1.0F / Complex<float>(3e-30F, 4e-30F)), 2e29F);
  EXPECT_FLOAT_EQ(abs(1.0F / Complex<float>(3e30F, 4e30F)), 2e-31F);
}

}  // namespace
}  // namespace airfilm::test
