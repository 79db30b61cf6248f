#pragma once

// The second solve, of the systems that the first left alone. It works in double precision, with rotation.hpp.
//
// A team of up to 32 lanes reduces a piece of a system to one run. The runs of the pieces are the items of the next
// level, and so on up to a level of one piece. On the way down each piece is reduced again and then substituted, so
// that only the items above level 0 need memory.
//
// A pivot's size cannot tell a singular matrix from a badly scaled one. So a second matrix, nudged by a few rounding
// errors, is eliminated alongside, and a pivot that the nudge multiplies several times over shows a singular matrix.

#include <algorithm>
#include <cstring>

#include "kernels/tridiagonal/batch.hpp"
#include "kernels/tridiagonal/rotation.hpp"
#include "kernels/tridiagonal/tiling.hpp"

namespace airfilm::tridiagonal {

inline constexpr int team_lanes = 32;
inline constexpr int lane_rows = 8;

/// The levels of a system of `length` rows.
struct Levels {
  std::int64_t length;

  AIRFILM_HD std::int64_t items(int level) const {
    const int shift = level == 0 ? 0 : 3 + 5 * level;
    static_assert(lane_rows == 1 << 3 && team_lanes == 1 << 5);
    return ((length - 1) >> shift) + 1;
  }
  AIRFILM_HD std::int64_t pieces(int level) const { return items(level + 1); }
  AIRFILM_HD int top() const {
    int level = 0;
    while (pieces(level) > 1) ++level;
    return level;
  }
  /// A system takes `steps` steps: up the levels, the top, and down again.
  AIRFILM_HD int steps() const { return 2 * top() + 1; }
  AIRFILM_HD int level_of(int step) const { return step <= top() ? step : 2 * top() - step; }
  /// The items of levels 1 to `level` - 1.
  AIRFILM_HD std::int64_t nodes_below(int level) const {
    std::int64_t nodes = 0;
    for (int below = 1; below < level; ++below) nodes += items(below);
    return nodes;
  }
  AIRFILM_HD std::int64_t nodes() const { return nodes_below(top() + 1); }
};

template <class T>
using Wide = std::conditional_t<std::is_floating_point_v<T>, double, Complex<double>>;

template <class W>
struct Node {
  std::array<Run<W>, 2> runs;  ///< Of the nudged matrix and of the real one.
  Boundary<W> start;
  Status status;

  AIRFILM_HD void judge(const Pivots& nudged, const Pivots& real) {
    constexpr double most_change = 4;
    const bool firm = nudged.first < most_change * real.first && nudged.second < most_change * real.second;
    if (!firm) worsen(Status::singular);
  }
  AIRFILM_HD void worsen(Status to) { status = to > status ? to : status; }
};

/// A lane's share of its team's memory.
template <class W>
struct Lane {
  Node<W> node;
  Seam<W> seam;  ///< Where this lane's run was merged into the one before.
  Relation<W, 5> formulas[lane_rows - 1];
};

/// Solves one system. `team(task)` runs `task(lane)` for each lane, and returns when all have finished.
template <class T, class Team>
class PivotingSolve {
 public:
  using W = Wide<T>;

  AIRFILM_HD PivotingSolve(const Batch& batch, const Position& at, const Team& team, Lane<W>* lanes, Node<W>* nodes)
      : batch_(batch),
        rows_(batch, at),
        solution_(batch.solution.data == nullptr ? nullptr : batch.solution.line<T>(at, batch.rank)),
        status_(batch.status.line<Status>(at, batch.rank)),
        levels_{batch.length},
        team_(team),
        lanes_(lanes),
        nodes_(nodes) {}

  /// The pieces of a step may be taken in any order, by any teams.
  AIRFILM_HD void take(int step, std::int64_t piece) const {
    const int level = levels_.level_of(step);
    const int top = levels_.top();
    const std::int64_t first = piece * team_lanes;
    const std::int64_t leaves = level == 0 ? divide_up<std::int64_t>(batch_.length, lane_rows) : levels_.items(level);
    const int filled = static_cast<int>(std::min(leaves - first, std::int64_t{team_lanes}));
    Node<W>* items = nodes_ + levels_.nodes_below(level);
    Node<W>* above = nodes_ + levels_.nodes_below(level + 1);
    const bool judging = step <= top;

    team_([&](int lane) {
      if (lane < filled)
        lanes_[lane].node = level == 0 ? reduce_rows(lane, first + lane, judging) : items[first + lane];
    });
    reduce(filled, judging);
    team_([&](int lane) {
      if (lane > 0) return;
      if (step < top) above[piece] = lanes_[0].node;
      if (step == top) close();
      if (step > top) lanes_[0].node.start = above[piece].start;
    });
    if (step < top) return;
    const Boundary<W> end = step == top ? lanes_[0].node.start : above[(piece + 1) % levels_.pieces(level)].start;
    substitute(filled, end);
    team_([&](int lane) {
      if (lane >= filled) return;
      if (level > 0) items[first + lane].start = lanes_[lane].node.start;
      if (level == 0 && solution_ != nullptr) store_rows(lane, first + lane, start_of(lane + 1, filled, end));
    });
  }

