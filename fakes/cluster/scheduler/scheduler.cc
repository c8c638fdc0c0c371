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
      actor_(plane.ActAs({"system:kube-scheduler", "kube-scheduler", "default-scheduler"})),
      delay_(delay),
      random_(plane.ForkRandom()),
      tasks_(clock_) {
  pods_.OnChange(std::bind_front(&Scheduler::ObservePod, this));
  plane.caches().Of(kube::kNodes).OnChange(std::bind_front(&Scheduler::ObserveNode, this));
}

void Scheduler::ObservePod(const kube::Change& change) {
  if (change.before && (!change.after || change.after->uid() != change.before->uid())) {
    Withdraw(change.before->uid());
    Release(change.before->uid());
  }
  if (!change.after) return;
  const Pod pod(*change.after);
  const std::string& uid = pod.uid();
  if (AwaitsScheduling(pod)) {
    if (change.before && change.before->spec() != pod.spec()) Withdraw(uid);
    if (!claims_.contains(uid) && !waiting_.contains(uid)) Place(pod);
    return;
  }
  Withdraw(uid);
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
    const auto gone = rooms_.extract(name);
    if (!gone.mapped().empty()) stranded_[name] = gone.mapped().used();
    return;
  }
  Room& room = rooms_.try_emplace(name, *change.after).first->second;
  room.Update(*change.after);
  if (const auto early = stranded_.extract(name)) room.Take(early.mapped());
  Offer(room);
}

void Scheduler::Place(const Pod& pod) {
  Demand demand(pod);
  if (backlogs_.empty() || !backlogs_.contains(demand.Shape())) {
    if (const Room* room = FindRoom(demand)) {
      Assign(pod, room->node().name(), std::move(demand.requests));
      return;
    }
  }
  if (backlogs_.empty()) reminder_ = clock_.After(kReminderPeriod, [this] { ExplainAgain(); });
  const std::string shape = demand.Shape();
  const auto [backlog, is_new] = backlogs_.try_emplace(shape, Backlog{demand});
  if (is_new) backlog->second.explanation = Explain(demand);
  backlog->second.pods.emplace(++arrivals_, pod);
  waiting_[pod.uid()] = {shape, arrivals_};
  tasks_.Spawn(ReportUnschedulable(pod.key()));
  if (on_unschedulable_) on_unschedulable_();
}

Room* Scheduler::FindRoom(const Demand& demand) {
  Room* best = nullptr;
  auto next = rooms_.upper_bound(cursor_);
  for (std::size_t seen = 0; seen < rooms_.size(); ++seen, ++next) {
    if (best != nullptr && seen >= kNodesCompared) break;
    if (next == rooms_.end()) next = rooms_.begin();
    cursor_ = next->first;
    Room& room = next->second;
    if ((best == nullptr || room.Load() < best->Load()) && room.Fits(demand)) best = &room;
  }
  return best;
}

void Scheduler::Offer(Room& room) {
  const auto place_in_line = [](const Backlog& backlog) {
    return std::pair(-Int(backlog.demand.pod.spec(), "priority"), backlog.pods.begin()->first);
  };
  while (true) {
    const Backlog* first = nullptr;
    for (const auto& [shape, backlog] : backlogs_) {
      const bool ahead = first == nullptr || place_in_line(backlog) < place_in_line(*first);
      if (ahead && room.Fits(backlog.demand)) first = &backlog;
    }
    if (first == nullptr) break;
    const Pod pod = first->pods.begin()->second;
    Assign(pod, room.node().name(), first->demand.requests);
    Withdraw(pod.uid());
  }
  if (on_room_) on_room_(room);
}

void Scheduler::Assign(const Pod& pod, const std::string& node, Amounts requests) {
  Take(pod.uid(), {node, std::move(requests)});
  tasks_.Spawn(Bind(pod, node));
}

void Scheduler::Take(const std::string& uid, Claim claim) {
  if (const auto room = rooms_.find(claim.node); room != rooms_.end()) {
    room->second.Take(claim.requests);
    if (on_room_) on_room_(room->second);
  } else {
    Add(stranded_[claim.node], claim.requests);
  }
  claims_.emplace(uid, std::move(claim));
}

void Scheduler::Release(const std::string& uid) {
  const auto released = claims_.extract(uid);
  if (!released) return;
  const Claim& claim = released.mapped();
  if (const auto room = rooms_.find(claim.node); room != rooms_.end()) {
    room->second.Free(claim.requests);
    Offer(room->second);
    return;
  }
  Amounts& stranded = stranded_[claim.node];
  Subtract(stranded, claim.requests);
  if (AmountOf(stranded, "pods") == 0) stranded_.erase(claim.node);
}

void Scheduler::Withdraw(const std::string& uid) {
  const auto withdrawn = waiting_.extract(uid);
  if (!withdrawn) return;
  const auto backlog = backlogs_.find(withdrawn.mapped().shape);
  backlog->second.pods.erase(withdrawn.mapped().arrival);
  if (backlog->second.pods.empty()) backlogs_.erase(backlog);
  if (backlogs_.empty()) reminder_.Cancel();
}

std::string Scheduler::Explain(const Demand& demand) const {
  if (rooms_.empty()) return "no nodes available to schedule pods";
  std::map<std::string, int> reasons;
  std::map<std::string, int> preemption;
  for (const auto& [name, room] : rooms_) {
    const Misfit misfit = room.Check(demand);
    for (const std::string& reason : misfit.reasons) ++reasons[reason];
    ++preemption[misfit.for_now ? "No preemption victims found for incoming pod"
                                : "Preemption is not helpful for scheduling"];
  }
  return fmt::format("{} no new claims to deallocate, preemption: {}",
                     Tally(rooms_.size(), reasons), Tally(rooms_.size(), preemption));
}

void Scheduler::ExplainAgain() {
  for (auto& [shape, backlog] : backlogs_) {
    backlog.explanation = Explain(backlog.demand);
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
  if ((co_await actor_.Send("POST", kube::kPods, pod.key(), "binding", std::move(binding))).ok()) {
    actor_.Note(pod, {"Scheduled",
                      fmt::format("Successfully assigned {} to {}", pod.key().ToString(), node)});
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
  const std::string explanation = backlogs_.at(waiting_.at(pod->uid()).shape).explanation;
  actor_.Warn(*pod, {"FailedScheduling", explanation});
  Json conditions = At(pod->status(), "conditions");
  SetCondition(conditions, {"PodScheduled", "False", "Unschedulable", explanation}, clock_.Now());
  const Status reported =
      co_await actor_.ReportStatus(kube::kPods, *pod, {{"conditions", conditions}});
  if (reported.Is(kube::kConflict)) tasks_.Spawn(ReportUnschedulable(key));
}

}  // namespace arcsim::cluster
