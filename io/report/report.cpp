#include "airfilm/report.hpp"

#include "airfilm/study_file.hpp"
#include "airfilm/transient_file.hpp"
#include "io/report/sections.hpp"
#include "io/result/layout.hpp"
#include "io/transient/layout.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io::report {
namespace {

/// About one for each pixel of a figure, and half as many for a snapshot.
constexpr std::size_t most_shown_nodes = 520, most_snapshots = 6;

/// Taking every nth node keeps the grid fine where the solver made it so.
Lattice read_thinned(const hdf5::File& file, const std::string& dataset, const hdf5::Shape& layer, const Result& result,
                     std::size_t most_nodes) {
  const auto columns = spread_indices(result.x.size(), most_nodes), rows = spread_indices(result.y.size(), most_nodes);
  return {picked(result.x, columns), picked(result.y, rows), file.read_crossings(dataset, layer, rows, columns)};
}

void add_snapshots(Page& page, const hdf5::File& group, const StoredResult& start, const std::vector<double>& times) {
  page.section("Snapshots");
  for (const std::size_t k : spread_indices(times.size(), most_snapshots)) {
    Figure figure =
        pressure_figure(start.problem, read_thinned(group, "pressure", {k}, start.result, most_shown_nodes / 2));
    figure.title += " at " + shown::us.with_unit(times[k]);
    figure.caption = text("Snapshot ", k + 1, " of ", times.size(), ".");
    page.add(figure);
  }
}

std::string title_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return printable((is_directory(path, ignored) ? canonical(path) : path).filename().string());
}

void add_listing(Page& page, CaseFile file) {
  std::optional<Transient>& transient = file.stated.transient;
  const bool cut = !file.stated.slider.height_maps.empty() || (transient && transient->profile);
  file.stated.slider.height_maps.clear();
  if (transient) transient->profile.reset();
  page.listing(cut ? "The case, without its tables of heights" : "The case", file.yaml());
}

std::string solved_by(const Provenance& provenance) {
  return text(", solved by airfilm ", provenance.version, " on ", provenance.device);
}

std::string film_report(const std::filesystem::path& path) {
  const StoredResult stored = read_result(path, WithMaps::no);
  const auto& [problem, result, unread, provenance] = stored;
  const hdf5::File file = hdf5::File::open(path);
  const bool in_time = holds_transient(path);
  Page page(title_of(path), text(in_time ? "A run in time" : "A steady film", " on ", result.x.size(), " × ",
                                 result.y.size(), " nodes", solved_by(provenance)));
  if (in_time) {
    const TransientReader run(path);
    add_transient(page, problem, run);
    add_snapshots(page, file.group(transient_group), stored, run.snapshot_times());
  } else {
    add_headlines(page, problem, result);
  }
  Lattices maps;
  for (const std::string& name : map_names(file)) maps[name] = read_thinned(file, name, {}, result, most_shown_nodes);
  const Case steady = in_time ? steady_start(problem) : problem;
  page.section(in_time ? "Film at the steady start" : "Film");
  add_film(page, steady, result, maps);
  add_vibration(page, result);
  add_shape(page, problem);
  add_conditions(page, problem);
  add_numerics(page, steady, result);
  page.section(in_time ? "Tables of the steady start" : "Tables");
  add_tables(page, steady, result);
  add_listing(page, CaseFile::of(problem));
  return page.html();
}

std::string study_report(const std::filesystem::path& path) {
  const StudyResult study = read_study(path);
  Page page(title_of(path),
            "A study" + solved_by(study.provenance) + (study.ending.empty() ? "" : ": " + study.ending));
  add_study(page, study);
  add_shape(page, study.file.stated);
  add_listing(page, study.file);
  return page.html();
}

}  // namespace
}  // namespace io::report

std::string result_report(const std::filesystem::path& path) {
  return is_study_result(path) ? io::report::study_report(path) : io::report::film_report(path);
}

CaseReport case_report(const CaseFile& file) {
  using namespace io::report;
  Page page(title_of(file.name), "The slider as the case states it; nothing was solved");
  page.headline("Length", file.stated.slider.length, shown::um);
  page.headline("Width", file.stated.slider.width, shown::um);
  page.headline("Rails", file.stated.slider.rails.size(), shown::plain);
  add_shape(page, file.stated);
  CaseReport report;
  try {
    add_conditions(page, file.resolve());
  } catch (const Error& error) {
    page.warning(report.objection = error.what());
  }
  report.page = page.html();
  return report;
}

}  // namespace airfilm
