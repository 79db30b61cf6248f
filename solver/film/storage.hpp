#pragma once

// The storage term ∂(p h)/∂t of the film's equation, for harmonic and for transient solves.
//
// A face's flux is that of a steady film, which lumping the storage at the nodes would leave at first order. So each
// face also carries a share of what the half cell upwind of it stores (the complete-flux
// scheme). In effect that share moves to the equation of the node downwind, and the stencil keeps its five points.

#include <bit>
#include <cstdint>

#include "solver/film/balance.hpp"

namespace airfilm {

class Film;

/// A part of one node's cell. At the node's pressure p and smooth gap g, it holds area × p g + etched × p.
struct Room {
  double area, etched;

  AIRFILM_HD double volume(double smooth_gap) const { return area * smooth_gap + etched; }
};

struct StorageView : FilmView {
  /// The etched volume of each half of each node's cell, in plane 4 c + 2 axis + (1 for the half ahead). The halves
  /// differ a hundredfold at a rail's edge.
  View<float> etched;
  /// The share that each face carries, laid out like `faces`. It has the sign of the flow along the axis.
  View<float> carried;

  AIRFILM_HD Room cell(int i, int j, int c) const {
    return {axes.width(0, i, c) * axes.width(1, j, c), double{etched(i, j, 4 * c)} + etched(i, j, 4 * c + 1)};
  }

  /// Calls `visit(dx, dy, room)` for the four neighbours of node (i, j) and then for the node itself. The node's
  /// equation is: its net outflow plus the rate of change of what these rooms hold is zero. Over all equations, the
  /// rooms of a node add up to its cell, so mass is conserved.
  template <class Visit>
  AIRFILM_HD void for_rooms(int i, int j, int c, const Visit& visit) const {
    Room own = cell(i, j, c);
    for_neighbours<5>([&](int dx, int dy) AIRFILM_INLINE {
      const int axis = dx != 0 ? 0 : 1;
      const int ahead = dx + dy > 0 ? 1 : 0;
      const int fi = ahead != 0 ? i : i + dx;
      const int fj = ahead != 0 ? j : j + dy;
      const double outwards = (ahead != 0 ? 1.0 : -1.0) * carried(fi, fj, 2 * c + axis);
      const double given = larger(outwards, 0.0);
      const double taken = larger(-outwards, 0.0);
      const double half = axes.spacing(axis, axis == 0 ? fi : fj, c) / 2 * axes.width(1 - axis, axis == 0 ? j : i, c);
      own.area -= given * half;
      own.etched -= given * etched(i, j, 4 * c + 2 * axis + ahead);
      visit(dx, dy, Room{taken * half, taken * etched(i + dx, j + dy, 4 * c + 2 * axis + 1 - ahead)});
    });
    visit(0, 0, own);
  }
};

/// Makes `StorageView::etched`.
struct MeasureEtch : StorageView {
  static constexpr int cost = 4;

  AIRFILM_HD static bool skips(int /*c*/) { return false; }

  /// The quarter of a node's cell that lies ahead (1) or behind (0) along x and along y.
  AIRFILM_HD double quarter(int i, int j, int c, int ahead_x, int ahead_y) const {
    constexpr int half = samples_per_side / 2;
    const int ci = i - 1 + ahead_x;
    const int cj = j - 1 + ahead_y;
    if (ci < 0 || cj < 0 || ci == nodes().nx - 1 || cj == nodes().ny - 1) return 0;
    const float* samples = samples_of(ci, cj, c);
    double sum = 0;
    for (int k = 0; k < half * half; ++k) {
      const int at = ((1 - ahead_y) * half + k / half) * samples_per_side + (1 - ahead_x) * half + k % half;
      sum += samples != nullptr ? samples[at] : cell_recess(ci, cj, c);
    }
    return sum / samples_per_cell * axes.spacing(0, ci, c) * axes.spacing(1, cj, c);
  }

  AIRFILM_HD void operator()(int i, int j, int c) const {
    const double quarters[2][2] = {{quarter(i, j, c, 0, 0), quarter(i, j, c, 0, 1)},
                                   {quarter(i, j, c, 1, 0), quarter(i, j, c, 1, 1)}};
    for (int ahead = 0; ahead < 2; ++ahead) {
      etched(i, j, 4 * c + ahead) = static_cast<float>(quarters[ahead][0] + quarters[ahead][1]);
      etched(i, j, 4 * c + 2 + ahead) = static_cast<float>(quarters[0][ahead] + quarters[1][ahead]);
    }
  }
};

/// Makes `StorageView::carried` from the faces, whose two factors have the ratio exp(Pe).
struct ShareStorage : StorageView {
  static constexpr int cost = 4;

  AIRFILM_HD static bool skips(int /*c*/) { return false; }

