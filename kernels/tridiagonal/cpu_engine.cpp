// The CPU back end. Thomas gives each vector lane a whole line. The other methods give each lane a slice of one line,
// and take two passes, between which the slices' segments are merged in pairs.

#include <atomic>
#include <functional>

#include "kernels/cpu/launch.hpp"
#include "kernels/tridiagonal/cpu_panel.hpp"
#include "kernels/tridiagonal/engine.hpp"
#include "kernels/tridiagonal/pivoting.hpp"

namespace airfilm::tridiagonal {
namespace {

constexpr int most_groups = 16;

/// Slices of equal length, in up to `most_groups` groups of `panel_lanes`.
struct Sheet {
  Position at;  ///< Of the first slice's system.
  int slices;
  std::int64_t first_row, rows;
  bool one_line;  ///< The slices follow each other in one line. Otherwise they are whole, neighbouring lines.

  int groups() const { return divide_up(slices, panel_lanes); }
  int lanes(int group) const { return std::min(panel_lanes, slices - group * panel_lanes); }
  std::int64_t panels() const { return divide_up<std::int64_t>(rows, panel_rows); }
  std::int64_t row_of(int slice) const { return first_row + (one_line ? slice * rows : 0); }
};

/// Solves sheets, in one thread's memory.
template <class T, class G>
class SheetSolver {
 public:
  SheetSolver(const Batch& batch, void* memory) : batch_(batch), joints_(static_cast<PanelJoints<T>*>(memory)) {}

  void eliminate(const Sheet& sheet) {
    sheet_ = sheet;
    const std::array<const Operand*, 4> operands{&batch_.lower, &batch_.diagonal_or_pivots(), &batch_.upper,
                                                 &batch_.rhs};
    std::array<Patch<T>, 4> wholes{};
    for (int band = 0; band < 4; ++band) wholes[band] = whole_of(*operands[band]);
    for (std::int64_t panel = 0; panel < sheet.panels(); ++panel) {
      for (int group = 0; group < sheet.groups(); ++group) {
        for (int band = 0; band < 4; ++band) load(band, *operands[band], wholes[band], group, panel);
        Upcoming<T> ahead[4];
        for (int band = 0; band < 4; ++band) ahead[band] = upcoming(wholes[band], group, panel, 1);
        eliminate_panel<T, G>(bands_, rows_in(panel), panel == 0, segments_[group], joints(group, panel), ahead);
      }
    }
  }

  Segment<T, G> segment(int slice) const { return segments_[slice / panel_lanes].template get<G>(slice % panel_lanes); }

  /// Substitutes from `ends_of(slice)`, and stores the sound slices. Calls `failed(slice)` for the others, and for
  /// those that overflow.
  template <class EndsOf, class Failed>
  void finish(const EndsOf& ends_of, const Failed& failed) {
    std::array<Lanes<T>, most_groups> before;
    std::array<Lanes<T>, most_groups> x;
    std::array<unsigned, most_groups> skipped{};
    for (int slice = 0; slice < sheet_.groups() * panel_lanes; ++slice) {
      const Ends<T> ends = slice < sheet_.slices ? ends_of(slice) : Ends<T>{T(0), T(0), true};
      before[slice / panel_lanes].set(slice % panel_lanes, ends.before);
      x[slice / panel_lanes].set(slice % panel_lanes, ends.last);
      skipped[slice / panel_lanes] |= (ends.sound ? 0U : 1U) << slice % panel_lanes;
    }
    const bool stores = batch_.solution.data != nullptr;
    const Patch<T> whole = stores ? whole_of(batch_.solution) : Patch<T>{};
    for (std::int64_t panel = sheet_.panels() - 1; panel >= 0 && stores; --panel) {
      for (int group = 0; group < sheet_.groups(); ++group) {
        const Patch<T> patch = patch_of(whole, group, panel, 0);
        substitute_panel(joints(group, panel), patch.rows, panel == 0, before[group], x[group],
                         upcoming(whole, group, panel, -1));
        scatter(patch, joints(group, panel).value, skipped[group]);
      }
    }
    for (int slice = 0; slice < sheet_.slices; ++slice) {
      const int lane = slice % panel_lanes;
      if ((skipped[slice / panel_lanes] >> lane & 1U) != 0 || !is_finite(x[slice / panel_lanes][lane])) failed(slice);
    }
  }

