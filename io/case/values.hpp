#pragma once

// The kinds of value in a case file, each bound to the member that holds it. keys.cpp builds the file's whole layout
// from these; reading, writing, the schema and the search for a dotted key each walk that layout.

#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "airfilm/case_file.hpp"
#include "io/case/tree.hpp"

namespace airfilm::io {

struct Key;
struct Value;

/// Where a height map's values are, if not in the case file.
struct MapPlace {
  std::string file, dataset;
};

struct Reading {
  std::string name;            ///< For messages.
  std::filesystem::path path;  ///< Other files lie relative to it, and a dataset with no file lies in it.
  std::vector<std::filesystem::path> inputs;  ///< Collects those files.
  std::size_t heights = 0;                    ///< Counts the values of all height maps.
};

struct Writing {
  bool defaults = false;  ///< Also write the keys that have their default.
  /// Stores a height map elsewhere, in metres, or returns nothing to have it inline.
  std::function<std::optional<MapPlace>(const HeightMap&)> store_map;
};

/// A number with a unit.
struct Number {
  double* value;
  Dimension dimension;
  const std::string* bare_unit = nullptr;  ///< The unit of a bare number, which an earlier key holds.
  std::string_view bare_unit_key;
  /// A bare fraction above this was probably meant in percent, and is refused.
  double bare_limit = std::numeric_limits<double>::infinity();
};

/// A number with a unit, or one of some words.
struct NumberOrWord {
  Number number;
  std::string_view description;  ///< Of the words.
  std::function<std::vector<std::string>()> words;
  std::function<bool(const std::string&)> is_word;   ///< Faster than a search of them all.
  std::function<std::string()> word;                 ///< Empty while it is a number.
  std::function<void(const std::string&)> set_word;  ///< An empty one makes it a number.
};

struct Integer {
  int* value;
};

struct Flag {
  bool* value;
};

/// Null stands for an empty text.
struct Text {
  std::string* value;
  std::optional<Dimension> unit_of;  ///< If the text is a unit.
};

struct Choice {
  std::vector<std::string> names;
  std::function<std::size_t()> get;
  std::function<void(std::size_t)> set;
};

/// Known keys, which are read in this order.
struct Block {
  std::vector<Key> keys;
  bool listed = false;  ///< Written as a list of the values, such as [x, y].
  std::function<void(Reading&)> after_reading;
  std::function<void(const Writing&)> before_writing;
  bool first_key_alone = false;  ///< Anything but a map is the value of the first key.
};

struct List {
  std::function<std::size_t()> size;
  std::function<void(std::size_t)> resize;
  std::function<Value(std::size_t)> item;
  /// If set, a single value may stand for a list of this many like it.
  std::function<std::size_t()> spread;
};

/// A map whose keys the user chooses.
struct Named {
  std::function<std::vector<std::string>()> names;
  std::function<Value(const std::string&)> item;  ///< Adds it if need be.
};

struct Optional {
  std::function<bool()> present;
  std::function<Value()> value;  ///< Makes it present.
};

struct Value {
  using Kind = std::variant<Number, NumberOrWord, Integer, Flag, Text, Choice, Block, List, Named, Optional>;
  template <class T>
  requires(!std::is_same_v<T, Value>) Value(T one) : kind(std::move(one)) {}
  Kind kind;
};

enum class Need {
  optional,
  required,     ///< Wherever its block is given.
  alternative,  ///< Of a block's alternatives, one that an override gives displaces those in the file.
};

struct Key {
  std::string_view name;
  Value value;
  std::string_view meaning;
  Need need = Need::optional;
};

/// The names follow the enumerators' order.
template <class Enum>
Choice choice(Enum& value, std::vector<std::string> names) {
  return {std::move(names), [&value] { return static_cast<std::size_t>(value); },
          [&value](std::size_t index) { value = static_cast<Enum>(index); }};
}

/// In these, `bind` makes the Value of one element.
template <class T, class Bind>
List list(std::vector<T>& items, const Bind& bind, std::function<std::size_t()> spread = {}) {
  return {[&items] { return items.size(); }, [&items](std::size_t size) { items.resize(size); },
          [&items, bind](std::size_t index) -> Value { return bind(items[index]); }, std::move(spread)};
}

template <class T>
std::vector<std::string> names_of(const std::map<std::string, T>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.first);
  return names;
}

template <class T, class Bind>
Named named(std::map<std::string, T>& items, Bind bind) {
  return {[&items] { return names_of(items); },
          [&items, bind](const std::string& name) -> Value { return bind(items[name]); }};
}

template <class T, class Bind>
Optional optional(std::optional<T>& held, Bind bind) {
  return {[&held] { return held.has_value(); },
          [&held, bind]() -> Value { return bind(held ? *held : held.emplace()); }};
}

/// Binds a double to a dimension.
inline auto quantity(const Dimension& dimension) {
  return [dimension](double& value) { return Number{&value, dimension}; };
}

/// The layout of the whole file.
Block case_keys(CaseFile& file);
/// The `bare_limit` of a dotted key that holds one number.
double bare_limit_of(const CaseFile& file, std::string_view key);
Block height_map_keys(HeightMap& map);
Value sweep_keys(CaseFile& file);
Value tolerance_keys(CaseFile& file);
Value touchdown_keys(CaseFile& file);
Block profile_keys(TrackProfile& profile);
Block attitude_keys(Attitude& attitude);
Block transient_keys(Transient& transient);

/// The index of the key with this name. Throws Fault::bad_input, naming the nearest, if there is none.
std::size_t find_key(const Block& block, const std::string& name);

CaseFile read_keys(const Node& root, Reading reading);
Node write_keys(CaseFile file, const Writing& writing);
/// The text of a single value; empty for an absent one, a list or a block.
std::string scalar_text(const Value& value);

}  // namespace airfilm::io
