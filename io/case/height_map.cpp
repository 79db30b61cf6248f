// A height map's keys, and its values from the case file, a text table or an HDF5 dataset.

#include "io/case/height_map.hpp"

#include <algorithm>
#include <cmath>

#include "io/case/values.hpp"
#include "io/storage/files.hpp"
#include "io/storage/hdf5.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

constexpr std::size_t largest_table = 512 << 20;

using Rows = std::vector<std::vector<double>>;

struct Source {
  std::string unit;
  MapPlace place;
  bool transposed = false;
  Rows rows;
};

/// Takes the text up to the first of `marks` off `rest`.
std::string_view take_until(std::string_view& rest, std::string_view marks) {
  const std::string_view taken = rest.substr(0, rest.find_first_of(marks));
  rest.remove_prefix(std::min(taken.size() + 1, rest.size()));
  return taken;
}

/// A comment needs a blank after its '#', or a spreadsheet's "#REF!" would drop a row unseen.
std::string_view without_comment(std::string_view line) {
  const std::size_t mark = line.find('#');
  if (mark == std::string_view::npos) return line;
  const std::string_view start = line.substr(mark, 2);
  require(trimmed(start) == "#", cited(line.substr(mark)), " is not a number; a comment starts with '#' and a blank");
  return line.substr(0, mark);
}

/// A line has one kind of separator, so that "1,5;2,5" and "1,5 2,5" are refused and not read as four numbers.
std::vector<double> parse_row(std::string_view line, const Unit& unit) {
  line = trimmed(without_comment(line));
  line = line.substr(0, line.find_last_not_of(",; \t") + 1);
  const auto holds = [&](char mark) { return line.find(mark) != std::string_view::npos; };
  const std::string_view separators = holds(';') ? ";" : holds(',') ? "," : " \t";
  std::vector<double> row;
  while (!(line = trimmed(line)).empty()) {
    std::string_view cell = trimmed(take_until(line, separators));
    if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') cell = cell.substr(1, cell.size() - 2);
    require(!cell.empty(), "a cell is empty");
    if (separators == "," && cell.find_first_of(" \t") != std::string_view::npos) {
      refuse(cited(cell), " is not a number; part the numbers by commas or by blanks, and write decimals with a point");
    }
    row.push_back(is_bare_number(cell) ? parse_number(cell, unit) : parse_number(in_ascii(cell), unit));
    require(row.size() <= most_map_values, "a height map has at most ", most_map_values, " values");
  }
  return row;
}

Rows read_table(const std::filesystem::path& path, const Unit& unit) {
  const std::string bytes = read_file(path, largest_table);
  const std::string name = printable(path.string());
  require(!bytes.starts_with("\x89HDF"), name, " is an HDF5 file; name its `dataset`");
  require(bytes.find('\0') == std::string::npos, name, " is not UTF-8 text; save it as that");
  std::string_view rest = bytes;
  if (rest.starts_with("\ufeff")) rest.remove_prefix(3);
  const std::string_view line_end = rest.find('\n') == std::string_view::npos ? "\r" : "\n";
  Rows rows;
  for (int line = 1; !rest.empty(); ++line) {
    located([&] { return text(name, ":", line); },
            [&] {
              std::vector<double> row = parse_row(take_until(rest, line_end), unit);
              if (row.empty()) return;
              rows.push_back(std::move(row));
              require(rows.back().size() == rows[0].size(), "this row has ", rows.back().size(),
                      " values, and the first has ", rows[0].size());
              require(rows.size() * rows[0].size() <= most_map_values, "a height map has at most ", most_map_values,
                      " values");
            });
  }
  return rows;
}

