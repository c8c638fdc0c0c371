#pragma once

#include <optional>
#include <string_view>

#include "controller/runtime/manager.h"
#include "controller/scaleset/access/github_access.h"
#include "controller/scaleset/gauges.h"
#include "controller/scaleset/reconcilers/step.h"
#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

// What the four reconcilers work with. Each is in two parts: `*_reconciler.cc` decides what to do,
// and `*_operations.cc` makes the calls and writes the log lines that ARC writes for them.
//
// Their functions take the context and their object by reference, so they must be awaited in the
// statement that calls them.
struct Context {
  // Reads a Secret from the API server, and any other kind from its cache.
  Task<Result<kube::Object>> Get(const kube::Resource& resource, const kube::Key& key);
  // Reads the cache.
  std::optional<kube::Object> Find(const kube::Resource& resource, const kube::Key& key) {
    return manager.CacheOf(resource).Find(key);
  }
  Task<Status> Create(const kube::Resource& resource, Json object);
  // These four replace `object` with the server's reply.
  Task<Status> Patch(const kube::Resource& resource, kube::Object& object, Json patch);
  Task<Status> PatchStatus(const kube::Resource& resource, kube::Object& object,
                           const Json& fields);
  Task<Status> AddFinalizer(const kube::Resource& resource, kube::Object& object,
                            std::string_view name);
  Task<Status> RemoveFinalizer(const kube::Resource& resource, kube::Object& object,
                               std::string_view name);
  // These two succeed if the object is already gone.
  Task<Status> RemoveLastFinalizer(const kube::Resource& resource, kube::Object& object,
                                   std::string_view name);
  Task<Status> DeleteIfExists(const kube::Resource& resource, const kube::Key& key);
  // Sends nothing if the object is already being deleted.
  Task<Status> DeleteUnlessTerminating(const kube::Resource& resource, const kube::Object& object);
  // The same for what a runner leaves behind, of which a pod that has stopped may go at once.
  Task<Status> DeleteRunnerObject(const kube::Resource& resource, const kube::Object& object);

  // Passes a Status or a Result through, and logs it under `message` if it is a failure.
  template <class Outcome>
  Outcome LogIfFailed(std::string_view message, Outcome outcome) const {
    if (!outcome.ok()) log.Error(message, outcome.status());
    return outcome;
  }

  const Settings& settings;
  const releases::ReconcilerTraits& traits;
  Clock& clock;
  Random& random;
  const Log& log;
  kube::Client& kube;
  runtime::Manager& manager;
  GitHubAccess& github;
  Gauges& gauges;
};

}  // namespace arcsim::scaleset
