#pragma once

// The CPU's vector loops. They work on panels: a few rows of `panel_lanes` slices, one slice in each lane.

#include <algorithm>
#include <cstring>

#include "kernels/cpu/transpose.hpp"
#include "kernels/tridiagonal/batch.hpp"

namespace airfilm::tridiagonal {

inline constexpr int panel_lanes = 16;
inline constexpr int panel_rows = 16;

/// One value in each lane, with real and imaginary parts apart.
template <class T>
struct alignas(64) Lanes {
  static constexpr int parts = std::is_floating_point_v<T> ? 1 : 2;
  RealOf<T> values[parts][panel_lanes];

  AIRFILM_HD T operator[](int lane) const {
    if constexpr (parts == 1) {
      return values[0][lane];
    } else {
      return {values[0][lane], values[1][lane]};
    }
  }
  AIRFILM_HD void set(int lane, T x) {
    if constexpr (parts == 1) {
      values[0][lane] = x;
    } else {
      values[0][lane] = x.re;
      values[1][lane] = x.im;
    }
  }
};

template <class T>
struct JointLanes {
  Lanes<T> before, after, value;

  AIRFILM_HD Joint<T> operator[](int lane) const { return {before[lane], after[lane], value[lane]}; }
  template <class G>
  AIRFILM_HD void set(int lane, const Joint<T, G>& joint) {
    before.set(lane, joint.before);
    after.set(lane, joint.after);
    value.set(lane, joint.value);
  }
};

template <class T>
struct SegmentLanes {
  JointLanes<T> head;
  Lanes<T> lower, diagonal, upper, rhs;
  Lanes<RealOf<T>> head_risk, tail_risk;

  template <class G>
  AIRFILM_HD Segment<T, G> get(int lane) const {
    Segment<T, G> segment{{head.before[lane], head.after[lane], head.value[lane]},
                          {lower[lane], diagonal[lane], upper[lane], rhs[lane]}};
    if constexpr (is_guarded<G>) {
      segment.head.risk = head_risk[lane];
      segment.tail.risk = tail_risk[lane];
    }
    return segment;
  }
  template <class G>
  AIRFILM_HD void set(int lane, const Segment<T, G>& segment) {
    head.set(lane, segment.head);
    lower.set(lane, segment.tail.lower);
    diagonal.set(lane, segment.tail.diagonal);
    upper.set(lane, segment.tail.upper);
    rhs.set(lane, segment.tail.rhs);
    if constexpr (is_guarded<G>) {
      head_risk.set(lane, segment.head.risk);
      tail_risk.set(lane, segment.tail.risk);
    }
  }
};

template <class T>
using PanelBand = Lanes<T>[panel_rows];

/// A rectangle of one of the caller's arrays.
template <class T>
struct Patch {
  T* origin;
  std::int64_t lane_stride, step;
  int lanes, rows;

  AIRFILM_HD T& operator()(int lane, int k) const { return origin[lane * lane_stride + k * step]; }
  /// A lane's rows as real numbers, if they are contiguous.
  AIRFILM_HD RealOf<T>* operator[](int lane) const { return reinterpret_cast<RealOf<T>*>(origin + lane * lane_stride); }
  bool transposes() const { return lanes == panel_lanes && rows == panel_rows && step == 1; }
  bool fills_vectors() const { return lanes == panel_lanes && lane_stride == 1; }
};

/// A patch that will soon be needed, as `panel_rows` contiguous runs. It need not exist. A panel reads more streams
/// than the CPU follows by itself, and asking for them a run at a time lets the waiting overlap the arithmetic.
template <class T>
struct Upcoming {
  std::uintptr_t first;
  std::int64_t stride;

