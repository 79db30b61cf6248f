#pragma once

// A YAML document as a plain tree.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace airfilm::io {

struct Node {
  enum class Kind { null, scalar, list, map };
  Kind kind = Kind::null;
  std::string scalar;
  std::vector<Node> items;  ///< Of a list or a map, in order.
  std::string key;          ///< In a map.
  int line = 0;             ///< In the file, from 1; of its key, in a map. Zero for what an override gave.

  bool overridden() const { return line == 0; }
  /// A map's item, or null.
  const Node* find(std::string_view name) const;
  bool operator==(const Node&) const = default;
};

struct TreeLimits {
  std::size_t bytes = 2 << 20;
  std::size_t values = 200'000;  ///< With aliases expanded.
  std::size_t depth = 32;
  std::size_t word = 1024;  ///< The bytes of one key or value.
};

/// Reads one document. Errors start with "`name`:LINE".
Node parse_tree(std::string_view yaml, const std::string& name, const TreeLimits& limits = {});
/// YAML, with short maps on one line and lists of values wrapped.
std::string print_tree(const Node& root);

/// Applies one KEY=VALUE, making the maps on the way.
void apply_override(Node& root, std::string_view setting);
/// "a.b[c.d].0" gives a, b, c.d and 0.
std::vector<std::string> split_key(std::string_view key);
/// The index that `step` names among a list's items: that of the item with this name, or else a number from 0.
std::size_t find_item(const std::string& step, const std::vector<std::string>& names);

}  // namespace airfilm::io
