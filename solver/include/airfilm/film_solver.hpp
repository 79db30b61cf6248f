#pragma once

#include <cstddef>
#include <memory>

#include "airfilm/solver.hpp"

namespace airfilm {

/// A map in the memory of a solver's device. Node (i, j) is data[j × row_stride + i].
struct MapView {
  const double* data = nullptr;
  int nx = 0, ny = 0;
  std::ptrdiff_t row_stride = 0;

  /// Only for a solver on the CPU.
  double operator()(int i, int j) const { return data[j * row_stride + i]; }
};

/// What a film does to its slider. Forces that the case lacks are zero.
struct FilmLoads {
  Force film, shear, intermolecular, electrostatic, contact;
  double negative_load = 0;
  double max_pressure = 0, min_pressure = 0;  ///< Absolute.
  double residual = 0;                        ///< As `Result::residual`.
  int iterations = 0, cycles = 0;             ///< The Newton steps and multigrid cycles of this solve.
};

/// The film alone, for a host code that owns the gap and the time loop. It solves
///
///     ∂(p h)/∂t + ∇·q = 0,   h = the host's field + the attitude's plane + the slider's recess,
///
/// steady or in steps of second order, each time from the last answer:
///
///     film.set_gap(gap);
///     film.solve_steady();
///     for (...) {
///       do { film.set_gap(gap); film.try_step(dt); ... } while (the host has not converged);
///       film.accept_step();
///     }
///
/// After the first step, no call allocates. One thread uses a solver at a time, and solvers share nothing. A call that
/// throws Fault::no_answer leaves the accepted state as it was, so the host can try again with another gap or step.
class FilmSolver {
 public:
  /// `grid.x` and `grid.y` of the case are the nodes, which rise from zero. A slider with no length and width takes
  /// them from the nodes, and has no recess. The attitude is zero unless the case has one. Of a suspension only the
  /// load point counts, as the pivot of moments and stiffness.
  explicit FilmSolver(const Case& problem, const Device& device = Device::best());
  FilmSolver(FilmSolver&& other) noexcept;
  FilmSolver& operator=(FilmSolver&& other) noexcept;
  ~FilmSolver();

  const Device& device() const;

  /// Copies the field at the nodes, as ny rows of nx, from host memory or that of the solver's GPU. A `row_stride` of
  /// zero means nx. The copy is queued on the device's stream, so device or page-locked memory must stay as it is until
  /// the next solve returns. The field is zero at first.
  void set_gap(const double* gap, std::ptrdiff_t row_stride = 0);
  void set_attitude(const Attitude& attitude);
  void set_disk(const Disk& disk);

  /// Solves with no ∂(p h)/∂t, and makes the answer the accepted state at time zero.
  const FilmLoads& solve_steady(const Progress& progress = {});
  /// Solves for the end of a step from the accepted state, with the gap as it is now. Calling it again, with any gap
  /// or length, retakes the step.
  const FilmLoads& try_step(double seconds, const Progress& progress = {});
  /// Makes the last try the accepted state.
  void accept_step();
  /// Of the accepted state.
  double time() const;

  /// These are of the last solve or try. The absolute pressure stays at one address for the solver's life.
  const FilmLoads& loads() const;
  MapView pressure() const;
  /// Copies the pressure to host or device memory, laid out as for `set_gap`.
  void copy_pressure(double* to, std::ptrdiff_t row_stride = 0) const;
  /// As `Result::stiffness`; it takes three linear solves. After a try it is the derivative of that step's forces by
  /// the gap at its end, which is what a host's own Newton iteration needs.
  const Matrix3& stiffness();

  /// The memory that the solver holds on its device.
  std::size_t allocated_bytes() const;

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace airfilm
