#pragma once

#include <string_view>
#include <vector>

#include "controller/releases/release.h"

namespace arcsim::releases {

struct ListedTrait {
  // "controller", "listener", "client" or "chart".
  std::string_view component;
  TraitInfo info;
};

// Every component's table, for listing traits and checking their names.
const std::vector<ListedTrait>& AllTraits();
Strings TraitNames();

}  // namespace arcsim::releases
