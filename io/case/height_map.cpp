// The keys of height maps and track profiles, and their values from the case file, a text table or an HDF5 dataset.

#include "io/case/height_map.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "io/case/values.hpp"
#include "io/storage/files.hpp"
#include "io/storage/hdf5.hpp"
#include "io/units/unit.hpp"
#include "io/words.hpp"

namespace airfilm::io {
namespace {

constexpr std::size_t largest_table = 512 << 20;

using Rows = std::vector<std::vector<double>>;

struct Table {
  std::size_t columns = 0;
  std::vector<double> values;
};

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
void append_row(std::string_view line, const Unit& unit, std::vector<double>& values) {
  line = trimmed(without_comment(line));
  line = line.substr(0, line.find_last_not_of(",; \t") + 1);
  const auto holds = [&](char mark) { return line.find(mark) != std::string_view::npos; };
  const std::string_view separators = holds(';') ? ";" : holds(',') ? "," : " \t";
  require(separators != " \t" || line.find("\t\t") == std::string_view::npos, "a cell between two tabs is empty");
  while (!(line = trimmed(line)).empty()) {
    std::string_view cell = trimmed(take_until(line, separators));
    if (cell.size() > 1 && cell.front() == '"' && cell.back() == '"') cell = cell.substr(1, cell.size() - 2);
    require(!cell.empty(), "a cell is empty");
    if (separators == "," && cell.find_first_of(" \t") != std::string_view::npos) {
      refuse(cited(cell), " is not a number; part the numbers by commas or by blanks, and write decimals with a point");
    }
    values.push_back(is_bare_number(cell) ? parse_number(cell, unit) : parse_number(in_ascii(cell), unit));
  }
}

/// Whether a line without values is what a spreadsheet saves for a row of empty cells, and no comment or spacing.
bool is_empty_row(std::string_view line, std::size_t columns) {
  const auto separates = [](char mark) { return mark == ',' || mark == ';' || mark == '\t'; };
  const std::size_t cells = std::ranges::count_if(line, separates) + 1;
  return line.find('#') == std::string_view::npos && cells >= columns;
}

/// Far faster than reading them, so that too many are refused at once.
std::size_t count_cells(std::string_view table) {
  std::size_t cells = 0;
  bool in_comment = false, in_cell = false;
  for (const char letter : table) {
    in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
    const bool fills = !in_comment && static_cast<unsigned char>(letter) > ' ' && letter != ',' && letter != ';';
    cells += fills && !in_cell ? 1 : 0;
    in_cell = fills;
  }
  return cells;
}

void count_heights(double count, Reading& reading) {
  require(static_cast<double>(reading.heights) + count <= most_map_values,
          "the height maps hold more than the limit of ", most_map_values, " values in all");
  reading.heights += static_cast<std::size_t>(count);
}

Table read_table(const std::filesystem::path& path, const Unit& unit, Reading& reading) {
  const std::string bytes = read_file(path, largest_table);
  const std::string name = printable(path.string());
  require(!bytes.starts_with("\x89HDF"), name, " is an HDF5 file; name its `dataset`");
  require(bytes.find('\0') == std::string::npos, name, " is not UTF-8 text; save it as that");
  std::string_view rest = bytes;
  if (rest.starts_with("\ufeff")) rest.remove_prefix(3);
  count_heights(count_cells(rest), reading);
  const std::string_view line_end = rest.find('\n') == std::string_view::npos ? "\r" : "\n";
  Table table;
  bool after_hole = false;
  for (int line = 1; !rest.empty(); ++line) {
    located([&] { return text(name, ":", line); },
            [&] {
              const std::size_t before = table.values.size();
              const std::string_view row = take_until(rest, line_end);
              append_row(row, unit, table.values);
              const std::size_t count = table.values.size() - before;
              if (before == 0) table.columns = count;
              require(count == 0 || !after_hole, "a row above this one is empty; fill it, or remove it");
              after_hole = after_hole || (before > 0 && count == 0 && is_empty_row(row, table.columns));
              require(count == 0 || count == table.columns, "this row has ", count, " values, and the first has ",
                      table.columns);
            });
  }
  return table;
}

Table read_dataset(const std::filesystem::path& path, const std::string& dataset, const Unit& unit, Reading& reading) {
  const hdf5::File file = hdf5::File::open(path);
  const hdf5::Shape shape = file.shape(dataset);
  require(shape.size() == 1 || shape.size() == 2, "the dataset ", cited(dataset), " has ", shape.size(), " dimensions");
  const hsize_t columns = shape.size() == 2 ? shape[1] : 1;
  count_heights(static_cast<double>(shape[0]) * static_cast<double>(columns), reading);
  Table table{columns, file.read(dataset, most_map_values)};
  const double scale = parse_number("1", unit);
  for (double& value : table.values) {
    value *= scale;
    if (!std::isfinite(value)) refuse("the dataset ", cited(dataset), " holds ", value, "; fill its holes first");
  }
  return table;
}

Table joined(const Rows& rows) {
  Table table{rows[0].size()};
  for (std::size_t j = 0; j < rows.size(); ++j) {
    require(rows[j].size() == table.columns, "row ", j + 1, " has ", rows[j].size(), " values, and the first has ",
            table.columns);
    table.values.insert(table.values.end(), rows[j].begin(), rows[j].end());
  }
  return table;
}

Table fetch(const Source& source, Reading& reading) {
  const auto& [file, dataset] = source.place;
  require(source.rows.empty() != (file.empty() && dataset.empty()), "give either `values` or a `file`");
  const Unit unit = parse_unit(source.unit);
  const std::filesystem::path path = file.empty() ? reading.path : reading.path.parent_path() / file;
  if (!file.empty()) reading.inputs.push_back(path);
  return !source.rows.empty() ? joined(source.rows)
         : dataset.empty()    ? read_table(path, unit, reading)
                              : read_dataset(path, dataset, unit, reading);
}

void load(const Source& source, HeightMap& map, Reading& reading) {
  const auto [columns, values] = fetch(source, reading);
  require(columns >= 2 && values.size() >= 2 * columns, "a height map needs at least 2 rows of 2 values");
  const std::size_t rows = values.size() / columns;
  map.nx = static_cast<int>(source.transposed ? rows : columns);
  map.ny = static_cast<int>(source.transposed ? columns : rows);
  map.heights.resize(values.size());
  for (std::size_t k = 0; k < values.size(); ++k)
    map.heights[source.transposed ? k % columns * rows + k / columns : k] = values[k];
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

void load(Source& source, TrackProfile& profile, Reading& reading) {
  if (!profile.heights.empty()) source.rows = {std::exchange(profile.heights, {})};
  auto [columns, values] = fetch(source, reading);
  require(!values.empty(), "the profile has no heights");
  require(columns == 1 || columns == values.size(),
          "a profile is one column or one row of heights, but this table has ", columns,
          " columns; give the distances as `from` and `spacing`");
  profile.heights = std::move(values);
}

/// A profile is stored as a height map of one column.
void unload(Source& source, TrackProfile& profile, const Writing& writing) {
  unload(source, {.nx = 1, .ny = static_cast<int>(profile.heights.size()), .heights = profile.heights}, writing);
  if (source.rows.empty()) profile.heights.clear();
}

/// The keys that say where the values are.
std::vector<Key> with_source_keys(std::vector<Key> keys, Source& source, std::vector<Key> last) {
  keys.push_back({"unit", Text{&source.unit, dimension::length}, "The unit of the heights.", Need::required});
  keys.push_back({"file", Text{&source.place.file}, "A text table or an HDF5 file, relative to the case file."});
  keys.push_back({"dataset", Text{&source.place.dataset}, "The dataset in an HDF5 `file`."});
  std::ranges::move(last, std::back_inserter(keys));
  return keys;
}

auto height_in(const std::shared_ptr<Source>& source) {
  return [source](double& value) { return Number{&value, dimension::length, &source->unit, "unit"}; };
}

}  // namespace

Block profile_keys(TrackProfile& profile) {
  const auto source = std::make_shared<Source>();
  return {.keys = with_source_keys(
              {{"from", Number{&profile.from, dimension::length}, "The distance along the track of the first height."},
               {"spacing", Number{&profile.spacing, dimension::length}, "Between the heights.", Need::required}},
              *source,
              {{"values", list(profile.heights, height_in(source)), "The heights themselves, in place of a `file`."}}),
          .after_reading = [source, &profile](Reading& reading) { load(*source, profile, reading); },
          .before_writing = [source, &profile](const Writing& writing) { unload(*source, profile, writing); }};
}

Block height_map_keys(HeightMap& map) {
  const auto source = std::make_shared<Source>();
  const auto range = [](double& from, double& to) {
    return Block{{{"from", Number{&from, dimension::length}}, {"to", Number{&to, dimension::length}}}, true};
  };
  const auto row = [source](std::vector<double>& values) { return list(values, height_in(source)); };
  return {.keys = with_source_keys(
              {{"x", range(map.low.x, map.high.x), "The first and the last sample along x.", Need::required},
               {"y", range(map.low.y, map.high.y), "The same along y. Outside, the map is zero.", Need::required}},
              *source,
              {{"transposed", Flag{&source->transposed}, "Each row runs along y, and not along x."},
               {"values", list(source->rows, row), "The rows themselves, in place of a `file`."}}),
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
