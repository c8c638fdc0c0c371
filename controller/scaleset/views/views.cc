#include "controller/scaleset/views/views.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "core/base/text.h"

namespace arcsim::scaleset {

kube::Key ScaleSetKeyOf(const kube::Object& object) {
  return {object.label(names::kScaleSetNamespaceLabel), object.label(names::kScaleSetNameLabel)};
}

std::optional<std::int64_t> ScaleSet::id() const {
  return ParseInt(annotation(names::kScaleSetIdAnnotation));
}

std::optional<std::int64_t> ScaleSet::max_runners() const {
  return Has(spec(), "maxRunners") ? std::optional(Int(spec(), "maxRunners")) : std::nullopt;
}

const std::string& ScaleSet::runner_image() const {
  return Text(FindItem(At(pod_spec(), "containers"), "name", names::kRunnerContainer), "image");
}

kube::Key Listener::scale_set() const {
  return {Text(spec(), "autoscalingRunnerSetNamespace"), Text(spec(), "autoscalingRunnerSetName")};
}

bool Listener::stopped() const { return Text(spec(), "phase") == names::kStopped; }

Json RunnerCounts::ToStatus(std::string_view total_field) const {
  return {{total_field, total},
          {"pendingEphemeralRunners", pending},
          {"runningEphemeralRunners", running},
          {"failedEphemeralRunners", failed}};
}

RunnerCounts RunnerSet::counts() const {
  const Json& counted = status();
  return {.total = Int(counted, "currentReplicas"),
          .pending = Int(counted, "pendingEphemeralRunners"),
          .running = Int(counted, "runningEphemeralRunners"),
          .failed = Int(counted, "failedEphemeralRunners")};
}

kube::Key RunnerSet::proxy_key() const {
  return {ns(), fmt::format("{}-{}-runner-proxy", name(), names::NameHash(ns()))};
}

const Json& Runner::container() const {
  return FindItem(At(pod_spec(), "containers"), "name", names::kRunnerContainer);
}

bool Runner::has_container_hooks() const {
  return !FindItem(At(container(), "env"), "name", "ACTIONS_RUNNER_CONTAINER_HOOKS").is_null();
}

std::int64_t Runner::revision() const {
  return ParseInt(annotation(names::kRevisionAnnotation)).value_or(0);
}

bool Runner::IsDone() const {
  const std::string& now = phase();
  return now == names::kSucceeded || now == names::kFailed || now == names::kOutdated;
}

bool Runner::HasJob(bool by_job_id) const {
  return by_job_id ? !Text(status(), "jobId").empty() : Int(status(), "jobRequestId") > 0;
}

std::optional<Time> Runner::last_failure() const {
  std::optional<Time> last;
  for (const auto& [pod, time] : Entries(status(), "failures")) {
    last = std::max(last, ParseTime(AsText(time)));
  }
  return last;
}

bool Pod::ready() const {
  const Json& condition = FindItem(At(status(), "conditions"), "type", "Ready");
  return Has(condition, "lastTransitionTime") && Text(condition, "status") == "True";
}

bool Pod::has_failed_init_container() const {
  return std::ranges::any_of(Items(status(), "initContainerStatuses"), [](const Json& container) {
    return Int(container, "state", "terminated", "exitCode") != 0;
  });
}

bool Pod::HasStopped() const {
  const auto ended = [](const Json& container) { return Has(container, "state", "terminated"); };
  const Json::array_t& reported = Items(status(), "containerStatuses");
  return std::ranges::all_of(reported, ended) &&
         std::ranges::all_of(Items(status(), "initContainerStatuses"), ended) &&
         (phase() == names::kSucceeded || phase() == names::kFailed ||
          reported.size() == Items(spec(), "containers").size());
}

const Json& Pod::StatusOf(std::string_view container) const {
  return FindItem(At(status(), "containerStatuses"), "name", container);
}

bool Pod::IsRunning(std::string_view container) const {
  return Has(StatusOf(container), "state", "running");
}

std::optional<std::int64_t> Pod::ExitCodeOf(std::string_view container) const {
  const Json& end = At(StatusOf(container), "state", "terminated");
  return end.is_null() ? std::nullopt : std::optional(Int(end, "exitCode"));
}

}  // namespace arcsim::scaleset
