// Errors, devices and progress: what the C interface's handles have in common.

#include <array>
#include <cstdio>

#include "bindings/c/handles.hpp"

namespace airfilm::c {
namespace {

/// Of a fixed size, so that reporting a lack of memory needs none.
thread_local std::array<char, 2048> last_error{};

int record(Fault fault, const char* message) noexcept {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return static_cast<int>(fault);
}

}  // namespace

int record_failure() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return record(error.fault(), error.what());
  } catch (const std::bad_alloc&) {
    return record(Fault::system, "out of memory");
  } catch (const std::exception& error) {
    return record(Fault::system, error.what());
  } catch (...) {
    return record(Fault::system, "a callback threw an exception");
  }
}

Device device_from(const airfilm_device* device) {
  if (device == nullptr) return Device::best();
  require(device->threads >= 0, "a device cannot have ", device->threads, " threads");
  const Backend backend = enumerated(device->backend, Backend::cuda, "a back end");
  return backend == Backend::cpu ? Device::cpu(device->threads) : Device::cuda(device->index, device->stream);
}

Progress progress_from(airfilm_progress progress, void* user) {
  if (progress == nullptr) return {};
  return [progress, user](const Iteration& step) { return progress(user, step.residual) != 0; };
}

}  // namespace airfilm::c

using namespace airfilm;
using namespace airfilm::c;

const char* airfilm_last_error() { return last_error.data(); }

int airfilm_refuse(const char* cause) {
  return status_of([&] { throw Error(Fault::bad_input, &given(cause, "cause")); });
}

const char* airfilm_version() {
  return version().data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it views a literal.
}

int airfilm_best_device(airfilm_device* device) {
  return status_of([&] {
    const Device best = Device::best();
    given(device, "device") = {static_cast<int>(best.backend), best.index, best.threads, best.stream};
  });
}
