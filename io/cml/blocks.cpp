#include "io/cml/blocks.hpp"

#include <algorithm>

namespace airfilm::cml {
namespace {

bool is_title(const Line& line) { return line.content.starts_with("**"); }

std::string quoted_title(const Line& line) {
  constexpr std::string_view frame = "* \t";
  const std::string_view start = line.content.substr(0, line.content.find_last_not_of(frame) + 1);
  return io::cited(start.substr(std::min(start.find_first_not_of(frame), start.size())));
}

std::string key_of(std::string_view title) {
  std::string key = io::lower_case(title);
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  return key == "intialattitude" ? "initialattitude" : key;  // As CMLAir spells it.
}

/// A unit that stands apart from its label, as in "hm (m)", is no label.
std::size_t count_labels(const Line& line) {
  const std::vector<std::string_view> words = line.words();
  return std::count_if(words.begin(), words.end(), [](std::string_view word) { return !word.starts_with('('); });
}

}  // namespace

void Remarks::unknown(const Line& line, std::string_view what) {
  line.require(skip_unknown_, "unknown ", what, ", which may change the physics; --skip-unknown leaves it out");
  note(line.says("left out the unknown ", what));
}

Block::Block(std::span<const Line> lines, const Line& title)
    : Cursor(lines, title, "the block " + quoted_title(title)) {}

const Line& Block::labels(std::string_view what) {
  const Line& found = next(what);
  found.require(found.is_label(), "expected the label of ", what, ", not more numbers");
  return found;
}

std::vector<double> Block::fields(std::initializer_list<std::string_view> names,
                                  std::initializer_list<double> defaults) {
  std::string what;
  for (const std::string_view name : names) what += text(what.empty() ? "" : ", ", name);
  const std::size_t labelled = count_labels(labels(what));
  std::vector<double> values = next("the values of " + what).numbers();

  // Holding the values to their labels catches a lost number, and one that a blank or a decimal comma has split.
  const std::size_t needed = names.size() - defaults.size();
  const std::size_t least = std::clamp(labelled, needed, names.size());
  line().require(values.size() >= least && values.size() <= std::max(labelled, names.size()), "expected ",
                 std::max(labelled, needed), " number(s) for ", what, ", but found ", values.size());
  while (values.size() < names.size()) values.push_back(std::data(defaults)[values.size() - needed]);
  values.resize(names.size());
  return values;
}

std::vector<double> Block::labelled_list(std::size_t count, std::string_view what) {
  labels(what);
  while (count == 0 && at_numbers()) next(what);
  return list(count, what);
}

void Block::skip() {
  while (!done()) next("");
}

Blocks::Blocks(std::span<const Line> lines) : last_line_(lines.back()) {
  for (auto title = std::find_if(lines.begin(), lines.end(), is_title); title != lines.end();) {
    const std::string key = key_of(title->content);
    has_comments_ = key == "comments";
    if (has_comments_) break;
    const auto end = std::find_if(title + 1, lines.end(), is_title);
    const bool is_rule = key.empty() && end == title + 1;
    title->require(is_rule || entries_.emplace(key, Entry{Block({title + 1, end}, *title)}).second, "the block ",
                   quoted_title(*title), " is repeated");
    title = end;
  }
}

Block* Blocks::find(std::string_view title) {
  const auto found = entries_.find(key_of(title));
  if (found == entries_.end()) return nullptr;
  found->second.known = true;
  return &found->second.block;
}

Block& Blocks::at(std::string_view title) {
  Block* block = find(title);
  if (block == nullptr) io::refuse(last_line_.says("the file ends with no block '", title, "'"));
  return *block;
}

void Blocks::report_unread(Remarks& remarks) {
  for (auto& [key, entry] : entries_) {
    if (!entry.known) {
      remarks.unknown(entry.block.line(), "block " + quoted_title(entry.block.line()));
    } else if (!entry.block.done()) {
      const Line& line = entry.block.next("");
      remarks.unknown(line, "entry " + io::cited(line.content));
    }
  }
}

}  // namespace airfilm::cml
