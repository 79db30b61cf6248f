#pragma once

#include <locale>
#include <sstream>
#include <string>

#include "airfilm/error.hpp"

namespace airfilm {

/// Joins values into a message.
template <class... Parts>
std::string text(const Parts&... parts) {
  std::ostringstream out;
  out.imbue(std::locale::classic());
  out.precision(4);
  (out << ... << parts);
  return out.str();
}

/// Throws Fault::bad_input with the given message unless `holds`.
template <class... Parts>
void require(bool holds, const Parts&... parts) {
  if (!holds) throw Error(Fault::bad_input, text(parts...));
}

}  // namespace airfilm