  AIRFILM_HD void prefetch(int run) const {
    for (std::size_t byte = 0; byte < panel_lanes * sizeof(T); byte += 64) {
      // NOLINTNEXTLINE(performance-no-int-to-ptr)
      __builtin_prefetch(reinterpret_cast<const void*>(first + run * stride * sizeof(T) + byte), 0, 2);
    }
  }
};

/// The lanes past the patch's own keep what they had.
template <class T>
AIRFILM_WIDEST_VECTORS void gather(PanelBand<T>& band, const Patch<T>& original) {
  Patch<T> patch = original;
  if (patch.transposes()) {
    return cpu::interleave<panel_lanes>(&band[0].values[0][0], patch, panel_rows * Lanes<T>::parts);
  }
  for (int k = 0; k < patch.rows; ++k) {
    T* row = &patch(0, k);
    if (patch.fills_vectors()) {
      AIRFILM_ACROSS_LANES
      for (int lane = 0; lane < panel_lanes; ++lane) band[k].set(lane, row[lane]);
    } else if (patch.lane_stride == 0) {
      T shared = *row;
      for (int lane = 0; lane < panel_lanes; ++lane) band[k].set(lane, shared);
    } else {
      for (int lane = 0; lane < patch.lanes; ++lane) band[k].set(lane, patch(lane, k));
    }
  }
}

/// Leaves out the lanes whose bit is set in `skipped`.
template <class T>
AIRFILM_WIDEST_VECTORS void scatter(const Patch<T>& original, const Lanes<T>* rows, unsigned skipped) {
  Patch<T> patch = original;
  if (skipped == 0 && patch.transposes()) {
    return cpu::deinterleave<panel_lanes>(patch, &rows[0].values[0][0], panel_rows * Lanes<T>::parts);
  }
  for (int k = 0; k < patch.rows; ++k) {
    if (skipped == 0 && patch.fills_vectors()) {
      T* row = &patch(0, k);
      AIRFILM_ACROSS_LANES
      for (int lane = 0; lane < panel_lanes; ++lane) row[lane] = rows[k][lane];
    } else {
      for (int lane = 0; lane < patch.lanes; ++lane) {
        if ((skipped >> lane & 1U) == 0) patch(lane, k) = rows[k][lane];
      }
    }
  }
}

/// The joints of a panel's rows. Substitution turns `value` into the solution.
template <class T>
struct PanelJoints {
  PanelBand<T> before, after, value;
};

/// Extends the segments by `rows` rows, or starts them. The joint of a row is stored with the row after it.
template <class T, class G>
AIRFILM_WIDEST_VECTORS void eliminate_panel(const PanelBand<T> (&bands)[4], int rows, bool starts,
                                            SegmentLanes<T>& segments, PanelJoints<T>& joints,
                                            const Upcoming<T> (&upcoming)[4]) {
  const auto row = [&](int k, int lane) __attribute__((always_inline)) {
    return Row<T>{bands[0][k][lane], bands[1][k][lane], bands[2][k][lane], bands[3][k][lane]};
  };
  if (starts) {
    AIRFILM_ACROSS_LANES
    for (int lane = 0; lane < panel_lanes; ++lane) segments.set(lane, Segment<T, G>::of(row(0, lane)));
  }
  for (int k = 0; k < panel_rows; ++k) {
    for (const Upcoming<T>& patch : upcoming) patch.prefetch(k);
    if (k >= rows || (starts && k == 0)) continue;
    AIRFILM_ACROSS_LANES
    for (int lane = 0; lane < panel_lanes; ++lane) {
      Segment<T, G> segment = segments.template get<G>(lane);
      Joint<T, G> joint = segment.extend(row(k, lane));
      joints.before[k].set(lane, joint.before);
      joints.after[k].set(lane, joint.after);
      joints.value[k].set(lane, joint.value);
      segments.set(lane, segment);
    }
  }
  // The reach of a far end dies away, and could stay among the subnormal numbers, where many CPUs are slow.
  for (Lanes<T>* fading : {&segments.head.after, &segments.lower}) {
    AIRFILM_ACROSS_LANES
    for (int lane = 0; lane < panel_lanes; ++lane) {
      const RealOf<T> scale = fading == &segments.lower && is_guarded<G> ? rough_magnitude(segments.diagonal[lane]) : 1;
      const bool gone =
          rough_magnitude((*fading)[lane]) < std::numeric_limits<RealOf<T>>::min() * std::min<RealOf<T>>(scale, 1);
      fading->set(lane, (*fading)[lane] * RealOf<T>(gone ? 0 : 1));
    }
  }
}

/// `x` comes in as the unknowns of the panel's last row, and leaves as those of the row before the panel.
template <class T>
AIRFILM_WIDEST_VECTORS void substitute_panel(PanelJoints<T>& joints, int rows, bool starts, const Lanes<T>& before,
                                             Lanes<T>& x, const Upcoming<T>& upcoming) {
  for (int k = panel_rows - 1; k >= 0; --k) {
    upcoming.prefetch(k);
    if (k >= rows || (starts && k == 0)) continue;
    AIRFILM_ACROSS_LANES
    for (int lane = 0; lane < panel_lanes; ++lane) {
      Joint<T> joint{joints.before[k][lane], joints.after[k][lane], joints.value[k][lane]};
      joints.value[k].set(lane, x[lane]);
      x.set(lane, joint(before[lane], x[lane]));
    }
  }
  if (starts) joints.value[0] = x;
}

}  // namespace airfilm::tridiagonal
