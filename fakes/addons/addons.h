#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kube/object.h"
#include "core/net/process.h"

// Software that clusters often have beside ARC. Each add-on is a set of manifests and one program,
// which runs in a pod and uses only the API.
namespace arcsim::addons {

// "gitops", "irsa", "olm" and "secrets-store".
const Strings& Names();

// What installs the add-on `name`, which must be one of Names(), in the order to create it. Each
// has a namespace of its own, and is ready once its Deployment has the condition Available.
std::vector<Json> Manifests(std::string_view name);

// Whether an object is in the Git repository that `gitops` syncs from.
using IsDeclared = std::function<bool(const std::string& kind, const kube::Key& key)>;

// The program in `image`, if it is an add-on's.
std::optional<Program> FindProgram(std::string_view image, IsDeclared is_declared);

}  // namespace arcsim::addons
