#pragma once

#include <cstddef>
#include <string>

#include "airfilm/slider.hpp"

namespace airfilm::io {

inline constexpr std::size_t most_map_values = 1 << 24;

/// The heights in metres, as a table that `slider.height_maps[].file` reads back exactly.
std::string height_table(const HeightMap& map);

}  // namespace airfilm::io
