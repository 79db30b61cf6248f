#include "io/report/page.hpp"

#include <fmt/core.h>

#include "io/words.hpp"
#include "report_assets.hpp"

namespace airfilm::io::report {
namespace {

/// An element around a text. `start` is its name and attributes.
std::string element(std::string_view start, std::string_view words) {
  return fmt::format("<{}>{}</{}>", start, markup_safe(words), start.substr(0, start.find(' ')));
}

std::string table_row(std::string_view cell, const std::vector<std::string>& cells) {
  std::string row = "<tr>";
  for (const std::string& each : cells) row += element(cell, each);
  return row + "</tr>\n";
}

}  // namespace

void Page::headline(const std::string& label, double si, const Shown& unit, int digits) {
  headlines_ += fmt::format("<div>{}<dd>{:.{}g} {}</dd></div>\n", element("dt", label), si * unit.per_si + 0.0, digits,
                            element("small", unit.name));
}

void Page::warning(const std::string& words) { warnings_ += element(R"(p role="alert")", words); }

void Page::append(const std::string& markup) {
  if (!waiting_section_.empty()) {
    links_ += element(fmt::format(R"(a href="#part-{}")", ++sections_), waiting_section_);
    body_ += element(fmt::format(R"(h2 id="part-{}")", sections_), waiting_section_) + '\n';
    waiting_section_.clear();
  }
  body_ += markup;
}

void Page::add(const Figure& figure) {
  append(fmt::format("<figure><script type=\"application/json\">{}</script>\n{}</figure>\n", figure_json(figure),
                     element("figcaption", figure.caption)));
}

void Page::add(const Table& table) {
  constexpr std::size_t most_rows = Table::most_rows;
  if (table.rows.empty()) return;
  append(fmt::format("<article{}>{}<div><table>\n",
                     table.headings.size() > 6 || table.rows[0].size() == 1 ? R"( class="wide")" : "",
                     element("h3", table.title)));
  if (!table.headings.empty()) append(table_row("th", table.headings));
  for (std::size_t i = 0; i < std::min(table.rows.size(), most_rows); ++i) append(table_row("td", table.rows[i]));
  const std::string cut = table.rows.size() > most_rows
                              ? text(" These are the first ", most_rows, " of ", table.rows.size(), " rows.")
                              : "";
  append("</table></div>" + element("p", table.caption + cut) + "</article>\n");
}

void Page::listing(const std::string& title, const std::string& lines) {
  append(fmt::format("<details class=\"wide\">{}{}</details>\n", element("summary", title), element("pre", lines)));
}

std::string Page::html() const {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
{}
<style>{}</style>
</head>
<body>
<header><div>{}{}</div><nav>{}</nav></header>
{}<noscript><p role="alert">The figures need JavaScript.</p></noscript>
<dl>{}</dl>
<main>
{}</main>
<footer>Point at a figure to read its values. Drag to zoom, and double-click to go back.</footer>
<script>{}</script>
</body>
</html>
)",
                     element("title", title_ + " · airfilm"), style_sheet, element("h1", title_),
                     element("p", subtitle_), links_, warnings_, headlines_, body_, script);
}

}  // namespace airfilm::io::report
