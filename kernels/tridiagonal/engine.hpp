#pragma once

#include <memory>

#include "kernels/tridiagonal/batch.hpp"

namespace airfilm::tridiagonal {

/// A back end's solver for batches of one shape and element type.
class Engine {
 public:
  virtual ~Engine() = default;

  /// Solves without pivoting, and then again with it where that was unsafe.
  virtual void solve(const Device& device, const Batch& batch, void* scratch) const = 0;
  /// Runs `factor_slice` over the slices that `solve` uses, in each system of `to`.
  virtual void factor(const Device& device, const Batch& from, const Batch& to) const = 0;

  Method method = Method::hybrid;
  std::size_t scratch_bytes = 0;
};

std::unique_ptr<Engine> cpu_engine(const Device& device, const Batch& batch, Element element, Method method);
std::unique_ptr<Engine> cuda_engine(const Device& device, const Batch& batch, Element element, Method method);

/// Throws Fault::bad_input unless the card can use `data` as its own memory.
void require_on_card(const Device& device, const void* data, const char* name);
/// Copies from the card once the stream's work is done.
void fetch_from_card(const Device& device, void* to, const void* from, std::size_t bytes);

}  // namespace airfilm::tridiagonal
