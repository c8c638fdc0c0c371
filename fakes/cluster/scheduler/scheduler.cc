#include "fakes/cluster/scheduler/scheduler.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/apiserver/kinds/kind.h"

namespace arcsim::cluster {
namespace {

// A search that has found a node stops after looking at this many.
constexpr std::size_t kNodesCompared = 32;
// Often enough that a waiting pod's Event never expires.
constexpr Duration kReminderPeriod = 30min;
constexpr Duration kBindRetry = 1s;

bool AwaitsScheduling(const Pod& pod) {
  const std::string& scheduler = Text(pod.spec(), "schedulerName");
  return pod.node().empty() && pod.IsActive() && Items(pod.spec(), "schedulingGates").empty() &&
         (scheduler.empty() || scheduler == "default-scheduler");
}

bool MayPreempt(const Pod& pod) { return Text(pod.spec(), "preemptionPolicy") != "Never"; }

std::string NodesUnavailableMessage(std::size_t nodes, const std::map<std::string, int>& reasons) {
  Strings parts;
  for (const auto& [reason, count] : reasons) parts.push_back(fmt::format("{} {}", count, reason));
  std::ranges::sort(parts);
  return fmt::format("0/{} nodes are available: {}.", nodes, Join(parts, ", "));
}

}  // namespace

Scheduler::Scheduler(ControlPlane& plane, Delay delay, bool binds_claims)
    : clock_(plane.clock()),
      pods_(plane.caches().Of(kube::kPods)),
      budgets_(plane.caches().Of(apiserver::kDisruptionBudgets)),
      client_(plane.ClientFor({"system:kube-scheduler", "kube-scheduler", "default-scheduler"})),
      delay_(delay),
      random_(plane.ForkRandom()),
      cache_{plane.caches().Of(kube::kNamespaces)},
      tasks_(clock_) {
  if (binds_claims)
    volume_binding_.emplace(plane, client_, std::bind_front(&Scheduler::PlaceAgain, this));
  pods_.OnChange(std::bind_front(&Scheduler::ObservePod, this));
  plane.caches().Of(kube::kNodes).OnChange(std::bind_front(&Scheduler::ObserveNode, this));
}

void Scheduler::ObservePod(const kube::Change& change) {
  if (change.before && (!change.after || change.after->uid() != change.before->uid())) {
    StopWaiting(change.before->uid());
    Release(*change.before);
  }
  if (!change.after) return;
  const Pod pod(*change.after);
  const std::string& uid = pod.uid();
  if (!change.before || change.before->uid() != uid) LearnRules(pod);
  const bool relabelled = change.before && change.before->labels() != pod.labels();
  if (AwaitsScheduling(pod)) {
    if (relabelled || (change.before && change.before->spec() != pod.spec())) StopWaiting(uid);
    if (!cache_.placed.contains(kube::SharedUid(pod)) && !waiting_.contains(uid)) Place(pod);
    return;
  }
  StopWaiting(uid);
  if (pod.IsFinished()) {
    Release(pod);
  } else if (!pod.node().empty()) {
    const auto placed = cache_.placed.find(kube::SharedUid(pod));
    if (placed == cache_.placed.end() || placed->second.node != pod.node()) {
      Release(pod);
      return Take({pod, pod.node(), pod.Requests()});
    }
    placed->second.pod = pod;
    if (cache_.has_pod_rules && (relabelled || pod.IsBeingDeleted())) RetryAllSoon();
  }
}

void Scheduler::ObserveNode(const kube::Change& change) {
  const std::string& name = change.latest().name();
  if (!change.after) {
    const auto gone = cache_.nodes.extract(name);
    if (!gone.mapped().empty()) used_on_missing_nodes_[name] = gone.mapped().used();
    std::erase_if(cache_.nominated, [&](const auto& entry) { return entry.second.node == name; });
    if (cache_.has_pod_rules) RetryAllSoon();
    return;
  }
  NodeInfo& node_info = cache_.nodes.try_emplace(name, *change.after).first->second;
  node_info.Update(*change.after);
  if (const auto early = used_on_missing_nodes_.extract(name)) node_info.Take(early.mapped());
  ScheduleWaitingPodsOn(node_info);
}

// Waiting pods that were alike may differ in a label that only now matters, so they are regrouped.
void Scheduler::LearnRules(const Pod& pod) {
  if (!HasPodRules(pod)) return;
  cache_.has_pod_rules = true;
  const std::size_t known = label_keys_.size();
  label_keys_.merge(LabelKeysReadBy(pod));
  if (label_keys_.size() == known) return;
  std::map<std::uint64_t, Pod> waiting;
  for (const auto& [key, backlog] : backlogs_)
    waiting.insert(backlog.pods.begin(), backlog.pods.end());
  for (const auto& [arrival, other] : waiting) PlaceAgain(other);
}

void Scheduler::Place(const Pod& pod) {
  PodInfo pod_info(pod);
  if (volume_binding_) pod_info.volumes = volume_binding_->NeedsOf(pod);
  cache_.has_pod_rules |= !pod_info.volumes.exclusive_claims.empty();
  if (backlogs_.empty() || !backlogs_.contains(pod_info.EquivalenceKey(label_keys_))) {
    if (const NodeInfo* node_info = FindNode(pod_info)) {
      Assign(pod, node_info->node().name(), std::move(pod_info.requests));
      return;
    }
  }
  if (backlogs_.empty()) reminder_ = clock_.After(kReminderPeriod, [this] { ExplainAgain(); });
  const std::string equivalence_key = pod_info.EquivalenceKey(label_keys_);
  const auto [backlog, is_new] = backlogs_.try_emplace(equivalence_key, Backlog{pod_info});
  if (is_new) backlog->second.explanation = Explain(pod_info);
  backlog->second.pods.emplace(++arrivals_, pod);
  waiting_[pod.uid()] = {equivalence_key, arrivals_};
  PreemptFor(pod_info);
  tasks_.Spawn(ReportUnschedulable(pod.key()));
  if (on_unschedulable_) on_unschedulable_();
}

void Scheduler::PlaceAgain(const Pod& pod) {
  if (!waiting_.contains(pod.uid())) return;
  StopWaiting(pod.uid());
  Place(pod);
}

NodeInfo* Scheduler::FindNode(const PodInfo& pod_info) {
  if (!pod_info.volumes.problem.empty()) return nullptr;
  const NodeFilter filter(pod_info, cache_);
  NodeInfo* best = nullptr;
  auto next = cache_.nodes.upper_bound(cursor_);
  for (std::size_t seen = 0; seen < cache_.nodes.size(); ++seen, ++next) {
    if (best != nullptr && seen >= kNodesCompared) break;
    if (next == cache_.nodes.end()) next = cache_.nodes.begin();
    cursor_ = next->first;
    NodeInfo& node_info = next->second;
    if ((best == nullptr || node_info.Load() < best->Load()) && filter.Fits(node_info))
      best = &node_info;
  }
  return best;
}

// Where pods have rules about each other, a change on one node can make room on any other.
void Scheduler::ScheduleWaitingPodsOn(NodeInfo& node_info) {
  if (cache_.has_pod_rules) {
    RetryAllSoon();
  } else {
    ScheduleWaitingPods([&](const PodInfo& pod_info) {
      return NodeFilter(pod_info, cache_).Fits(node_info) ? &node_info : nullptr;
    });
  }
  if (on_node_usage_) on_node_usage_(node_info);
}

void Scheduler::RetryAllSoon() {
  if (backlogs_.empty()) return;
  retry_ = clock_.After(
      0s, [this] { ScheduleWaitingPods(std::bind_front(&Scheduler::FindNode, this)); });
}

void Scheduler::ScheduleWaitingPods(
    const std::function<const NodeInfo*(const PodInfo&)>& find_node) {
  const auto place_in_line = [](const Backlog& backlog) {
    return std::pair(-backlog.pod_info.pod.priority(), backlog.pods.begin()->first);
  };
  while (true) {
    const Backlog* first = nullptr;
    const NodeInfo* home = nullptr;
    for (const auto& [equivalence_key, backlog] : backlogs_) {
      if (first != nullptr && place_in_line(*first) < place_in_line(backlog)) continue;
      if (const NodeInfo* found = find_node(backlog.pod_info)) {
        first = &backlog;
        home = found;
      }
    }
    if (first == nullptr) return;
    const Pod pod = first->pods.begin()->second;
    Assign(pod, home->node().name(), first->pod_info.requests);
    StopWaiting(pod.uid());
  }
}

void Scheduler::Assign(const Pod& pod, const std::string& node, Amounts requests) {
  Take({pod, node, std::move(requests)});
  tasks_.Spawn(Bind(pod, node));
}

void Scheduler::Take(Reservation reservation) {
  if (const auto home = cache_.nodes.find(reservation.node); home != cache_.nodes.end()) {
    home->second.Take(reservation.requests);
    if (on_node_usage_) on_node_usage_(home->second);
  } else {
    Add(used_on_missing_nodes_[reservation.node], reservation.requests);
  }
  lowest_priority_ = std::min(lowest_priority_, reservation.pod.priority());
  const SharedText uid = kube::SharedUid(reservation.pod);
  cache_.placed.emplace(uid, std::move(reservation));
  if (cache_.has_pod_rules) RetryAllSoon();
}

void Scheduler::Release(const kube::Object& pod) {
  const auto released = cache_.placed.extract(kube::SharedUid(pod));
  if (!released) return;
  const Reservation& room = released.mapped();
  if (const auto node_info = cache_.nodes.find(room.node); node_info != cache_.nodes.end()) {
    node_info->second.Free(room.requests);
    ScheduleWaitingPodsOn(node_info->second);
    return;
  }
  Amounts& stranded = used_on_missing_nodes_[room.node];
  Subtract(stranded, room.requests);
  if (AmountOf(stranded, "pods") == 0) used_on_missing_nodes_.erase(room.node);
}

void Scheduler::StopWaiting(const std::string& uid) {
  const auto withdrawn = waiting_.extract(uid);
  if (!withdrawn) return;
  const auto backlog = backlogs_.find(withdrawn.mapped().equivalence_key);
  backlog->second.pods.erase(withdrawn.mapped().arrival);
  if (backlog->second.pods.empty()) {
    backlogs_.erase(backlog);
  } else {
    backlog->second.pod_info.pod = backlog->second.pods.begin()->second;
  }
  if (backlogs_.empty()) reminder_.Cancel();
  if (cache_.nominated.erase(uid) > 0) RetryAllSoon();
}

void Scheduler::PreemptFor(const PodInfo& pod_info) {
  const Pod& pod = pod_info.pod;
  if (pod.priority() <= lowest_priority_ || !MayPreempt(pod) ||
      cache_.nominated.contains(pod.uid()))
    return;
  const Preemption plan = Preemption::Plan(pod_info, cache_, budgets_);
  if (plan.node.empty()) return;
  cache_.nominated.emplace(pod.uid(), Reservation{pod, plan.node, pod_info.requests});
  for (const Pod& victim : plan.victims) tasks_.Spawn(Preempt(victim, pod));
}

std::string Scheduler::Explain(const PodInfo& pod_info) const {
  const std::size_t nodes = cache_.nodes.size();
  if (nodes == 0) return "no nodes available to schedule pods";
  if (!pod_info.volumes.problem.empty()) {
    return fmt::format("0/{} nodes are available: {}. not found", nodes, pod_info.volumes.problem);
  }
  const NodeFilter filter(pod_info, cache_);
  std::map<std::string, int> reasons;
  for (const auto& [name, node_info] : cache_.nodes) {
    for (const std::string& reason : filter.Check(node_info).reasons) ++reasons[reason];
  }
  const std::string explanation =
      NodesUnavailableMessage(nodes, reasons) + " no new claims to deallocate";
  if (!MayPreempt(pod_info.pod)) {
    return explanation + ", preemption: not eligible due to preemptionPolicy=Never.";
  }
  const Preemption plan = Preemption::Plan(pod_info, cache_, budgets_);
  return plan.node.empty()
             ? explanation + ", preemption: " + NodesUnavailableMessage(nodes, plan.obstacles)
             : explanation;
}

void Scheduler::ExplainAgain() {
  for (auto& [equivalence_key, backlog] : backlogs_) {
    backlog.explanation = Explain(backlog.pod_info);
    PreemptFor(backlog.pod_info);
    for (const auto& [arrival, pod] : backlog.pods) tasks_.Spawn(ReportUnschedulable(pod.key()));
  }
  reminder_ = clock_.After(kReminderPeriod, [this] { ExplainAgain(); });
}

Task<> Scheduler::Bind(Pod pod, std::string node) {
  co_await clock_.Sleep(delay_.Sample(random_));
  const Status volumes =
      volume_binding_ ? co_await volume_binding_->BindClaims(pod, node) : Status();
  Json binding = {{"apiVersion", "v1"}, {"kind", "Binding"}};
  binding["metadata"]["name"] = pod.name();
  binding["metadata"]["uid"] = pod.uid();
  binding["target"]["kind"] = "Node";
  binding["target"]["name"] = node;
  if (volumes.ok() &&
      (co_await client_.Send("POST", kube::kPods, pod.key(), "binding", std::move(binding))).ok()) {
    client_.RecordNormal(pod, {"Scheduled", fmt::format("Successfully assigned {} to {}",
                                                        pod.key().ToString(), node)});
    co_return;
  }
  co_await clock_.Sleep(kBindRetry);
  const std::optional<kube::Object> latest = pods_.Get(pod.key());
  if (!latest || latest->uid() != pod.uid() || !Pod(*latest).node().empty()) co_return;
  if (!volumes.ok()) {
    client_.RecordWarning(
        pod, {"FailedScheduling",
              "running PreBind plugin \"VolumeBinding\": binding volumes: " + volumes.message()});
  }
  Release(pod);
  if (AwaitsScheduling(Pod(*latest))) Place(Pod(*latest));
}

Task<> Scheduler::Preempt(Pod victim, Pod preemptor) {
  co_await clock_.Sleep(delay_.Sample(random_));
  const std::optional<kube::Object> latest = pods_.Get(victim.key());
  if (!latest || latest->uid() != victim.uid() || latest->IsBeingDeleted()) co_return;
  Json conditions = At(latest->status(), "conditions");
  SetCondition(conditions,
               {"DisruptionTarget", "True", "PreemptionByScheduler",
                "default-scheduler: preempting to accommodate a higher priority pod"},
               clock_.Now());
  // The deletion is what counts, so it goes ahead even if this is lost to another write.
  std::ignore = co_await client_.ReportStatus(kube::kPods, *latest, {{"conditions", conditions}});
  co_await client_.DeleteWithRetries(kube::kPods, victim);
  client_.RecordNormal(victim, {"Preempted", fmt::format("Preempted by pod {} on node {}",
                                                         preemptor.uid(), Pod(*latest).node())});
}

Task<> Scheduler::ReportUnschedulable(kube::Key key) {
  co_await clock_.Sleep(delay_.Sample(random_));
  const std::optional<kube::Object> pod = pods_.Get(key);
  if (!pod || !waiting_.contains(pod->uid())) co_return;
  const std::string explanation = backlogs_.at(waiting_.at(pod->uid()).equivalence_key).explanation;
  client_.RecordWarning(*pod, {"FailedScheduling", explanation});
  Json conditions = At(pod->status(), "conditions");
  SetCondition(conditions, {"PodScheduled", "False", "Unschedulable", explanation}, clock_.Now());
  Json status = {{"conditions", conditions}};
  if (const auto nominated = cache_.nominated.find(pod->uid());
      nominated != cache_.nominated.end()) {
    status["nominatedNodeName"] = nominated->second.node;
  }
  const Status reported = co_await client_.ReportStatus(kube::kPods, *pod, std::move(status));
  if (reported.Is(kube::kConflict)) tasks_.Spawn(ReportUnschedulable(key));
}

}  // namespace arcsim::cluster
