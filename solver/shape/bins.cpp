#include "solver/shape/bins.hpp"

#include <algorithm>
#include <numeric>

#include "kernels/text.hpp"
#include "solver/limits.hpp"

namespace airfilm {
namespace {

/// The bins of one row that a region reaches into, as places in `list_starts`.
struct Span {
  int first, last;
  RegionIndex region;
};

/// Calls `visit(row, first column, last column)` for the bins that a region may reach into.
template <class Visit>
void for_each_row(const Region& region, const ShapeView& lattice, Visit visit) {
  const double length = lattice.bins_per_side / lattice.bins_per_x, height = 1 / lattice.bins_per_y;
  if (!region.box.meets({0, length, 0, lattice.bins_per_side * height})) return;

  // A side that is not almost along x bounds x, by x = slope y + offset.
  struct Bound {
    double slope, offset;
  } lower[4], upper[4];
  int lower_count = 0, upper_count = 0;
  for (const Linear& side : region.sides) {
    if (std::abs(side.a) < 1e-9) continue;
    const double slope = -side.b / side.a, offset = -(side.c + lattice.margin) / side.a, rise = slope * height;
    if (side.a > 0) lower[lower_count++] = {rise, offset + std::min(rise, 0.0)};
    if (side.a < 0) upper[upper_count++] = {rise, offset + std::max(rise, 0.0)};
  }
  for (int j = lattice.row(region.box.y0), last = lattice.row(region.box.y1); j <= last; ++j) {
    double x0 = region.box.x0, x1 = region.box.x1;
    for (int k = 0; k < lower_count; ++k) x0 = std::max(x0, lower[k].slope * j + lower[k].offset);
    for (int k = 0; k < upper_count; ++k) x1 = std::min(x1, upper[k].slope * j + upper[k].offset);
    if (x0 <= x1) visit(j, lattice.column(x0), lattice.column(x1));
  }
}

}  // namespace

Bins Bins::of(const Pieces& pieces, const ShapeView& lattice) {
  Bins bins;
  std::vector<int>& starts = bins.list_starts;
  starts.assign(lattice.list_of(0, lattice.bins_per_side) + 1, 0);
  std::vector<Span> spans;
  spans.reserve(pieces.regions.size() * 8);
  const std::size_t first_wall = pieces.faces.size(), first_edge = first_wall + pieces.walls.size();
  for (std::size_t k = 0; k < pieces.regions.size(); ++k) {
    const Layer layer = k < first_wall ? face_layer : k < first_edge ? wall_layer : edge_layer;
    for_each_row(pieces.regions[k], lattice, [&](int j, int first, int last) {
      const Span span{lattice.list_of(first, j) + layer, lattice.list_of(last, j) + layer, static_cast<RegionIndex>(k)};
      for (int list = span.first; list <= span.last; list += layer_count) {
        if (++starts[list] <= limits::overlapping_edges) continue;
        require(false, "slider.rails: more than ", limits::overlapping_edges,
                " edges or walls crowd together near x = ",
                (list - lattice.list_of(0, j)) / (int{layer_count} * lattice.bins_per_x),
                " m, y = ", j / lattice.bins_per_y, " m");
      }
      spans.push_back(span);
    });
  }

  // Each list is filled from its end, which leaves its start behind.
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  bins.lists.resize(starts.back());
  for (auto span = spans.rbegin(); span != spans.rend(); ++span) {
    for (int list = span->first; list <= span->last; list += layer_count) bins.lists[--starts[list]] = span->region;
  }
  return bins;
}

}  // namespace airfilm