  /// coth(Pe/2) - 2/Pe, with Pe limited to ±40 as in the flux. It has no call or branch, so that it vectorises.
  AIRFILM_HD static float share(double from_low, double from_high) {
    constexpr double exp_minus_40 = 4.248354255291589e-18;
    constexpr std::int32_t root_half = 0x3f3504f3, mantissa = 0x7fffff;  // The bits of √½, and a mask.
    const double most = larger(equation_scale * larger(from_low, from_high), 1e-18);
    const double least = larger(equation_scale * smaller(from_low, from_high), exp_minus_40 * most);
    const float tanh = static_cast<float>(most - least) / static_cast<float>(most + least);

    // exp |Pe| = 2^octaves (1 + z) / (1 - z) with |z| < 0.172, and atanh z = z (1 + z² series).
    const std::int32_t bits =
        std::bit_cast<std::int32_t>(static_cast<float>(most) / static_cast<float>(least)) - root_half;
    const auto octaves = static_cast<float>(bits >> 23);
    const auto rest = std::bit_cast<float>((bits & mantissa) + root_half);
    const float beyond = (rest - 1) / (rest + 1);
    const float z = octaves == 0 ? tanh : beyond;
    const float series = 1.0F / 3 + z * z * (1.0F / 5 + z * z * (1.0F / 7 + z * z * (1.0F / 9)));
    const float growth = 1 + z * z * series;
    const float half_peclet = 0.34657359F * octaves + z * growth;
    const float size = (octaves == 0 ? z * series : half_peclet - tanh) / (octaves == 0 ? growth : half_peclet * tanh);
    return from_low >= from_high ? (from_low > 0 ? size : 0.0F) : -size;
  }

  /// A wave that runs with the disk is stored through the two axes in proportion to the squares of the velocity's
  /// components. Full shares on both would leave a node less than it takes from upwind, which is unstable in time.
  AIRFILM_HD void operator()(int i, int j, int c) const {
    const DiskVelocity& disk = conditions[c].disk;
    const double velocity[2] = {disk.along(0, axes.position(1, j, c)), disk.along(1, axes.position(0, i, c))};
    const double per_square = 1 / larger(velocity[0] * velocity[0] + velocity[1] * velocity[1], 1e-300);
    AIRFILM_UNROLL
    for (int axis = 0; axis < 2; ++axis) {
      const int plane = 2 * c + axis;
      carried(i, j, plane) = static_cast<float>(velocity[axis] * velocity[axis] * per_square) *
                             share(faces.from_low(i, j, plane), faces.from_high(i, j, plane));
    }
  }
};

/// For one linear system: changes go as exp(value × t), or `value` is the factor of the new state in a time step's
/// difference formula.
template <class T>
struct Shift {
  int film = -1;  ///< The case. A negative one leaves the system alone.
  Wide<T> value = 0;
  bool operator==(const Shift&) const = default;
};

/// A batch of linear systems whose last three right-hand sides belong to z, pitch and roll.
template <class T>
struct Systems {
  Stencil<T, 5> matrices;
  View<T> rhs;

  AIRFILM_HD T& source(int u, int v, int system, int k) const {
    const int sides = rhs.extent.planes / (matrices.entries.extent.planes / 5);
    return rhs(u, v, (system + 1) * sides - 3 + k);
  }
};

/// shifted = steady + shift × the storage's derivatives, by the pressure and by the attitude. `steady` is what
/// Film::linearise made with four sides; for a real shift the two may be the same. Side 0 of four is left alone.
template <class T>
struct AddStorage : StorageView {
  static constexpr int cost = 4;
  Unknowns unknowns;
  const Shift<T>* shifts;
  Systems<float> steady;
  Systems<T> shifted;

  AIRFILM_HD bool skips(int system) const { return shifts[system].film < 0; }

  AIRFILM_HD void operator()(int u, int v, int system) const {
    const int i = u + unknowns.first_i;
    const int j = v + unknowns.first_j;
    const int c = shifts[system].film;
    Wide<T> shift = shifts[system].value * equation_scale;
    double row_sum = 0;
    double squeezed[3] = {};
    for_rooms(i, j, c, [&](int dx, int dy, Room room) AIRFILM_INLINE {
      const bool outside = (dx != 0 && u == (dx > 0 ? unknowns.extent.nx - 1 : 0)) ||
                           (dy != 0 && v == (dy > 0 ? unknowns.extent.ny - 1 : 0));
      const double volume = (outside ? 0.0 : 1.0) * room.volume(smooth_gap(i + dx, j + dy, c));
      row_sum += volume;
      if (dx != 0 || dy != 0) {
        shifted.matrices.neighbour(u, v, system, dx, dy) =
            T(shift * volume + double{steady.matrices.neighbour(u, v, c, dx, dy)});
      }
      AIRFILM_UNROLL
      for (int k = 0; k < 3; ++k) {
        squeezed[k] += room.area * pressure(i + dx, j + dy, c) *
                       Plane::mode(k, conditions[c].pivot).at(axes.position(0, i + dx, c), axes.position(1, j + dy, c));
      }
    });
    shifted.matrices.row_sum(u, v, system) = T(shift * row_sum + double{steady.matrices.row_sum(u, v, c)});
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) {
      shifted.source(u, v, system, k) = T(double{steady.source(u, v, c, k)} - shift * squeezed[k]);
    }
  }
};

/// The storage of a batch of films, which must outlive it.
class Storage {
 public:
  Storage(Executor& executor, const Film& film);

  StorageView view() const;

  /// Queues the measuring of the etched volumes, which hold until the mesh is sampled again.
  void measure();
  /// Queues the finding of the carried shares, from the faces of the film's last `linearise`.
  void share();

  /// Queues AddStorage. `shifts` is in device memory, and has one for each of `shifted`. T is float or Complex<float>.
  template <class T>
  void add(const Shift<T>* shifts, Systems<float> steady, Systems<T> shifted);

 private:
  Executor& executor_;
  const Film& film_;
  Field<float> etched_, carried_;
};

}  // namespace airfilm