 private:
  int rows_in(std::int64_t panel) const { return std::min<std::int64_t>(panel_rows, sheet_.rows - panel * panel_rows); }
  PanelJoints<T>& joints(int group, std::int64_t panel) const { return joints_[panel * sheet_.groups() + group]; }

  /// From row 0 of the first slice's line.
  Patch<T> whole_of(const Operand& operand) const {
    return {operand.line<T>(sheet_.at, batch_.rank), sheet_.one_line ? sheet_.rows * operand.step : operand.strides[0],
            operand.step, 0, 0};
  }
  Patch<T> patch_of(const Patch<T>& whole, int group, std::int64_t panel, int shift) const {
    const std::int64_t row = sheet_.first_row + panel * panel_rows + shift;
    return {whole.origin + (group * panel_lanes * whole.lane_stride + row * whole.step), whole.lane_stride, whole.step,
            sheet_.lanes(group), rows_in(panel)};
  }

  void load(int band, const Operand& operand, const Patch<T>& whole, int group, std::int64_t panel) {
    const int first = group * panel_lanes;
    const int lanes = sheet_.lanes(group);
    const int rows = rows_in(panel);
    const std::int64_t start = panel * panel_rows;
    const bool has_corner = (band == 0 && sheet_.row_of(first) + start == 0) ||
                            (band == 2 && sheet_.row_of(first + lanes - 1) + start + rows == batch_.length);
    if (has_corner && operand.shift != 0) {
      for (int lane = 0; lane < lanes; ++lane) {
        const T* line = whole.origin + (sheet_.one_line ? 0 : (first + lane) * whole.lane_stride);
        const std::int64_t row = sheet_.row_of(first + lane) + start;
        for (int k = 0; k < rows; ++k) bands_[band][k].set(lane, line[operand.offset(row + k, batch_.length)]);
      }
    } else {
      const Patch<T> patch = patch_of(whole, group, panel, operand.shift);
      gather(bands_[band], patch);
    }
    if (!has_corner || batch_.periodic) return;
    for (int lane = 0; lane < lanes; ++lane) {
      if (!sheet_.one_line || lane == (band == 0 ? 0 : lanes - 1))
        bands_[band][band == 0 ? 0 : rows - 1].set(lane, T(0));
    }
  }

  /// The patch a little further on in the `direction` of a sweep, which may be in the next sheet.
  Upcoming<T> upcoming(const Patch<T>& whole, int group, std::int64_t panel, int direction) const {
    const bool along = whole.step == 1;
    panel += direction * std::min<std::int64_t>(along ? 2 : 1, sheet_.panels());
    const bool past = panel < 0 || panel >= sheet_.panels();
    const std::int64_t row = sheet_.first_row + (past ? panel - direction * sheet_.panels() : panel) * panel_rows;
    const std::int64_t lane = group * panel_lanes + (past ? sheet_.slices : 0);
    return {reinterpret_cast<std::uintptr_t>(whole.origin) + (row * whole.step + lane * whole.lane_stride) * sizeof(T),
            along ? whole.lane_stride : whole.step};
  }

