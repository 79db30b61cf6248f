#include "solver/shape/bumps.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace airfilm {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// A ceiling looks at no more than this many samples, or blocks, a side.
constexpr int window = 8;
constexpr int shift_per_level = 2;
/// The largest sum of the negative weights of the interpolation, (1.25² - 1) / 2: it passes its samples by at most
/// this share of their range.
constexpr double overshoot = 0.28125;

/// The first and last sample that the interpolation uses between two positions, counted in spacings.
std::array<int, 2> samples_between(double from, double to, int count) {
  const auto cell = [&](double position) { return static_cast<int>(std::clamp(position, 0.0, count - 2.0)); };
  return {std::max(cell(from) - 1, 0), std::min(cell(to) + 2, count - 1)};
}

/// The line of a lattice that is nearest to the middle of a stretch, if it lies well inside that.
std::optional<double> lattice_line(double from, double to, double origin, double per_metre, int count, double margin) {
  const double line =
      origin + std::clamp(std::round(((from + to) / 2 - origin) * per_metre), 0.0, count - 1.0) / per_metre;
  return line > from + margin && line < to - margin ? std::optional(line) : std::nullopt;
}

}  // namespace

Bumps::Bumps(const Relief& relief, double resolution)
    : relief_(relief), resolution_(resolution), pyramids_(relief.map_count) {
  for (int map = 0; map < relief.map_count; ++map) {
    std::vector<Level>& levels = pyramids_[map];
    const double* heights = relief.heights + relief.maps[map].first;
    for (int nx = relief.maps[map].nx, ny = relief.maps[map].ny; std::max(nx, ny) > window;) {
      const int coarse_nx = ((nx - 1) >> shift_per_level) + 1, coarse_ny = ((ny - 1) >> shift_per_level) + 1;
      std::vector<Range> blocks(coarse_nx * coarse_ny, {infinity, -infinity});
      for (int j = 0; j < ny; ++j) {
        for (int i = 0; i < nx; ++i) {
          const int k = j * nx + i;
          const Range fine = levels.empty() ? Range{heights[k], heights[k]} : levels.back().blocks[k];
          Range& block = blocks[(j >> shift_per_level) * coarse_nx + (i >> shift_per_level)];
          block = {std::min(block.least, fine.least), std::max(block.most, fine.most)};
        }
      }
      levels.push_back({static_cast<int>(levels.size() + 1) * shift_per_level, coarse_nx, std::move(blocks)});
      nx = coarse_nx;
      ny = coarse_ny;
    }
  }
}

bool Bumps::bulge_meets(const Box& box) const {
  const Gaussian& bulge = relief_.bulge;
  return bulge.peak != 0 &&
         bulge.height(std::clamp(bulge.center.x, box.x0, box.x1), std::clamp(bulge.center.y, box.y0, box.y1)) != 0;
}

bool Bumps::meet(const Box& box) const {
  for (int map = 0; map < relief_.map_count; ++map) {
    if (map_meets(map, box)) return true;
  }
  return bulge_meets(box);
}

double Bumps::bulge_ceiling(const Box& box) const {
  const Gaussian& bulge = relief_.bulge;
  const auto highest = [&](double center, double from, double to) {
    return bulge.peak > 0 ? std::clamp(center, from, to) : (2 * center > from + to ? from : to);
  };
  return bulge.height(highest(bulge.center.x, box.x0, box.x1), highest(bulge.center.y, box.y0, box.y1));
}

Linear Bumps::map_ceiling(int map, const Box& box) const {
  const Lattice& lattice = relief_.maps[map];
  const Box& own = lattice.box;
  const auto [i0, i1] =
      samples_between((box.x0 - own.x0) * lattice.per_x, (box.x1 - own.x0) * lattice.per_x, lattice.nx);
  const auto [j0, j1] =
      samples_between((box.y0 - own.y0) * lattice.per_y, (box.y1 - own.y0) * lattice.per_y, lattice.ny);
  const Level* level = nullptr;
  int shift = 0;
  for (const Level& coarser : pyramids_[map]) {
    if (std::max((i1 >> shift) - (i0 >> shift), (j1 >> shift) - (j0 >> shift)) < window) break;
    level = &coarser;
    shift = coarser.shift;
  }

  // The interpolation keeps a plane, so a ceiling may lean with the samples. That makes it far tighter near a minimum.
  const auto sample = [&](int i, int j) { return relief_.heights[lattice.first + j * lattice.nx + i]; };
  const Box cover = own.grown(2 * resolution_);
  const bool covers = cover.contains(box.x0, box.y0) && cover.contains(box.x1, box.y1), leans = covers && !level;
  const double per_i = leans ? (sample(i1, (j0 + j1) / 2) - sample(i0, (j0 + j1) / 2)) / (i1 - i0) : 0;
  const double per_j = leans ? (sample((i0 + i1) / 2, j1) - sample((i0 + i1) / 2, j0)) / (j1 - j0) : 0;
  double least = infinity, most = -infinity;
  for (int j = j0 >> shift; j <= j1 >> shift; ++j) {
    for (int i = i0 >> shift; i <= i1 >> shift; ++i) {
      const double rest = level ? 0 : sample(i, j) - per_i * i - per_j * j;
      const Range range = level ? level->blocks[j * level->nx + i] : Range{rest, rest};
      least = std::min(least, range.least);
      most = std::max(most, range.most);
    }
  }
  const double top = most + overshoot * (most - least), a = per_i * lattice.per_x, b = per_j * lattice.per_y;
  return {a, b, (covers ? top : std::max(top, 0.0)) - a * own.x0 - b * own.y0};
}

