#include <filesystem>

#include "apps/commands.hpp"
#include "io/storage/files.hpp"
#include "io/words.hpp"

namespace airfilm::cli {
namespace {

constexpr std::string_view starter = R"(# A starter case for `airfilm run`. `airfilm keys` lists every key.
# x runs from the leading to the trailing edge, and y from the inner to the outer edge. Values carry their units.
slider:
  length: 850 um
  width: 700 um
  etches:                     # depths with names, for any recess
    step: 150 nm
    cavity: 1.5 um
  base_recess: cavity         # where no rail lies
  crown: 12 nm
  point_unit: um              # the unit of every `points` list
  rails:                      # polygons; a later rail lies over an earlier one
    - name: front step
      recess: step
      points: [[0, 40], [540, 40], [540, 150], [260, 150], [260, 550], [540, 550], [540, 660], [0, 660]]
    - name: front bar
      recess: 0 nm
      points: [[110, 60], [240, 60], [240, 640], [110, 640]]
    - name: inner pad
      recess: 0 nm
      points: [[430, 60], [520, 60], [520, 130], [430, 130]]
    - name: outer pad
      recess: 0 nm
      points: [[430, 570], [520, 570], [520, 640], [430, 640]]
    - name: trailing step
      recess: step
      points: [[620, 290], [680, 240], [840, 240], [840, 460], [680, 460], [620, 410]]
    - name: trailing pad
      recess: 0 nm
      points: [[740, 260], [840, 260], [840, 440], [740, 440]]
  points_of_interest:         # the result gives the gap and the pressure at each
    - {name: transducer, at: [835 um, 350 um]}
gas:                          # air; give viscosity and mean_free_path for another gas
  altitude: 0 m
  temperature: 25 degC
disk:                         # or a uniform `speed`
  rotation: 7200 rpm
  radius: 20 mm
  skew: 0 deg
suspension:                   # the solver finds the attitude that carries this load
  load: 2.5 gf
  load_point: [500 um, 350 um]
# attitude:                   # without a suspension, the fixed attitude; with one, a first guess
#   height: 15 nm
#   pitch: 120 urad
#   roll: 0 urad
grid:
  tolerance: 0.5 %            # refine to this estimated error; or `nodes: [401, 401]`
)";

}  // namespace

void init(const std::string& path) {
  if (path == "-") {
    std::cout << starter;
    return;
  }
  std::error_code ignored;
  require(!std::filesystem::exists(path, ignored), io::printable(path), " exists; remove it, or give another name");
  io::write_file(path, starter);
  tell("wrote " + io::printable(path) + "; `airfilm run` solves it");
}

}  // namespace airfilm::cli
