#include "solver/grid/nodes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace airfilm {
namespace {

double value_at(std::span<const double> values, double index) {
  const std::size_t k = std::min(static_cast<std::size_t>(index), values.size() - 2);
  return std::lerp(values[k], values[k + 1], index - static_cast<double>(k));
}

/// `count` points spread evenly, by index, over `values`.
std::vector<double> resample(std::span<const double> values, int count) {
  std::vector<double> result(count);
  for (int k = 0; k < count; ++k)
    result[k] = value_at(values, static_cast<double>(values.size() - 1) * k / (count - 1));
  return result;
}

/// A Gaussian of 1.5 cells.
std::vector<double> smoothed(const std::vector<double>& values) {
  constexpr int reach = 5;
  constexpr double deviation = 1.5;
  std::array<double, reach + 1> weights{};
  for (int d = 0; d <= reach; ++d) weights[d] = std::exp(-d * d / (2 * deviation * deviation));
  const int count = static_cast<int>(values.size());
  std::vector<double> result(count);
  for (int k = 0; k < count; ++k) {
    double total = 0;
    for (int near = std::max(k - reach, 0); near <= std::min(k + reach, count - 1); ++near) {
      result[k] += weights[std::abs(near - k)] * values[near];
      total += weights[std::abs(near - k)];
    }
    result[k] /= total;
  }
  return result;
}

/// The wanted density of nodes in each interval of the coarser grid, in any unit.
std::vector<double> adapted_density(const Steepness& coarser) {
  std::vector<double> density(coarser.squared_slope.size());
  std::ranges::transform(coarser.squared_slope, density.begin(), [](double s) { return std::sqrt(std::sqrt(s)); });
  density = smoothed(density);
  double mean = 0;
  for (std::size_t k = 0; k < density.size(); ++k) {
    mean += density[k] * (coarser.nodes[k + 1] - coarser.nodes[k]) / coarser.nodes.back();
  }
  for (double& value : density) value = mean > 0 ? value / mean + 0.25 : 1;
  return density;
}

/// How many nodes lie before each of `breaks`, of `count` in all, for a density that is constant between breaks.
std::vector<double> cumulative_count(std::span<const double> breaks, const std::vector<double>& density,
                                     const std::vector<Refinement>& refinements, int count) {
  std::vector<double> before(breaks.size());
  for (std::size_t k = 0; k + 1 < breaks.size(); ++k) {
    const double length = breaks[k + 1] - breaks[k];
    double share = density[k] * length;
    for (const Refinement& region : refinements) {
      const double overlap = std::min(region.to, breaks[k + 1]) - std::max(region.from, breaks[k]);
      if (overlap > 0) share *= 1 + (region.factor - 1) * overlap / length;
    }
    before[k + 1] = before[k] + share;
  }
  const double total = before.back();
  for (double& value : before) value = value / total * (count - 1);
  return before;
}

}  // namespace

std::vector<NodeCounts> grid_sequence(const Grid& grid) {
  if (grid.refines()) {
    return {{51, 51}, {101, 101}, {201, 201}, {401, 401}, {801, 801}, {1601, 1601}, {3201, 3201}};
  }
  const NodeCounts given{static_cast<int>(grid.x.size()), static_cast<int>(grid.y.size())};
  std::vector<NodeCounts> sequence{grid.nodes.value_or(given)};
  // The last two grids differ along both axes, so that their answers differ by the discretisation error.
  for (int kept = 4;; kept = 66) {
    NodeCounts coarser = sequence.front();
    for (int& count : coarser) count = count > kept ? (count + 1) / 2 : count;
    if (coarser == sequence.front()) return sequence;
    sequence.insert(sequence.begin(), coarser);
  }
}

std::vector<double> place_nodes(const Case& problem, int axis, int count, const Steepness& coarser,
                                std::span<const double> edges) {
  const Grid& grid = problem.grid;
  if (!grid.x.empty()) return resample(axis == 0 ? grid.x : grid.y, count);

  const double length = axis == 0 ? problem.slider.length : problem.slider.width;
  const bool adapted = grid.spacing == Grid::Spacing::adapted;
  const bool follows = adapted && !coarser.squared_slope.empty();
  const std::vector<double> even = resample(std::array{0.0, length}, count);
  const std::span<const double> breaks = follows ? coarser.nodes : even;
  const std::vector<double> before =
      cumulative_count(breaks, follows ? adapted_density(coarser) : std::vector<double>(count - 1, 1.0),
                       axis == 0 ? grid.refine_x : grid.refine_y, count);

  // Pins the nearest node to each edge, and shares the others out between the pins.
  std::map<int, double> pins{{0, 0.0}, {count - 1, length}};
  const auto count_before = [&](double position) { return value_at(before, index_of(position, breaks)); };
  for (const double edge : adapted ? edges : edges.first(0)) pins.emplace(std::lround(count_before(edge)), edge);

  std::vector<double> nodes(count, length);
  for (auto pin = pins.begin(), next = std::next(pin); next != pins.end(); pin = next++) {
    const double from = count_before(pin->second);
    const double step = (count_before(next->second) - from) / (next->first - pin->first);
    nodes[pin->first] = pin->second;
    for (int k = 1; pin->first + k < next->first; ++k) {
      nodes[pin->first + k] = value_at(breaks, index_of(from + k * step, before));
    }
  }
  return nodes;
}

std::vector<double> control_widths(std::span<const double> nodes) {
  std::vector<double> widths(nodes.size());
  for (std::size_t k = 0; k < nodes.size(); ++k) {
    widths[k] = (nodes[std::min(k + 1, nodes.size() - 1)] - nodes[k > 0 ? k - 1 : 0]) / 2;
  }
  return widths;
}

double index_of(double position, std::span<const double> nodes) {
  const auto after = std::upper_bound(nodes.begin() + 1, nodes.end() - 1, position);
  return static_cast<double>(after - nodes.begin() - 1) + (position - after[-1]) / (after[0] - after[-1]);
}

}  // namespace airfilm
