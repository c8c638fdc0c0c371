#pragma once

#include <string>

#include "controller/github/credentials.h"
#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

// The objects made for a listener.
namespace arcsim::scaleset {

Json NewListenerAccount(const Settings& settings, const Listener& listener);
Json NewListenerRole(const Settings& settings, const Listener& listener);
Json NewListenerBinding(const Settings& settings, const Listener& listener);
// The rules of its Role.
Json ListenerRules(const Listener& listener);

// A copy of the credentials Secret beside the listener.
Json NewMirrorSecret(const Settings& settings, const Listener& listener,
                     const kube::Object& original);

// The Secret that holds the listener's config file, byte for byte as Go writes it.
Result<Json> NewListenerConfig(const Settings& settings, const Listener& listener,
                               const actions::Credentials& credentials,
                               const std::string& certificate);

Result<Json> NewListenerPod(const Settings& settings, const Listener& listener);

}  // namespace arcsim::scaleset
