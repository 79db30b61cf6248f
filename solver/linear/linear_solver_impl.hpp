#pragma once

// The members of LinearSolver, for real.cpp and complex.cpp to compile.

#include <algorithm>

#include "kernels/launch.hpp"
#include "solver/linear/linear_solver.hpp"

namespace airfilm {

/// Solving all right-hand sides in the same launches pays only while one of them leaves a GPU idle.
inline int sides_at_a_time(const Executor& executor, Extent unknowns, int sides) {
  return executor.on_gpu() && unknowns.size() < 1'000'000 ? sides : 1;
}

/// Multigrid needs a few cycles; ADI alone needs about as many sweeps as a square grid has nodes.
inline int iteration_limit(Extent unknowns, bool multigrid) {
  const double longest = std::max(unknowns.nx, unknowns.ny);
  return multigrid ? 10 * krylov_depth : static_cast<int>(std::min(1000 + 20 * longest * longest, 1e9));
}

template <class T>
LinearSolver<T>::LinearSolver(Executor& executor, Extent unknowns, OpenSides open, int sides, bool multigrid)
    : executor_(executor),
      sides_(sides),
      use_multigrid_(multigrid),
      width_(sides_at_a_time(executor, unknowns, sides)),
      work_(unknowns.with_planes(unknowns.planes * width_)),
      matrices_(executor, unknowns.with_planes(unknowns.planes * 5)),
      rhs_(executor, unknowns.with_planes(unknowns.planes * sides)),
      residual_(executor, work_),
      z_(executor, work_.with_planes(work_.planes * krylov_depth)),
      w_(executor, work_.with_planes(work_.planes * (krylov_depth - 1))),
      scale_(executor, unknowns),
      states_(executor, work_.planes),
      active_(executor, work_.planes),
      standings_(executor, work_.planes, Placement::host),
      changed_(executor, unknowns.planes),
      requests_(executor, unknowns.planes * sides),
      krylov_{matrices(),     scale_,         residual_,         z_,     w_,
              states_.data(), active_.data(), standings_.data(), width_, iteration_limit(unknowns, multigrid)},
      multigrid_(executor, matrices(), open, width_, multigrid) {}

template <class T>
void LinearSolver<T>::prepare(const std::vector<int>& changed) {
  if (std::ranges::count(changed, 0) == std::ssize(changed)) return;
  changed_.set(executor_, changed);
  executor_.replay(preparation_, [&] {
    const Batch batch{1, changed_.data()};
    for_each(executor_, scale_.extent(), MakeScale<T>{batch, matrices(), scale_});
    multigrid_.coarsen(batch);
  });
}

template <class T>
const std::vector<Standing>& LinearSolver<T>::solve(View<Wide<T>> x, const std::vector<Request>& requests) {
  requests_.set(executor_, requests);
  outcomes_.assign(requests.size(), {});
  for (int first = 0; first < sides_; first += width_) {
    const Sides<T> given{rhs_, x, requests_.data(), sides_, first, false, 0, use_multigrid_ ? 0 : sweeps_per_round};
    const auto asked = [&](int plane) { return requests[given.of(plane, width_)].tolerance >= 0; };
    bool any = false;
    for (int plane = 0; plane < work_.planes; ++plane) any = any || asked(plane);
    if (!any) continue;
    solve_some(given);
    for (int plane = 0; plane < work_.planes; ++plane) {
      if (asked(plane)) outcomes_[given.of(plane, width_)] = standings_[plane];
    }
  }
  return outcomes_;
}

template <class T>
void LinearSolver<T>::record_iterations() {
  for (const Cycle shape : {Cycle::v, Cycle::w}) {
    for (int k = 0; k < krylov_depth; ++k) iterate(k, shape);
  }
}

template <class T>
void LinearSolver<T>::solve_some(Sides<T> given) {
  // Most systems need no restart. A W cycle is stronger, but where a V cycle diverges it does so faster, so they
  // alternate.
  Cycle shape = Cycle::v;
  for (bool active = true; active; given.restarted = true) {
    given.round = ++round_;
    reduce(executor_, work_, StartKrylov<T>{krylov_, given});
    for (int k = 0; active && k < (use_multigrid_ ? krylov_depth : 1); ++k) {
      iterate(k, shape);
      active = any_active();
    }
    for_each(executor_, work_, UpdateSolution<T>{krylov_, given});
    shape = shape == Cycle::v ? Cycle::w : Cycle::v;
  }
}

template <class T>
void LinearSolver<T>::iterate(int number, Cycle shape) {
  Recording& recording = use_multigrid_ ? iterations_[static_cast<int>(shape)][number] : iterations_[0][0];
  // The captures are small enough for std::function to hold without allocating.
  executor_.replay(recording, [this, number, shape] {
    const Batch batch{width_, active_.data()};
    if (!use_multigrid_) return multigrid_.sweep(residual_, direction(0), batch, sweeps_per_round);
    if (number > 0) for_each(executor_, work_, UpdateResidual<T>{krylov_, number});
    multigrid_.cycle(residual_, direction(number), batch, shape);
    reduce(executor_, work_, AddDirection<T>{krylov_, number});
  });
}

template <class T>
View<T> LinearSolver<T>::direction(int number) const {
  const View<T> all = z_;
  return {&all(0, 0, krylov_.slot(number, 0)), all.plane_stride, all.pitch, work_};
}

template <class T>
bool LinearSolver<T>::any_active() {
  executor_.synchronize();
  return std::any_of(standings_.data(), standings_.data() + work_.planes, [](const Standing& s) { return s.active; });
}

}  // namespace airfilm
