#pragma once

#include <map>
#include <set>
#include <string>

#include "fakes/cluster/control_plane.h"

namespace arcsim::cluster {

// Empties a terminating namespace, pods first, says in its conditions what is left, and then lets
// it go.
class NamespaceController {
 public:
  explicit NamespaceController(ControlPlane& plane);

 private:
  // What a round of deleting has left.
  struct RemainingContent {
    std::map<std::string, int> by_resource;
    std::map<std::string, int> by_finalizer;
    Strings errors;
    // The longest grace period of the pods among it that still run.
    Duration grace{};

    bool empty() const { return by_resource.empty() && errors.empty(); }
  };

  Task<Result<kube::Next>> Reconcile(kube::Key key);
  std::vector<kube::Resource> KindsIn(const std::string& ns) const;
  Task<> DeleteAll(const kube::Resource& resource, const std::string& ns,
                   RemainingContent& remaining);
  Task<Result<kube::Object>> Report(const kube::Object& ns, const RemainingContent& remaining);
  Task<Status> Finalize(const kube::Object& ns);

  Clock& clock_;
  Caches& caches_;
  kube::Informer& namespaces_;
  ComponentClient client_;
  // Namespaces that wait for their content to change, where the real controller polls.
  std::set<std::string> stalled_;
  ReconcileLoop loop_;
};

}  // namespace arcsim::cluster
