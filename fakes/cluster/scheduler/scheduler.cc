#include "fakes/cluster/scheduler/scheduler.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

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

std::string Tally(std::size_t nodes, const std::map<std::string, int>& reasons) {
  Strings parts;
  for (const auto& [reason, count] : reasons) parts.push_back(fmt::format("{} {}", count, reason));
  std::ranges::sort(parts);
  return fmt::format("0/{} nodes are available: {}.", nodes, Join(parts, ", "));
}

}  // namespace

Scheduler::Scheduler(ControlPlane& plane, Delay delay)
    : clock_(plane.clock()),
      pods_(plane.caches().Of(kube::kPods)),
      client_(plane.ClientFor({"system:kube-scheduler", "kube-scheduler", "default-scheduler"})),
      delay_(delay),
      random_(plane.ForkRandom()),
      tasks_(clock_) {
  pods_.OnChange(std::bind_front(&Scheduler::ObservePod, this));
  plane.caches().Of(kube::kNodes).OnChange(std::bind_front(&Scheduler::ObserveNode, this));
}

void Scheduler::ObservePod(const kube::Change& change) {
  if (change.before && (!change.after || change.after->uid() != change.before->uid())) {
    StopWaiting(change.before->uid());
    Release(change.before->uid());
  }
  if (!change.after) return;
  const Pod pod(*change.after);
  const std::string& uid = pod.uid();
  if (AwaitsScheduling(pod)) {
    if (change.before && change.before->spec() != pod.spec()) StopWaiting(uid);
    if (!claims_.contains(uid) && !waiting_.contains(uid)) Place(pod);
    return;
  }
  StopWaiting(uid);
  if (pod.IsFinished()) {
    Release(uid);
  } else if (!pod.node().empty()) {
    const auto claim = claims_.find(uid);
    if (claim != claims_.end() && claim->second.node == pod.node()) return;
    Release(uid);
    Take(uid, {pod.node(), pod.Requests()});
  }
}

void Scheduler::ObserveNode(const kube::Change& change) {
  const std::string& name = change.latest().name();
  if (!change.after) {
    const auto gone = node_infos_.extract(name);
    if (!gone.mapped().empty()) used_on_missing_nodes_[name] = gone.mapped().used();
    return;
  }
  NodeInfo& node_info = node_infos_.try_emplace(name, *change.after).first->second;
  node_info.Update(*change.after);
  if (const auto early = used_on_missing_nodes_.extract(name)) node_info.Take(early.mapped());
  ScheduleWaitingPodsOn(node_info);
}

void Scheduler::Place(const Pod& pod) {
  PodInfo pod_info(pod);
  if (backlogs_.empty() || !backlogs_.contains(pod_info.EquivalenceKey())) {
    if (const NodeInfo* node_info = FindNode(pod_info)) {
      Assign(pod, node_info->node().name(), std::move(pod_info.requests));
      return;
    }
  }
  if (backlogs_.empty()) reminder_ = clock_.After(kReminderPeriod, [this] { ExplainAgain(); });
  const std::string equivalence_key = pod_info.EquivalenceKey();
  const auto [backlog, is_new] = backlogs_.try_emplace(equivalence_key, Backlog{pod_info});
  if (is_new) backlog->second.explanation = Explain(pod_info);
  backlog->second.pods.emplace(++arrivals_, pod);
  waiting_[pod.uid()] = {equivalence_key, arrivals_};
  tasks_.Spawn(ReportUnschedulable(pod.key()));
  if (on_unschedulable_) on_unschedulable_();
}

NodeInfo* Scheduler::FindNode(const PodInfo& pod_info) {
  NodeInfo* best = nullptr;
  auto next = node_infos_.upper_bound(cursor_);
  for (std::size_t seen = 0; seen < node_infos_.size(); ++seen, ++next) {
    if (best != nullptr && seen >= kNodesCompared) break;
    if (next == node_infos_.end()) next = node_infos_.begin();
    cursor_ = next->first;
    NodeInfo& node_info = next->second;
    if ((best == nullptr || node_info.Load() < best->Load()) && node_info.Fits(pod_info))
      best = &node_info;
  }
  return best;
}

void Scheduler::ScheduleWaitingPodsOn(NodeInfo& node_info) {
  const auto place_in_line = [](const Backlog& backlog) {
    return std::pair(-Int(backlog.pod_info.pod.spec(), "priority"), backlog.pods.begin()->first);
  };
  while (true) {
    const Backlog* first = nullptr;
    for (const auto& [equivalence_key, backlog] : backlogs_) {
      const bool ahead = first == nullptr || place_in_line(backlog) < place_in_line(*first);
      if (ahead && node_info.Fits(backlog.pod_info)) first = &backlog;
    }
    if (first == nullptr) break;
    const Pod pod = first->pods.begin()->second;
    Assign(pod, node_info.node().name(), first->pod_info.requests);
    StopWaiting(pod.uid());
  }
  if (on_node_usage_) on_node_usage_(node_info);
}

