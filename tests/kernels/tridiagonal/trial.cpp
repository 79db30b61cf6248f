#include "tests/kernels/tridiagonal/trial.hpp"

#include <gtest/gtest.h>

#include <cstring>

#include "kernels/executor.hpp"
#include "kernels/tridiagonal/layout.hpp"

namespace airfilm::tridiagonal::test {
namespace {

/// An array and its padding, in host memory and on the device.
class Array {
 public:
  Array(const Problem& problem, const Layout& layout, Number filler)
      : element_(problem.element), size_(bytes_of(element_)), shape_(problem.rhs.shape), strides_(layout.strides) {
    const int rank = static_cast<int>(shape_.size());
    axis_ = (problem.axis + rank) % rank;
    strides_.resize(rank);
    constexpr std::int64_t margin = 4;
    std::int64_t packed = 1;
    std::int64_t elements = 2 * margin + 1;
    origin_ = margin;
    for (int d = rank - 1; d >= 0; packed *= layout.shape[d--]) {
      if (layout.strides.empty()) strides_[d] = packed;
      if (layout.shape[d] <= 1) strides_[d] = 0;
      elements += std::abs(strides_[d]) * (shape_[d] - 1);
      origin_ -= std::min<std::int64_t>(strides_[d], 0) * (shape_[d] - 1);
    }
    bytes.resize(elements * size_);
    for (std::int64_t at = 0; at < elements; ++at) set(at, filler);
  }

  std::int64_t length() const { return shape_[axis_]; }
  std::int64_t step() const { return strides_[axis_]; }
  std::int64_t start_of(std::int64_t system) const {
    std::int64_t at = origin_;
    for (int d = static_cast<int>(shape_.size()) - 1; d >= 0; --d) {
      if (d == axis_) continue;
      at += system % shape_[d] * strides_[d];
      system /= shape_[d];
    }
    return at;
  }

  void set(std::int64_t at, Number value) {
    with_element(element_, [&]<class T>(T entry) {
      const RealOf<T> parts[]{static_cast<RealOf<T>>(value.re), static_cast<RealOf<T>>(value.im)};
      std::memcpy(&bytes[at * size_], parts, sizeof(entry));
    });
  }
  Number get(std::int64_t at) const {
    return with_element(element_, [&]<class T>(T entry) {
      RealOf<T> parts[2]{};
      std::memcpy(parts, &bytes[at * size_], sizeof(entry));
      return Number{parts[0], parts[1]};
    });
  }
  void copy_element(std::int64_t at, const Array& from) {
    std::memcpy(&bytes[at * size_], &from.bytes[at * size_], size_);
  }

  void upload(Executor& executor) {
    if (!memory_) memory_ = executor.allocate(bytes.size());
    executor.copy(memory_.get(), bytes.data(), bytes.size());
  }
  void* data() const { return static_cast<std::byte*>(memory_.get()) + origin_ * size_; }
  Array downloaded(Executor& executor) const {
    Array now = *this;
    executor.copy(now.bytes.data(), memory_.get(), bytes.size());
    executor.synchronize();
    return now;
  }
  bool matches(const Array& other) const { return std::memcmp(bytes.data(), other.bytes.data(), bytes.size()) == 0; }

  std::vector<std::byte> bytes;

