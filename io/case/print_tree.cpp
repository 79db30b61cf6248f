#include <algorithm>

#include "io/case/tree.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

constexpr std::size_t page_width = 100;

std::string plain_or_quoted(const std::string& words) {
  const auto safe = [](char letter) {
    return std::isalnum(letter, std::locale::classic()) ||
           std::string_view(" _.-+*/^%()").find(letter) != std::string_view::npos;
  };
  const bool plain = !words.empty() && std::ranges::all_of(words, safe) && words.find_first_of(" *%") != 0 &&
                     words.back() != ' ' && words != "-" && !words.starts_with("- ") && lower_case(words) != "null";
  return plain ? words : json_string(words);
}

bool holds_map(const Node& node) {
  return std::ranges::any_of(node.items,
                             [](const Node& item) { return item.kind == Node::Kind::map || holds_map(item); });
}

std::string on_one_line(const Node& node) {
  if (node.kind == Node::Kind::null) return "null";
  if (node.kind == Node::Kind::scalar) return plain_or_quoted(node.scalar);
  const bool map = node.kind == Node::Kind::map;
  std::string line(1, map ? '{' : '[');
  for (const Node& item : node.items) {
    if (line.size() > 1) line += ", ";
    if (map) line += plain_or_quoted(item.key) + ": ";
    line += on_one_line(item);
  }
  return line + (map ? '}' : ']');
}

class Printer {
 public:
  std::string page;

  /// The first key goes where the page ends.
  void block(const Node& map, std::size_t indent) {
    for (const Node& item : map.items) {
      if (&item != &map.items.front()) new_line(indent);
      page += plain_or_quoted(item.key) + ':';
      if (item.kind == Node::Kind::map && !item.items.empty() && (indent == 0 || !fits(item))) {
        new_line(indent + 2);
        block(item, indent + 2);
      } else if (holds_map(item)) {
        dashes(item, indent + 2);
      } else {
        page += ' ';
        wrapped(item);
      }
    }
  }

 private:
  std::size_t column() const { return page.size() - (page.rfind('\n') + 1); }
  void new_line(std::size_t indent) { page.append(1, '\n').append(indent, ' '); }
  bool fits(const Node& node) const {
    return !holds_map(node) && column() + 2 + on_one_line(node).size() <= page_width;
  }

  void dashes(const Node& list, std::size_t indent) {
    for (const Node& item : list.items) {
      new_line(indent);
      page += "- ";
      if (item.kind == Node::Kind::map && !fits(item)) {
        block(item, indent + 2);
      } else {
        wrapped(item);
      }
    }
  }

  void wrapped(const Node& node) {
    if (node.kind != Node::Kind::list || fits(node)) {
      page += on_one_line(node);
      return;
    }
    page += '[';
    const std::size_t indent = column();
    for (const Node& item : node.items) {
      if (&item != &node.items.front()) {
        page += ',';
        if (fits(item)) {
          page += ' ';
        } else {
          new_line(indent);
        }
      }
      page += on_one_line(item);
    }
    page += ']';
  }
};

}  // namespace

std::string print_tree(const Node& root) {
  Printer printer;
  printer.block(root, 0);
  return printer.page + '\n';
}

}  // namespace airfilm::io
