#pragma once

#include <vector>

#include "solver/grid/nodes.hpp"
#include "solver/grid/sampling.hpp"

namespace airfilm {

/// For each case of a batch, its nodes and its shape sampled on them. All cases have the same numbers of nodes.
class Mesh {
 public:
  Mesh(Executor& executor, Extent extent);

  Extent extent() const { return relief_.extent(); }
  const Surface& surface() const { return surface_; }
  const Nodes& nodes(int c) const { return nodes_[c]; }
  /// The most that any case has.
  CutCounts most_cuts() const { return most_cuts_; }

  /// `coarser`, if not null, is the grid from which fields will be interpolated.
  void set_nodes(int c, Nodes nodes, const Nodes* coarser);

  /// Samples the cases whose entry is not null. The entries point into device memory.
  void sample(const std::vector<const ShapeView*>& shapes);
  /// Samples only their relief, and borrows the rest, until the next `sample`, from a mesh with the same nodes.
  void sample_relief(const std::vector<const ShapeView*>& shapes, const Mesh& etched);

 private:
  Executor& executor_;
  std::vector<Nodes> nodes_;
  Field<double> axes_, relief_;
  Field<float> cell_recess_, face_recess_;
  Field<int> cell_slot_;
  Buffer<CutCounts> counts_, counts_on_host_;
  Buffer<int> cut_cells_, cut_faces_;
  Buffer<float> samples_;
  Mirror<const ShapeView*> shapes_;
  Surface own_, surface_;
  CutCounts most_cuts_{};
};

}  // namespace airfilm
