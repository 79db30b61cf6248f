#pragma once

// The largest cases that airfilm takes. They are well above real use, and bound its time and memory.

namespace airfilm::limits {

constexpr int rails = 1000;
constexpr int rail_points = 1000;  ///< Of one rail.
constexpr int all_rail_points = 10'000;
constexpr int overlapping_edges = 1000;  ///< Edges, or walls, within about a hundredth of the slider of one place.
constexpr int names = 1000;              ///< Etches; wall profiles; points of interest.
constexpr int profile_points = 100;
constexpr int height_maps = 100;
constexpr int map_heights = 1 << 24;  ///< Of all maps together.
constexpr double overhang = 100;      ///< How far from the origin a point may lie, in the slider's larger dimension.

constexpr int nodes_per_axis = 1'000'000;
constexpr int nodes = 1 << 29;
constexpr int refinements = 100;  ///< Of one axis.
constexpr int frequencies = 10'000;

constexpr double steps = 1e10;         ///< Of a transient.
constexpr int disturbances = 1000;     ///< Shocks; waves; bumps.
constexpr int table_rows = 1'000'000;  ///< Of one schedule; snapshots.

}  // namespace airfilm::limits
