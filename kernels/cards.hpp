#pragma once

#include <span>
#include <string>

#include "airfilm/device.hpp"

namespace airfilm {

/// Fills in `native_code` and `obstacle` of a card, for a build that has machine code for `architectures`.
///
/// A card that could run only the PTX is refused unless `allow_compilation`, because the driver then compiles for
/// minutes and the program looks hung.
void assess(Card& card, std::span<const int> architectures, bool allow_compilation);

/// For a thread of airfilm's own: makes a GPU current for good. Each call would otherwise go back to card 0, which
/// takes memory there.
void settle_on(const Device& device);

namespace cuda {
void select_card(int index);
/// The cards as the driver lists them, not yet assessed.
Cards list_cards();
}  // namespace cuda

}  // namespace airfilm
