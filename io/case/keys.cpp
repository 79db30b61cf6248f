// The keys of a case file. A new key is one line here; its default is that of the member which it binds.

#include "io/case/values.hpp"

namespace airfilm::io {
namespace {

namespace dim = dimension;
constexpr Need required = Need::required;

Number length(double& value) { return {&value, dim::length}; }
Number angle(double& value) { return {&value, dim::angle}; }
Number pressure(double& value) { return {&value, dim::pressure}; }
Number plain(double& value) { return {&value, dim::number}; }
Number fraction(double& value, double bare_limit = 1) {
  return {.value = &value, .dimension = dim::fraction, .bare_limit = bare_limit};
}
Text name(std::string& value) { return {&value}; }
std::size_t one() { return 1; }

Block pair(std::string_view first_name, Value first, std::string_view second_name, Value second) {
  return {{{first_name, std::move(first)}, {second_name, std::move(second)}}, true};
}

Block point(Point& at) { return pair("x", length(at.x), "y", length(at.y)); }

NumberOrWord depth(Depth& value, const Slider& slider) {
  return {length(value.metres),
          "an etch's name",
          [&slider] { return names_of(slider.etches); },
          [&slider](const std::string& etch) { return slider.etches.contains(etch); },
          [&value] { return value.etch; },
          [&value](const std::string& etch) { value = Depth(etch); }};
}

NumberOrWord edge(Edge& value) {
  using enum Edge::Kind;
  return {io::pressure(value.pressure),
          "`ambient` or `closed`",
          [] {
            return std::vector<std::string>{"ambient", "closed"};
          },
          [](const std::string& word) { return word == "ambient" || word == "closed"; },
          [&value] { return value.kind == ambient  ? "ambient"
                            : value.kind == closed ? "closed"
                                                   : ""; },
          [&value](const std::string& word) {
            value = {word.empty() ? Edge::Kind::pressure : word == "closed" ? closed : ambient};
          }};
}

// clang-format off
Block rail_keys(Rail& rail, const CaseFile& file) {
  const auto corner = [&file](Point& at) {
    const auto bare = [&](double& value) { return Number{&value, dim::length, &file.point_unit, "slider.point_unit"}; };
    return pair("x", bare(at.x), "y", bare(at.y));
  };
  const auto recess = [&file](Depth& value) { return depth(value, file.stated.slider); };
  const auto edges = [&rail] { return rail.points.size(); };
  const auto drop_closing_point = [&rail](const Reading&) {
    const bool closed = rail.points.size() > 3 && rail.points.front() == rail.points.back();
    if (closed && rail.walls.size() + 1 == rail.points.size()) rail.points.pop_back();
  };
  return {{
    {"name", name(rail.name), "For messages, pictures and `--set`."},
    {"recess", list(rail.recess, recess, one), "One depth, or three for a plane through the first three points.", required},
    {"points", list(rail.points, corner), "A polygon in either winding, in `slider.point_unit`.", required},
    {"wall", list(rail.walls, name, edges), "One profile's name, or a name or null for the edge from each point."},
  }, false, drop_closing_point};
}

Block taper_keys(Taper& taper) {
  return {{
    {"length", length(taper.length), "From the leading edge.", required},
    {"angle", angle(taper.angle), "Its slope.", required},
  }};
}

Block bulge_keys(Bulge& bulge) {
  return {{
    {"height", length(bulge.height), "At its peak, towards the disk.", required},
    {"center", point(bulge.center), "Its peak.", required},
    {"sigma_x", length(bulge.sigma_x), "Its standard deviation along x.", required},
    {"sigma_y", length(bulge.sigma_y), "Its standard deviation along y.", required},
  }};
}

Block interest_keys(NamedPoint& interest) {
  return {{
    {"name", name(interest.name), "Its name in the result.", required},
    {"at", point(interest.at), "Its place.", required},
  }};
}

Block slider_keys(CaseFile& file) {
  Slider& slider = file.stated.slider;
  const auto rail = [&file](Rail& each) { return rail_keys(each, file); };
  const auto profile = [&slider](std::vector<WallPoint>& points) {
    return list(points, [&slider](WallPoint& at) {
      return pair("distance", length(at.distance), "recess", depth(at.recess, slider));
    });
  };
  return {{
    {"length", length(slider.length), "L, along x.", required},
    {"width", length(slider.width), "W, along y.", required},
    {"thickness", length(slider.thickness), "The lever of in-plane forces about the load point."},
    {"etches", named(slider.etches, length), "Depths with names, which any recess may use."},
    {"base_recess", depth(slider.base_recess, slider), "The recess where no rail lies."},
    {"crown", length(slider.crown), "The rise of the middle towards the disk, along x."},
    {"camber", length(slider.camber), "The same along y."},
    {"twist", length(slider.twist), "The rise of the outer trailing and inner leading corners."},
    {"taper", taper_keys(slider.taper), "A ramp at the leading edge."},
    {"mass", Number{&slider.mass, dim::mass}, "For modes and motion."},
    {"pitch_inertia", Number{&slider.pitch_inertia, dim::inertia}, "About the mass centre."},
    {"roll_inertia", Number{&slider.roll_inertia, dim::inertia}, "About the mass centre."},
    {"mass_center", optional(slider.mass_center, point), "By default the middle."},
    {"walls", named(slider.walls, profile), "Profiles: the recess against the distance outwards from a rail's edge."},
    {"point_unit", Text{&file.point_unit, dim::length}, "The unit of every `points` list."},
    {"rails", list(slider.rails, rail), "A later rail lies over an earlier one."},
    {"height_maps", list(slider.height_maps, height_map_keys), "Heights towards the disk, added to the shape."},
    {"bulge", optional(slider.bulge, bulge_keys), "A Gaussian bulge, such as a heater's."},
    {"points_of_interest", list(slider.points_of_interest, interest_keys), "Where to report the gap and pressure."},
  }};
}

Block gas_keys(StatedGas& stated, Gas& gas) {
  const auto rarefaction = choice(gas.rarefaction,
    {"fukui-kaneko", "first-order", "one-and-a-half-order", "second-order", "continuum"});
  return {{
    {"ambient_pressure", optional(stated.ambient_pressure, pressure), "By default 101325 Pa, or that at the altitude."},
    {"altitude", optional(stated.altitude, quantity({"length", "m", "m"})),
     "Sets the pressure and the mean free path, by the standard atmosphere."},
    {"temperature", Number{&gas.temperature, dim::temperature}, "Sets the viscosity and the mean free path."},
    {"helium", fraction(stated.helium), "The mole fraction of helium; the rest is air."},
    {"humidity", fraction(gas.humidity), "Relative. Vapour that condenses carries no load."},
    {"viscosity", optional(stated.viscosity, quantity(dim::viscosity)), "By default it follows from the keys above."},
    {"mean_free_path", optional(stated.mean_free_path, length),
     "At the ambient pressure. By default it follows from the keys above."},
    {"rarefaction", rarefaction, "The model of the flow rate."},
    {"accommodation", plain(gas.accommodation), "The surfaces' accommodation coefficient."},
  }};
}

Block arm_keys(Arm& arm) {
  return {{
    {"length", length(arm.length), "From the pivot to the middle of the slider.", required},
    {"pivot_distance", length(arm.pivot_distance), "From the spindle to the pivot.", required},
    {"angle", Number{&arm.angle, {"angle", "rad", "deg"}}, "Added to the skew, for a slider that is turned on the arm."},
  }};
}

Block disk_keys(Disk& disk, std::optional<Arm>& arm) {
  return {{
    {"speed", Number{&disk.speed, dim::speed}, "A uniform speed, in place of a rotation and a radius."},
    {"rotation", Number{&disk.rotation, dim::rotation}, "The disk's rate of rotation."},
    {"radius", length(disk.radius), "From the spindle to the middle of the slider."},
    {"skew", Number{&disk.skew, {"angle", "rad", "deg"}}, "Positive where the disk moves towards the inner edge."},
    {"arm", optional(arm, arm_keys), "The actuator's arm, which sets the skew at each radius."},
    {"seek_velocity", Number{&disk.seek_velocity, dim::speed}, "The slider's own speed towards its outer edge."},
  }};
}

Block edge_keys(Edges& edges) {
  return {{
    {"leading", edge(edges.leading), "At x = 0. A pressure is absolute; `closed` lets nothing through."},
    {"trailing", edge(edges.trailing), "At x = L."},
    {"inner", edge(edges.inner), "At y = 0."},
    {"outer", edge(edges.outer), "At y = W."},
  }};
}

Block suspension_keys(Suspension& suspension) {
  return {{
    {"load", Number{&suspension.load, dim::force}, "Towards the disk.", required},
    {"load_point", optional(suspension.load_point, point), "(x0, y0); by default the middle."},
    {"pitch_torque", Number{&suspension.pitch_torque, dim::torque}, "Balances ∫p (x - x0)."},
    {"roll_torque", Number{&suspension.roll_torque, dim::torque}, "Balances ∫p (y - y0)."},
    {"pitch_stiffness", Number{&suspension.pitch_stiffness, dim::angular_stiffness}, "The suspension's spring in pitch."},
    {"roll_stiffness", Number{&suspension.roll_stiffness, dim::angular_stiffness}, "The suspension's spring in roll."},
    {"static_pitch", angle(suspension.static_pitch), "The pitch at which that spring is at rest."},
    {"static_roll", angle(suspension.static_roll), "The roll at which that spring is at rest."},
    {"stiffness", Number{&suspension.stiffness, dim::stiffness}, "Its spring along z, for modes and motion alone."},
    {"damping", Number{&suspension.damping, dim::damping}, "Its damper along z."},
    {"pitch_damping", Number{&suspension.pitch_damping, dim::angular_damping}, "Its damper in pitch."},
    {"roll_damping", Number{&suspension.roll_damping, dim::angular_damping}, "Its damper in roll."},
  }};
}

Block shear_keys(Shear& shear) {
  return {{
    {"model", choice(shear.model, {"physical", "cmlair", "none"}), "`cmlair` is the form that CMLAir uses."},
    {"accommodation", plain(shear.accommodation), "For the `cmlair` model alone."},
  }};
}

Block intermolecular_keys(Intermolecular& force) {
  return {{
    {"attraction", Number{&force.attraction, dim::energy}, "A, the Hamaker constant."},
    {"repulsion", Number{&force.repulsion, dim::repulsion}, "B."},
  }};
}

Block contact_keys(Contact& contact) {
  return {{
    {"model", choice(contact.model, {"greenwood-williamson", "elastic-plastic"}), "How an asperity deforms."},
    {"roughness", length(contact.roughness), "The standard deviation of the asperities' heights.", required},
    {"asperity_density", Number{&contact.asperity_density, dim::per_area}, "Asperities for each unit of area.", required},
    {"asperity_radius", length(contact.asperity_radius), "Of an asperity's tip.", required},
    {"modulus", pressure(contact.modulus), "The composite elastic modulus of the two surfaces.", required},
    {"yield_strength", pressure(contact.yield_strength), "For `elastic-plastic`."},
    {"poisson_ratio", plain(contact.poisson_ratio), "For `elastic-plastic`."},
    {"friction", plain(contact.friction), "The coefficient of friction."},
  }};
}

Block force_keys(Forces& forces) {
  return {{
    {"shear", shear_keys(forces.shear), "The gas's in-plane force."},
    {"intermolecular", optional(forces.intermolecular, intermolecular_keys),
     "The stress -A / (6π h³) + B / (45π h⁹). `{}` takes the defaults."},
    {"voltage", Number{&forces.voltage, dim::voltage}, "Between slider and disk; gives the stress -ε₀ V² / (2 h²)."},
    {"contact", optional(forces.contact, contact_keys), "Rough surfaces in contact."},
  }};
}

Block refinement_keys(Refinement& stretch) {
  return {{
    {"from", length(stretch.from), "Where the stretch starts.", required},
    {"to", length(stretch.to), "Where it ends.", required},
    {"factor", plain(stretch.factor), "Multiplies the density of nodes there."},
  }};
}

Block grid_keys(Grid& grid, bool& shared) {
  const auto counts = [](std::array<int, 2>& nodes) { return pair("nx", Integer{&nodes[0]}, "ny", Integer{&nodes[1]}); };
  const auto tolerance = [](double& value) { return fraction(value, 0.05); };
  return {{
    {"nodes", optional(grid.nodes, counts), "Exactly this many nodes, edges included.", Need::alternative},
    {"tolerance", optional(grid.tolerance, tolerance),
     "Refine until the estimated error is below this. 0.5 % if no nodes are given.", Need::alternative},
    {"x", list(grid.x, length), "The nodes themselves, rising from 0 to L.", Need::alternative},
    {"y", list(grid.y, length), "The nodes themselves, rising from 0 to W.", Need::alternative},
    {"spacing", choice(grid.spacing, {"adapted", "uniform"}), "How the solver places the nodes."},
    {"refine_x", list(grid.refine_x, refinement_keys), "Stretches of x that get more nodes."},
    {"refine_y", list(grid.refine_y, refinement_keys), "Stretches of y that get more nodes."},
    {"shared", Flag{&shared}, "All the cases of a study take the nodes that this case gets."},
  }};
}

Block solver_keys(SolverSettings& solver) {
  return {{
    {"method", choice(solver.method, {"multigrid", "adi"}), "`adi` is line relaxation alone."},
    {"tolerance", plain(solver.tolerance), "Bounds the residual, and the iteration's relative error."},
    {"max_iterations", Integer{&solver.max_iterations}, "Newton steps on one grid."},
  }};
}

Block analysis_keys(Analysis& analysis) {
  return {{
    {"stiffness", Flag{&analysis.stiffness}, "The film's 3 × 3 stiffness."},
    {"frequencies", list(analysis.frequencies, quantity(dim::frequency)), "The film's stiffness and damping at each."},
    {"modes", Flag{&analysis.modes}, "Natural frequencies and damping ratios."},
    {"sensitivities", Flag{&analysis.sensitivities}, "Derivatives of the flying attitude and the gaps by the design."},
  }};
}

}  // namespace

Block attitude_keys(Attitude& attitude) {
  return {{
    {"height", length(attitude.height), "Of the zero-recess plane, at the middle of the trailing edge.", required},
    {"pitch", angle(attitude.pitch), "Positive lifts the leading edge."},
    {"roll", angle(attitude.roll), "Positive lifts the inner edge."},
  }};
}

Block case_keys(CaseFile& file) {
  Case& problem = file.stated;
  return {{
    {"slider", slider_keys(file), "The slider's shape and mass.", required},
    {"gas", gas_keys(file.gas, problem.gas), "By default, air at sea level and 25 °C."},
    {"disk", disk_keys(problem.disk, file.arm), "The disk's motion."},
    {"edges", edge_keys(problem.edges), "What holds at the slider's edges."},
    {"suspension", optional(problem.suspension, suspension_keys), "When present, the solver finds the flying attitude."},
    {"attitude", optional(problem.attitude, attitude_keys), "The fixed attitude; with a suspension, an optional first guess."},
    {"forces", force_keys(problem.forces), "Forces besides the film's pressure."},
    {"grid", grid_keys(problem.grid, file.study.shared_grid), "Give at most one of `nodes`, `tolerance`, and `x` with `y`."},
    {"solver", solver_keys(problem.solver), "The iteration."},
    {"analysis", analysis_keys(problem.analysis), "Linear analyses about the solution."},
    {"transient", optional(problem.transient, transient_keys), "Follows the slider in time, from the steady solution."},
    {"sweep", sweep_keys(file), "Solves the case for each value of each key that it names; see [studies](studies.md#sweeps)."},
    {"touchdown", touchdown_keys(file), "Follows the flying attitude as one key changes; see [studies](studies.md#touchdown)."},
    {"tolerance", tolerance_keys(file), "Solves random samples of the case; see [studies](studies.md#tolerances)."},
  }};
}
// clang-format on

}  // namespace airfilm::io
