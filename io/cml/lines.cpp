#include "io/cml/lines.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <utility>

namespace airfilm::cml {
namespace {

constexpr std::string_view separators = " \t,";

std::optional<double> fortran_number(std::string_view word) {
  std::string plain = io::lower_case(word.substr(word.starts_with('+') && !word.starts_with("+-") ? 1 : 0));
  std::replace(plain.begin(), plain.end(), 'd', 'e');
  double value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  if (error != std::errc{} || end != plain.data() + plain.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

bool Line::is_label() const { return content.find_first_of("0123456789+-.") != 0; }

std::vector<std::string_view> Line::words() const {
  const std::string_view code = content.substr(0, content.find_first_of("!#"));
  std::vector<std::string_view> found;
  for (std::size_t start = code.find_first_not_of(separators); start < code.size();) {
    const std::size_t end = code.find_first_of(separators, start);
    found.push_back(code.substr(start, end - start));
    start = code.find_first_not_of(separators, end);
  }
  return found;
}

std::vector<double> Line::numbers() const {
  std::vector<double> values;
  for (const std::string_view word : words()) {
    const std::optional<double> value = fortran_number(word);
    if (!value) io::refuse(says(io::cited(word), " is not a number"));
    values.push_back(*value);
  }
  return values;
}

int Line::whole(double value, int least, int most, std::string_view name) const {
  require(value >= least && value <= most && value == std::floor(value), name, " must be a whole number from ", least,
          " to ", most, ", not ", value);
  return static_cast<int>(value);
}

std::vector<Line> split_lines(std::string_view file, std::string_view contents) {
  require(contents.find('\0') == std::string_view::npos, file, " is not plain text; save it as ASCII or UTF-8");
  if (contents.starts_with("\xEF\xBB\xBF")) contents.remove_prefix(3);
  std::vector<Line> lines;
  for (int number = 1; !contents.empty(); ++number) {
    const std::string_view line = contents.substr(0, contents.find_first_of("\r\n"));
    const std::size_t start = line.find_first_not_of(separators);
    if (start < line.size() && line[start] != '!' && line[start] != '#') {
      lines.push_back({file, number, line.substr(start)});
    }
    contents.remove_prefix(line.size());
    if (contents.starts_with('\r')) contents.remove_prefix(1);
    if (contents.starts_with('\n')) contents.remove_prefix(1);
  }
  require(!lines.empty(), file, ":1: the file is empty");
  return lines;
}

double tidy(double value) {
  char digits[32];
  const char* end = std::to_chars(std::begin(digits), std::end(digits), value, std::chars_format::general, 14).ptr;
  std::from_chars(digits, end, value);
  return value;
}

Cursor::Cursor(std::span<const Line> lines, const Line& previous, std::string whole)
    : lines_(lines), line_(previous), whole_(std::move(whole)) {}

const Line& Cursor::next(std::string_view what) {
  line_.require(!done(), whole_, " ends here, before ", what);
  line_ = lines_.front();
  lines_ = lines_.subspan(1);
  return line_;
}

std::vector<double> Cursor::next_numbers(std::string_view what) {
  next(what);
  if (line_.is_label()) io::refuse(line_.says("expected ", what, ", not ", io::cited(line_.content)));
  return line_.numbers();
}

std::vector<double> Cursor::record(std::size_t count, std::string_view what) {
  std::vector<double> values = next_numbers(what);
  line_.require(values.size() == count, "expected ", count, " number(s) for ", what, ", but found ", values.size());
  return values;
}

std::vector<double> Cursor::list(std::size_t count, std::string_view what) {
  std::vector<double> values;
  int first_line = 0;
  while (values.size() < count) {
    const std::vector<double> more = next_numbers(values.empty() ? std::string(what) : text("the rest of ", what));
    if (values.empty()) first_line = line_.number;
    values.insert(values.end(), more.begin(), more.end());
  }
  line_.require(values.size() == count, "expected ", count, " number(s) for ", what, " from line ", first_line,
                " on, but found ", values.size());
  return values;
}

}  // namespace airfilm::cml
