#pragma once

// What the parts of the extension module share. The package's Python files give it its types and its documentation.

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <chrono>
#include <exception>
#include <optional>
#include <vector>

#include "airfilm/case_file.hpp"
#include "kernels/text.hpp"

namespace airfilm::python {

namespace nb = nanobind;

void add_solvers(nb::module_& module);
void add_tridiagonal(nb::module_& module);

/// A case that has been checked. Python cannot change it, so solvers read it without the GIL.
struct CheckedCase {
  CaseFile file;
  std::optional<Case> plain = file.study.empty() ? std::optional(file.resolve()) : std::nullopt;

  /// A study may be whole only with the keys that it changes, so its own case is resolved when it is asked for.
  template <class Use>
  auto with_problem(const Use& use) const {
    return plain ? use(*plain) : use(file.resolve());
  }
};

/// Refuses a second call on an object while a first runs without the GIL. Make it while holding the GIL.
class Turn {
 public:
  explicit Turn(bool& busy) : busy_(busy) {
    require(!busy, "this object is already in use; give each thread one of its own");
    busy = true;
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { busy_ = false; }

 private:
  bool& busy_;
};

/// Runs long work without the GIL, and lets Python stop it: by Ctrl-C, or by an exception in a callback.
class Interruptible {
 public:
  /// Raises what stopped the work, in place of the work's own "cancelled".
  template <class Work>
  auto run(const Work& work) {
    try {
      const nb::gil_scoped_release release;
      auto answer = work();
      if (!raised_) return answer;
    } catch (const Error&) {
      if (!raised_) throw;
    }
    std::rethrow_exception(raised_);
  }

  /// For the work: calls into Python. Returns whether to go on.
  template <class Callback>
  bool call(const Callback& callback) {
    const nb::gil_scoped_acquire acquire;
    try {
      if (!raised_) callback();
    } catch (const nb::python_error&) {
      raised_ = std::current_exception();
    }
    return !raised_;
  }

  /// For the work: whether to go on. Waiting for the GIL can take 5 ms, so it seldom looks for signals.
  bool go_on() {
    const Clock::time_point now = Clock::now();
    if (now < next_look_) return !raised_;
    next_look_ = now + interval;
    return call([] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
    });
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds interval{100};

  Clock::time_point next_look_ = Clock::now() + interval;
  std::exception_ptr raised_;
};

/// Another library's array, without a copy.
template <class Array>
Array borrowed(nb::handle object, const char* name) {
  Array array;
  require(nb::try_cast(object, array, false) && array.is_valid(), name, " must be a",
          Array::ReadOnly ? "n" : " writable",
          " array that DLPack can describe: of numbers, in this machine's byte order");
  const int type = array.device_type();
  require(type == nb::device::cpu::value || type == nb::device::cuda_host::value || type == nb::device::cuda::value ||
              type == nb::device::cuda_managed::value,
          name, " is neither in host memory nor on a CUDA device");
  return array;
}

/// The card that holds an array, or -1 for the host.
template <class Array>
int card_of(const Array& array) {
  const int type = array.device_type();
  return type == nb::device::cuda::value || type == nb::device::cuda_managed::value ? array.device_id() : -1;
}

/// A NumPy array that takes the values over.
template <class T>
nb::ndarray<nb::numpy, T> to_numpy(std::vector<T> values, std::initializer_list<std::size_t> shape) {
  auto* held = new std::vector<T>(std::move(values));
  const nb::capsule owner(held, [](void* vector) noexcept { delete static_cast<std::vector<T>*>(vector); });
  return {held->data(), shape, owner};
}

/// A cudaStream_t, as CuPy and PyTorch give it.
inline void* stream_from(std::uintptr_t number) {
  return reinterpret_cast<void*>(number);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace airfilm::python