 private:
  /// In double precision it has to exceed the errors of the elimination too.
  static constexpr double nudge = (std::is_same_v<T, W> ? 8 : 2) * std::numeric_limits<RealOf<T>>::epsilon();

  /// Scales a row, exactly, so that its largest entry is about 1.
  AIRFILM_HD Row<W> scaled_row(std::int64_t k, Node<W>& node) const {
    const Row<T> given = rows_[k];
    const Row<W> row{W(given.lower), W(given.diagonal), W(given.upper), W(given.rhs)};
    if (!is_finite(row.lower * 0.0 + row.diagonal * 0.0 + row.upper * 0.0 + row.rhs * 0.0)) {
      node.worsen(Status::not_finite);
    }
    const double size =
        std::max(std::max(rough_magnitude(row.lower), rough_magnitude(row.upper)), rough_magnitude(row.diagonal));
    const auto exponent = bits_as<std::uint64_t>(size) >> 52U;
    const double scale = size > 0 ? bits_as<double>((2046 - std::min<std::uint64_t>(exponent, 2045)) << 52U) : 1.0;
    return {row.lower * scale, row.diagonal * scale, row.upper * scale, row.rhs * scale};
  }

  template <class To, class From>
  AIRFILM_HD static To bits_as(From from) {
    To to;
    memcpy(&to, &from, sizeof(To));
    return to;
  }

  AIRFILM_HD static Row<W> nudged(const Row<W>& row) {
    return {row.lower * (1 - nudge), row.diagonal * (1 + nudge), row.upper, W(0)};
  }

  AIRFILM_HD int rows_in(std::int64_t leaf) const {
    return static_cast<int>(std::min(batch_.length - leaf * lane_rows, std::int64_t{lane_rows}));
  }

  AIRFILM_HD Node<W> reduce_rows(int lane, std::int64_t leaf, bool judging) const {
    Node<W> node{{}, {}, Status::pivoted};
    Row<W> row = scaled_row(leaf * lane_rows, node);
    node.runs = {Run<W>::of(nudged(row)), Run<W>::of(row)};
    for (int k = 1; k < rows_in(leaf); ++k) {
      row = scaled_row(leaf * lane_rows + k, node);
      const Pivots real = node.runs[1].extend(row, lanes_[lane].formulas[k - 1]);
      Relation<W, 5> unused;
      if (judging) node.judge(node.runs[0].extend(nudged(row), unused), real);
    }
    return node;
  }

  AIRFILM_HD void reduce(int filled, bool judging) const {
    for (int half = 1; half < filled; half *= 2) {
      team_([&](int lane) {
        if ((lane & (2 * half - 1)) != 0 || lane + half >= filled) return;
        Node<W>& node = lanes_[lane].node;
        Lane<W>& next = lanes_[lane + half];
        Seam<W> unused;
        const Pivots real = node.runs[1].merge(next.node.runs[1], next.seam);
        if (judging) node.judge(node.runs[0].merge(next.node.runs[0], unused), real);
        node.worsen(next.node.status);
      });
    }
  }

  AIRFILM_HD void close() const {
    Node<W>& node = lanes_[0].node;
    Boundary<W> unused;
    node.judge(node.runs[0].close(unused), node.runs[1].close(node.start));
    if (node.status == Status::not_finite) node.start = {W(Guard<double>::failed), W(Guard<double>::failed)};
    *status_ = node.status;
  }

  AIRFILM_HD Boundary<W> start_of(int lane, int filled, const Boundary<W>& end) const {
    return lane < filled ? lanes_[lane].node.start : end;
  }

  AIRFILM_HD void substitute(int filled, const Boundary<W>& end) const {
    for (int half = team_lanes / 2; half > 0; half /= 2) {
      if (half >= filled) continue;
      team_([&](int lane) {
        if ((lane & (2 * half - 1)) != half || lane >= filled) return;
        lanes_[lane].node.start =
            lanes_[lane].seam.between(lanes_[lane - half].node.start, start_of(lane + half, filled, end));
      });
    }
  }

  AIRFILM_HD void store_rows(int lane, std::int64_t leaf, Boundary<W> end) const {
    const Boundary<W> start = lanes_[lane].node.start;
    for (int k = rows_in(leaf) - 1; k >= 0; --k) {
      const T x = static_cast<T>(end.before);
      solution_[(leaf * lane_rows + k) * batch_.solution.step] = x;
      if (!is_finite(x) && *status_ == Status::pivoted) *status_ = Status::not_finite;
      if (k == 0) break;
      end = {evaluate(lanes_[lane].formulas[k - 1], {start.before, start.after, end.before, end.after}), end.before};
    }
  }

  const Batch& batch_;
  SystemRows<T> rows_;
  T* solution_;
  Status* status_;
  Levels levels_;
  Team team_;
  Lane<W>* lanes_;
  Node<W>* nodes_;
};

}  // namespace airfilm::tridiagonal