  const Batch& batch_;
  PanelJoints<T>* joints_;
  Sheet sheet_{};
  PanelBand<T> bands_[4]{};
  SegmentLanes<T> segments_[most_groups];
};

/// From the segments of all slices of a line to their ends, by cyclic reduction. Overwrites the segments.
template <class T, class G>
void join_slices(Segment<T, G>* segments, Ends<T>* ends, std::int64_t count) {
  std::int64_t half = 1;
  for (; half < count; half *= 2) {
    for (std::int64_t k = half; k < count; k += 2 * half) segments[k].head = segments[k - half].merge(segments[k]);
  }
  ends[0] = segments[0].close();
  for (half /= 2; half > 0; half /= 2) {
    for (std::int64_t k = half; k < count; k += 2 * half) {
      Ends<T>& both = ends[k - half];
      ends[k] = {segments[k].head(both.before, both.last), both.last, both.sound};
      both.last = ends[k].before;
    }
  }
}

/// Takes a team's lanes one after the other.
struct SerialTeam {
  int lanes;
  template <class Task>
  void operator()(const Task& task) const {
    for (int lane = 0; lane < lanes; ++lane) task(lane);
  }
};

template <class T>
class CpuEngine final : public Engine {
 public:
  CpuEngine(const Device& device, const Batch& batch, Method named) {
    const bool few_lines = batch.count() < panel_lanes / 4 && batch.length >= 8 * panel_rows;
    const bool long_lines = batch.length > 16384 && (!batch.across || batch.count() < panel_lanes);
    method = named != Method::automatic ? named : few_lines || long_lines ? Method::hybrid : Method::thomas;
    if (method == Method::thomas) {
      rows_ = batch.length;
      // Wide sheets read an interleaved array in long runs, but their joints should stay in the cache.
      const std::int64_t fit = std::min((1 << 18) / batch.length, batch.systems() / (16 * device.threads));
      if (batch.across) groups_ = std::clamp<std::int64_t>(fit / panel_lanes, 1, most_groups);
    } else if (method == Method::hybrid) {
      // An odd number of panels keeps the lanes in different sets of the cache.
      const std::int64_t panels = std::min<std::int64_t>(batch.length / (panel_lanes * panel_rows), 32);
      rows_ = panels > 0 ? ((panels - 1) | 1) * panel_rows : divide_up<std::int64_t>(batch.length, panel_lanes);
    }
    slices_ = divide_up(batch.length, rows_);
    sheets_ = method == Method::thomas
                  ? divide_up<std::int64_t>(batch.count(), groups_ * panel_lanes)
                  : divide_up<std::int64_t>(batch.length / rows_, panel_lanes) + (batch.length % rows_ != 0 ? 1 : 0);
    tasks_ = std::min<std::int64_t>(device.threads, std::max(batch.systems(), sheets_));
    const std::size_t joints = groups_ * divide_up<std::int64_t>(rows_, panel_rows) * sizeof(PanelJoints<T>);
    task_bytes_ =
        divide_up<std::size_t>(std::max(joints, Levels{batch.length}.nodes() * sizeof(Node<Wide<T>>)), 64) * 64;
    const std::size_t between = sizeof(Segment<T, Guard<RealOf<T>>>) + sizeof(Ends<T>);
    scratch_bytes = tasks_ * task_bytes_ + (method == Method::thomas ? 0 : batch.systems() * slices_ * between);
  }

  void solve(const Device& /*device*/, const Batch& batch, void* scratch) const override {
    auto* memory = static_cast<std::byte*>(scratch);
    std::fill_n(static_cast<Status*>(batch.status.data), batch.systems(), Status::solved);
    if (batch.pivots.data != nullptr) {
      solve_plainly<Factored>(batch, memory);
    } else {
      solve_plainly<Guard<RealOf<T>>>(batch, memory);
    }
    solve_again(batch, memory);
  }

  void factor(const Device& /*device*/, const Batch& from, const Batch& to) const override {
    share(to, to.systems() * slices_, [&](std::size_t /*offset*/, std::int64_t first, std::int64_t end) {
      for (std::int64_t k = first; k < end; ++k) {
        factor_slice<T>(from, to, to.position(k / slices_), k % slices_ * rows_, rows_);
      }
    });
  }

 private:
  /// Calls `run(offset, first, end)` for each thread's part of `count` items, with the offset of its scratch memory.
  void share(const Batch& batch, std::int64_t count,
             const std::function<void(std::size_t, std::int64_t, std::int64_t)>& run) const {
    const std::int64_t tasks = std::min(tasks_, count);
    cpu::in_parallel(tasks_, tasks, batch.systems() * batch.length, [&](std::int64_t task) {
      run(task * task_bytes_, count * task / tasks, count * (task + 1) / tasks);
    });
  }

  template <class G>
  void solve_plainly(const Batch& batch, std::byte* memory) const {
    if (method == Method::thomas) return solve_whole_lines<G>(batch, memory);
    auto* segments = reinterpret_cast<Segment<T, G>*>(memory + tasks_ * task_bytes_);
    auto* ends = reinterpret_cast<Ends<T>*>(segments + batch.systems() * slices_);
    pass_over_slices(batch, memory, segments, nullptr);
    share(batch, batch.systems(), [&](std::size_t /*offset*/, std::int64_t first, std::int64_t end) {
      for (std::int64_t k = first; k < end; ++k) join_slices(segments + k * slices_, ends + k * slices_, slices_);
    });
    pass_over_slices(batch, memory, segments, ends);
  }