Linear Bumps::ceiling(const Box& box) const {
  Linear sum{0, 0, bulge_ceiling(box)};
  for (int map = 0; map < relief_.map_count; ++map) {
    if (map_meets(map, box)) sum = sum + map_ceiling(map, box);
  }
  return sum;
}

std::optional<Linear> Bumps::divider(const Box& box) const {
  const double length = box.x1 - box.x0, width = box.y1 - box.y0;
  std::optional<double> x, y;
  if (bulge_meets(box)) {
    if (length * relief_.bulge.per_sigma_x > 0.5) x = box.x0 + length / 2;
    if (width * relief_.bulge.per_sigma_y > 0.5) y = box.y0 + width / 2;
  }
  for (int map = 0; map < relief_.map_count; ++map) {
    if (!map_meets(map, box)) continue;
    const Lattice& lattice = relief_.maps[map];
    if (!x) x = lattice_line(box.x0, box.x1, lattice.box.x0, lattice.per_x, lattice.nx, 2 * resolution_);
    if (!y) y = lattice_line(box.y0, box.y1, lattice.box.y0, lattice.per_y, lattice.ny, 2 * resolution_);
  }
  if (x && (!y || length > width)) return Linear{1, 0, -*x};
  return y ? std::optional(Linear{0, 1, -*y}) : std::nullopt;
}

/// Of minus their height, from central differences across the box.
Quadratic Bumps::fit(const Box& box) const {
  const double x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2, dx = box.x1 - x, dy = box.y1 - y;
  const auto f = [&](int i, int j) { return -relief_.bumps(x + i * dx, y + j * dy); };
  const double middle = f(0, 0), east = f(1, 0), west = f(-1, 0), north = f(0, 1), south = f(0, -1);
  Quadratic model{(east + west - 2 * middle) / (2 * dx * dx),
                  (f(1, 1) + f(-1, -1) - f(1, -1) - f(-1, 1)) / (4 * dx * dy),
                  (north + south - 2 * middle) / (2 * dy * dy)};
  const Point gradient = model.gradient({x, y});
  model.linear = {(east - west) / (2 * dx) - gradient.x, (north - south) / (2 * dy) - gradient.y, 0};
  return model;
}

LowestPoint Bumps::minimum(const Quadratic& function, const Convex& polygon) const {
  constexpr int most_fits = 12;
  constexpr double progress = 1e-13;                        // Metres.
  const Box inner = polygon.box().grown(-4 * resolution_);  // Keeps off the jump at a map's border.
  LowestPoint best{infinity, {}};
  if (inner.x0 >= inner.x1 || inner.y0 >= inner.y1) return best;
  // Each fit is to a box round the best point so far. The box shrinks unless the last fit made progress.
  Box box = inner;
  double share = 0.25;
  for (int pass = 0; pass < most_fits && share > 0.01; ++pass) {
    Convex near = polygon;
    if (near.clip(box).empty()) break;
    const Point at = near.minimum(function + fit(box)).at;
    const double value = function(at.x, at.y) - relief_.bumps(at.x, at.y);
    if (value > best.height - progress) share /= 6;
    if (value < best.height) best = {value, at};
    const double dx = share * (inner.x1 - inner.x0), dy = share * (inner.y1 - inner.y0);
    box = {std::max(best.at.x - dx, inner.x0), std::min(best.at.x + dx, inner.x1), std::max(best.at.y - dy, inner.y0),
           std::min(best.at.y + dy, inner.y1)};
  }
  return best;
}

}  // namespace airfilm
