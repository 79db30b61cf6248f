#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace airfilm {

/// This library's version, as "major.minor.patch".
std::string_view version();

enum class Backend { cpu, cuda };

/// Where to compute.
struct Device {
  Backend backend = Backend::cpu;
  int index = 0;           ///< CUDA: the card, as the CUDA runtime numbers them.
  void* stream = nullptr;  ///< CUDA: the caller's cudaStream_t.
  int threads = 0;         ///< CPU: at most this many threads. Zero is OpenMP's default.

  static Device cpu(int threads = 0) { return {Backend::cpu, 0, nullptr, threads}; }
  /// The given card. Throws Fault::system, with the reason, if this build cannot run on it.
  static Device cuda(int index = 0, void* stream = nullptr);
  /// The first usable card, or else the CPU. `find_cards` tells why a card was passed over.
  static Device best();

  /// For people, such as "cuda:0 (NVIDIA H100 80GB HBM3)" or "cpu (16 threads)".
  std::string name() const;
};

/// One GPU, as the driver reports it.
struct Card {
  int index = 0;
  std::string name;
  int architecture = 0;  ///< 90 for compute capability 9.0.
  std::size_t memory = 0;
  bool watchdog = false;     ///< A display's time limit applies to kernels.
  bool native_code = false;  ///< This build has machine code for the card.
  std::string obstacle;      ///< Why it cannot be used, and what to do; empty if it can.
};

struct Cards {
  std::vector<Card> cards;
  std::string driver;              ///< The newest CUDA version that the driver supports; empty without a driver.
  std::vector<int> architectures;  ///< Those for which this build has machine code.
  std::string obstacle;            ///< Why `cards` is empty.
};

/// Lists the GPUs without creating a context on any.
Cards find_cards();

}  // namespace airfilm
