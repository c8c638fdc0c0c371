#include "sim/commands/calibrate/pod_starts.h"

#include <re2/re2.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "core/base/text.h"

namespace arcsim::calibrate {
namespace {

std::optional<Time> WholeSeconds(const std::string& text) {
  const std::optional<Time> time = ParseTime(text);
  if (!time || *time <= Time()) return std::nullopt;
  return std::chrono::floor<std::chrono::seconds>(*time);
}

struct SeenPod {
  PodStart start;
  std::set<std::string> uids;
  bool is_runner = false;
  bool had_trouble = false;
};

void KeepEarliest(std::optional<Time>& kept, std::optional<Time> time) {
  if (time && (!kept || time < kept)) kept = time;
}

void ReadPulled(const std::string& message, bool delays_runner, PodStart& start) {
  static const RE2 pulled(
      R"re(Successfully pulled image "([^"]+)" in (\S+?)(?: \((\S+) including waiting\))?(?:\. .*)?)re");
  static const RE2 present(R"re(^Container image "([^"]+)" already present)re");
  std::string image;
  std::string took;
  std::string with_waiting;
  if (RE2::PartialMatch(message, present, &image)) start.pulls.try_emplace(image);
  if (!RE2::FullMatch(message, pulled, &image, &took, &with_waiting)) return;
  const Duration pull = ParseDuration(took).value_or(0s);
  const Duration wait = ParseDuration(with_waiting).value_or(pull);
  start.pulls[image] = std::max(start.pulls[image], pull);
  if (delays_runner && wait >= kShortestDownload) start.pulling += wait;
}

void ReadPodEvent(const kube::Object& event, SeenPod& pod) {
  static const RE2 field_path(R"(spec\.(initContainers|containers)\{(.*)\})");
  static const RE2 assigned(R"(Successfully assigned \S+ to (\S+))");
  PodStart& start = pod.start;
  const std::string& reason = Text(event.json(), "reason");
  const std::string& message = Text(event.json(), "message");
  const std::optional<Time> time = TimeOfEvent(event);
  std::string list;
  std::string container;
  RE2::FullMatch(Text(event.json(), "involvedObject", "fieldPath"), field_path, &list, &container);
  const bool is_init = list == "initContainers";
  const bool of_runner = !is_init && container == names::kRunnerContainer;
  pod.is_runner = pod.is_runner || of_runner;
  if (is_init) start.init_containers.insert(container);
  pod.uids.insert(Text(event.json(), "involvedObject", "uid"));

  if (reason == "Scheduled") {
    KeepEarliest(start.scheduled, time);
    RE2::FullMatch(message, assigned, &start.node);
    start.has_events = true;
  } else if (reason == "FailedScheduling") {
    KeepEarliest(start.found_unschedulable, time);
  } else if (reason == "TriggeredScaleUp" ||
             (reason == "Nominated" && Contains(message, "nodeclaim/"))) {
    KeepEarliest(start.triggered_scale_up, time);
  } else if (reason == "Pulled") {
    ReadPulled(message, is_init || of_runner || list.empty(), start);
  } else if (reason == "Started" && of_runner) {
    KeepEarliest(start.started, time);
  } else if (IsOneOf(reason, {"Failed", "BackOff"})) {
    pod.had_trouble = true;
  }
}

void ReadPod(const kube::Object& object, SeenPod& pod) {
  PodStart& start = pod.start;
  const Json& runner =
      FindItem(At(object.status(), "containerStatuses"), "name", names::kRunnerContainer);
  const Json& scheduled = FindItem(At(object.status(), "conditions"), "type", "PodScheduled");
  pod.is_runner = names::IsArcApi(Text(object.controller(), "apiVersion")) &&
                  Has(FindItem(At(object.spec(), "containers"), "name", names::kRunnerContainer));
  pod.had_trouble = pod.had_trouble || Int(runner, "restartCount") > 0;
  pod.uids.insert(object.uid());
  start.node = Text(object.spec(), "nodeName");
  start.created = WholeSeconds(Text(object.metadata(), "creationTimestamp"));
  if (Text(scheduled, "status") == "True")
    KeepEarliest(start.scheduled, WholeSeconds(Text(scheduled, "lastTransitionTime")));
  for (const char* state : {"running", "terminated"})
    KeepEarliest(start.started, WholeSeconds(Text(runner, "state", state, "startedAt")));
  start.finished = WholeSeconds(Text(runner, "state", "terminated", "finishedAt"));
  for (const Json& container : Items(object.spec(), "initContainers"))
    start.init_containers.insert(Text(container, "name"));
  start.has_claims = std::ranges::any_of(Items(object.spec(), "volumes"), [](const Json& volume) {
    return Has(volume, "ephemeral") || Has(volume, "persistentVolumeClaim");
  });
}

}  // namespace

std::optional<Time> TimeOfEvent(const kube::Object& event) {
  for (const char* field :
       {"firstTimestamp", "deprecatedFirstTimestamp", "eventTime", "lastTimestamp"}) {
    if (const std::optional<Time> time = WholeSeconds(Text(event.json(), field))) return time;
  }
  return std::nullopt;
}

std::map<kube::Key, PodStart> ReadPodStarts(const dump::ClusterDump& dump) {
  std::map<kube::Key, SeenPod> seen;
  for (const auto& [key, event] : dump.Of(kube::kEvents)) {
    const Json& about = At(event.json(), "involvedObject");
    if (Text(about, "kind") == kube::kPods.kind)
      ReadPodEvent(event, seen[{key.ns, Text(about, "name")}]);
  }
  for (const auto& [key, pod] : dump.Of(kube::kPods)) ReadPod(pod, seen[key]);

  std::map<kube::Key, PodStart> starts;
  for (auto& [key, pod] : seen) {
    pod.uids.erase("");
    if (pod.is_runner && !pod.had_trouble && pod.uids.size() <= 1)
      starts.emplace(key, std::move(pod.start));
  }
  return starts;
}

}  // namespace arcsim::calibrate