  template <class G>
  void solve_whole_lines(const Batch& batch, std::byte* memory) const {
    share(batch, sheets_ * batch.planes, [&](std::size_t offset, std::int64_t first, std::int64_t end) {
      SheetSolver<T, G> solver(batch, memory + offset);
      for (std::int64_t k = first; k < end; ++k) {
        const std::int64_t line = k / batch.repeats % sheets_ * groups_ * panel_lanes;
        const Position at = batch.position(line, k / (batch.repeats * sheets_) * batch.repeats + k % batch.repeats);
        const int lines = std::min<std::int64_t>(groups_ * panel_lanes, batch.count() - line);
        auto* status = batch.status.line<Status>(at, batch.rank);
        solver.eliminate({at, lines, 0, batch.length, false});
        solver.finish([&](int slice) { return solver.segment(slice).close(); },
                      [&](int slice) { status[slice * batch.status.strides[0]] = Status::pivoted; });
      }
    });
  }

  /// The first pass, without `ends`, finds the segments. A line's short last slice has a sheet to itself.
  template <class G>
  void pass_over_slices(const Batch& batch, std::byte* memory, Segment<T, G>* segments, const Ends<T>* ends) const {
    const std::int64_t full = batch.length / rows_;
    share(batch, sheets_ * batch.systems(), [&](std::size_t offset, std::int64_t first, std::int64_t end) {
      SheetSolver<T, G> solver(batch, memory + offset);
      for (std::int64_t k = first; k < end; ++k) {
        const Position at = batch.position(k / sheets_);
        const std::int64_t start = std::min(k % sheets_ * panel_lanes, full);
        const int slices = std::clamp<std::int64_t>(full - start, 1, panel_lanes);
        const std::int64_t index = k / sheets_ * slices_ + start;
        solver.eliminate({at, slices, start * rows_, std::min(rows_, batch.length - start * rows_), true});
        if (ends == nullptr) {
          for (int slice = 0; slice < slices; ++slice) segments[index + slice] = solver.segment(slice);
          continue;
        }
        const std::atomic_ref status(*batch.status.line<Status>(at, batch.rank));
        solver.finish([&](int slice) { return ends[index + slice]; }, [&](int /*slice*/) { status = Status::pivoted; });
      }
    });
  }

  void solve_again(const Batch& batch, std::byte* memory) const {
    const auto* statuses = static_cast<const Status*>(batch.status.data);
    if (std::memchr(statuses, static_cast<int>(Status::pivoted), batch.systems()) == nullptr) return;
    const Levels levels{batch.length};
    const SerialTeam team{static_cast<int>(std::min<std::int64_t>(team_lanes, batch.length / lane_rows + 1))};
    share(batch, batch.systems(), [&](std::size_t offset, std::int64_t first, std::int64_t end) {
      Lane<Wide<T>> lanes[team_lanes];
      for (std::int64_t system = first; system < end; ++system) {
        if (statuses[system] == Status::solved) continue;
        const PivotingSolve<T, SerialTeam> solve(batch, batch.position_of_status(system), team, lanes,
                                                 reinterpret_cast<Node<Wide<T>>*>(memory + offset));
        for (int step = 0; step < levels.steps(); ++step) {
          for (std::int64_t piece = 0; piece < levels.pieces(levels.level_of(step)); ++piece) solve.take(step, piece);
        }
      }
    });
  }

  std::int64_t rows_ = 1;  ///< In a slice.
  std::int64_t slices_;    ///< In a line.
  int groups_ = 1;         ///< In a sheet.
  std::int64_t sheets_;    ///< In a plane for Thomas, and otherwise in a line.
  std::int64_t tasks_;
  std::size_t task_bytes_;
};

}  // namespace

std::unique_ptr<Engine> cpu_engine(const Device& device, const Batch& batch, Element element, Method method) {
  return with_element(element, [&](auto value) -> std::unique_ptr<Engine> {
    return std::make_unique<CpuEngine<decltype(value)>>(device, batch, method);
  });
}

}  // namespace airfilm::tridiagonal
