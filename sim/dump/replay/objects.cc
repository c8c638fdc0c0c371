#include "controller/names/kinds.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/kinds.h"
#include "sim/dump/read_objects.h"
#include "sim/dump/replay/replay.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/snapshot.h"

namespace arcsim::dump {
namespace {

void ReplayWarning(Replay& replay, Time time, const Json& about, const Json& reason,
                   const Json& message) {
  const SharedJson warning = Share({{"apiVersion", kube::kEvents.api_version()},
                                    {"kind", kube::kEvents.kind},
                                    {"metadata", {{"name", "warning"}}},
                                    {"type", "Warning"},
                                    {"involvedObject", about},
                                    {"reason", reason},
                                    {"message", message}});
  replay.Change(time, nullptr, warning);
  replay.Change(time, warning, nullptr);
}

// Events last an hour, while these conditions say the same for as long as it is so.
void ReplayCondition(Replay& replay, const kube::Object& object) {
  const Json& conditions = At(object.status(), "conditions");
  const Json& scheduled = FindItem(conditions, "type", "PodScheduled");
  const Json& failure = FindItem(conditions, "type", "ReplicaFailure");
  const bool unschedulable = Text(scheduled, "reason") == "Unschedulable";
  if (!unschedulable && Text(failure, "status") != "True") return;
  ReplayWarning(replay, std::max(replay.taken, replay.dump.newest),
                {{"kind", object.kind()}, {"namespace", object.ns()}, {"name", object.name()}},
                unschedulable ? Json("FailedScheduling") : At(failure, "reason"),
                At(unschedulable ? scheduled : failure, "message"));
}

// The namespaces that are being deleted with something of ARC's in them.
std::set<std::string> TerminatingArcNamespaces(const ClusterDump& dump) {
  std::set<std::string> namespaces;
  for (const auto& [key, ns] : dump.Of(kube::kNamespaces)) {
    // Its conditions name the finalizers that are left, also those on Secrets.
    if (ns.IsBeingDeleted() && Dump(ns.status()).find(names::kGroup) != std::string::npos)
      namespaces.insert(key.name);
  }
  for (const auto& [kind, objects] : dump.objects) {
    for (const auto& [key, object] : objects) {
      const kube::Object* ns = dump.Find(kube::kNamespaces, {"", key.ns});
      if (ns != nullptr && ns->IsBeingDeleted() && BelongsToArc(object)) namespaces.insert(key.ns);
    }
  }
  return namespaces;
}

}  // namespace

void Replay::Change(Time time, SharedJson before, SharedJson after, const std::string& user) {
  const kube::Resource& resource = *ResourceOf(kube::Object(after != nullptr ? after : before));
  Add(time, event::ObjectChanged{resource.group, resource.plural, std::move(before),
                                 std::move(after), user});
}

SharedJson Placeholder(const kube::Resource& resource, const kube::Key& key, Json metadata) {
  metadata["namespace"] = key.ns;
  metadata["name"] = key.name;
  return Share({{"apiVersion", resource.api_version()},
                {"kind", resource.kind},
                {"metadata", std::move(metadata)}});
}

void ReplayObjects(Replay& replay) {
  const std::set<std::string> terminating = TerminatingArcNamespaces(replay.dump);
  for (const auto& [kind, objects] : replay.dump.objects) {
    if (kind == kube::kEvents.kind) continue;
    const bool is_workload = kind == kube::kDeployments.kind || kind == kube::kReplicaSets.kind;
    for (const auto& [key, object] : objects) {
      // A cluster has thousands, and each runner's cause would be sought among them.
      if (is_workload && !IsController(object) && !terminating.contains(key.ns)) continue;
      const std::optional<Time> deleted = DeletionBegan(object);
      if (!deleted) {
        replay.Change(object.created(), nullptr, object.shared());
        continue;
      }
      Json earlier = object.json();
      earlier["metadata"].erase("deletionTimestamp");
      const SharedJson before = Share(std::move(earlier));
      replay.Change(object.created(), nullptr, before);
      // What else is stuck in the cluster is not for arcsim to judge.
      if (!BelongsToArc(object) &&
          !terminating.contains(kind == kube::kNamespaces.kind ? key.name : key.ns))
        continue;
      const auto controller =
          kind == names::kScaleSets.kind ? ControllerRefusing(replay.dump, object) : std::nullopt;
      // A controller that started after the deletion did not ask for it.
      const bool refused = controller && controller->created() <= *deleted;
      // ARC deletes a pod in the same second as it fails, and the failure must come first.
      const bool has_failed =
          std::ranges::any_of(Items(object.status(), "containerStatuses"), [&](const Json& status) {
            const Json& run = At(status, "state", "terminated");
            return Int(run, "exitCode") != 0 && TimeIn(At(run, "finishedAt"), *deleted) <= *deleted;
          });
      replay.Change(*deleted + (has_failed ? 1s : 0s), before, object.shared(),
                    refused ? sim::UserOf(*controller) : sim::kUnknownUser);
    }
  }
}

void ReplayWarnings(Replay& replay) {
  for (const auto& [key, event] : replay.dump.Of(kube::kEvents)) {
    if (Text(event.json(), "type") != "Warning") continue;
    const Json& about = At(event.json(), "involvedObject");
    const auto objects = replay.dump.objects.find(Text(about, "kind"));
    if (objects == replay.dump.objects.end()) continue;
    const kube::Object* object =
        sim::FindIn(objects->second, {Text(about, "namespace"), Text(about, "name")});
    if (object == nullptr || (Has(about, "uid") && Text(about, "uid") != object->uid())) continue;
    ReplayWarning(
        replay,
        std::max(object->created(), TimeIn(At(event.json(), "lastTimestamp"), replay.taken)), about,
        At(event.json(), "reason"), At(event.json(), "message"));
  }
  for (const kube::Resource* kind : {&kube::kPods, &kube::kReplicaSets, &kube::kDeployments}) {
    for (const auto& [key, object] : replay.dump.Of(*kind)) ReplayCondition(replay, object);
  }
}

}  // namespace arcsim::dump
