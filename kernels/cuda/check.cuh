#pragma once

#include <cuda_runtime.h>

#include <string>

#include "airfilm/error.hpp"

namespace airfilm::cuda {

/// Throws Fault::system if a CUDA call failed while `doing` something.
inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  static_cast<void>(cudaGetLastError());  // Reported here, so that a later call does not report it again.
  throw Error(Fault::system, std::string("CUDA failed while ") + doing + ": " + cudaGetErrorString(status));
}

/// Makes a card current, and puts the caller's back on leaving.
class CardScope {
 public:
  explicit CardScope(int card) : card_(card) {
    check(cudaGetDevice(&callers_), "asking for the current device");
    if (callers_ != card_) check(cudaSetDevice(card_), "selecting the device");
  }
  ~CardScope() {
    if (callers_ != card_) static_cast<void>(cudaSetDevice(callers_));  // A destructor cannot report a failure.
  }
  CardScope(const CardScope&) = delete;
  CardScope& operator=(const CardScope&) = delete;

 private:
  int card_;
  int callers_ = 0;
};

}  // namespace airfilm::cuda
