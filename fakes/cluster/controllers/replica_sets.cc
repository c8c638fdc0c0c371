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

bool HasLabels(const Pod& pod, const Json& labels) {
  return std::ranges::all_of(AsEntries(labels), [&](const auto& label) {
    return At(pod.labels(), label.first) == label.second;
  });
}

}  // namespace

ReplicaSetController::ReplicaSetController(ControlPlane& plane)
    : clock_(plane.clock()),
      sets_(plane.caches().Of(kube::kReplicaSets)),
      pods_(plane.caches().Of(kube::kPods)),
      client_(plane.ClientForController("replicaset-controller")),
      ownership_(sets_, pods_, client_, [this](const kube::Key& key) { loop_.Add(key); }),
      loop_(plane, std::bind_front(&ReplicaSetController::Reconcile, this)) {
  pods_.OnChange([this](const kube::Change& change) {
    if (change.before || expected_pods_.empty()) return;
    const auto found =
        expected_pods_.find({change.after->ns(), Text(change.after->controller(), "name")});
    if (found == expected_pods_.end()) return;
    found->second.erase(change.after->name());
    if (found->second.empty()) expected_pods_.erase(found);
  });
}

Task<Result<kube::Next>> ReplicaSetController::Reconcile(kube::Key key) {
  const std::optional<kube::Object> set = sets_.Get(key);
  if (!set) expected_pods_.erase(key);
  if (!set || expected_pods_.contains(key)) co_return kube::Next::Done();

  ARCSIM_CO_ASSIGN(const std::vector<kube::Object> owned, co_await ownership_.Claim(*set));
  std::vector<Pod> active;
  for (const kube::Object& object : owned) {
    if (Pod(object).IsActive()) active.emplace_back(object);
  }
  const std::int64_t missing =
      set->IsBeingDeleted() ? 0 : Int(set->spec(), "replicas") - std::ssize(active);
  Status scaled;
  if (missing > 0) scaled = co_await CreatePods(*set, std::min(missing, kLargestPodBurst));
  if (missing < 0) scaled = co_await DeletePods(*set, active, -missing);

  Json status = StatusOf(*set, active);
  if (scaled.ok()) {
    RemoveCondition(status["conditions"], "ReplicaFailure");
  } else if (!ConditionHolds(status, "ReplicaFailure")) {
    SetCondition(
        status["conditions"],
        {"ReplicaFailure", "True", missing > 0 ? "FailedCreate" : "FailedDelete", scaled.message()},
        clock_.Now());
  }
  const bool ripening = Int(status, "readyReplicas") > Int(status, "availableReplicas");
  ARCSIM_CO_TRY(co_await client_.ReportStatus(kube::kReplicaSets, *set, std::move(status)));
  if (!scaled.ok()) co_return scaled;
  if (ripening) co_return kube::Next::After(SecondsOf(At(set->spec(), "minReadySeconds")));
  co_return kube::Next::Done();
}

Task<Status> ReplicaSetController::CreatePods(const kube::Object& set, std::int64_t count) {
  const Json& pattern = At(set.spec(), "template");
  Json pod = {{"spec", At(pattern, "spec")}};
  Json& metadata = pod["metadata"];
  for (const char* field : {"labels", "annotations", "finalizers"}) {
    if (Has(pattern, "metadata", field)) metadata[field] = At(pattern, "metadata", field);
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

Json ReplicaSetController::StatusOf(const kube::Object& set, const std::vector<Pod>& pods) const {
  const Time ready_by = clock_.Now() - SecondsOf(At(set.spec(), "minReadySeconds"));
  const Json& labels = At(set.spec(), "template", "metadata", "labels");
  const auto count = [&pods](const auto& test) { return std::ranges::count_if(pods, test); };
  return {
      {"observedGeneration", Int(set.metadata(), "generation")},
      {"replicas", pods.size()},
      {"fullyLabeledReplicas", count([&](const Pod& pod) { return HasLabels(pod, labels); })},
      {"readyReplicas", count([](const Pod& pod) { return pod.IsReady(); })},
      {"availableReplicas", count([&](const Pod& pod) {
         return pod.IsReady() &&
                TimeOf(At(FindCondition(pod.status(), "Ready"), "lastTransitionTime")) <= ready_by;
       })},
      {"conditions", At(set.status(), "conditions")},
  };
}

}  // namespace arcsim::cluster
