#include "fakes/cluster/controllers/deployments.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/kube/names.h"
#include "fakes/cluster/pod.h"

namespace arcsim::cluster {
namespace {

constexpr std::size_t kLongestSetPrefix = 242;

// The pod-template-hash looks like Kubernetes' own, but its value differs.
std::string TemplateHash(const kube::Object& deployment) {
  return kube::SafeHash(fmt::format("{}{}", Dump(At(deployment.spec(), "template")),
                                    Int(deployment.status(), "collisionCount")));
}

Json SizeAnnotations(const Rollout& rollout) {
  return {{"deployment.kubernetes.io/desired-replicas", std::to_string(rollout.replicas())},
          {"deployment.kubernetes.io/max-replicas",
           std::to_string(rollout.replicas() + rollout.MaxSurge())}};
}

Json NewReplicaSet(const Rollout& rollout) {
  const kube::Object& deployment = rollout.deployment;
  const std::string hash = TemplateHash(deployment);
  Json spec = {{"replicas", rollout.CurrentSize()},
               {"minReadySeconds", Int(deployment.spec(), "minReadySeconds")},
               {"selector", At(deployment.spec(), "selector")},
               {"template", At(deployment.spec(), "template")}};
  spec["selector"]["matchLabels"][kTemplateHashLabel] = hash;
  spec["template"]["metadata"]["labels"][kTemplateHashLabel] = hash;

  Json annotations = AsEntries(deployment.annotations());
  annotations.erase("kubectl.kubernetes.io/last-applied-configuration");
  annotations.update(SizeAnnotations(rollout));
  annotations[kRevisionAnnotation] = std::to_string(rollout.Revision());
  return {{"metadata",
           {{"name", deployment.name().substr(0, kLongestSetPrefix) + "-" + hash},
            {"namespace", deployment.ns()},
            {"labels", At(spec, "template", "metadata", "labels")},
            {"annotations", annotations},
            {"ownerReferences", Json::array({kube::ControllerReference(deployment)})}}},
          {"spec", spec}};
}

EventDetails ScalingEvent(const std::string& set, std::int64_t from, std::int64_t to) {
  return {"ScalingReplicaSet", fmt::format("Scaled {} replica set {} from {} to {}",
                                           to > from ? "up" : "down", set, from, to)};
}

std::string SetOfUnfinishedPod(const kube::Object& pod) {
  const Json& controller = pod.controller();
  const bool counts = Text(controller, "kind") == "ReplicaSet" && !Pod(pod).IsFinished();
  return counts ? Text(controller, "uid") : "";
}

}  // namespace

DeploymentController::DeploymentController(ControlPlane& plane)
    : clock_(plane.clock()),
      deployments_(plane.caches().Of(kube::kDeployments)),
      sets_(plane.caches().Of(kube::kReplicaSets)),
      unfinished_pods_by_set_(plane.caches().Of(kube::kPods).AddIndex(SetOfUnfinishedPod)),
      client_(plane.ClientForController("deployment-controller")),
      ownership_(deployments_, sets_, client_, [this](const kube::Key& key) { loop_.Add(key); }),
      loop_(plane, std::bind_front(&DeploymentController::Reconcile, this)) {
  // Recreate waits for terminating pods, which a ReplicaSet's status does not count.
  plane.caches().Of(kube::kPods).OnChange([this](const kube::Change& change) {
    if (!change.before || SetOfUnfinishedPod(*change.before).empty()) return;
    if (change.after && !Pod(*change.after).IsFinished()) return;
    const kube::Object& pod = *change.before;
    if (const auto set = sets_.Get({pod.ns(), Text(pod.controller(), "name")})) {
      loop_.Add({pod.ns(), Text(set->controller(), "name")});
    }
  });
}

Task<Result<kube::Next>> DeploymentController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> deployment = deployments_.Get(key);
  if (!deployment) co_return kube::Next::Done();
  ARCSIM_CO_ASSIGN(const std::vector<kube::Object> sets, co_await ownership_.Claim(*deployment));
  Rollout rollout(*deployment, sets);
  const bool had_current = rollout.current.has_value();
  if (!deployment->IsBeingDeleted()) ARCSIM_CO_TRY(co_await Advance(rollout));

  const Json status = rollout.NextStatus(clock_.Now(), !had_current && rollout.current);
  ARCSIM_CO_TRY(co_await client_.ReportStatus(kube::kDeployments, rollout.deployment, status));
  if (const auto deadline = rollout.ProgressDeadline(status)) {
    co_return kube::Next::After(std::max<Duration>(*deadline - clock_.Now(), 1s));
  }
  ARCSIM_CO_TRY(co_await TrimHistory(rollout));
  co_return kube::Next::Done();
}

