#pragma once

#include <string>
#include <vector>

#include "controller/charts/definition.h"

namespace arcsim::charts {

// The controller chart's roles, whose names start with `name`. Each is bound to the controller.
std::vector<Json> ControllerRoles(const Context& context, const std::string& name,
                                  bool elects_leader);

}  // namespace arcsim::charts
