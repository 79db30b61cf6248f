#include "solver/film/film.hpp"

#include "kernels/launch.hpp"

namespace airfilm {

OpenSides open_sides(const Edges& edges) {
  const auto open = [](const Edge& edge) { return edge.kind != Edge::Kind::closed; };
  return {{{open(edges.leading), open(edges.trailing)}, {open(edges.inner), open(edges.outer)}}};
}

Film::Film(Executor& executor, const Mesh& mesh, OpenSides open, int sides)
    : executor_(executor),
      mesh_(mesh),
      open_(open),
      sides_(sides),
      unknowns_(mesh.extent(), open),
      pressure_(executor, mesh.extent()),
      responses_(executor, mesh.extent().with_planes(mesh.extent().planes * sides)),
      from_low_(executor, mesh.surface().face_recess.extent),
      from_high_(executor, from_low_.extent()),
      partial_slopes_(executor, {mesh.extent().nx + mesh.extent().ny - 2, SquareSlopes::chunks, mesh.extent().planes}),
      by_pressure_(executor, from_low_.extent()),
      by_gap_(executor, from_low_.extent()),
      faces_{from_low_, from_high_, by_pressure_, by_gap_},
      conditions_(executor, mesh.extent().planes),
      starts_(executor, mesh.extent().planes),
      steps_(executor, mesh.extent().planes),
      residuals_(executor, mesh.extent().planes, Placement::host),
      slopes_(executor, partial_slopes_.extent().size() / SquareSlopes::chunks, Placement::host) {}

void Film::start(const std::vector<Start>& starts, const Film* coarser) {
  starts_.set(executor_, starts);
  const Film& source = coarser != nullptr ? *coarser : *this;
  for_each(executor_, mesh_.extent(),
           StartPressure{view(), starts_.data(), open_, responses_, sides_, source.pressure_, source.responses_});
}

void Film::find_flows() {
  constexpr int row = FlowThroughCutFaces::row_length;
  const Extent cut_faces{row, (mesh_.most_cuts().faces + row - 1) / row, mesh_.extent().planes};
  for_each(executor_, mesh_.extent(), FlowThroughLevelFaces{view()});
  for_each(executor_, cut_faces, FlowThroughCutFaces{view()});
}

void Film::linearise(Stencil<float, 5> jacobian, View<float> rhs) {
  find_flows();
  reduce(executor_, unknowns_.extent, BalanceNodes{view(), unknowns_, jacobian, rhs, sides_, residuals_.data()});
  if (sides_ > 1) for_each(executor_, unknowns_.extent, AttitudeSources{view(), unknowns_, rhs});
}

void Film::advance(const std::vector<Step>& steps) {
  steps_.set(executor_, steps);
  for_each(executor_, mesh_.extent(), AdvancePressure{steps_.data(), pressure_, responses_, sides_});
}

void Film::survey() {
  const Extent chunks = partial_slopes_.extent();
  for_each(executor_, chunks, SquareSlopes{view(), partial_slopes_});
  for_each(executor_, {chunks.nx, 1, chunks.planes}, AddChunks{partial_slopes_, slopes_.data()});
}

Steepness Film::steepness(int c, int axis) const {
  const Nodes& nodes = mesh_.nodes(c);
  const double* first = &slopes_[std::size_t{1} * c * partial_slopes_.extent().nx + axis * (nodes[0].size() - 1)];
  return {nodes[axis], {first, nodes[axis].size() - 1}};
}

std::array<std::vector<double>, 2> Film::download_flow_factors(int c, int axis) const {
  return {from_low_.download(executor_, 2 * c + axis), from_high_.download(executor_, 2 * c + axis)};
}

}  // namespace airfilm
