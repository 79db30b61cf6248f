#include "solver/forces/laws.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numbers>
#include <type_traits>
#include <utility>
#include <vector>

namespace airfilm {
namespace {

using std::numbers::pi;

static_assert(std::is_trivially_copyable_v<SurfaceLaws>);

constexpr double vacuum_permittivity = 8.8541878128e-12;

/// The load on one asperity against its interference: Hertz's until it yields, then Chang, Etsion and Bogy's.
struct Asperity {
  double hertz, plastic = 0;
  double yields_at = std::numeric_limits<double>::infinity();

  explicit Asperity(const Contact& contact) : hertz(4.0 / 3 * contact.modulus * std::sqrt(contact.asperity_radius)) {
    if (contact.model != Contact::Model::elastic_plastic) return;
    const double hardness = (1.282 + 1.158 * contact.poisson_ratio) * contact.yield_strength;
    plastic = pi * contact.asperity_radius * hardness;
    yields_at = contact.asperity_radius * std::pow(pi * hardness / (2 * contact.modulus), 2);
  }

  double load(double interference) const {
    return interference < yields_at ? hertz * interference * std::sqrt(interference)
                                    : plastic * (2 * interference - yields_at);
  }
};

/// At a gap of t standard deviations, the contact stress is exp(-t²/2) Σ weight exp(-t interference).
struct Term {
  double interference, weight;
};

/// Integrates over the Gaussian heights, by the root of the interference to make Hertz's law smooth, and apart on each
/// side of the yield point, where the load jumps.
std::vector<Term> quadrature(const Contact& contact) {
  constexpr double deepest = 8;  // Standard deviations.
  constexpr int panels = 40;
  const Asperity asperity(contact);
  const double yield = std::sqrt(std::min(asperity.yields_at / contact.roughness, deepest));
  std::vector<Term> terms;
  for (const auto& [from, to] : {std::array{0.0, yield}, std::array{yield, std::sqrt(deepest)}}) {
    if (from == to) continue;
    const double width = (to - from) / panels;
    for (int panel = 0; panel < panels; ++panel) {
      for (const int point : {-1, 0, 1}) {  // Gauss's rule.
        const double root = from + width * (panel + 0.5 + point * std::sqrt(0.15)), u = root * root;
        const double du = 2 * root * width * (point == 0 ? 8 : 5) / 18;
        const double density = contact.asperity_density * std::exp(-u * u / 2) / std::sqrt(2 * pi);
        terms.push_back({u, du * density * asperity.load(u * contact.roughness)});
      }
    }
  }
  return terms;
}

void fit_contact(const Contact& contact, SurfaceLaws& laws) {
  constexpr int n = SurfaceLaws::contact_terms;
  const std::vector<Term> terms = quadrature(contact);
  for (int node = 0; node < n; ++node) {
    const double x = std::cos(pi * (node + 0.5) / n), t = (x + 1) * SurfaceLaws::contact_reach / 2;
    double sum = 0;
    for (const Term& term : terms) sum += term.weight * std::exp(-t * term.interference);
    const double share = std::log(sum) / n;
    double before = x, chebyshev = 1;
    for (int k = 0; k < n; ++k) {
      laws.contact_series[k] += (k == 0 ? 1 : 2) * share * chebyshev;
      before = std::exchange(chebyshev, 2 * x * chebyshev - before);
    }
  }
}

}  // namespace

SurfaceLaws SurfaceLaws::of(const Forces& forces) {
  SurfaceLaws laws;
  if (forces.intermolecular) {
    laws.attraction = forces.intermolecular->attraction / (6 * pi);
    laws.repulsion = forces.intermolecular->repulsion / (45 * pi);
  }
  laws.charge = vacuum_permittivity * forces.voltage * forces.voltage / 2;
  if (forces.contact) {
    laws.per_roughness = 1 / forces.contact->roughness;
    laws.friction = forces.contact->friction;
    fit_contact(*forces.contact, laws);
  }
  laws.any = laws.attraction != 0 || laws.repulsion != 0 || laws.charge != 0 || forces.contact.has_value();
  return laws;
}

Condensation Condensation::of(const Gas& gas) {
  if (gas.humidity == 0) return {};
  const double celsius = gas.temperature - 273.15;
  const double saturation = 611 * std::exp(17.5 * celsius / (241 + celsius));
  return {gas.ambient_pressure / gas.humidity, gas.humidity * saturation / gas.ambient_pressure};
}

}  // namespace airfilm
