#pragma once

#include <optional>
#include <string_view>

#include "controller/github/rest_client.h"
#include "controller/legacy/event_recorder.h"
#include "controller/legacy/settings.h"
#include "controller/runtime/cache.h"
#include "core/client/work_queue.h"

namespace arcsim::legacy {

using kube::Next;
using Outcome = Task<Result<Next>>;

// What GitHub says of a runner.
enum class RunnerState { kUnregistered, kOffline, kIdle, kBusy };

// What the three reconcilers share. It outlives them. Each is in two parts: `*_reconciler.cc`
// decides what to do, and `*_operations.cc` makes the calls and writes ARC's log lines and Events.
struct Context {
  const Settings& settings;
  Process& process;
  kube::Client& kube;
  actions::RestClient& github;
  EventRecorder& events;

  const Log& log() const { return process.log; }
  Time now() const { return process.clock.Now(); }

  // Returns `status`, and logs it under `message` if it is a failure.
  Status LogIfFailed(std::string_view message, Status status) const;
  // A cached object as the controller's Go types hold it.
  Result<kube::Object> Decode(const kube::Resource& resource, const kube::Object& cached) const;
  // Patches the fields of the status that differ from `status`, if any do.
  Task<Status> SetStatus(const kube::Resource& resource, kube::Object object, Json status) const;

  // Each of these lists all the runners of the Runner's scope.
  Task<Result<std::optional<actions::ListedRunner>>> FindRegistration(kube::Object runner) const;
  Task<Result<RunnerState>> StateAtGitHub(kube::Object runner) const;
};

}  // namespace arcsim::legacy
