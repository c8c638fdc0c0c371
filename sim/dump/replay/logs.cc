#include <re2/re2.h>

#include "controller/names/kinds.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/replay/replay.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/snapshot.h"

namespace arcsim::dump {
namespace {

// The request whose refusal by the API server an error quotes, if it quotes one.
std::optional<event::ApiRequest> RefusalIn(const ClusterDump& dump, const kube::Key& pod,
                                           const std::string& error) {
  static const RE2 forbidden(
      R"re((?s)(([a-z]+)(?:\.([a-z0-9.]+))?(?: "([^"]*)")? is forbidden: .*))re");
  static const RE2 by_rbac(
      R"re(User "([^"]+)" cannot (\w+) resource "([^"/]+)/?([^"]*)" in API group "([^"]*)")re"
      R"re((?: in the namespace "([^"]+)")?)re");
  static const RE2 reconciled(R"(Reconciler error \((\w+) ([^/ ]+)/([^ )]+)\))");
  event::ApiRequest request{.verb = "create", .code = 403, .pod = pod.name};
  if (!RE2::PartialMatch(error, forbidden, &request.message, &request.resource, &request.group,
                         &request.name)) {
    return std::nullopt;
  }
  if (RE2::PartialMatch(request.message, by_rbac, &request.user, &request.verb, &request.resource,
                        &request.subresource, &request.group, &request.ns)) {
    return request;
  }
  // The rest are admission's refusals to create something, which name no user and no namespace.
  const kube::Object* caller = dump.Find(kube::kPods, pod);
  if (caller != nullptr) request.user = sim::UserOf(*caller);
  std::string kind;
  kube::Key object;
  if (const kube::Object* set = RunnerSetFor(dump, request.name)) {
    request.ns = set->ns();
  } else if (RE2::PartialMatch(error, reconciled, &kind, &object.ns, &object.name)) {
    const kube::Object* listener = dump.Find(names::kListeners, object);
    const bool beside_runners = listener != nullptr && request.group == kube::kRoles.group;
    request.ns = beside_runners ? scaleset::Listener(*listener).scale_set().ns : object.ns;
  } else {
    return std::nullopt;
  }
  return request;
}

}  // namespace

void ReplayLogs(Replay& replay) {
  for (const auto& [pod, log] : replay.dump.logs) {
    for (const PodLog::Line& line : log.errors) {
      const Time time = line.time.value_or(replay.taken);
      if (const auto request = RefusalIn(replay.dump, pod, line.message))
        replay.Add(time, *request);
      replay.Add(time, event::LogLine{pod.ns, pod.name, "", LogLevel::kError, line.message});
    }
  }
}

}  // namespace arcsim::dump
