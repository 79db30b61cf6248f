#include "io/words.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <numeric>
#include <vector>

namespace airfilm::io {
namespace {

constexpr std::size_t longest_citation = 60;

/// Text that was copied from a web page or a document has these, and its owner cannot see them.
constexpr std::pair<std::string_view, std::string_view> invisible[] = {
    {"\u00a0", "<no-break space>"}, {"\u200b", "<zero-width space>"}, {"\ufeff", "<byte-order mark>"}};

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 0; j < to.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == to[j] ? 0 : 2);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string printable(std::string_view words) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string out;
  for (const char letter : words) {
    const auto code = static_cast<unsigned char>(letter);
    if (code < 0x20 || code == 0x7f) {
      out += {'\\', 'x', hex[code / 16], hex[code % 16]};
    } else {
      out += letter;
    }
  }
  return out;
}

std::string markup_safe(std::string_view words) {
  std::string out;
  for (const char letter : words) {
    out += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
  }
  return out;
}

std::string cited(std::string_view words) {
  std::size_t end = std::min(words.size(), longest_citation);
  while (end > 0 && end < words.size() && (words[end] & 0xc0) == 0x80) --end;  // Keep a UTF-8 sequence whole.
  std::string shown = printable(words.substr(0, end));
  for (const auto& [sign, name] : invisible) {
    for (auto at = shown.find(sign); at != std::string::npos; at = shown.find(sign))
      shown.replace(at, sign.size(), name);
  }
  return text("'", shown, end < words.size() ? "...'" : "'");
}

std::string lower_case(std::string_view words) {
  std::string out(words);
  for (char& letter : out) letter = std::tolower(letter, std::locale::classic());
  return out;
}

std::string nearest(std::string_view word, std::span<const std::string> candidates) {
  const std::string wanted = lower_case(word.substr(0, longest_citation));
  return *std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
    const std::string known = lower_case(candidate.substr(0, longest_citation));
    return static_cast<double>(edit_distance(wanted, known)) / static_cast<double>(wanted.size() + known.size() + 1);
  });
}

std::string json_string(std::string_view words) {
  try {
    return nlohmann::json(words).dump();
  } catch (const nlohmann::json::type_error&) {
    refuse("this text is not in UTF-8; save the file as UTF-8");
  }
}

}  // namespace airfilm::io
