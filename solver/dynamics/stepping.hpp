#pragma once

// The kernels of a time step of one film.

#include <bit>
#include <cstdint>

#include "solver/dynamics/past.hpp"
#include "solver/dynamics/terrain.hpp"
#include "solver/film/storage.hpp"

namespace airfilm {

/// A room holds area × p g + etched × p (see Room), so these are the two fields whose rates a step needs.
enum Held : int { held_p, held_pg };

struct HistoryView : StorageView {
  View<double> past_p, past_pg;  ///< Rings of Past::depth planes and of two.
  View<double> past_rates;       ///< By Held: the part of each rate that the earlier moments give.
};

/// Makes `past_rates`, and predicts the pressure from earlier ones and a further change of attitude.
struct BeginStep : HistoryView {
  static constexpr int cost = 3;
  int p_slots[Past::depth], pg_slots[2];
  double weights[Past::depth], rate_factors[2];
  View<const double> responses;
  Vector3 move;

  AIRFILM_HD void operator()(int i, int j, int /*c*/) const {
    const double latest = past_p(i, j, p_slots[0]);
    past_rates(i, j, held_p) = rate_factors[0] * latest + rate_factors[1] * past_p(i, j, p_slots[1]);
    past_rates(i, j, held_pg) =
        rate_factors[0] * past_pg(i, j, pg_slots[0]) + rate_factors[1] * past_pg(i, j, pg_slots[1]);
    double change = 0;  // Exactly none on an open edge.
    AIRFILM_UNROLL
    for (int back = 1; back < Past::depth; ++back) change += weights[back] * (past_p(i, j, p_slots[back]) - latest);
    AIRFILM_UNROLL
    for (int k = 0; k < 3; ++k) change += move[k] * responses(i, j, k + 1);
    pressure(i, j, 0) = smaller(larger(latest + change, latest / 2), 2 * latest);
  }
};

/// BalanceNodes with the gas that the nodes store. Its Jacobian takes the carried shares as constant.
struct BalanceStep : BalanceNodes {
  static constexpr int cost = 6;
  HistoryView history;
  double shift;  ///< The factor of the present value in a rate.

  AIRFILM_HD Totals<1, 1> operator()(int u, int v, int c) const {
    const int i = u + unknowns.first_i;
    const int j = v + unknowns.first_j;
    Stored stored;
    history.for_rooms(i, j, c, [&](int dx, int dy, Room room) AIRFILM_INLINE {
      const double gap = history.smooth_gap(i + dx, j + dy, c);
      const double by_pressure = shift * room.volume(gap);
      stored.net += by_pressure * pressure(i + dx, j + dy, c) +
                    room.area * history.past_rates(i + dx, j + dy, held_pg) +
                    room.etched * history.past_rates(i + dx, j + dy, held_p);
      if (dx != 0 || dy != 0) {
        stored.by_neighbour[neighbour_index(dx, dy)] = by_pressure;
      } else {
        stored.by_own = by_pressure;
        stored.gross = shift * history.cell(i, j, c).volume(gap) * pressure(i, j, c);
      }
    });
    return balance(u, v, c, stored);
  }
};

struct KeepStep : HistoryView {
  int p_slot, pg_slot;

  AIRFILM_HD void operator()(int i, int j, int c) const {
    past_p(i, j, p_slot) = pressure(i, j, c);
    past_pg(i, j, pg_slot) = pressure(i, j, c) * smooth_gap(i, j, c);
  }
};

/// The smooth part of the recess is the slider's own, less a terrain.
struct MoveTerrain : Surface {
  static constexpr int cost = 16;
  View<const double> at_rest;
  Terrain terrain;

  AIRFILM_HD void operator()(int i, int j, int c) const {
    relief(i, j, c) = at_rest(i, j, c) - terrain(axes.position(0, i, c), axes.position(1, j, c));
  }
};

struct AddField {
  View<double> sum;
  View<const double> more;

  AIRFILM_HD void operator()(int i, int j, int c) const { sum(i, j, c) += more(i, j, c); }
};

/// The least gap at a node, to single precision. It is NaN if any is not finite.
struct LeastGap {
  double gap;
  int node;
};

struct FindLeastGap : StorageView {
  /// A node's number travels in these low bits of its gap.
  static constexpr std::uint64_t number_bits = (1 << 29) - 1;
  View<const float> node_recess;
  LeastGap* least;

  AIRFILM_HD Totals<1, 1> operator()(int i, int j, int c) const {
    const double gap = smooth_gap(i, j, c) + node_recess(i, j, c);
    const auto number = static_cast<std::uint32_t>(node_number(i, j));
    return {0 * gap, std::bit_cast<double>((std::bit_cast<std::uint64_t>(-gap) & ~number_bits) | number)};
  }

  AIRFILM_HD void finish(int /*c*/, const Totals<1, 1>& totals) const {
    const auto bits = std::bit_cast<std::uint64_t>(totals[1]);
    *least = {totals[0] - std::bit_cast<double>(bits & ~number_bits), static_cast<int>(bits & number_bits)};
  }
};

}  // namespace airfilm
