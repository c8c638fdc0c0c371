#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "controller/releases/release.h"
#include "core/kube/object.h"

namespace arcsim::sim {

// What a pod's spec says of the ARC program in it: its account, release and flags.

// Whether a pod with this spec runs the controller for this kind of object.
bool RunsControllerFor(const Json& pod_spec, const kube::Object& object);
// The pod's ServiceAccount, as the API server names it.
std::string UserOf(const kube::Object& pod);
// Whether `user` is the pod's ServiceAccount.
bool RunsAs(const kube::Object& pod, const std::string& user);

// The release of ARC that a pod's image names. Nothing if arcsim does not model that.
std::optional<releases::Release> ReleaseOf(const kube::Object& pod);

// The value that one of a pod's containers is given as `--name=value`, or "".
std::string FlagOf(const kube::Object& pod, std::string_view name);

// The namespace that a controller's --watch-single-namespace names, or "" if it watches them all.
std::string SingleWatchedNamespace(const kube::Object& controller);
// A controller that is limited to one namespace also watches its own, where the listeners are.
bool WatchesNamespace(const kube::Object& controller, const std::string& ns);

}  // namespace arcsim::sim
