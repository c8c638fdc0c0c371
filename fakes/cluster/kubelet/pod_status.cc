#include "fakes/cluster/kubelet/pod_status.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::cluster {
namespace {

using Role = Container::Role;

template <class Test>
bool AllMain(const PodProgress& progress, Test test) {
  return std::ranges::all_of(progress.containers, [&](const Container& container) {
    return container.role() != Role::kMain || std::invoke(test, container);
  });
}

// "Succeeded" or "Failed" once that is certain, and until then "".
std::string_view Outcome(const PodProgress& progress) {
  const bool init_failed = std::ranges::any_of(progress.containers, [](const Container& container) {
    return container.role() == Role::kInit && container.done() && !container.succeeded();
  });
  if (progress.failure || init_failed) return "Failed";
  if (!progress.finished && !AllMain(progress, &Container::done)) return "";
  return AllMain(progress, &Container::succeeded) ? "Succeeded" : "Failed";
}

Condition Initialization(const PodProgress& progress) {
  Strings incomplete;
  for (const Container& container : progress.containers) {
    if (container.role() != Role::kMain && !container.initialized()) {
      incomplete.push_back(container.name());
    }
  }
  if (incomplete.empty()) {
    return {"Initialized", "True", Outcome(progress) == "Succeeded" ? "PodCompleted" : ""};
  }
  return {"Initialized", "False", "ContainersNotInitialized",
          fmt::format("containers with incomplete status: [{}]", Join(incomplete, " "))};
}

Condition ContainerReadiness(const PodProgress& progress) {
  if (const std::string_view outcome = Outcome(progress); !outcome.empty()) {
    return {"ContainersReady", "False", outcome == "Failed" ? "PodFailed" : "PodCompleted"};
  }
  Strings unready;
  for (const Container& container : progress.containers) {
    if (container.role() != Role::kInit && !container.ready()) unready.push_back(container.name());
  }
  if (unready.empty()) return {"ContainersReady", "True"};
  return {"ContainersReady", "False", "ContainersNotReady",
          fmt::format("containers with unready status: [{}]", Join(unready, " "))};
}

Condition PodReadiness(const Pod& pod, Condition containers) {
  containers.type = "Ready";
  if (containers.status != "True") return containers;
  for (const Json& gate : Items(pod.spec(), "readinessGates")) {
    const std::string& type = Text(gate, "conditionType");
    if (ConditionHolds(pod.status(), type)) continue;
    return {"Ready", "False", "ReadinessGatesNotReady",
            fmt::format(R"(the status of pod readiness gate {} is not "True")", Quote(type))};
  }
  return containers;
}

Json PodConditions(const Sandbox& sandbox, const PodProgress& progress) {
  const Pod& pod = sandbox.pod;
  Json conditions = At(pod.status(), "conditions");
  const auto set = [&](const Condition& condition) {
    SetCondition(conditions, condition, sandbox.machine.deps.clock.Now());
  };
  if (progress.failure && progress.failure->reason == "Evicted") {
    set({"DisruptionTarget", "True", "TerminationByKubelet", progress.failure->message});
  }
  const Condition containers = ContainerReadiness(progress);
  set({"PodReadyToStartContainers", ConditionStatus(!sandbox.ip.empty() && !progress.finished)});
  set(Initialization(progress));
  set(PodReadiness(pod, containers));
  set(containers);
  set({"PodScheduled", "True"});
  // The scheduler's condition came first, but the kubelet lists it last.
  std::ranges::stable_partition(conditions.MutableItems(), [](const Json& condition) {
    return Text(condition, "type") != "PodScheduled";
  });
  return conditions;
}

void SetAddress(Json& status, std::string_view field, std::string_view list,
                const std::string& ip) {
  if (ip.empty() || (Text(status, field) == ip && At(status, list).size() == 1)) return;
  status[field] = ip;
  status[list] = Json::array({{{"ip", ip}}});
}

void SetContainerStatuses(Json& status, const PodProgress& progress) {
  status.erase("containerStatuses");
  status.erase("initContainerStatuses");
  if (progress.failure && progress.failure->abrupt) return;
  // Those that an init container held up go on waiting, even in a pod that has failed.
  bool reached = true;
  for (const Container& container : progress.containers) {
    const bool is_main = container.role() == Role::kMain;
    status[is_main ? "containerStatuses" : "initContainerStatuses"].push_back(
        container.Report(progress.finished && reached));
    reached &= is_main || container.initialized();
  }
}

}  // namespace

Json PodStatus(const Sandbox& sandbox, const PodProgress& progress) {
  Json status = sandbox.pod.status();
  const std::int64_t generation = Int(sandbox.pod.metadata(), "generation");
  if (Int(status, "observedGeneration") != generation) status["observedGeneration"] = generation;
  SetUnlessSame(status, "startTime", FormatTime(progress.arrived));
  if (progress.finished) {
    SetUnlessSame(status, "phase", Outcome(progress));
  } else {
    SetUnlessSame(status, "phase", AllMain(progress, &Container::has_run) ? "Running" : "Pending");
  }
  if (progress.failure) {
    status["reason"] = progress.failure->reason;
    status["message"] = progress.failure->message;
  }
  // A pod that was refused never had containers.
  if (progress.containers.empty()) return status;

  status["conditions"] = PodConditions(sandbox, progress);
  SetAddress(status, "hostIP", "hostIPs", sandbox.machine.ip);
  SetAddress(status, "podIP", "podIPs", sandbox.ip);
  SetContainerStatuses(status, progress);
  return status;
}

}  // namespace arcsim::cluster
