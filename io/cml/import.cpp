#include <map>
#include <utility>

#include "airfilm/cml.hpp"
#include "io/case/height_map.hpp"
#include "io/case/values.hpp"
#include "io/cml/files.hpp"
#include "io/storage/files.hpp"
#include "io/study/design.hpp"

namespace airfilm::cml {
namespace {

namespace fs = std::filesystem;

constexpr char dynamics_name[] = "dynamics.def";
constexpr std::size_t largest_file = 1 << 20, largest_map = 16 << 20;

/// A folder's files, by their names in lower case.
class Folder {
 public:
  explicit Folder(const fs::path& path) : path_(path) {
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end; entry.increment(error)) {
      files_.emplace(io::lower_case(entry->path().filename().string()), entry->path());
    }
    require(!error, "cannot open the folder ", io::printable(path.string()), ": ", error.message());
  }

  bool has(const std::string& name) const { return files_.contains(name); }
  const std::vector<fs::path>& inputs() const { return inputs_; }

  template <class Reader>
  auto read(const std::string& name, std::size_t limit, const Reader& reader) {
    require(has(name), "the folder ", io::printable(path_.string()), " has no ", name);
    require(files_.count(name) == 1, "the folder ", io::printable(path_.string()), " has ", name,
            " in more than one letter case");
    const fs::path& path = inputs_.emplace_back(files_.find(name)->second);
    const std::string shown = io::printable(path.string()), contents = io::read_file(path, limit);
    return reader(split_lines(shown, contents));
  }

 private:
  fs::path path_;
  std::multimap<std::string, fs::path> files_;
  std::vector<fs::path> inputs_;
};

std::vector<HeightMap> read_height_maps(Folder& folder, Remarks& remarks) {
  std::vector<HeightMap> maps;
  std::size_t heights = 0;
  for (int number = 1; number < 100; ++number) {
    const std::string name = text("usergeom", number / 10, number % 10, ".dat");
    if (!folder.has(name)) continue;
    if (number == std::ssize(maps) + 1) {
      maps.push_back(folder.read(name, largest_map, read_height_map));
      heights += maps.back().heights.size();
      require(heights <= io::most_map_values, "the Usergeom files hold more than the limit of ", io::most_map_values,
              " heights");
    } else {
      remarks.note(text("left out ", name, ", as CMLAir does, because number ", maps.size() + 1, " is missing"));
    }
  }
  return maps;
}

}  // namespace

bool is_dynamics_file(const fs::path& path) { return io::lower_case(path.filename().string()) == dynamics_name; }

Import import_folder(const fs::path& given, const Options& options) {
  const fs::path path = !is_dynamics_file(given) ? given : (given.has_parent_path() ? given.parent_path() : ".");
  Folder folder(path);
  Remarks remarks(options.skip_unknown);
  Slider slider = folder.read("rail.dat", largest_file, [&](const auto& lines) { return read_slider(lines, remarks); });
  slider.height_maps = read_height_maps(folder, remarks);
  const bool dynamic = is_dynamics_file(given) || (folder.has(dynamics_name) && !folder.has("run.dat"));
  if (!dynamic && folder.has(dynamics_name)) {
    remarks.note("this is the case of run.dat; for that of dynamics.def, give that file in place of the folder");
  }
  CaseFile file = folder.read(dynamic ? dynamics_name : "run.dat", largest_file, [&](const auto& lines) {
    return (dynamic ? read_dynamics : read_run)(lines, std::move(slider), remarks);
  });
  const std::string name = io::printable(path.string());
  if (!options.overrides.empty()) {
    io::Node root = io::write_keys(file, {});
    for (const std::string& setting : options.overrides) io::apply_override(root, setting);
    file = io::read_keys(root, {name, path / "run.dat"});
  }
  file.name = name;
  file.inputs.insert(file.inputs.end(), folder.inputs().begin(), folder.inputs().end());
  file.resolve();
  if (!file.study.empty()) static_cast<void>(io::Design(file));
  return {std::move(file), remarks.notes()};
}

}  // namespace airfilm::cml
