#include <nlohmann/json.hpp>

#include "airfilm/result_file.hpp"

namespace airfilm {
namespace {

using Json = nlohmann::ordered_json;

Json described(const Attitude& attitude) {
  return {{"height", attitude.height}, {"pitch", attitude.pitch}, {"roll", attitude.roll}};
}

Json described(const Force& force) {
  return {{"normal", force.normal},
          {"x", force.x},
          {"y", force.y},
          {"pitch_moment", force.pitch_moment},
          {"roll_moment", force.roll_moment}};
}

Json described(const Probe& probe) {
  return {{"name", probe.name}, {"x", probe.at.x}, {"y", probe.at.y}, {"gap", probe.gap}, {"pressure", probe.pressure}};
}

Json described(const Iteration& step) {
  return {{"nodes", step.nodes},
          {"residual", step.residual},
          {"load", step.load},
          {"attitude", described(step.attitude)},
          {"cycles", step.cycles}};
}

Json described(const Impedance& film) {
  return {{"frequency", film.frequency}, {"stiffness", film.stiffness}, {"damping", film.damping}};
}

Json described(const Mode& mode) {
  return {{"frequency", mode.frequency},
          {"damping_ratio", mode.damping_ratio},
          {"stable", mode.stable()},
          {"shape", {{"real", mode.shape_real}, {"imag", mode.shape_imag}}}};
}

Json described(const Sensitivity& rates) {
  return {
      {"key", rates.key}, {"attitude", described(rates.attitude)}, {"min_gap", rates.min_gap}, {"gaps", rates.gaps}};
}

template <class Item>
Json described(const std::vector<Item>& items) {
  Json list = Json::array();
  for (const Item& item : items) list.push_back(described(item));
  return list;
}

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

std::string dumped(const Json& object) { return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string result_json(const Result& result, const Provenance& provenance, double total_seconds) {
  Json forces = Json::object();
  for (const auto& [name, force] : result.forces) forces[name] = described(force);
  return dumped({
      {"converged", true},
      {"version", provenance.version},
      {"backend", provenance.backend},
      {"device", provenance.device},
      {"nodes", {result.x.size(), result.y.size()}},
      {"residual", result.residual},
      {"error_estimate", or_null(result.error_estimate)},
      {"attitude", described(result.attitude)},
      {"min_gap", {{"height", result.min_gap.height}, {"x", result.min_gap.at.x}, {"y", result.min_gap.at.y}}},
      {"points_of_interest", described(result.points_of_interest)},
      {"load", result.load},
      {"negative_load", result.negative_load},
      {"center_of_force", {result.center_of_force.x, result.center_of_force.y}},
      {"max_pressure", result.max_pressure},
      {"min_pressure", result.min_pressure},
      {"forces", forces},
      {"stiffness", or_null(result.stiffness)},
      {"total_stiffness", or_null(result.total_stiffness)},
      {"impedance", described(result.impedance)},
      {"modes", described(result.modes)},
      {"sensitivities", described(result.sensitivities)},
      {"seconds", {{"solve", result.seconds}, {"total", total_seconds}}},
      {"history", described(result.history)},
  });
}

std::string failure_json(const Error& error) {
  return dumped({{"converged", false}, {"status", static_cast<int>(error.fault())}, {"error", error.what()}});
}

}  // namespace airfilm
