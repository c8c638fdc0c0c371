#pragma once

#include <string>

#include "sim/setup/install.h"
#include "sim/setup/nodes.h"

// Helm's --set, which Argo CD, Flux and helmfile each have a form of.
namespace arcsim::setup {

// Sets one value as Helm's --set does, or --set-string. Throws InputError.
void SetValue(Install& install, const Node& written, const std::string& path, Json value);
// The type that --set gives to text.
Json TypedAsHelmSet(const std::string& text);

}  // namespace arcsim::setup
