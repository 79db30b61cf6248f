#pragma once

// Kernels that sample the shape onto a grid.
//
// Each cell has 4 × 4 samples of the etched recess. Most cells are level, and keep one number; the others are "cut".
// A face reaches half a cell to each side of the line between its two nodes, and is cut unless both cells are level
// and alike.

#include <cmath>
#include <limits>

#include "kernels/arithmetic.hpp"
#include "solver/grid/axes.hpp"
#include "solver/shape/shape_view.hpp"

namespace airfilm {

inline constexpr int samples_per_cell = samples_per_side * samples_per_side;

struct CutCounts {
  int cells, faces;
};

/// The sampled shapes of a batch of cases.
struct Surface {
  static constexpr float cut = std::numeric_limits<float>::quiet_NaN();
  AIRFILM_HD static bool is_cut(float recess) { return std::isnan(recess); }

  Axes axes;
  View<double> relief;      ///< At the nodes: the smooth part of the recess.
  View<float> cell_recess;  ///< Or `cut`.
  View<int> cell_slot;      ///< Of a cut cell: its place in `cut_cells`.
  View<float> face_recess;  ///< Plane 2 c + axis; face (i, j) leads from node (i, j) along the axis. Or `cut`.
  CutCounts* counts;
  int* cut_cells;       ///< For each case, room for all cells, as `node_number`; in no fixed order.
  int* cut_faces;       ///< Likewise, as 2 × `node_number` + axis.
  float* sample_store;  ///< For each case, room for `slots` cut cells.
  int slots;

  AIRFILM_HD Extent nodes() const { return relief.extent; }
  AIRFILM_HD int node_number(int i, int j) const { return j * nodes().nx + i; }
  AIRFILM_HD int& cut_cell(int k, int c) const { return cut_cells[nodes().with_planes(c).size() + k]; }
  AIRFILM_HD int& cut_face(int k, int c) const { return cut_faces[2 * nodes().with_planes(c).size() + k]; }
  AIRFILM_HD float* samples_in(int slot, int c) const {
    return sample_store + (std::size_t{1} * c * slots + slot) * samples_per_cell;
  }
  /// The samples of cell (i, j), with x fastest; null if it is level.
  AIRFILM_HD const float* samples_of(int i, int j, int c) const {
    return is_cut(cell_recess(i, j, c)) ? samples_in(cell_slot(i, j, c), c) : nullptr;
  }
};

/// The cases to sample are those with a shape.
struct Sampling : Surface {
  const ShapeView* const* shapes;

  AIRFILM_HD bool skips(int c) const { return shapes[c] == nullptr; }
};

struct SampleRelief : Sampling {
  static constexpr int cost = 8;

  AIRFILM_HD void operator()(int i, int j, int c) const {
    relief(i, j, c) = shapes[c]->relief(axes.position(0, i, c), axes.position(1, j, c));
  }
};

struct ClassifyCells : Sampling {
  static constexpr int cost = 32;

  AIRFILM_HD void operator()(int i, int j, int c) const {
    const ShapeView& shape = *shapes[c];
    const double x0 = axes.position(0, i, c);
    const double y0 = axes.position(1, j, c);
    relief(i, j, c) = shape.relief(x0, y0);
    if (i + 1 == nodes().nx || j + 1 == nodes().ny) return;

    const double x1 = axes.position(0, i + 1, c);
    const double y1 = axes.position(1, j + 1, c);
    if (shape.is_level(x0, x1, y0, y1)) {
      cell_recess(i, j, c) = shape.cell_sample(x0, x1, y0, y1, 1, 1);
    } else {
      cell_recess(i, j, c) = cut;
      const int slot = cell_slot(i, j, c) = take_ticket(counts[c].cells);
      cut_cell(slot, c) = node_number(i, j);
    }
  }
};

struct ClassifyFaces : Sampling {
  AIRFILM_HD void operator()(int i, int j, int c) const {
    const int last_i = nodes().nx - 2;
    const int last_j = nodes().ny - 2;
    const float ahead = cell_recess(smaller(i, last_i), smaller(j, last_j), c);
    const auto classify = [&](int axis, float beside) AIRFILM_INLINE {
      face_recess(i, j, 2 * c + axis) = ahead == beside ? ahead : cut;
      if (ahead != beside) cut_face(take_ticket(counts[c].faces), c) = 2 * node_number(i, j) + axis;
    };
    if (i <= last_i) classify(0, cell_recess(i, larger(j - 1, 0), c));
    if (j <= last_j) classify(1, cell_recess(larger(i - 1, 0), j, c));
  }
};

/// Item (k, row) is one sample. A row holds `cells_per_row` cells.
struct SampleCutCells : Sampling {
  static constexpr int cost = 32;
  static constexpr int cells_per_row = 8;

  AIRFILM_HD void operator()(int k, int row, int c) const {
    const int slot = row * cells_per_row + k / samples_per_cell;
    if (slot >= counts[c].cells) return;
    const int sample = k % samples_per_cell;
    const int i = cut_cell(slot, c) % nodes().nx;
    const int j = cut_cell(slot, c) / nodes().nx;
    samples_in(slot, c)[sample] =
        shapes[c]->cell_sample(axes.position(0, i, c), axes.position(0, i + 1, c), axes.position(1, j, c),
                               axes.position(1, j + 1, c), sample % samples_per_side, sample / samples_per_side);
  }
};

}  // namespace airfilm
