#include "solver/steady/maps.hpp"

#include <omp.h>

#include "kernels/cpu/launch.hpp"

namespace airfilm {
namespace {

/// Makes maps on one grid.
class Mapper {
 public:
  Mapper(const Nodes& nodes, int threads) : nodes_(nodes), threads_(threads) {}

  /// A node: its place in a map, and its index along each axis.
  struct Node {
    std::size_t k;
    std::array<std::size_t, 2> index;
  };

  /// It takes the memory of `values`: touching fresh memory for the first time takes longer than making a map.
  template <class Value>
  std::vector<double> map(const Value& value, std::vector<double> values = {}) const {
    const std::size_t nx = nodes_[0].size();
    values.resize(nx * nodes_[1].size());
    cpu::in_parallel(threads_, std::ssize(nodes_[1]), values.size(), [&](std::size_t j) {
      for (std::size_t i = 0; i < nx; ++i) values[j * nx + i] = value(Node{j * nx + i, {i, j}});
    });
    return values;
  }

  double position(const Node& node, int axis) const { return nodes_[axis][node.index[axis]]; }

  /// The next node along an axis in a direction, or the same node at the slider's edge.
  Node beside(Node node, int axis, int direction) const {
    if (node.index[axis] == (direction < 0 ? 0 : nodes_[axis].size() - 1)) return node;
    node.index[axis] += direction;
    node.k += direction * (axis == 0 ? 1 : std::ssize(nodes_[0]));
    return node;
  }

 private:
  const Nodes& nodes_;
  int threads_;
};

}  // namespace

Maps download_maps(Executor& executor, const Stage& stage, int c, const Case& problem, const Shape& shape,
                   const Attitude& attitude) {
  using Node = Mapper::Node;
  const Mapper grid(stage.mesh.nodes(c), executor.on_gpu() ? omp_get_max_threads() : executor.device().threads);
  Maps maps{.pressure = stage.film.pressure().download(executor, c)};
  maps.gap = grid.map([&](Node n) { return shape.gap(attitude, {grid.position(n, 0), grid.position(n, 1)}); });

  const ForceLaws laws = LoadMeter::laws_of(problem);
  const Wanted acting = forces_of(problem, 0, false);
  for (int kind = 0; kind < surface_force_count; ++kind) {
    if (!acting.surface[kind]) continue;
    maps.stresses[surface_force_names[kind]] =
        grid.map([&](Node n) { return surface_stress(laws.surface, kind, maps.gap[n.k]).value; });
  }

  const DiskVelocity disk = DiskVelocity::of(problem.disk, problem.slider);
  for (int axis = 0; axis < 2; ++axis) {
    auto factors = stage.film.download_flow_factors(c, axis);
    const double *from_low = factors[0].data(), *from_high = factors[1].data();
    const std::vector<double> widths = control_widths(stage.mesh.nodes(c)[1 - axis]);
    const auto through_face = [&](Node n) {
      const double flow =
          from_low[n.k] * maps.pressure[n.k] - from_high[n.k] * maps.pressure[grid.beside(n, axis, 1).k];
      return flow / widths[n.index[1 - axis]];
    };
    std::vector<double> flux = grid.map(through_face, std::move(factors[0]));
    const auto at_node = [&](Node n) {
      return (flux[grid.beside(n, axis, -1).k] + flux[grid.beside(grid.beside(n, axis, 1), axis, -1).k]) / 2;
    };
    (axis == 0 ? maps.flow_x : maps.flow_y) = grid.map(at_node, std::move(factors[1]));
    if (!acting.shear) continue;
    const auto shear = [&](Node n) {
      const Node low = grid.beside(n, axis, -1);
      const Node high = grid.beside(n, axis, 1);
      const double gradient =
          (maps.pressure[high.k] - maps.pressure[low.k]) / (grid.position(high, axis) - grid.position(low, axis));
      const double gap = maps.gap[n.k];
      const double narrowest = std::min({maps.gap[low.k], gap, maps.gap[high.k]});  // Where the pressure changes.
      return laws.shear.viscosity * disk.along(axis, grid.position(n, 1 - axis)) /
                 (gap + laws.shear.slip(maps.pressure[n.k], gap)) +
             laws.shear.gradient_factor() * narrowest * gradient;
    };
    maps.stresses[axis == 0 ? "shear_x" : "shear_y"] = grid.map(shear, std::move(flux));
  }
  return maps;
}

}  // namespace airfilm
