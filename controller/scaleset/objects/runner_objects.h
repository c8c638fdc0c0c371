#pragma once

#include "controller/github/proxy.h"
#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

Result<Json> NewRunner(const Settings& settings, const RunnerSet& runner_set);
Json NewJitSecret(const Settings& settings, const Runner& runner, const StringMap& data);
Json NewRunnerPod(const Settings& settings, const Runner& runner, const kube::Object& jit_secret);

// The Secret from which the pods of `owner`, a runner set or a listener, take their proxy settings.
Json NewProxySecret(const kube::Key& key, const kube::Object& owner, const kube::Key& scale_set,
                    const actions::ProxySettings& proxy);

}  // namespace arcsim::scaleset
