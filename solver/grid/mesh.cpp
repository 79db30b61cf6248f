#include "solver/grid/mesh.hpp"

#include <algorithm>

#include "kernels/launch.hpp"

namespace airfilm {

Mesh::Mesh(Executor& executor, Extent extent)
    : executor_(executor),
      nodes_(extent.planes),
      axes_(executor, {std::max(extent.nx, extent.ny), Axes::rows, extent.planes}),
      relief_(executor, extent),
      cell_recess_(executor, {extent.nx - 1, extent.ny - 1, extent.planes}),
      face_recess_(executor, extent.with_planes(2 * extent.planes)),
      cell_slot_(executor, cell_recess_.extent()),
      counts_(executor, extent.planes),
      counts_on_host_(executor, extent.planes, Placement::host),
      cut_cells_(executor, extent.size()),
      cut_faces_(executor, 2 * extent.size()),
      shapes_(executor, extent.planes),
      own_{{axes_},        relief_,           cell_recess_,      cell_slot_, face_recess_,
           counts_.data(), cut_cells_.data(), cut_faces_.data(), nullptr,    0},
      surface_(own_) {}

void Mesh::set_nodes(int c, Nodes nodes, const Nodes* coarser) {
  const int row = axes_.extent().nx;
  std::vector<double> table(Axes::rows * row);
  for (int axis = 0; axis < 2; ++axis) {
    std::ranges::copy(nodes[axis], &table[axis * row]);
    std::ranges::copy(control_widths(nodes[axis]), &table[(2 + axis) * row]);
    if (coarser == nullptr) continue;
    std::ranges::transform(nodes[axis], &table[(4 + axis) * row],
                           [&](double position) { return index_of(position, (*coarser)[axis]); });
  }
  axes_.upload(executor_, table.data(), c);
  nodes_[c] = std::move(nodes);
}

void Mesh::sample_relief(const std::vector<const ShapeView*>& shapes, const Mesh& etched) {
  surface_ = etched.surface_;
  surface_.axes = own_.axes;
  surface_.relief = own_.relief;
  most_cuts_ = etched.most_cuts_;
  shapes_.set(executor_, shapes);
  for_each(executor_, extent(), SampleRelief{{surface_, shapes_.data()}});
}

void Mesh::sample(const std::vector<const ShapeView*>& shapes) {
  const int cases = extent().planes;
  surface_ = own_;
  shapes_.set(executor_, shapes);
  executor_.clear(counts_.data(), cases * sizeof(CutCounts));
  for_each(executor_, extent(), ClassifyCells{{surface_, shapes_.data()}});
  for_each(executor_, extent(), ClassifyFaces{{surface_, shapes_.data()}});
  executor_.copy(counts_on_host_.data(), counts_.data(), cases * sizeof(CutCounts));
  executor_.synchronize();

  most_cuts_ = {};
  for (int c = 0; c < cases; ++c) {
    most_cuts_ = {std::max(most_cuts_.cells, counts_on_host_[c].cells),
                  std::max(most_cuts_.faces, counts_on_host_[c].faces)};
  }
  if (most_cuts_.cells > surface_.slots) {
    const int slots = most_cuts_.cells + most_cuts_.cells / 4;  // Room for the next, similar case.
    samples_ = Buffer<float>(executor_, std::size_t{1} * cases * slots * samples_per_cell);
    own_.sample_store = samples_.data();
    own_.slots = slots;
    surface_ = own_;
  }
  constexpr int row = SampleCutCells::cells_per_row;
  for_each(executor_, {row * samples_per_cell, (most_cuts_.cells + row - 1) / row, cases},
           SampleCutCells{{surface_, shapes_.data()}});
}

}  // namespace airfilm
