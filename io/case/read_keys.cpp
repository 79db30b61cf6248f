// From a YAML tree to a case.

#include <algorithm>
#include <cmath>

#include "io/case/values.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

using Kind = Node::Kind;

std::string joined(const std::vector<std::string>& words) {
  std::string all;
  for (const std::string& word : words) all += (all.empty() ? "" : ", ") + word;
  return all;
}

std::vector<std::string> key_names(const Block& block) {
  std::vector<std::string> names;
  names.reserve(block.keys.size());
  for (const Key& key : block.keys) names.emplace_back(key.name);
  return names;
}

const std::string& scalar(const Node& node) {
  require(node.kind != Kind::null, "there is no value");
  require(node.kind == Kind::scalar, "one value belongs here, not a ",
          node.kind == Kind::list ? "list" : "block of keys");
  return node.scalar;
}

void require_map(const Node& node) {
  require(node.kind != Kind::list, "keys belong here, not a list");
  if (node.kind == Kind::scalar)
    refuse("keys belong here, each with a colon and a blank after it, not ", cited(node.scalar));
}

bool removed(const Node& node) { return node.kind == Kind::null && node.overridden(); }

/// When a read throws, `place` tells where it stood.
class Reader {
 public:
  explicit Reader(Reading& reading) : reading_(reading) {}

  std::string place() const {
    if (trail_.empty()) return reading_.name;
    std::string key;
    for (const auto& [step, node] : trail_) key += key.empty() || step.empty() || step[0] == '[' ? step : '.' + step;
    const Node& node = *trail_.back().second;
    if (node.overridden()) return key.empty() ? "--set" : "--set " + printable(key);
    return text(reading_.name, ":", node.line, key.empty() ? "" : ": ", printable(key));
  }

  void read(const Value& value, const Node& node) {
    std::visit([&](const auto& kind) { this->take(kind, node); }, value.kind);
  }

 private:
  void descend(const Value& value, const Node& node, std::string step) {
    trail_.emplace_back(std::move(step), &node);
    read(value, node);
    trail_.pop_back();
  }

  static void take(const Number& number, const Node& node) {
    const std::string spelling = in_ascii(scalar(node));
    const bool bare = is_bare_number(spelling);
    if (bare && number.bare_unit != nullptr && !number.bare_unit->empty()) {
      *number.value = parse_number(spelling, parse_unit(*number.bare_unit));
      return;
    }
    if (bare && number.bare_unit != nullptr && parse_number(spelling) != 0) {
      refuse(cited(spelling), " has no unit; give ", number.bare_unit_key);
    }
    *number.value = parse_quantity(node.scalar, number.dimension);
    if (bare && *number.value > number.bare_limit) refuse(cited(spelling), " is large for a fraction; write it in %");
  }

  static void take(const NumberOrWord& either, const Node& node) {
    const bool word = either.is_word(scalar(node));
    either.set_word(word ? node.scalar : "");
    if (word) return;
    if (in_ascii(node.scalar).find_first_of("0123456789+-.") != 0) {
      const std::vector<std::string> words = either.words();
      refuse(cited(node.scalar), " is neither a ", either.number.dimension.name, " nor ", either.description,
             words.empty() ? "" : "; the nearest is " + cited(nearest(node.scalar, words)));
    }
    take(either.number, node);
  }

  static void take(const Integer& integer, const Node& node) {
    const double value = parse_number(in_ascii(scalar(node)));
    require(value == std::round(value), cited(node.scalar), " is not a whole number");
    require(std::abs(value) <= std::numeric_limits<int>::max(), cited(node.scalar), " is out of range");
    *integer.value = static_cast<int>(value);
  }

  static void take(const Flag& flag, const Node& node) {
    const std::string word = lower_case(scalar(node));
    *flag.value = word == "true" || word == "yes" || word == "on";
    require(*flag.value || word == "false" || word == "no" || word == "off", cited(node.scalar),
            " is neither true nor false");
  }

