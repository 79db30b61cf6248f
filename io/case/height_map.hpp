#pragma once

#include <cstddef>
#include <string>

#include "airfilm/slider.hpp"

namespace airfilm::io {

inline constexpr std::size_t most_map_values = std::size_t{4097} * 4097;

/// The heights in metres, as a table that `slider.height_maps[].file` reads back exactly.
std::string height_table(const HeightMap& map);

}  // namespace airfilm::io
