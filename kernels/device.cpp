#include "airfilm/device.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>

#include "kernels/cards.hpp"
#include "kernels/text.hpp"

namespace airfilm {

std::string_view version() { return AIRFILM_VERSION; }

void assess(Card& card, std::span<const int> architectures, bool allow_compilation) {
  // Machine code runs on later cards of the same major version; the PTX of the newest architecture on any later card.
  card.native_code = std::ranges::any_of(
      architectures, [&](int built) { return built / 10 == card.architecture / 10 && built <= card.architecture; });
  const bool compilable = !architectures.empty() && std::ranges::max(architectures) <= card.architecture;
  if (card.native_code || (compilable && allow_compilation)) return;
  card.obstacle = text("this build has no machine code for its architecture, sm_", card.architecture,
                       "; rebuild with -DCMAKE_CUDA_ARCHITECTURES=", card.architecture);
  if (compilable) card.obstacle += ", or set AIRFILM_ALLOW_JIT=1 to let the driver compile it, which can take minutes";
}

Cards find_cards() {
#if AIRFILM_CUDA
  Cards found = cuda::list_cards();
  const char* allowed = std::getenv("AIRFILM_ALLOW_JIT");
  for (Card& card : found.cards) assess(card, found.architectures, allowed != nullptr && *allowed == '1');
  return found;
#else
  return {.obstacle = "this build has no CUDA back end"};
#endif
}

void settle_on([[maybe_unused]] const Device& device) {
#if AIRFILM_CUDA
  if (device.backend == Backend::cuda) cuda::select_card(device.index);
#endif
}

Device Device::cuda(int index, void* stream) {
  const Cards found = find_cards();
  if (found.cards.empty()) throw Error(Fault::system, "cannot use CUDA: " + found.obstacle);
  if (index < 0 || index >= std::ssize(found.cards)) {
    throw Error(Fault::system, text("there is no CUDA device ", index, ": the last is ", found.cards.size() - 1));
  }
  const Card& card = found.cards[index];
  if (!card.obstacle.empty()) {
    throw Error(Fault::system, text("cannot use CUDA device ", index, " (", card.name, "): ", card.obstacle));
  }
  return {Backend::cuda, index, stream};
}

Device Device::best() {
  for (const Card& card : find_cards().cards) {
    if (card.obstacle.empty()) return {Backend::cuda, card.index};
  }
  return cpu();
}

std::string Device::name() const {
  if (backend == Backend::cuda) return text("cuda:", index, " (", find_cards().cards.at(index).name, ")");
  const int count = threads > 0 ? threads : omp_get_max_threads();
  return text("cpu (", count, count == 1 ? " thread)" : " threads)");
}

}  // namespace airfilm
