#pragma once

#include <map>
#include <string>
#include <utility>

#include "core/client/client.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::sim {

// Where an object's manifest says that it belongs.
struct Placement {
  kube::Resource resource;
  kube::Key key;
};

// Creates or patches objects as `kubectl apply` does. It keeps the last applied manifests itself,
// and not in an annotation.
class Applier {
 public:
  explicit Applier(const apiserver::ApiServer& api_server) : api_server_(api_server) {}

  // Fails if the kind is not served. An object with no namespace goes in `default_ns`.
  Result<Placement> Place(const Json& manifest, const std::string& default_ns = "default") const;

  Task<Status> Apply(kube::Client& client, SharedJson manifest);
  // Leaves an object that exists as it is.
  Task<Status> CreateIfAbsent(kube::Client& client, SharedJson manifest);
  // Patches custom resources as Helm does: by what changed between the manifests, whatever is live.
  Task<Status> ApplyAsHelm(kube::Client& client, SharedJson manifest);
  // Deletes the object, if it exists, and forgets that it was applied.
  Task<Status> Remove(kube::Client& client, SharedJson manifest);

  // Whether an object of this kind and key has been applied, and not removed.
  bool IsDeclared(const std::string& kind, const kube::Key& key) const;

 private:
  enum class IfPresent { kLeave, kPatch, kPatchAsHelm };
  Task<Status> Put(kube::Client& client, SharedJson manifest, IfPresent if_present);

  const apiserver::ApiServer& api_server_;
  std::map<std::pair<std::string, kube::Key>, SharedJson> applied_;
};

}  // namespace arcsim::sim