  static void take(const Text& words, const Node& node) {
    *words.value = node.kind == Kind::null && !words.unit_of ? "" : scalar(node);
    if (words.unit_of) parse_unit(*words.value, *words.unit_of);
  }

  static void take(const Choice& choice, const Node& node) {
    const auto found = std::ranges::find(choice.names, lower_case(scalar(node)));
    if (found == choice.names.end()) refuse(cited(node.scalar), " is not one of ", joined(choice.names));
    choice.set(found - choice.names.begin());
  }

  void take(const Block& block, const Node& node) {
    if (block.listed) {
      if (node.kind != Kind::list || node.items.size() != block.keys.size()) {
        refuse("write this as [", joined(key_names(block)), "]",
               node.items.size() > block.keys.size() ? ", with a point in decimals" : "");
      }
      for (std::size_t i = 0; i < block.keys.size(); ++i)
        descend(block.keys[i].value, node.items[i], text("[", i, "]"));
    } else if (block.first_key_alone && node.kind != Kind::map) {
      read(block.keys[0].value, node);
    } else {
      take_keys(block, node);
    }
    if (block.after_reading) block.after_reading(reading_);
  }

  void take_keys(const Block& block, const Node& node) {
    require_map(node);
    bool displaced = false;
    for (const Node& item : node.items) {
      trail_.emplace_back("", &item);
      const Key& key = block.keys[find_key(block, item.key)];
      trail_.pop_back();
      displaced |= key.need == Need::alternative && item.overridden() && !removed(item);
    }
    for (const Key& key : block.keys) {
      const Node* item = node.find(key.name);
      if (item == nullptr || removed(*item)) {
        require(key.need != Need::required, "the key '", key.name, "' is missing");
      } else if (!displaced || key.need != Need::alternative || item->overridden()) {
        descend(key.value, *item, item->key);
      }
    }
  }

  void take(const List& list, const Node& node) {
    if (node.kind == Kind::scalar && list.spread) {
      list.resize(list.spread());
      for (std::size_t i = 0; i < list.size(); ++i) read(list.item(i), node);
      return;
    }
    require(node.kind == Kind::list || node.kind == Kind::null,
            "a list belongs here, in brackets or with a dash before each item");
    list.resize(node.items.size());
    for (std::size_t i = 0; i < node.items.size(); ++i) {
      const Node* name = node.items[i].find("name");
      const bool named = name != nullptr && !name->scalar.empty();
      descend(list.item(i), node.items[i], '[' + (named ? name->scalar : std::to_string(i)) + ']');
    }
  }

  void take(const Named& named, const Node& node) {
    require_map(node);
    for (const Node& item : node.items) {
      require(!item.key.empty(), "a name is empty");
      if (!removed(item)) descend(named.item(item.key), item, item.key);
    }
  }

  void take(const Optional& optional, const Node& node) {
    require(node.kind != Kind::null, "there is no value; give one, or remove the key");
    read(optional.value(), node);
  }

  Reading& reading_;
  std::vector<std::pair<std::string, const Node*>> trail_;
};

}  // namespace

std::size_t find_key(const Block& block, const std::string& name) {
  const auto found = std::ranges::find(block.keys, name, &Key::name);
  if (found != block.keys.end()) return found - block.keys.begin();
  require(name != "<<", "YAML's merge key << is not supported; write the keys out, or use an alias for each value");
  if (name.find_first_of("0123456789") == 0) refuse("unknown key ", cited(name), "; is a decimal comma before it?");
  refuse("unknown key ", cited(name), "; the nearest known key is '", nearest(name, key_names(block)), "'");
}

CaseFile read_keys(const Node& root, Reading reading) {
  CaseFile file{.name = reading.name};
  Reader reader(reading);
  located([&] { return reader.place(); }, [&] { reader.read(case_keys(file), root); });
  file.inputs = std::move(reading.inputs);
  return file;
}

}  // namespace airfilm::io
