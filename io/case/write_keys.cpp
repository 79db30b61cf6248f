// From a case to a YAML tree.

#include <algorithm>

#include "io/case/values.hpp"
#include "io/units/unit.hpp"

namespace airfilm::io {
namespace {

using Kind = Node::Kind;

std::string spelled(const Number& number) {
  const bool bare = number.bare_unit != nullptr && !number.bare_unit->empty();
  const auto digits = bare ? format_number(*number.value, parse_unit(*number.bare_unit)) : std::nullopt;
  return digits ? *digits : format_quantity(*number.value, number.dimension);
}
std::string spelled(const NumberOrWord& either) {
  if (!either.word().empty()) return either.word();
  std::string number = spelled(either.number);
  while (either.is_word(number)) number.insert(number.find(' '), 1, ' ');  // An etch may be named "5 nm".
  return number;
}
std::string spelled(const Integer& integer) { return std::to_string(*integer.value); }
std::string spelled(const Flag& flag) { return *flag.value ? "true" : "false"; }
std::string spelled(const Text& words) { return *words.value; }
std::string spelled(const Choice& choice) { return choice.names.at(choice.get()); }
std::string spelled(const auto&) { return {}; }

/// Walks a value beside `fresh`, the same value of a new case, which tells the defaults.
class Writer {
 public:
  explicit Writer(const Writing& writing) : writing_(writing) {}

  Node write(const Value& value, const Value& fresh) const {
    return std::visit([&]<class T>(const T& kind) { return this->give(kind, std::get<T>(fresh.kind)); }, value.kind);
  }

 private:
  static Node give(const auto& single, const auto&) {
    std::string words = spelled(single);
    return words.empty() ? Node{} : Node{Kind::scalar, std::move(words)};
  }

  Node give(const Block& block, const Block& fresh) const {
    if (block.before_writing) block.before_writing(writing_);
    Node node{block.listed ? Kind::list : Kind::map};
    for (std::size_t i = 0; i < block.keys.size(); ++i) {
      const Key& key = block.keys[i];
      const bool kept = block.listed || key.need == Need::required;
      const Node usual = kept ? Node{} : write(fresh.keys[i].value, fresh.keys[i].value);
      Node item = write(key.value, fresh.keys[i].value);
      if (!kept && item == usual && (!writing_.defaults || item.kind == Kind::null)) continue;
      if (!block.listed) item.key = key.name;
      node.items.push_back(std::move(item));
    }
    return block.first_key_alone && node.items.size() == 1 ? node.items[0] : node;
  }

  Node give(const List& list, const List& fresh) const {
    const std::size_t size = list.size();
    if (size == 0) return {};
    Node node{Kind::list};
    for (std::size_t i = 0; i < size; ++i) {
      fresh.resize(1);
      node.items.push_back(write(list.item(i), fresh.item(0)));
      fresh.resize(0);
    }
    const Node& first = node.items.front();
    const bool single = list.spread && list.spread() == size && first.kind == Kind::scalar &&
                        std::ranges::count(node.items, first) == std::ssize(node.items);
    return single ? first : node;
  }

  Node give(const Named& named, const Named& fresh) const {
    Node node;
    for (const std::string& name : named.names()) {
      node.kind = Kind::map;
      node.items.push_back(write(named.item(name), fresh.item(name)));
      node.items.back().key = name;
    }
    return node;
  }

  Node give(const Optional& optional, const Optional& fresh) const {
    return optional.present() ? write(optional.value(), fresh.value()) : Node{};
  }

  const Writing& writing_;
};

}  // namespace

std::string scalar_text(const Value& value) {
  return std::visit([](const auto& kind) { return spelled(kind); }, value.kind);
}

Node write_keys(CaseFile file, const Writing& writing) {
  CaseFile fresh;
  return Writer(writing).write(case_keys(file), case_keys(fresh));
}

}  // namespace airfilm::io
