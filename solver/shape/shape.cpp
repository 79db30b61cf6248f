#include "solver/shape/shape.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <type_traits>

#include "solver/limits.hpp"
#include "solver/shape/bins.hpp"
#include "solver/shape/lowest.hpp"
#include "solver/shape/outline.hpp"
#include "solver/shape/pieces.hpp"

namespace airfilm {
namespace {

static_assert(std::is_trivially_copyable_v<ShapeView>);
// A point brings at most two faces, a wall and an edge.
static_assert(4 * limits::all_rail_points <= std::numeric_limits<RegionIndex>::max());

/// Finer bins make samples cheaper and the tables dearer.
int bins_per_side(std::size_t regions) { return regions == 0 ? 1 : regions < 200 ? 48 : 96; }

Quadratic bow_of(const Slider& slider) {
  const double da = 2 / slider.length, db = 2 / slider.width;  // a = da x - 1 and b = db y - 1.
  return {slider.crown * da * da,
          -slider.twist * da * db,
          slider.camber * db * db,
          {(slider.twist - 2 * slider.crown) * da, (slider.twist - 2 * slider.camber) * db, -slider.twist}};
}

std::vector<Lattice> lattices_of(const Slider& slider, double margin) {
  std::vector<Lattice> lattices;
  int first = 0;
  for (const HeightMap& map : slider.height_maps) {
    const Box box = Box{map.low.x, map.high.x, map.low.y, map.high.y}.grown(margin);
    lattices.push_back(
        {box, (map.nx - 1) / (box.x1 - box.x0), (map.ny - 1) / (box.y1 - box.y0), map.nx, map.ny, first});
    first += map.nx * map.ny;
  }
  return lattices;
}

template <class T>
std::size_t packed_size(const std::vector<T>& table) {
  return (table.size() * sizeof(T) + sizeof(double) - 1) / sizeof(double) * sizeof(double);
}

/// `tables` must have the room reserved, so that earlier tables stay where they are.
template <class T>
const T* append(std::vector<std::byte>& tables, const std::vector<T>& table) {
  const std::size_t start = tables.size();
  const std::span<const std::byte> bytes = std::as_bytes(std::span(table));
  tables.insert(tables.end(), bytes.begin(), bytes.end());
  tables.resize(start + packed_size(table));
  return reinterpret_cast<const T*>(tables.data() + start);
}

}  // namespace

Shape::Shape(const Slider& slider) : length_(slider.length), width_(slider.width) {
  Pieces pieces = Pieces::of(slider);
  straight_edges_ = std::move(pieces.straight_edges);
  view_.face_count = static_cast<int>(pieces.faces.size());
  view_.wall_count = static_cast<int>(pieces.walls.size());
  view_.has_ramps =
      !std::all_of(pieces.faces.begin(), pieces.faces.end(), [](const Linear& face) { return face.is_constant(); });
  view_.margin = resolution(slider);
  view_.bins_per_side = bins_per_side(pieces.regions.size());
  view_.bins_per_x = view_.bins_per_side / length_;
  view_.bins_per_y = view_.bins_per_side / width_;
  view_.base_recess = slider.metres(slider.base_recess);
  view_.taper = slider.taper;
  view_.smooth.bow = bow_of(slider);
  if (const auto& bulge = slider.bulge) {
    view_.smooth.bulge = {bulge->height, bulge->center, 1 / bulge->sigma_x, 1 / bulge->sigma_y};
  }
  const Bins bins = Bins::of(pieces, view_);
  const std::vector<Lattice> maps = lattices_of(slider, view_.margin);
  view_.smooth.map_count = static_cast<int>(maps.size());

  std::size_t size = packed_size(pieces.regions) + packed_size(pieces.faces) + packed_size(pieces.walls) +
                     packed_size(pieces.knots) + packed_size(bins.list_starts) + packed_size(bins.lists) +
                     packed_size(maps);
  for (const HeightMap& map : slider.height_maps) size += packed_size(map.heights);
  tables_.reserve(size);
  view_.regions = append(tables_, pieces.regions);
  view_.faces = append(tables_, pieces.faces);
  view_.walls = append(tables_, pieces.walls);
  view_.knots = append(tables_, pieces.knots);
  view_.list_starts = append(tables_, bins.list_starts);
  view_.lists = append(tables_, bins.lists);
  view_.smooth.maps = append(tables_, maps);
  view_.smooth.heights = append(tables_, std::vector<double>{});
  for (const HeightMap& map : slider.height_maps) append(tables_, map.heights);

  bumps_ = Bumps(view_.smooth, view_.margin);
}

ShapeView Shape::upload(Executor& executor, Buffer<std::byte>& storage) const {
  storage.upload(executor, tables_);
  ShapeView copy = view_;
  const auto relocate = [&]<class T>(const T*& table) {
    table = reinterpret_cast<const T*>(storage.data() + (reinterpret_cast<const std::byte*>(table) - tables_.data()));
  };
  relocate(copy.regions);
  relocate(copy.faces);
  relocate(copy.walls);
  relocate(copy.knots);
  relocate(copy.list_starts);
  relocate(copy.lists);
  relocate(copy.smooth.maps);
  relocate(copy.smooth.heights);
  return copy;
}

float Shape::cell_sample(double x0, double x1, double y0, double y1, int a, int b) const {
  return view_.cell_sample(x0, x1, y0, y1, a, b);
}

double Shape::relief(double x, double y) const { return view_.relief(x, y); }

double Shape::gap(const Attitude& attitude, Point at) const {
  return plane(attitude)(at.x, at.y) + view_.etched(at.x, at.y) + relief(at.x, at.y);
}

LowestPoint Shape::lowest(const Attitude& attitude) const {
  return find_lowest(view_, bumps_, {0, length_, 0, width_}, plane(attitude));
}

Linear Shape::plane(const Attitude& attitude) const {
  return {-attitude.pitch, -attitude.roll, attitude.height + attitude.pitch * length_ + attitude.roll * width_ / 2};
}

}  // namespace airfilm
