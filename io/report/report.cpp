#include "airfilm/report.hpp"

#include "airfilm/result_file.hpp"
#include "io/report/sections.hpp"
#include "io/result/layout.hpp"
#include "io/words.hpp"

namespace airfilm {
namespace io::report {
namespace {

/// About one for each pixel of a figure. Taking every nth node keeps the grid fine where the solver made it so.
constexpr std::size_t most_shown_nodes = 520;

Lattices read_maps(const std::filesystem::path& path, const Result& result) {
  const hdf5::File file = hdf5::File::open(path);
  const auto columns = spread_indices(result.x.size(), most_shown_nodes);
  const auto rows = spread_indices(result.y.size(), most_shown_nodes);
  Lattices maps;
  for (const std::string& name : map_names(file)) {
    maps[name] = {picked(result.x, columns), picked(result.y, rows), file.read_crossings(name, {}, rows, columns)};
  }
  return maps;
}

std::string title_of(const std::filesystem::path& path) {
  std::error_code ignored;
  return printable((is_directory(path, ignored) ? canonical(path) : path).filename().string());
}

void add_listing(Page& page, const Case& problem) {
  Case shown = problem;
  shown.slider.height_maps.clear();
  page.listing(problem.slider.height_maps.empty() ? "The case" : "The case, without its height maps", to_yaml(shown));
}

}  // namespace
}  // namespace io::report

std::string result_report(const std::filesystem::path& path) {
  using namespace io::report;
  const auto [problem, result, unread, provenance] = read_result(path, WithMaps::no);
  Page page(title_of(path), text("A steady film on ", result.x.size(), " × ", result.y.size(),
                                 " nodes, solved by airfilm ", provenance.version, " on ", provenance.device));
  add_headlines(page, problem, result);
  add_film(page, problem, result, read_maps(path, result));
  add_vibration(page, result);
  add_shape(page, problem);
  add_conditions(page, problem);
  add_numerics(page, problem, result);
  add_tables(page, problem, result);
  add_listing(page, problem);
  return page.html();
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
