#include <nlohmann/json.hpp>

#include "airfilm/transient_file.hpp"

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

Json described(const std::map<std::string, Force>& forces) {
  Json object = Json::object();
  for (const auto& [name, force] : forces) object[name] = described(force);
  return object;
}

Json described(const LowestPoint& lowest) {
  return {{"height", lowest.height}, {"x", lowest.at.x}, {"y", lowest.at.y}};
}

Json described(const Error& error) {
  return {{"converged", false}, {"status", static_cast<int>(error.fault())}, {"error", error.what()}};
}

Json described(const Crash& crash) { return {{"time", crash.time}, {"x", crash.at.x}, {"y", crash.at.y}}; }

Json described(const Sample& sample) {
  return {{"step", sample.number},
          {"time", sample.time},
          {"attitude", described(sample.attitude)},
          {"velocity", {{"z", sample.velocity.z}, {"pitch", sample.velocity.pitch}, {"roll", sample.velocity.roll}}},
          {"min_gap", described(sample.min_gap)},
          {"gaps", sample.gaps},
          {"forces", described(sample.forces)}};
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

Json described(const Result& result, const Provenance& provenance, double total_seconds) {
  return {
      {"converged", true},
      {"version", provenance.version},
      {"backend", provenance.backend},
      {"device", provenance.device},
      {"nodes", {result.x.size(), result.y.size()}},
      {"residual", result.residual},
      {"error_estimate", or_null(result.error_estimate)},
      {"attitude", described(result.attitude)},
      {"min_gap", described(result.min_gap)},
      {"points_of_interest", described(result.points_of_interest)},
      {"load", result.load},
      {"negative_load", result.negative_load},
      {"center_of_force", {result.center_of_force.x, result.center_of_force.y}},
      {"max_pressure", result.max_pressure},
      {"min_pressure", result.min_pressure},
      {"forces", described(result.forces)},
      {"stiffness", or_null(result.stiffness)},
      {"total_stiffness", or_null(result.total_stiffness)},
      {"impedance", described(result.impedance)},
      {"modes", described(result.modes)},
      {"sensitivities", described(result.sensitivities)},
      {"seconds", {{"solve", result.seconds}, {"total", total_seconds}}},
      {"history", described(result.history)},
  };
}

std::string dumped(const Json& object) { return object.dump(2, ' ', false, Json::error_handler_t::replace) + '\n'; }

}  // namespace

std::string result_json(const Result& result, const Provenance& provenance, double total_seconds) {
  return dumped(described(result, provenance, total_seconds));
}

std::string transient_json(const StoredResult& start, const TransientDigest& digest, double total_seconds) {
  const Ending& ending = digest.ending;
  Json object = described(start.result, start.provenance, total_seconds);
  object["seconds"]["solve"] = start.result.seconds + digest.seconds;
  if (ending.status != Ending::Status::finished) object.update(described(Error(Fault::no_answer, ending.cause)));
  object["transient"] = {{"status", ending.status_name()},
                         {"crash", ending.crash ? described(*ending.crash) : Json()},
                         {"max_pressure", digest.max_pressure},
                         {"lowest", described(digest.lowest)},
                         {"last", described(digest.last)}};
  return dumped(object);
}

std::string failure_json(const Error& error) { return dumped(described(error)); }

}  // namespace airfilm