void Scheduler::Assign(const Pod& pod, const std::string& node, Amounts requests) {
  Take(pod.uid(), {node, std::move(requests)});
  tasks_.Spawn(Bind(pod, node));
}

void Scheduler::Take(const std::string& uid, Claim claim) {
  if (const auto node_info = node_infos_.find(claim.node); node_info != node_infos_.end()) {
    node_info->second.Take(claim.requests);
    if (on_node_usage_) on_node_usage_(node_info->second);
  } else {
    Add(used_on_missing_nodes_[claim.node], claim.requests);
  }
  claims_.emplace(uid, std::move(claim));
}

void Scheduler::Release(const std::string& uid) {
  const auto released = claims_.extract(uid);
  if (!released) return;
  const Claim& claim = released.mapped();
  if (const auto node_info = node_infos_.find(claim.node); node_info != node_infos_.end()) {
    node_info->second.Free(claim.requests);
    ScheduleWaitingPodsOn(node_info->second);
    return;
  }
  Amounts& stranded = used_on_missing_nodes_[claim.node];
  Subtract(stranded, claim.requests);
  if (AmountOf(stranded, "pods") == 0) used_on_missing_nodes_.erase(claim.node);
}

void Scheduler::StopWaiting(const std::string& uid) {
  const auto withdrawn = waiting_.extract(uid);
  if (!withdrawn) return;
  const auto backlog = backlogs_.find(withdrawn.mapped().equivalence_key);
  backlog->second.pods.erase(withdrawn.mapped().arrival);
  if (backlog->second.pods.empty()) backlogs_.erase(backlog);
  if (backlogs_.empty()) reminder_.Cancel();
}

std::string Scheduler::Explain(const PodInfo& pod_info) const {
  if (node_infos_.empty()) return "no nodes available to schedule pods";
  std::map<std::string, int> reasons;
  std::map<std::string, int> preemption;
  for (const auto& [name, node_info] : node_infos_) {
    const FitFailure failure = node_info.Check(pod_info);
    for (const std::string& reason : failure.reasons) ++reasons[reason];
    ++preemption[failure.fits_when_empty ? "No preemption victims found for incoming pod"
                                         : "Preemption is not helpful for scheduling"];
  }
  return fmt::format("{} no new claims to deallocate, preemption: {}",
                     Tally(node_infos_.size(), reasons), Tally(node_infos_.size(), preemption));
}

void Scheduler::ExplainAgain() {
  for (auto& [equivalence_key, backlog] : backlogs_) {
    backlog.explanation = Explain(backlog.pod_info);
    for (const auto& [arrival, pod] : backlog.pods) tasks_.Spawn(ReportUnschedulable(pod.key()));
  }
  reminder_ = clock_.After(kReminderPeriod, [this] { ExplainAgain(); });
}

Task<> Scheduler::Bind(Pod pod, std::string node) {
  co_await clock_.Sleep(delay_.Sample(random_));
  Json binding = {{"apiVersion", "v1"}, {"kind", "Binding"}};
  binding["metadata"]["name"] = pod.name();
  binding["metadata"]["uid"] = pod.uid();
  binding["target"]["kind"] = "Node";
  binding["target"]["name"] = node;
  if ((co_await client_.Send("POST", kube::kPods, pod.key(), "binding", std::move(binding))).ok()) {
    client_.RecordNormal(pod, {"Scheduled", fmt::format("Successfully assigned {} to {}",
                                                        pod.key().ToString(), node)});
    co_return;
  }
  co_await clock_.Sleep(kBindRetry);
  const std::optional<kube::Object> latest = pods_.Get(pod.key());
  if (!latest || latest->uid() != pod.uid() || !Pod(*latest).node().empty()) co_return;
  Release(pod.uid());
  if (AwaitsScheduling(Pod(*latest))) Place(Pod(*latest));
}

Task<> Scheduler::ReportUnschedulable(kube::Key key) {
  co_await clock_.Sleep(delay_.Sample(random_));
  const std::optional<kube::Object> pod = pods_.Get(key);
  if (!pod || !waiting_.contains(pod->uid())) co_return;
  const std::string explanation = backlogs_.at(waiting_.at(pod->uid()).equivalence_key).explanation;
  client_.RecordWarning(*pod, {"FailedScheduling", explanation});
  Json conditions = At(pod->status(), "conditions");
  SetCondition(conditions, {"PodScheduled", "False", "Unschedulable", explanation}, clock_.Now());
  const Status reported =
      co_await client_.ReportStatus(kube::kPods, *pod, {{"conditions", conditions}});
  if (reported.Is(kube::kConflict)) tasks_.Spawn(ReportUnschedulable(key));
}

}  // namespace arcsim::cluster
