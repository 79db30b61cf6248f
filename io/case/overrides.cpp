// Dotted keys, and the overrides that use them.

#include <algorithm>
#include <charconv>

#include "io/case/tree.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

void mark_overridden(Node& node) {
  node.line = 0;
  for (Node& item : node.items) mark_overridden(item);
}

Node& descend(Node& node, const std::string& step) {
  if (node.kind == Node::Kind::list) {
    std::vector<std::string> names;
    for (const Node& item : node.items) {
      const Node* name = item.find("name");
      names.push_back(name == nullptr ? "" : name->scalar);
    }
    return node.items[find_item(step, names)];
  }
  if (node.kind == Node::Kind::scalar) refuse("a single value has no part ", cited(step));
  node.kind = Node::Kind::map;
  const auto found = std::ranges::find(node.items, step, &Node::key);
  return found != node.items.end() ? *found : node.items.emplace_back(Node{.key = step});
}

/// The match of the bracket that starts `key`, which may enclose a whole key. Without a match, the first that closes.
std::size_t closing_bracket(std::string_view key) {
  int open = 0;
  for (std::size_t k = 0; k < key.size(); ++k) {
    if (key[k] == '[') ++open;
    if (key[k] == ']' && --open == 0) return k;
  }
  return key.find(']');
}

}  // namespace

std::vector<std::string> split_key(std::string_view key) {
  std::vector<std::string> steps;
  do {
    const bool bracketed = key.starts_with('[');
    const std::size_t end = bracketed ? closing_bracket(key) : std::min(key.find_first_of(".["), key.size());
    require(end != std::string_view::npos, "a '[' is not closed");
    steps.emplace_back(bracketed ? key.substr(1, end - 1) : key.substr(0, end));
    require(!steps.back().empty(), "a part of the key is empty");
    require(steps.size() <= TreeLimits().depth, "the key has too many parts");
    key.remove_prefix(bracketed ? end + 1 : end);
    if (key.size() > 1 && key.front() == '.') key.remove_prefix(1);
  } while (!key.empty());
  return steps;
}

std::size_t find_item(const std::string& step, const std::vector<std::string>& names) {
  const auto namesakes = std::ranges::count(names, step);
  require(namesakes < 2, "several items are named ", cited(step), "; use an index");
  if (namesakes == 1) return std::ranges::find(names, step) - names.begin();
  std::size_t index = names.size();
  if (std::from_chars(step.data(), step.data() + step.size(), index).ptr == step.data() + step.size()) {
    require(index < names.size(), "there is no item ", step, ": the list has ", names.size(), ", counted from 0");
    return index;
  }
  const std::string other = names.empty() ? "" : nearest(step, names);
  refuse("no item is named ", cited(step),
         other.empty() ? "; use an index from 0" : "; the nearest is " + cited(other));
}

void apply_override(Node& root, std::string_view setting) {
  const std::size_t equals = setting.find('=');
  const std::string place = "--set " + cited(setting);
  require(equals != std::string_view::npos && !trimmed(setting.substr(equals + 1)).empty(), place,
          ": write KEY=VALUE, or KEY=null to remove a key");
  Node value = parse_tree(trimmed(setting.substr(equals + 1)), place);
  mark_overridden(value);
  located([&]() -> const std::string& { return place; },
          [&] {
            Node* node = &root;
            const std::vector<std::string> steps = split_key(trimmed(setting.substr(0, equals)));
            for (const std::string& step : steps) {
              node = &descend(*node, step);
              // Making an absent block in order to remove one of its keys could switch a force on.
              if (value.kind == Node::Kind::null && node->kind == Node::Kind::null) break;
            }
            value.key = node->key;
            *node = std::move(value);
          });
}

}  // namespace airfilm::io
