#include "validation/film.hpp"

#include <algorithm>
#include <cmath>

#include "kernels/text.hpp"
#include "solver/shape/shape.hpp"

namespace airfilm::reference {

/// On a coarse grid a sample of the gap can lie below the disk although the slider flies. It then counts as this.
constexpr double least_sampled_gap = 1e-12;

void require_open_gap(const Slider& slider, const Attitude& attitude) {
  const auto [height, at] = Shape(slider).lowest(attitude);
  if (!(height > 0)) throw Error(Fault::no_answer, text("the gap is closed near x = ", at.x, " m, y = ", at.y, " m"));
}

Film::Film(const Case& problem, const Attitude& attitude, const std::vector<double>& x, const std::vector<double>& y)
    : problem_(problem),
      flow_rates_(problem.gas.rarefaction, problem.gas.accommodation),
      positions_{x, y},
      smooth_gap_(size()),
      etched_(size()) {
  const Slider& slider = problem.slider;
  const Shape shape(slider);
  for (std::size_t n = 0; n < size(); ++n) {
    const auto [i, j] = node(n);
    smooth_gap_[n] = attitude.height + attitude.pitch * (slider.length - x[i]) -
                     attitude.roll * (y[j] - slider.width / 2) + shape.relief(x[i], y[j]);
    if (i + 1 == count(0) || j + 1 == count(1)) continue;
    for (int a = 0; a < cuts; ++a) {
      for (int b = 0; b < cuts; ++b) etched_[n][a][b] = shape.cell_sample(x[i], x[i + 1], y[j], y[j + 1], a, b);
    }
  }
}

/// Zero for a cell off the slider.
double Film::cell_size(int axis, int cell) const {
  return cell < 0 || cell + 1 >= count(axis) ? 0 : positions_[axis][cell + 1] - positions_[axis][cell];
}

double Film::disk_velocity(int axis, Point at) const {
  const Disk& disk = problem_.disk;
  const Point middle = problem_.slider.middle();
  const double speed = disk.speed + disk.rotation * disk.radius;
  if (axis == 0) return speed * std::cos(disk.skew) + disk.rotation * (at.y - middle.y);
  return -speed * std::sin(disk.skew) - disk.rotation * (at.x - middle.x) - disk.seek_velocity;
}

std::optional<double> Film::held_pressure(Node node) const {
  const Edges& edges = problem_.edges;
  const std::pair<bool, const Edge&> by_priority[] = {{node[0] == 0, edges.leading},
                                                      {node[0] == count(0) - 1, edges.trailing},
                                                      {node[1] == 0, edges.inner},
                                                      {node[1] == count(1) - 1, edges.outer}};
  for (const auto& [lies_on, edge] : by_priority) {
    if (lies_on && edge.kind == Edge::Kind::ambient) return problem_.gas.ambient_pressure;
    if (lies_on && edge.kind == Edge::Kind::pressure) return edge.pressure;
  }
  return std::nullopt;
}

/// The exact flow, for each unit of width, through segments in series that each have one gap and one Γ
/// (Scharfetter and Gummel).
Face Film::strip(std::array<double, cuts> gaps, double length, double velocity, double pressure) const {
  const Gas& gas = problem_.gas;
  if (velocity < 0) std::reverse(gaps.begin(), gaps.end());
  double resistance = 0, upstream = 0;
  for (const double h : gaps) {
    const double knudsen = gas.mean_free_path * gas.ambient_pressure / (pressure * h);
    const double gamma = pressure * h * h * h * flow_rates_.flow_factor(knudsen) / (12 * gas.viscosity);
    const double peclet = std::abs(velocity) * h * length / (2 * gamma);
    resistance += length / gamma * std::exp(-upstream) * (peclet > 0 ? -std::expm1(-peclet) / peclet : 1);
    upstream += peclet;
  }
  const double with_the_disk = 1 / resistance, against_it = std::exp(-upstream) / resistance;
  return velocity < 0 ? Face{against_it, with_the_disk} : Face{with_the_disk, against_it};
}

Face Film::face(Node node, int axis, const Nodal& p) const {
  const int across = 1 - axis;
  const std::size_t here = index(node), next = index(moved(node, axis, 1));
  const double smooth_gap = (smooth_gap_[here] + smooth_gap_[next]) / 2;
  const double pressure = (p[here] + p[next]) / 2;
  const double length = cell_size(axis, node[axis]) / cuts;
  const double velocity = disk_velocity(axis, place(node));

  // The strips are the nearer halves of the two cells that lie beside the line between the nodes.
  Face total;
  for (int row = 0; row < cuts; ++row) {
    const Node cell = moved(node, across, row < cuts / 2 ? 0 : -1);
    const double width = cell_size(across, cell[across]) / cuts;
    if (width == 0) continue;
    const auto& etched = etched_[index(cell)];
    std::array<double, cuts> gaps{};
    for (int k = 0; k < cuts; ++k) {
      gaps[k] = std::max(smooth_gap + (axis == 0 ? etched[k][row] : etched[row][k]), least_sampled_gap);
    }
    const Face part = strip(gaps, length, velocity, pressure);
    total.a += width * part.a;
    total.b += width * part.b;
  }
  return total;
}

std::vector<Balance> Film::balances(const Nodal& p) const {
  std::vector<Balance> all(size());
  for (std::size_t n = 0; n < size(); ++n) {
    for (const int axis : {0, 1}) {
      if (node(n)[axis] + 1 == count(axis)) continue;
      const auto [a, b] = face(node(n), axis, p);
      Balance& next = all[index(moved(node(n), axis, 1))];
      all[n].own += a;
      all[n].after[axis] = b;
      next.own += b;
      next.before[axis] = a;
    }
  }
  return all;
}

double Film::inflow(const Balance& balance, Node node, int axis, const Nodal& p) const {
  double flow = 0;
  if (node[axis] > 0) flow += balance.before[axis] * p[index(moved(node, axis, -1))];
  if (node[axis] + 1 < count(axis)) flow += balance.after[axis] * p[index(moved(node, axis, 1))];
  return flow;
}

Residual Film::residual(const std::vector<Balance>& balances, const Nodal& p) const {
  Residual worst;
  for (std::size_t n = 0; n < size(); ++n) {
    if (held_pressure(node(n))) continue;
    const double gross = balances[n].own * p[n];
    const double net = gross - inflow(balances[n], node(n), 0, p) - inflow(balances[n], node(n), 1, p);
    const double ratio = std::abs(net / gross);
    if (ratio > worst.value || std::isnan(ratio)) worst = {ratio, place(node(n))};
  }
  return worst;
}

void Film::narrow(const Nodal& by) {
  for (std::size_t n = 0; n < size(); ++n) smooth_gap_[n] -= by[n];
}

double Film::half_volume(Node node, int axis, int ahead) const {
  double volume = 0;
  // The sub-cells are numbered from the node, so the negative ones lie in the cell before it.
  for (int along = (ahead - 1) * cuts / 2; along < ahead * cuts / 2; ++along) {
    for (int across = -cuts / 2; across < cuts / 2; ++across) {
      const int a = axis == 0 ? along : across, b = axis == 0 ? across : along;
      const Node cell{node[0] - (a < 0 ? 1 : 0), node[1] - (b < 0 ? 1 : 0)};
      const double area = cell_size(0, cell[0]) * cell_size(1, cell[1]) / (cuts * cuts);
      if (area > 0)
        volume += area * (smooth_gap_[index(node)] + etched_[index(cell)][(a + cuts) % cuts][(b + cuts) % cuts]);
    }
  }
  return volume;
}

/// Vapour that is compressed past saturation condenses, and carries no load (Strom et al., 2007).
double Film::gauge(double pressure) const {
  const Gas& gas = problem_.gas;
  const double supersaturation = gas.humidity * pressure / gas.ambient_pressure - 1;
  if (supersaturation <= 0) return pressure - gas.ambient_pressure;
  const double celsius = gas.temperature - 273.15;
  const double saturation = 611 * std::exp(17.5 * celsius / (241 + celsius));
  return pressure - gas.ambient_pressure - saturation * supersaturation;
}

Loads Film::loads(const Nodal& p) const {
  Loads sums;
  for (std::size_t n = 0; n < size(); ++n) {
    const auto [i, j] = node(n);
    const double area = (cell_size(0, i - 1) + cell_size(0, i)) * (cell_size(1, j - 1) + cell_size(1, j)) / 4;
    const double force = gauge(p[n]) * area;
    sums.load += force;
    sums.negative_load += std::min(force, 0.0);
    sums.pitch_moment += force * (positions_[0][i] - problem_.pivot().x);
    sums.roll_moment += force * (positions_[1][j] - problem_.pivot().y);
    sums.absolute += p[n] * area;
  }
  return sums;
}

}  // namespace airfilm::reference
