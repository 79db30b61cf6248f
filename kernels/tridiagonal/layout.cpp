#include "kernels/tridiagonal/layout.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <numeric>
#include <string>
#include <utility>

#include "kernels/text.hpp"

namespace airfilm::tridiagonal {
namespace {

using Numbers = std::vector<std::int64_t>;

/// No memory is this large, and below it no index or byte offset overflows.
constexpr double most_elements = 0x1p48;

constexpr std::array operands{&Batch::lower, &Batch::diagonal, &Batch::upper,
                              &Batch::rhs,   &Batch::solution, &Batch::status};

/// A dimension of the shape, with its stride in each of `operands`.
struct Dimension {
  std::int64_t extent = 1;
  std::array<std::int64_t, operands.size()> strides{};

  std::int64_t distance() const { return std::abs(strides[4]); }
  bool shares_matrices() const { return strides[0] == 0 && strides[1] == 0 && strides[2] == 0; }
  bool continues_into(const Dimension& next) const {
    return std::ranges::equal(strides, next.strides, [&](auto mine, auto its) {
      return static_cast<double>(mine) * static_cast<double>(extent) == static_cast<double>(its);
    });
  }
};

bool closer(const Dimension& a, const Dimension& b) { return a.distance() < b.distance(); }

std::string listed(const Numbers& numbers) {
  std::string list;
  for (const std::int64_t number : numbers) list += (list.empty() ? "" : ", ") + std::to_string(number);
  return "(" + list + ")";
}

Numbers packed_strides(const Numbers& shape) {
  Numbers strides(shape.size(), 1);
  for (std::size_t d = shape.size() - 1; d > 0; --d) strides[d - 1] = strides[d] * std::max<std::int64_t>(shape[d], 1);
  return strides;
}

void check_shape(const Numbers& shape) {
  require(!shape.empty() && shape.size() <= most_dimensions, "rhs has ", shape.size(), " dimensions; it needs 1 to ",
          most_dimensions);
  double size = 1;
  for (const std::int64_t extent : shape) {
    require(extent >= 0, "rhs has shape ", listed(shape), ", with a negative extent");
    size *= static_cast<double>(std::max<std::int64_t>(extent, 1));
  }
  require(size <= most_elements, "rhs has shape ", listed(shape), ", which is too large for any memory");
}

/// An array's strides over the shape of the right-hand side, zero where it has one element.
Numbers strides_over(const Numbers& shape, const Layout& layout, const char* name, bool may_be_shared) {
  const auto fits = [&](std::int64_t own, std::int64_t wanted) { return own == wanted || (may_be_shared && own == 1); };
  require(std::ranges::equal(layout.shape, shape, fits), name, " has shape ", listed(layout.shape),
          " but rhs has shape ", listed(shape));
  Numbers strides = layout.strides.empty() ? packed_strides(layout.shape) : layout.strides;
  require(strides.size() == shape.size(), name, " has shape ", listed(layout.shape), " but strides ", listed(strides));
  for (std::size_t d = 0; d < shape.size(); ++d) {
    if (layout.shape[d] <= 1) strides[d] = 0;
    require(std::abs(static_cast<double>(strides[d])) * static_cast<double>(shape[d]) <= most_elements, name,
            " has strides ", listed(strides), ", which are too large for any memory");
  }
  return strides;
}

std::vector<Dimension> dimensions_of(const Problem& problem, int axis) {
  const Numbers& shape = problem.rhs.shape;
  Numbers systems = shape;
  systems[axis] = 1;
  const std::array strides{
      strides_over(shape, problem.lower, "lower", true),        strides_over(shape, problem.diagonal, "diagonal", true),
      strides_over(shape, problem.upper, "upper", true),        strides_over(shape, problem.rhs, "rhs", false),
      strides_over(shape, problem.solution, "solution", false), packed_strides(systems)};
  std::vector<Dimension> dimensions(shape.size());
  for (std::size_t d = 0; d < shape.size(); ++d) {
    dimensions[d].extent = shape[d];
    for (std::size_t k = 0; k < operands.size(); ++k) dimensions[d].strides[k] = strides[k][d];
  }
  return dimensions;
}

/// Each stride of the solution must clear all the smaller ones together.
bool solution_is_nested(std::vector<Dimension> dimensions) {
  std::ranges::sort(dimensions, closer);
  std::int64_t reach = 0;
  for (const Dimension& dimension : dimensions) {
    if (dimension.extent > 1 && dimension.distance() <= reach) return false;
    reach += (dimension.extent - 1) * dimension.distance();
  }
  return true;
}

/// Merges what is contiguous. Puts first the dimension of the lines, and then one that shares matrices, if any does.
std::vector<Dimension> simplified(std::vector<Dimension> dimensions) {
  std::ranges::sort(dimensions, closer);
  std::vector<Dimension> merged;
  for (const Dimension& dimension : dimensions) {
    if (dimension.extent == 1) continue;
    if (!merged.empty() && merged.back().continues_into(dimension)) {
      merged.back().extent *= dimension.extent;
    } else {
      merged.push_back(dimension);
    }
  }
  if (merged.empty()) return {Dimension{1, {0, 0, 0, 0, 0, 1}}};
  constexpr std::int64_t enough_lines = 8;
  const auto lines = std::ranges::max_element(merged, {}, [&](auto& d) { return std::min(d.extent, enough_lines); });
  std::rotate(merged.begin(), lines, lines + 1);
  const auto shared = std::find_if(merged.begin() + 1, merged.end(), [](auto& d) { return d.shares_matrices(); });
  if (shared != merged.end()) std::rotate(merged.begin() + 1, shared, shared + 1);
  return merged;
}

/// The elements of an operand, as a number of steps of each size.
struct Steps {
  std::int64_t most, size;
};
using AllSteps = std::array<Steps, most_dimensions>;

AllSteps steps_of(const Batch& batch, const Operand& operand) {
  AllSteps steps{{{batch.length - 1, operand.step}}};
  for (int d = 0; d < batch.rank; ++d) steps[d + 1] = {batch.extents[d] - 1, operand.strides[d]};
  return steps;
}

/// Whether two elements of a nested layout, whose largest step comes first, lie `gap` elements apart.
bool has_gap(std::span<const Steps> steps, std::int64_t gap) {
  if (gap == 0 || steps.empty() || steps[0].size == 0) return gap == 0;
  const std::int64_t size = std::abs(steps[0].size);
  const std::int64_t whole = std::abs(gap) / size;
  const auto leaves_gap = [&](std::int64_t taken) {
    return taken <= steps[0].most && has_gap(steps.subspan(1), std::abs(gap) - taken * size);
  };
  return leaves_gap(whole) || leaves_gap(whole + 1);
}

}  // namespace

std::size_t bytes_of(Element element) {
  return with_element(element, [](auto value) { return sizeof(value); });
}

Batch describe(const Problem& problem) {
  require(problem.element >= Element::float32 && problem.element <= Element::complex128, "unknown element type");
  require(problem.method >= Method::automatic && problem.method <= Method::hybrid, "unknown method");
  const Numbers& shape = problem.rhs.shape;
  check_shape(shape);
  const int rank = static_cast<int>(shape.size());
  require(problem.axis >= -rank && problem.axis < rank, "there is no axis ", problem.axis, " in shape ", listed(shape));
  const int axis = (problem.axis + rank) % rank;
  require(shape[axis] > 0, "a system needs at least one row, but axis ", axis, " of shape ", listed(shape),
          " is empty");

  std::vector<Dimension> dimensions = dimensions_of(problem, axis);
  if (std::ranges::min(shape) == 0) return {.length = shape[axis], .planes = 0};
  require(solution_is_nested(dimensions), "the solution's elements overlap, with shape ", listed(shape),
          " and strides ", listed(problem.solution.strides));
  const Dimension rows = dimensions[axis];
  dimensions.erase(dimensions.begin() + axis);
  dimensions = simplified(dimensions);

  Batch batch{.length = rows.extent, .rank = static_cast<int>(dimensions.size()), .periodic = problem.periodic};
  for (int d = 0; d < batch.rank; ++d) {
    batch.extents[d] = dimensions[d].extent;
    if (d > 0) batch.planes *= dimensions[d].extent;
    for (std::size_t k = 0; k < operands.size(); ++k) (batch.*operands[k]).strides[d] = dimensions[d].strides[k];
  }
  for (std::size_t k = 0; k < operands.size(); ++k) (batch.*operands[k]).step = rows.strides[k];
  if (batch.rank > 1 && dimensions[1].shares_matrices()) batch.repeats = batch.extents[1];
  batch.across = batch.count() > 1 && (batch.length == 1 || closer(dimensions[0], rows));
  if (problem.transposed) {
    std::swap(batch.lower, batch.upper);
    batch.lower.shift = -1;
    batch.upper.shift = 1;
  }
  return batch;
}

Batch distinct_matrices(const Batch& batch) {
  Batch distinct = batch;
  Operand packed;
  std::int64_t size = 1;
  const auto take = [&](std::int64_t extent) { return std::exchange(size, size * extent); };
  if (!batch.across) packed.step = take(batch.length);
  for (int d = 0; d < batch.rank; ++d) {
    const bool shared = batch.lower.strides[d] == 0 && batch.diagonal.strides[d] == 0 && batch.upper.strides[d] == 0;
    if (shared && d > 0) distinct.planes /= batch.extents[d];
    distinct.extents[d] = shared ? 1 : batch.extents[d];
    packed.strides[d] = shared ? 0 : take(batch.extents[d]);
    if (batch.across && d == 0) packed.step = take(batch.length);
  }
  distinct.lower = distinct.diagonal = distinct.upper = distinct.pivots = packed;
  return distinct;
}

bool laid_out_alike(const Operand& a, const Operand& b) {
  return a.step == b.step && std::ranges::equal(a.strides, b.strides);
}

bool may_overlap_solution(const Batch& batch, const Operand& other, std::size_t element_bytes) {
  const auto size = static_cast<std::int64_t>(element_bytes);
  const std::int64_t bytes =
      reinterpret_cast<std::intptr_t>(other.data) - reinterpret_cast<std::intptr_t>(batch.solution.data);
  // The lowest and highest offset of an element of `other` from one of the solution, and what divides them all.
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  std::int64_t divisor = 0;
  for (const int sign : {1, -1}) {
    for (const Steps& steps : steps_of(batch, sign > 0 ? other : batch.solution)) {
      (sign * steps.size < 0 ? lowest : highest) += sign * steps.size * steps.most;
      divisor = std::gcd(divisor, steps.size);
    }
  }
  if (bytes + lowest * size >= size || bytes + highest * size <= -size) return false;
  if (bytes % size != 0 || divisor == 0) return true;
  if (!laid_out_alike(other, batch.solution)) return bytes / size % divisor == 0;
  AllSteps steps = steps_of(batch, other);
  std::ranges::sort(steps, {}, [](const Steps& s) { return -std::abs(s.size); });
  return has_gap(steps, bytes / size);
}

}  // namespace airfilm::tridiagonal
