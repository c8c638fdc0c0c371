#pragma once

#include <optional>
#include <string_view>

#include "controller/runtime/manager.h"
#include "controller/scaleset/access/github_access.h"
#include "controller/scaleset/gauges.h"
#include "controller/scaleset/settings.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::scaleset {

using kube::Next;

// How one step of a reconcile ended: in failure, with the pass's answer, or with kGoOn.
using Step = Result<std::optional<Next>>;
inline constexpr std::nullopt_t kGoOn = std::nullopt;

// Returns a Step to the caller, unless it says to go on.
#define ARCSIM_CO_STEP(...)                                                       \
  do {                                                                            \
    if (const Step taken = (__VA_ARGS__); !taken.ok() || *taken) co_return taken; \
  } while (false)

// Ends the pass with `next`, or with the failure.
Step Then(const Status& status, Next next = Next::Done());

// What the four reconcilers work with. Their functions take it, and their object, by reference, and
// are always awaited at once.
struct Context {
  // Reads a Secret from the API server, and any other kind from its cache.
  Task<Result<kube::Object>> Get(const kube::Resource& resource, const kube::Key& key);
  // Each puts the server's reply in place of `object`.
  Task<Status> Patch(const kube::Resource& resource, kube::Object& object, Json patch);
  Task<Status> PatchStatus(const kube::Resource& resource, kube::Object& object,
                           const Json& fields);
  Task<Status> AddFinalizer(const kube::Resource& resource, kube::Object& object,
                            std::string_view name);
  Task<Status> RemoveFinalizer(const kube::Resource& resource, kube::Object& object,
                               std::string_view name);
  // Sends nothing if the object is already being deleted.
  Task<Status> DeleteOnce(const kube::Resource& resource, const kube::Object& object);

  // Passes a Status or a Result through, and logs it under `message` if it is a failure.
  template <class Outcome>
  Outcome Logged(std::string_view message, Outcome outcome) const {
    if (!outcome.ok()) log.Error(message, outcome.status());
    return outcome;
  }

  const Settings& settings;
  const releases::ReconcilerTraits& traits;
  Clock& clock;
  const Log& log;
  kube::Client& kube;
  runtime::Manager& manager;
  GitHubAccess& github;
  Gauges& gauges;
};

// Gathers the failures of calls that all go ahead whatever happens to the others.
class Failures {
 public:
  explicit Failures(std::string_view separator = "; ") : separator_(separator) {}

  void Add(const Status& status);
  // Success if there were none.
  Status status() const;

 private:
  std::string_view separator_;
  Strings messages_;
};

}  // namespace arcsim::scaleset
