#pragma once

#include "fakes/apiserver/backend.h"

namespace arcsim::apiserver {

// Stores what a new cluster has: namespaces, default roles and bindings, and priority classes.
void Bootstrap(Backend& backend);

// The text of bootstrap.yaml, which lists them.
std::string_view BootstrapYaml();

}  // namespace arcsim::apiserver
