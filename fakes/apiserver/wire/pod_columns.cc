#include <algorithm>
#include <ranges>

#include <fmt/format.h>

#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/apiserver/wire/columns.h"

namespace arcsim::apiserver {
namespace {

bool IsSidecarOf(const kube::Object& pod, const Json& container) {
  const Json& declared =
      FindItem(At(pod.spec(), "initContainers"), "name", Text(container, "name"));
  return Text(declared, "restartPolicy") == "Always";
}

// Why a container is not running, or "".
std::string NotRunningReason(const Json& container) {
  const Json& ended = At(container, "state", "terminated");
  if (ended.is_null()) return Text(container, "state", "waiting", "reason");
  if (Has(ended, "reason")) return Text(ended, "reason");
  return Has(ended, "signal") ? fmt::format("Signal:{}", Int(ended, "signal"))
                              : fmt::format("ExitCode:{}", Int(ended, "exitCode"));
}

// What holds up the init containers, or "".
std::string InitProgress(const kube::Object& pod) {
  int done = 0;
  for (const Json& container : Items(pod.status(), "initContainerStatuses")) {
    const Json& ended = At(container, "state", "terminated");
    if ((!ended.is_null() && Int(ended, "exitCode") == 0) ||
        (IsSidecarOf(pod, container) && Flag(container, "started"))) {
      ++done;
      continue;
    }
    const std::string reason = NotRunningReason(container);
    if (!reason.empty() && reason != "PodInitializing") return "Init:" + reason;
    return fmt::format("Init:{}/{}", done, Items(pod.spec(), "initContainers").size());
  }
  return "";
}

bool IsInitializing(const kube::Object& pod) {
  return !InitProgress(pod).empty() && !HasCondition(pod.status(), "Initialized");
}

bool IsServing(const Json& container) {
  return Flag(container, "ready") && Has(container, "state", "running");
}

Json StatusCell(const kube::Object& pod, Time /*now*/) {
  const Json& status = pod.status();
  const std::string& phase = Text(status, "phase");
  if (pod.IsBeingDeleted() && Text(status, "reason") == "NodeLost") return "Unknown";
  if (pod.IsBeingDeleted() && phase != "Succeeded" && phase != "Failed") return "Terminating";
  if (IsInitializing(pod)) return InitProgress(pod);

  const Json::array_t& containers = Items(status, "containerStatuses");
  for (const Json& container : containers) {
    std::string reason = NotRunningReason(container);
    if (reason == "Completed" && std::ranges::any_of(containers, IsServing)) {
      return HasCondition(status, "Ready") ? "Running" : "NotReady";
    }
    if (!reason.empty()) return reason;
  }
  if (std::string progress = InitProgress(pod); !progress.empty()) return progress;
  if (Has(FindItem(At(status, "conditions"), "reason", "SchedulingGated")))
    return "SchedulingGated";
  return Has(status, "reason") ? Text(status, "reason") : phase;
}

Json ReadyCell(const kube::Object& pod, Time /*now*/) {
  const auto is_sidecar = [&](const Json& container) { return IsSidecarOf(pod, container); };
  const auto ready = std::ranges::count_if(Items(pod.status(), "containerStatuses"), IsServing) +
                     std::ranges::count_if(
                         Items(pod.status(), "initContainerStatuses"),
                         [&](const Json& init) { return is_sidecar(init) && Flag(init, "ready"); });
  return fmt::format("{}/{}", ready,
                     std::ssize(Items(pod.spec(), "containers")) +
                         std::ranges::count_if(Items(pod.spec(), "initContainers"), is_sidecar));
}

Json RestartsCell(const kube::Object& pod, Time now) {
  std::int64_t restarts = 0;
  std::string latest;
  const auto count = [&](const Json& container) {
    restarts += Int(container, "restartCount");
    latest = std::max(latest, Text(container, "lastState", "terminated", "finishedAt"));
  };
  const bool initializing = IsInitializing(pod);
  for (const Json& container : Items(pod.status(), "initContainerStatuses")) {
    if (initializing || IsSidecarOf(pod, container)) count(container);
  }
  if (!initializing) std::ranges::for_each(Items(pod.status(), "containerStatuses"), count);
  if (restarts == 0 || latest.empty()) return std::to_string(restarts);
  return fmt::format("{} ({} ago)", restarts, AgeOf(latest, now));
}

Json GatesCell(const kube::Object& pod, Time /*now*/) {
  const Json::array_t& gates = Items(pod.spec(), "readinessGates");
  if (gates.empty()) return "<none>";
  const auto passed = [&](const Json& gate) {
    return HasCondition(pod.status(), Text(gate, "conditionType"));
  };
  return fmt::format("{}/{}", std::ranges::count_if(gates, passed), gates.size());
}

}  // namespace

std::vector<Column> PodColumns() {
  return {{"Ready", ReadyCell},
          {"Status", StatusCell},
          {"Restarts", RestartsCell},
          AgeColumn(),
          TextColumn("IP", ".status.podIP", "<none>", kWide),
          TextColumn("Node", ".spec.nodeName", "<none>", kWide),
          TextColumn("Nominated Node", ".status.nominatedNodeName", "<none>", kWide),
          {"Readiness Gates", GatesCell, kWide}};
}

}  // namespace arcsim::apiserver
