#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "io/case/tree.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

/// Builds the tree from the parser's events, so that the limits hold before an alias is expanded.
class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(const TreeLimits& limits) : limits_(limits) {}

  Node root;
  int line = 1;

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(start(Node::Kind::null, mark), anchor); }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor, const std::string& value) override {
    Node node = start(Node::Kind::scalar, mark);
    if (value.size() > limits_.word) refuse(cited(value), " is longer than the limit of ", limits_.word, " bytes");
    if (std::ranges::any_of(value, [](char letter) { return (letter & 0x80) != 0; })) json_string(value);
    node.scalar = value;
    add(std::move(node), anchor);
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line = mark.line + 1;
    require(anchors_.contains(anchor), "an alias refers to the block that holds it");
    add(copy(anchors_.at(anchor)), YAML::NullAnchor);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open_.push_back({start(Node::Kind::list, mark), anchor});
  }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open_.push_back({start(Node::Kind::map, mark), anchor});
  }
  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Open {
    Node node;
    YAML::anchor_t anchor;
    std::optional<Node> key;  ///< Waits for its value.
    std::map<std::string, int> key_lines;
  };

  void count(std::size_t depth) {
    require(++values_ <= limits_.values, "there are more than ", limits_.values, " values, with aliases expanded");
    require(depth <= limits_.depth, "lists and blocks are nested more than ", limits_.depth, " deep");
  }

  void count_copy(const Node& node, std::size_t depth) {
    count(depth);
    copied_bytes_ += node.scalar.size() + node.key.size();
    require(copied_bytes_ <= limits_.bytes, "aliases expand to more than ", limits_.bytes >> 20, " MiB");
    for (const Node& item : node.items) count_copy(item, depth + 1);
  }

  Node copy(const Node& node) {
    count_copy(node, open_.size());
    return node;
  }

  Node start(Node::Kind kind, const YAML::Mark& mark) {
    line = std::max(mark.line + 1, 1);
    count(open_.size());
    return {.kind = kind, .line = line};
  }

  void close() {
    Open done = std::move(open_.back());
    open_.pop_back();
    add(std::move(done.node), done.anchor);
  }

  void add(Node node, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = copy(node);
    if (open_.empty()) {
      if (node.kind == Node::Kind::null) return;
      line = node.line;
      require(root.kind == Node::Kind::null, "a second YAML document starts here, or the indentation is wrong");
      root = std::move(node);
    } else if (open_.back().node.kind == Node::Kind::list) {
      open_.back().node.items.push_back(std::move(node));
    } else {
      add_to_map(open_.back(), std::move(node));
    }
  }

  static void add_to_map(Open& map, Node node) {
    if (map.key) {
      node.key = std::move(map.key->scalar);
      node.line = map.key->line;
      map.node.items.push_back(std::move(node));
      map.key.reset();
      return;
    }
    require(node.kind == Node::Kind::scalar, "a key must be a word");
    const auto [first, fresh] = map.key_lines.emplace(node.scalar, node.line);
    if (!fresh) refuse("the key ", cited(node.scalar), " is repeated; it is on line ", first->second, " too");
    map.key = std::move(node);
  }

  TreeLimits limits_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Node> anchors_;
  std::size_t values_ = 0, copied_bytes_ = 0;
};

/// Refuses what yaml-cpp would misread, or would scan to its end before its first event.
void screen(std::string& yaml, const TreeLimits& limits, int& line) {
  bool indenting = true, tabbed = false;
  std::size_t separators = 0;
  for (char& letter : yaml) {
    if (letter == '\n') {
      ++line;
      indenting = true;
      tabbed = false;
    } else if (letter == '\t') {
      tabbed = indenting;
      if (indenting) letter = ' ';  // Harmless on a line that is blank or a comment.
    } else if (letter != ' ' && letter != '\r' && letter != '\0') {
      require(!tabbed || letter == '#', "this line is indented with a tab; YAML takes only spaces");
      indenting = tabbed = false;
      if (letter == '[' || letter == '{' || letter == ',') ++separators;
      require(separators <= limits.values, "there are more than ", limits.values, " values");
    }
  }
}

/// Quotes a line and the one before it, since yaml-cpp notices a lost colon or bracket only on the next line.
std::string cited_lines(const std::string& yaml, int last) {
  std::istringstream lines(yaml);
  std::string before, at, next;
  for (int number = 1; number <= last && std::getline(lines, next); ++number) {
    if (!trimmed(next).empty()) before = std::exchange(at, trimmed(next));
  }
  return before.empty() ? cited(at) : cited(before) + " and " + cited(at);
}

}  // namespace

const Node* Node::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &Node::key);
  return kind != Kind::map || found == items.end() ? nullptr : &*found;
}

Node parse_tree(std::string_view yaml, const std::string& name, const TreeLimits& limits) {
  require(yaml.size() <= limits.bytes, name, " is larger than the limit of ", limits.bytes >> 20, " MiB");
  std::string bytes(yaml);
  if (bytes.find('\n') == std::string::npos) std::ranges::replace(bytes, '\r', '\n');
  TreeBuilder builder(limits);
  located([&] { return text(name, ":", builder.line); },
          [&] {
            screen(bytes, limits, builder.line);
            std::istringstream in(bytes);
            try {
              YAML::Parser parser(in);
              // On a stray comma, yaml-cpp reports empty documents without end.
              for (int documents = 1; parser.HandleNextDocument(builder); ++documents) {
                require(documents < 8, "this is not valid YAML");
              }
            } catch (const YAML::Exception& error) {
              builder.line = std::max(error.mark.line + 1, 1);
              refuse("this is not valid YAML (", printable(error.msg),
                     "); check the indentation, the brackets, and the colon and blank after each key, near ",
                     cited_lines(bytes, builder.line));
            }
          });
  return std::move(builder.root);
}

}  // namespace airfilm::io
