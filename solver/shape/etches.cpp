#include "airfilm/etches.hpp"

#include "kernels/text.hpp"

namespace airfilm {

void set_etch(Slider& slider, const std::string& name, double depth) {
  require(slider.etches.contains(name), "slider.etches has no '", name, "'");
  const auto before = [&](const Depth& end) {
    require(end.etch.empty() || slider.etches.contains(end.etch), "slider.etches has no '", end.etch, "'");
    return slider.metres(end);
  };
  const auto shift = [&](const Depth& end) { return end.etch == name ? depth - before(end) : 0; };
  for (auto& [wall, profile] : slider.walls) {
    if (profile.size() < 3) continue;
    const Depth &first = profile.front().recess, &last = profile.back().recess;
    const double height = before(last) - before(first);
    for (std::size_t k = 1; k + 1 < profile.size(); ++k) {
      Depth& point = profile[k].recess;
      const double share = height == 0 ? 0.5 : (point.metres - before(first)) / height;
      if (point.etch.empty()) point.metres += (1 - share) * shift(first) + share * shift(last);
    }
  }
  slider.etches[name] = depth;
}

void name_etches(Slider& slider, const std::function<std::string(double)>& name_of) {
  std::vector<Depth*> depths{&slider.base_recess};
  for (Rail& rail : slider.rails) {
    if (rail.recess.size() == 1) depths.push_back(rail.recess.data());
  }
  std::map<double, std::string> names;
  for (const Depth* depth : depths) {
    if (depth->etch.empty() && depth->metres != 0) names[depth->metres];
  }
  for (auto& [metres, name] : names) {
    name = name_of(metres);
    slider.etches[name] = metres;
  }
  for (auto& [name, profile] : slider.walls) {
    if (!profile.empty()) depths.insert(depths.end(), {&profile.front().recess, &profile.back().recess});
  }
  for (Depth* depth : depths) {
    if (depth->etch.empty() && names.contains(depth->metres)) *depth = names[depth->metres];
  }
}

}  // namespace airfilm