Task<Status> DeploymentController::Advance(Rollout& rollout) {
  if (rollout.paused()) {
    if (const auto resize = rollout.PausedResize()) co_return co_await Apply(rollout, *resize);
    co_return Status();
  }
  if (!rollout.recreates() || !OldPodsRemain(rollout)) {
    if (!rollout.current) ARCSIM_CO_TRY(co_await CreateSet(rollout));
    ARCSIM_CO_TRY(co_await RecordRevision(rollout));
    ARCSIM_CO_TRY(co_await Apply(rollout, {*rollout.current, rollout.CurrentSize()}));
  }
  for (const Resize& resize : rollout.Shrinkable()) ARCSIM_CO_TRY(co_await Apply(rollout, resize));
  co_return Status();
}

Task<Status> DeploymentController::CreateSet(Rollout& rollout) {
  const Json wanted = NewReplicaSet(rollout);
  const Result<kube::Object> created = co_await client_.api().Create(kube::kReplicaSets, wanted);
  if (created.Is(kube::kAlreadyExists)) {
    // Either the cache is behind, or another set has the name and the hash must change.
    const auto other = sets_.Get({rollout.deployment.ns(), Text(wanted, "metadata", "name")});
    const bool is_old =
        other && std::ranges::count(rollout.old, other->uid(), &ReplicaSet::uid) > 0;
    if (is_old || (other && Text(other->controller(), "uid") != rollout.deployment.uid())) {
      const std::int64_t collisions = Int(rollout.deployment.status(), "collisionCount") + 1;
      ARCSIM_CO_TRY(co_await client_.PatchStatusIfUnchanged(kube::kDeployments, rollout.deployment,
                                                            {{"collisionCount", collisions}}));
    }
  }
  ARCSIM_CO_TRY(created);
  rollout.current.emplace(*created);
  if (rollout.current->wanted() > 0) {
    client_.RecordNormal(rollout.deployment,
                         ScalingEvent(created->name(), 0, rollout.current->wanted()));
  }
  co_return Status();
}

Task<Status> DeploymentController::RecordRevision(Rollout& rollout) {
  const std::string revision = std::to_string(rollout.Revision());
  Json patch = Json::object();
  patch["metadata"]["annotations"][kRevisionAnnotation] = revision;
  // Through the status subresource, so that the Deployment's generation stays.
  if (rollout.deployment.annotation(kRevisionAnnotation) != revision) {
    Json guarded = patch;
    guarded["metadata"]["resourceVersion"] = rollout.deployment.resource_version();
    ARCSIM_CO_ASSIGN(rollout.deployment,
                     co_await client_.api().PatchStatus(
                         kube::kDeployments, rollout.deployment.key(), std::move(guarded)));
  }
  const std::int64_t min_ready = Int(rollout.deployment.spec(), "minReadySeconds");
  if (rollout.current->annotation(kRevisionAnnotation) != revision ||
      Int(rollout.current->spec(), "minReadySeconds") != min_ready) {
    patch["spec"]["minReadySeconds"] = min_ready;
    ARCSIM_CO_ASSIGN(
        const kube::Object revised,
        co_await client_.PatchIfUnchanged(kube::kReplicaSets, *rollout.current, std::move(patch)));
    rollout.current.emplace(revised);
  }
  co_return Status();
}

Task<Status> DeploymentController::Apply(Rollout& rollout, Resize resize) {
  if (resize.set.wanted() == resize.replicas) co_return Status();
  const Json patch = {{"metadata", {{"annotations", SizeAnnotations(rollout)}}},
                      {"spec", {{"replicas", resize.replicas}}}};
  ARCSIM_CO_ASSIGN(const kube::Object resized,
                   co_await client_.PatchIfUnchanged(kube::kReplicaSets, resize.set, patch));
  client_.RecordNormal(rollout.deployment,
                       ScalingEvent(resized.name(), resize.set.wanted(), resize.replicas));
  const auto old = std::ranges::find(rollout.old, resized.uid(), &ReplicaSet::uid);
  (old != rollout.old.end() ? *old : *rollout.current) = ReplicaSet(resized);
  co_return Status();
}

Task<Status> DeploymentController::TrimHistory(const Rollout& rollout) {
  const std::int64_t surplus =
      std::ssize(rollout.old) - Int(rollout.deployment.spec(), "revisionHistoryLimit");
  for (const ReplicaSet& set : rollout.old | std::views::take(std::max<std::int64_t>(surplus, 0))) {
    if (set.wanted() == 0 && set.existing() == 0 && !set.IsBeingDeleted()) {
      ARCSIM_CO_TRY(co_await client_.Delete(kube::kReplicaSets, set));
    }
  }
  co_return Status();
}

bool DeploymentController::OldPodsRemain(const Rollout& rollout) const {
  return std::ranges::any_of(rollout.old, [this](const ReplicaSet& set) {
    return set.wanted() > 0 || !unfinished_pods_by_set_.Find(set.uid()).empty();
  });
}

}  // namespace arcsim::cluster
