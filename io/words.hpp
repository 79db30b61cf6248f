#pragma once

// Users' words in messages.

#include <span>
#include <string>
#include <string_view>

#include "kernels/text.hpp"

namespace airfilm::io {

/// The text with its control characters spelled out, so that it cannot steer a terminal.
std::string printable(std::string_view words);
/// The text as it must stand between the tags of HTML or XML to stay text. Not for an attribute's value.
std::string markup_safe(std::string_view words);
/// A JSON string, which is a YAML one too. Throws Fault::bad_input unless the text is UTF-8.
std::string json_string(std::string_view words);
/// The printable text in quotes, cut short if it is long.
std::string cited(std::string_view words);
/// The candidate that the fewest edits make of `word`. There must be one.
std::string nearest(std::string_view word, std::span<const std::string> candidates);
std::string lower_case(std::string_view words);

/// Throws Fault::bad_input.
template <class... Parts>
[[noreturn]] void refuse(const Parts&... parts) {
  throw Error(Fault::bad_input, text(parts...));
}

/// Calls `work`, and puts `place()` before the message of any Error that it throws.
template <class Place, class Work>
auto located(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(error.fault(), text(place(), ": ", error.what()));
  }
}

}  // namespace airfilm::io
