// One number of a case, by its dotted key.

#include <algorithm>
#include <cmath>
#include <utility>

#include "airfilm/etches.hpp"
#include "io/case/values.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

std::string item_name(const Value& item) {
  const auto* block = std::get_if<Block>(&item.kind);
  return block != nullptr && block->keys.front().name == "name" ? scalar_text(block->keys.front().value) : "";
}

Value part(const Value& value, const std::string& step) {
  std::vector<std::string> names;
  if (const auto* optional = std::get_if<Optional>(&value.kind)) {
    require(optional->present(), "the case does not give the key that holds ", cited(step));
    return part(optional->value(), step);
  }
  if (const auto* block = std::get_if<Block>(&value.kind)) {
    for (const Key& key : block->keys) names.emplace_back(key.name);
    return block->keys[block->listed ? find_item(step, names) : find_key(*block, step)].value;
  }
  if (const auto* list = std::get_if<List>(&value.kind)) {
    for (std::size_t i = 0; i < list->size(); ++i) names.push_back(item_name(list->item(i)));
    return list->item(find_item(step, names));
  }
  if (const auto* named = std::get_if<Named>(&value.kind)) {
    names = named->names();
    if (std::ranges::count(names, step) > 0) return named->item(step);
    refuse("nothing is named ", cited(step), names.empty() ? "" : "; the nearest is " + cited(nearest(step, names)));
  }
  refuse("a single value has no part ", cited(step));
}

/// What a key held before `exchange` stored the new value.
struct Found {
  Dimension dimension;
  std::optional<double> value;
  double bare_limit = std::numeric_limits<double>::infinity();
};

Found exchange(const Value& value, double replacement) {
  if (const auto* number = std::get_if<Number>(&value.kind)) {
    return {number->dimension, std::exchange(*number->value, replacement), number->bare_limit};
  }
  if (const auto* integer = std::get_if<Integer>(&value.kind)) {
    require(replacement == std::round(replacement) && std::abs(replacement) <= std::numeric_limits<int>::max(),
            replacement, " is not a whole number within range");
    return {dimension::number, std::exchange(*integer->value, static_cast<int>(replacement))};
  }
  const auto unstated = [](const Found& found) { return Found{found.dimension, {}, found.bare_limit}; };
  if (const auto* either = std::get_if<NumberOrWord>(&value.kind)) {
    if (either->word().empty()) return exchange(either->number, replacement);
    either->set_word("");
    return unstated(exchange(either->number, replacement));
  }
  if (const auto* optional = std::get_if<Optional>(&value.kind)) {
    if (optional->present()) return exchange(optional->value(), replacement);
    return unstated(exchange(optional->value(), replacement));
  }
  const auto* list = std::get_if<List>(&value.kind);
  if (list == nullptr || list->size() != 1) refuse("this key does not hold one number");
  return exchange(list->item(0), replacement);
}

Found exchange(CaseFile& file, std::string_view key, double replacement) {
  return located([&] { return cited(key); },
                 [&] {
                   Value value = case_keys(file);
                   for (const std::string& step : split_key(key)) value = part(value, step);
                   return exchange(value, replacement);
                 });
}

Found look_up(CaseFile copy, std::string_view key) { return exchange(copy, key, 0); }

}  // namespace

double bare_limit_of(const CaseFile& file, std::string_view key) { return look_up(file, key).bare_limit; }

}  // namespace io

Dimension CaseFile::dimension(std::string_view key) const { return io::look_up(*this, key).dimension; }
std::optional<double> CaseFile::get(std::string_view key) const { return io::look_up(*this, key).value; }

void CaseFile::set(std::string_view key, double value) {
  const std::vector<std::string> steps = io::split_key(key);
  const bool etch = steps.size() == 3 && steps[0] == "slider" && steps[1] == "etches";
  if (etch && stated.slider.etches.contains(steps[2])) return set_etch(stated.slider, steps[2], value);
  io::exchange(*this, key, value);
}

}  // namespace airfilm
