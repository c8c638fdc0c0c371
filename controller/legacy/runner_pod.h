#pragma once

#include <string>

#include "controller/legacy/settings.h"
#include "core/kube/object.h"

namespace arcsim::legacy {

// The pod for a Runner, which must have been ThroughGoTypes and hold a registration token.
// `github_url` is where it registers.
Result<Json> NewRunnerPod(const kube::Object& runner, const Settings& settings,
                          const std::string& github_url);

}  // namespace arcsim::legacy
