// The keys described: as a JSON Schema for editors, and as Markdown for the manual.

#include <nlohmann/json.hpp>

#include "io/case/values.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io {
namespace {

using Json = nlohmann::ordered_json;

/// One item of a list or of a map of names, or what an optional key holds. Nothing for other kinds.
std::optional<Value> sample(const Value& value) {
  if (const auto* list = std::get_if<List>(&value.kind)) {
    list->resize(1);
    return list->item(0);
  }
  if (const auto* named = std::get_if<Named>(&value.kind)) return named->item("name");
  if (const auto* optional = std::get_if<Optional>(&value.kind)) return optional->value();
  return std::nullopt;
}

/// A value's type, for editors and for people.
struct Type {
  Json schema;
  std::string words;
};

Type type_of(const Value& value);

Type describe(const Number& number, const Value&) {
  const bool bare = number.dimension.si == "1" || number.bare_unit != nullptr;
  const Json with_unit = {{"type", "string"}, {"pattern", R"(^[-+−]?\.?[0-9])"}};
  const Json without = bare ? Json{{"type", "number"}} : Json{{"const", 0}};
  return {{{"anyOf", Json::array({with_unit, without})}},
          std::string(number.bare_unit != nullptr ? "number" : number.dimension.name)};
}
Type describe(const NumberOrWord& either, const Value&) {
  return {{{"anyOf", Json::array({{{"type", "string"}}, {{"const", 0}}})}, {"examples", either.words()}},
          text(either.number.dimension.name, ", or ", either.description)};
}
Type describe(const Integer&, const Value&) { return {{{"type", "integer"}}, "integer"}; }
Type describe(const Flag&, const Value&) { return {{{"type", "boolean"}}, "`true` or `false`"}; }
Type describe(const Text& words, const Value&) {
  return {{{"type", Json::array({"string", "number", "null"})}},
          words.unit_of ? text("unit of ", words.unit_of->name) : "text"};
}
Type describe(const Choice& choice, const Value&) {
  std::string words;
  for (const std::string& name : choice.names) words += text(words.empty() ? "`" : ", `", name, "`");
  return {{{"enum", choice.names}}, words};
}
Type describe(const List& list, const Value& item) {
  const Type one = type_of(item);
  const Json many = {{"type", "array"}, {"items", one.schema}};
  if (list.spread) return {{{"anyOf", Json::array({one.schema, many})}}, one.words + "; or a list"};
  return {many, "list of " + one.words};
}
Type describe(const Named&, const Value& item) {
  const Type one = type_of(item);
  return {{{"type", "object"}, {"additionalProperties", one.schema}}, "NAME: " + one.words};
}
Type describe(const Optional&, const Value& item) { return type_of(item); }

Type describe_listed(const Block& block) {
  Json items = Json::array();
  std::string names;
  for (const Key& key : block.keys) {
    items.push_back(type_of(key.value).schema);
    names += text(names.empty() ? "" : ", ", key.name);
  }
  return {{{"type", "array"}, {"items", items}, {"minItems", items.size()}, {"maxItems", items.size()}},
          text("[", names, "]")};
}

Type describe(const Block& block, const Value&) {
  if (block.listed) return describe_listed(block);
  Json schema = {{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : block.keys) {
    const std::string usual = key.need == Need::required ? "" : scalar_text(key.value);
    Json& property = schema["properties"][std::string(key.name)] = type_of(key.value).schema;
    property["description"] = text(key.meaning, usual.empty() ? "" : " Default: " + usual + ".");
    if (key.need == Need::required) schema["required"].push_back(key.name);
  }
  if (block.first_key_alone) schema = {{"anyOf", Json::array({type_of(block.keys[0].value).schema, schema})}};
  return {schema, "keys"};
}

Type type_of(const Value& value) {
  return std::visit([&](const auto& kind) { return describe(kind, sample(value).value_or(value)); }, value.kind);
}

/// A table row for each key below `value`.
std::string rows(const Value& value, const std::string& path) {
  if (const auto item = sample(value))
    return rows(*item, std::holds_alternative<List>(value.kind) ? path + "[]" : path);
  const auto* block = std::get_if<Block>(&value.kind);
  if (block == nullptr || block->listed) return {};
  std::string table;
  for (const Key& key : block->keys) {
    const std::string name = path.empty() ? std::string(key.name) : text(path, ".", key.name);
    const std::string usual = key.need == Need::required ? "required" : scalar_text(key.value);
    table += text("| `", name, "` | ", type_of(key.value).words, " | ", usual, " | ", key.meaning, " |\n");
    table += rows(key.value, name);
  }
  return table;
}

}  // namespace

}  // namespace io

std::string case_schema() {
  CaseFile fresh;
  io::Json schema = {{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "airfilm case"}};
  schema.update(io::type_of(io::case_keys(fresh)).schema);
  return schema.dump(2) + '\n';
}

std::string case_key_reference() {
  CaseFile fresh;
  std::string page;
  for (const io::Key& key : io::case_keys(fresh).keys) {
    page += text(page.empty() ? "" : "\n", "### `", key.name, "`\n\n", key.meaning,
                 "\n\n| key | value | default | meaning |\n| --- | --- | --- | --- |\n", io::rows(key.value, ""));
  }
  return page;
}

}  // namespace airfilm
