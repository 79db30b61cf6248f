#include "io/cml/settings.hpp"

#include <map>

namespace airfilm::cml {

Rarefaction rarefaction_of(const Line& line, double model, std::string_view name) {
  const std::map<double, Rarefaction> models{{0, Rarefaction::continuum},
                                             {1, Rarefaction::first_order},
                                             {2, Rarefaction::second_order},
                                             {3, Rarefaction::fukui_kaneko},
                                             {4, Rarefaction::fukui_kaneko},
                                             {5, Rarefaction::fukui_kaneko},
                                             {15, Rarefaction::one_and_a_half_order}};
  line.require(models.contains(model), "the slip model ", name, " = ", model, " is not supported; use 0 to 5, or 15");
  return models.at(model);
}

std::optional<Contact> contact_if_on(int model, Contact contact, const Line& line, Remarks& remarks) {
  if (contact.roughness == 0 || contact.asperity_density == 0 || contact.asperity_radius == 0 || contact.modulus == 0) {
    remarks.note(line.says("contact is off, as the asperities' height deviation, density, radius or modulus is zero"));
    return {};
  }
  remarks.note(
      line.says("in contact the answer will differ from CMLAir's, which all but drops the moments of the "
                "contact stress and mirrors the friction's y component"));
  contact.model = model == 1 ? Contact::Model::greenwood_williamson : Contact::Model::elastic_plastic;
  return contact;
}

}  // namespace airfilm::cml
