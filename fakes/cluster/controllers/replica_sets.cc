#include "fakes/cluster/controllers/replica_sets.h"

#include <algorithm>
#include <tuple>

namespace arcsim::cluster {
namespace {

constexpr std::int64_t kLargestPodBurst = 500;

// The order of a scale-down: pods that are furthest from ready go first, and then the youngest.
auto DeletionRank(const Pod& pod) {
  return std::tuple(!pod.node().empty(), pod.phase() == "Running", pod.IsReady(),
                    -pod.created().time_since_epoch());
}

const Json& TemplateLabels(const kube::Object& set) {
  return At(set.spec(), "template", "metadata", "labels");
}

}  // namespace

ReplicaSetController::ReplicaSetController(ControlPlane& plane)
    : clock_(plane.clock()),
      sets_(plane.caches().Of(kube::kReplicaSets)),
      pods_(plane.caches().Of(kube::kPods)),
      client_(plane.ClientForController("replicaset-controller")),
      ownership_(sets_, pods_, client_, [this](const kube::Key& key) { loop_.Add(key); }),
      loop_(plane, std::bind_front(&ReplicaSetController::Reconcile, this)) {
  // A tally is made afresh for each spec, since it depends on the selector and the template.
  sets_.OnChange([this](const kube::Change& change) {
    if (!change.before) return;
    const bool same = change.after && change.after->uid() == change.before->uid() &&
                      change.after->spec() == change.before->spec();
    if (!same) tallies_.erase(change.before->uid());
  });
  pods_.OnChange([this](const kube::Change& change) {
    Count(change.before, -1);
    Count(change.after, 1);
    if (change.before || expected_pods_.empty()) return;
    const auto found =
        expected_pods_.find({change.after->ns(), Text(change.after->controller(), "name")});
    if (found == expected_pods_.end()) return;
    found->second.erase(change.after->name());
    if (found->second.empty()) expected_pods_.erase(found);
  });
}

void ReplicaSetController::Tally::Add(const Pod& pod, std::int64_t weight) {
  if (pod.ns() != set.ns()) return;
  if (selector.Matches(pod.labels())) {
    counts.Add(pod, TemplateLabels(set), weight);
  } else {
    to_release += weight;
  }
}

void ReplicaSetController::Count(const std::optional<kube::Object>& pod, std::int64_t weight) {
  if (!pod || Text(pod->controller(), "kind") != kube::kReplicaSets.kind) return;
  const auto tally = tallies_.find(Text(pod->controller(), "uid"));
  if (tally != tallies_.end()) tally->second.Add(Pod(*pod), weight);
}

std::optional<PodCounts> ReplicaSetController::SettledCountsOf(const kube::Object& set) {
  auto tally = tallies_.find(set.uid());
  if (tally == tallies_.end()) {
    const auto selector = kube::LabelSelector::FromObject(At(set.spec(), "selector"));
    if (!selector.ok()) return std::nullopt;
    tally = tallies_.emplace(set.uid(), Tally{set, *selector}).first;
    for (const auto& [key, pod] : ownership_.ChildrenOf(set)) tally->second.Add(Pod(pod), 1);
  }
  if (tally->second.to_release > 0 || ownership_.HasOrphansFor(set)) return std::nullopt;
  return tally->second.counts;
}

Task<Result<kube::Next>> ReplicaSetController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> set = sets_.Get(key);
  if (!set) expected_pods_.erase(key);
  if (!set || expected_pods_.contains(key)) co_return kube::Next::Done();

  const std::int64_t replicas = Int(set->spec(), "replicas");
  std::optional<PodCounts> counts = SettledCountsOf(*set);
  std::vector<Pod> active;
  // Only to adopt, release or delete pods is there a need for the pods themselves.
  if (!counts || counts->active > replicas) {
    ARCSIM_CO_ASSIGN(const std::vector<kube::Object> owned, co_await ownership_.Claim(*set));
    counts.emplace();
    for (const kube::Object& object : owned) {
      counts->Add(Pod(object), TemplateLabels(*set));
      if (Pod(object).IsActive()) active.emplace_back(object);
    }
  }
  const std::int64_t missing = set->IsBeingDeleted() ? 0 : replicas - counts->active;
  Status scaled;
  if (missing > 0) scaled = co_await CreatePods(*set, std::min(missing, kLargestPodBurst));
  if (missing < 0) scaled = co_await DeletePods(*set, active, -missing);

  Json status = StatusOf(*set, *counts);
  if (scaled.ok()) {
    RemoveCondition(status["conditions"], "ReplicaFailure");
  } else if (!ConditionHolds(status, "ReplicaFailure")) {
    SetCondition(
        status["conditions"],
        {"ReplicaFailure", "True", missing > 0 ? "FailedCreate" : "FailedDelete", scaled.message()},
        clock_.Now());
  }
  const bool awaits_min_ready = Int(status, "readyReplicas") > Int(status, "availableReplicas");
  ARCSIM_CO_TRY(co_await client_.ReportStatus(kube::kReplicaSets, *set, std::move(status)));
  if (!scaled.ok()) co_return scaled;
  if (awaits_min_ready) co_return kube::Next::After(SecondsOf(At(set->spec(), "minReadySeconds")));
  co_return kube::Next::Done();
}

Task<Status> ReplicaSetController::CreatePods(const kube::Object& set, std::int64_t count) {
  const Json& pod_template = At(set.spec(), "template");
  Json pod = {{"spec", At(pod_template, "spec")}};
  Json& metadata = pod["metadata"];
  for (const char* field : {"labels", "annotations", "finalizers"}) {
    if (Has(pod_template, "metadata", field)) metadata[field] = At(pod_template, "metadata", field);
  }
  metadata["generateName"] = set.name() + "-";
  metadata["namespace"] = set.ns();
  metadata["ownerReferences"].push_back(kube::ControllerReference(set));

  for (std::int64_t i = 0; i < count; ++i) {
    const Result<kube::Object> created = co_await client_.api().Create(kube::kPods, pod);
    if (!created.ok()) {
      client_.RecordWarning(set, {"FailedCreate", "Error creating: " + created.status().message()});
      co_return created.status();
    }
    if (!pods_.Get(created->key())) expected_pods_[set.key()].insert(created->name());
    client_.RecordNormal(set, {"SuccessfulCreate", "Created pod: " + created->name()});
  }
  co_return Status();
}

Task<Status> ReplicaSetController::DeletePods(const kube::Object& set, std::vector<Pod> pods,
                                              std::int64_t count) {
  std::ranges::stable_sort(pods, {}, DeletionRank);
  for (const Pod& pod : pods | std::views::take(count)) {
    ARCSIM_CO_TRY(co_await client_.Delete(kube::kPods, pod));
    client_.RecordNormal(set, {"SuccessfulDelete", "Deleted pod: " + pod.name()});
  }
  co_return Status();
}

Json ReplicaSetController::StatusOf(const kube::Object& set, const PodCounts& counts) const {
  const Time ready_by = clock_.Now() - SecondsOf(At(set.spec(), "minReadySeconds"));
  return {
      {"observedGeneration", Int(set.metadata(), "generation")},
      {"replicas", counts.active},
      {"fullyLabeledReplicas", counts.fully_labelled},
      {"readyReplicas", counts.ReadyBy(Time::max())},
      {"availableReplicas", counts.ReadyBy(ready_by)},
      {"conditions", At(set.status(), "conditions")},
  };
}

}  // namespace arcsim::cluster
