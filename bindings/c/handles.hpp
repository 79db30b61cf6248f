#pragma once

// What the C interface's handles hold, and how its functions turn exceptions into statuses.

#include "airfilm/airfilm.h"
#include "airfilm/film_solver.hpp"
#include "airfilm/solver.hpp"
#include "airfilm/tridiagonal.hpp"
#include "kernels/text.hpp"

struct airfilm_case {
  airfilm::Case problem;
};

struct airfilm_solver {
  airfilm::Solver solver;
  airfilm::Progress progress;
  std::vector<double> x, y;  ///< Of the last solve.
};

struct airfilm_film {
  airfilm::FilmSolver solver;
  airfilm::Progress progress;
};

struct airfilm_tridiagonal {
  airfilm::tridiagonal::Plan plan;
};

namespace airfilm::c {

/// In a catch block: keeps the exception's message for airfilm_last_error, and returns its status.
int record_failure() noexcept;

template <class Action>
int status_of(const Action& action) noexcept {
  try {
    action();
    return AIRFILM_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class T>
T& given(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(Fault::bad_input, text(name, " is a null pointer"));
  return *pointer;
}

/// Gives the caller a handle to what `make` returns.
template <class Handle, class Make>
int create(Handle** handle, const Make& make) noexcept {
  return status_of([&] {
    given(handle, "the place for the handle") = nullptr;
    *handle = new Handle{make()};  // NOLINT(bugprone-unhandled-exception-at-new): status_of catches it.
  });
}

/// The C constants count in the order of their C++ enumerations.
template <class Enum>
Enum enumerated(int value, Enum last, const char* name) {
  require(value >= 0 && value <= static_cast<int>(last), value, " is not ", name);
  return static_cast<Enum>(value);
}

Device device_from(const airfilm_device* device);
Progress progress_from(airfilm_progress progress, void* user);

inline Attitude converted(const airfilm_attitude& attitude) { return {attitude.height, attitude.pitch, attitude.roll}; }
inline Disk converted(const airfilm_disk& disk) {
  return {disk.speed, disk.rotation, disk.radius, disk.skew, disk.seek_velocity};
}

}  // namespace airfilm::c
