#include "controller/releases/all_traits.h"

#include "controller/releases/chart_traits.h"
#include "controller/releases/client_traits.h"
#include "controller/releases/listener_traits.h"
#include "controller/releases/reconciler_traits.h"

namespace arcsim::releases {

const std::vector<ListedTrait>& AllTraits() {
  static const std::vector<ListedTrait> all = [] {
    std::vector<ListedTrait> listed;
    const auto add = [&](std::string_view component, auto table) {
      for (const auto& trait : table) listed.push_back({component, trait.info});
    };
    add("controller", ReconcilerTraitTable());
    add("listener", ListenerTraitTable());
    add("client", ClientTraitTable());
    add("chart", ChartTraitTable());
    return listed;
  }();
  return all;
}

Strings TraitNames() {
  Strings names;
  for (const ListedTrait& trait : AllTraits()) names.emplace_back(trait.info.name);
  return names;
}

}  // namespace arcsim::releases