 private:
  Element element_;
  std::size_t size_;
  std::vector<std::int64_t> shape_, strides_;
  int axis_;
  std::int64_t origin_;
  Allocation memory_;
};

constexpr Number Row<Number>::*entries[]{&Row<Number>::lower, &Row<Number>::diagonal, &Row<Number>::upper,
                                         &Row<Number>::rhs};

/// `arrays` begins with the lower, main and upper bands and the right-hand side.
void write_systems(std::vector<Array>& arrays, const Problem& problem, std::int64_t systems, const RowSource& rows,
                   Number filler) {
  const std::int64_t n = arrays[0].length();
  System given(n);
  for (std::int64_t system = 0; system < systems; ++system) {
    for (std::int64_t k = 0; k < n; ++k) given[k] = rows(system, k);
    if (!problem.periodic && arrays[0].step() != 0) given[0].lower = filler;
    if (!problem.periodic && arrays[2].step() != 0) given[n - 1].upper = filler;
    for (int band = 0; band < 4; ++band) {
      Array& array = arrays[band];
      const std::int64_t start = array.start_of(system);
      for (std::int64_t k = 0; k < n; ++k) array.set(start + k * array.step(), given[k].*entries[band]);
    }
  }
}

System read_system(const std::vector<Array>& arrays, const Problem& problem, std::int64_t system) {
  const std::int64_t n = arrays[0].length();
  System rows(n);
  for (int band = 0; band < 4; ++band) {
    const std::int64_t start = arrays[band].start_of(system);
    for (std::int64_t k = 0; k < n; ++k) rows[k].*entries[band] = arrays[band].get(start + k * arrays[band].step());
  }
  if (!problem.periodic) rows[0].lower = rows[n - 1].upper = 0;
  for (std::int64_t k = 0; k < n && problem.transposed; ++k) std::swap(rows[k].upper, rows[(k + 1) % n].lower);
  return rows;
}

}  // namespace

double epsilon_of(Element element) {
  return with_element(element, []<class T>(T) { return double{std::numeric_limits<RealOf<T>>::epsilon()}; });
}

RowSource dominant_rows(std::uint64_t seed) {
  return [random = Random(seed)](std::int64_t, std::int64_t) mutable { return random.dominant_row(); };
}

Problem batch_of(Element element, std::int64_t n, std::int64_t count, bool interleaved) {
  return interleaved ? Problem::uniform(element, {{n, count}}, 0) : Problem::uniform(element, {{count, n}}, 1);
}

std::vector<Answer> run_trial(const Device& device, const Problem& problem, const RowSource& rows,
                              const TrialOptions& options) {
  const auto executor = Executor::on(device);
  Plan plan(executor->device(), problem);
  std::vector<Array> arrays;
  for (const Layout* layout : {&problem.lower, &problem.diagonal, &problem.upper, &problem.rhs, &problem.solution}) {
    arrays.emplace_back(problem, *layout, options.filler);
  }
  write_systems(arrays, problem, plan.systems(), rows, options.filler);
  std::vector<Answer> answers(plan.systems());
  for (std::int64_t system = 0; system < plan.systems(); ++system) {
    answers[system].system = read_system(arrays, problem, system);
  }
  if (options.in_place) arrays.pop_back();
  for (Array& array : arrays) array.upload(*executor);

  const auto spoil_scratch = [&] {
    const std::vector<std::uint8_t> junk(plan.scratch().size(), is_finite(options.filler) ? 0 : 0xff);
    if (!junk.empty()) executor->copy(plan.scratch().data(), junk.data(), junk.size());
  };
  Array& output = arrays.back();
  spoil_scratch();
  if (problem.factored) {
    plan.factor(arrays[0].data(), arrays[1].data(), arrays[2].data());
    spoil_scratch();
    plan.solve(arrays[3].data(), output.data());
  } else {
    plan.solve(arrays[0].data(), arrays[1].data(), arrays[2].data(), arrays[3].data(), output.data());
  }

  const std::vector<Status> statuses = plan.statuses();
  const Array solution = output.downloaded(*executor);
  for (std::int64_t system = 0; system < plan.systems(); ++system) {
    answers[system].status = statuses[system];
    const std::int64_t start = output.start_of(system);
    for (std::int64_t k = 0; k < output.length(); ++k) {
      answers[system].x.push_back(solution.get(start + k * output.step()));
      output.copy_element(start + k * output.step(), solution);
    }
  }
  for (const Array& array : arrays) {
    EXPECT_TRUE(array.downloaded(*executor).matches(array)) << "a stray write to array " << &array - arrays.data();
  }
  return answers;
}

double backward_error(const System& system, const std::vector<Number>& x) {
  using Long = Complex<long double>;
  const std::size_t n = x.size();
  double size = 0;
  for (const Number& unknown : x) {
    if (!is_finite(unknown)) return std::numeric_limits<double>::infinity();
    size = std::max(size, rough_magnitude(unknown));
  }
  long double worst = 0;
  for (std::size_t k = 0; k < n; ++k) {
    const Row<Number>& row = system[k];
    const Long residual = Long(row.lower) * Long(x[k > 0 ? k - 1 : n - 1]) + Long(row.diagonal) * Long(x[k]) +
                          Long(row.upper) * Long(x[k + 1 < n ? k + 1 : 0]) - Long(row.rhs);
    const long double weight = rough_magnitude(row.lower) + rough_magnitude(row.diagonal) + rough_magnitude(row.upper);
    const long double miss = rough_magnitude(residual);
    if (miss != 0) worst = std::max(worst, miss / (weight * size + rough_magnitude(row.rhs)));
  }
  return static_cast<double>(worst);
}

void expect_solved(const std::vector<Answer>& answers, Element element, Status status) {
  for (const Answer& answer : answers) {
    ASSERT_EQ(answer.status, status) << "system " << &answer - answers.data();
    ASSERT_LE(backward_error(answer.system, answer.x) / epsilon_of(element), 8) << "system " << &answer - &answers[0];
  }
}

}  // namespace airfilm::tridiagonal::test