Rows read_dataset(const std::filesystem::path& path, const std::string& dataset, const Unit& unit) {
  const hdf5::File file = hdf5::File::open(path);
  const hdf5::Shape shape = file.shape(dataset);
  require(shape.size() == 2, "the dataset ", cited(dataset), " has ", shape.size(), " dimensions, not 2");
  std::vector<double> values = file.read(dataset, most_map_values);
  const double scale = parse_number("1", unit);
  for (double& value : values) {
    value *= scale;
    if (!std::isfinite(value)) refuse("the dataset ", cited(dataset), " holds ", value, "; fill its holes first");
  }
  Rows rows;
  for (auto row = values.begin(); row != values.end(); row += shape[1]) rows.emplace_back(row, row + shape[1]);
  return rows;
}

void load(Source& source, HeightMap& map, Reading& reading) {
  const auto& [file, dataset] = source.place;
  Rows& rows = source.rows;
  require(rows.empty() != (file.empty() && dataset.empty()), "give either `values` or a `file`");
  const Unit unit = parse_unit(source.unit);
  const std::filesystem::path path = file.empty() ? reading.path : reading.path.parent_path() / file;
  if (!file.empty()) reading.inputs.push_back(path);
  if (rows.empty()) rows = dataset.empty() ? read_table(path, unit) : read_dataset(path, dataset, unit);
  require(rows.size() >= 2 && rows[0].size() >= 2, "a height map needs at least 2 rows of 2 values");
  const std::size_t columns = rows[0].size();
  map.nx = static_cast<int>(source.transposed ? rows.size() : columns);
  map.ny = static_cast<int>(source.transposed ? columns : rows.size());
  map.heights.resize(rows.size() * columns);
  for (std::size_t j = 0; j < rows.size(); ++j) {
    require(rows[j].size() == columns, "row ", j + 1, " has ", rows[j].size(), " values, and the first has ", columns);
    for (std::size_t i = 0; i < columns; ++i)
      map.heights[source.transposed ? i * map.nx + j : j * map.nx + i] = rows[j][i];
  }
}

void unload(Source& source, const HeightMap& map, const Writing& writing) {
  if (map.heights.empty()) return;
  require(map.nx > 0 && map.heights.size() == static_cast<std::size_t>(map.nx) * map.ny, "a height map of ", map.nx,
          " × ", map.ny, " has ", map.heights.size(), " heights");
  if (const auto place = writing.store_map ? writing.store_map(map) : std::nullopt) {
    source = {"m", *place};
    return;
  }
  source = {"nm"};
  for (auto row = map.heights.begin(); row != map.heights.end(); row += map.nx)
    source.rows.emplace_back(row, row + map.nx);
}

}  // namespace

Block height_map_keys(HeightMap& map) {
  const auto source = std::make_shared<Source>();
  const auto range = [](double& from, double& to) {
    return Block{{{"from", Number{&from, dimension::length}}, {"to", Number{&to, dimension::length}}}, true};
  };
  const auto height = [source](double& value) { return Number{&value, dimension::length, &source->unit, "unit"}; };
  const auto row = [height](std::vector<double>& values) { return list(values, height); };
  return {.keys = {{"x", range(map.low.x, map.high.x), "The first and the last sample along x.", Need::required},
                   {"y", range(map.low.y, map.high.y), "The same along y. Outside, the map is zero.", Need::required},
                   {"unit", Text{&source->unit, dimension::length}, "The unit of the heights.", Need::required},
                   {"file", Text{&source->place.file}, "A text table or an HDF5 file, relative to the case file."},
                   {"dataset", Text{&source->place.dataset}, "The two-dimensional dataset in an HDF5 `file`."},
                   {"transposed", Flag{&source->transposed}, "Each row runs along y, and not along x."},
                   {"values", list(source->rows, row), "The rows themselves, in place of a `file`."}},
          .after_reading = [source, &map](Reading& reading) { load(*source, map, reading); },
          .before_writing = [source, &map](const Writing& writing) { unload(*source, map, writing); }};
}

std::string height_table(const HeightMap& map) {
  std::string table = "# Heights in metres. Each row runs along x.\n";
  for (std::size_t i = 0; i < map.heights.size(); ++i) {
    table += format_number(map.heights[i]).value_or("nan");
    table += (i + 1) % map.nx == 0 ? '\n' : ' ';
  }
  return table;
}

}  // namespace airfilm::io
