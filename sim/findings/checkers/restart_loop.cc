// Finds programs that keep starting, whether the kubelet restarts a container or a controller keeps
// replacing a pod of one name. A loop lasts for as long as restarts are no more than a window
// apart.

#include <deque>

#include "controller/names/kinds.h"
#include "core/kube/key_index.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

// A dump has only the count of the kubelet's restarts, and the last run. They are a loop if that
// run was short and has only just ended; if not, this is 0.
std::int64_t RestartsInLoop(const Snapshot& snapshot, const kube::Object& pod,
                            const Termination& last) {
  const Thresholds& thresholds = snapshot.thresholds();
  const char* list = last.kind == Termination::Kind::kInitContainerExited ? "initContainerStatuses"
                                                                          : "containerStatuses";
  const Json& status = FindItem(At(pod.status(), list), "name", last.container);
  const Time started =
      ParseTime(Text(status, "lastState", "terminated", "startedAt")).value_or(Time());
  const bool loops = Int(status, "restartCount") >= thresholds.restarts &&
                     snapshot.IsRecent(thresholds.restart_window, last.time) &&
                     last.time - started < thresholds.restart_window;
  return loops ? Int(status, "restartCount") : 0;
}

class RestartLoopChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Snapshot& snapshot) override {
    const auto* container = std::get_if<event::Container>(&happened);
    if (container != nullptr && !container->exit_code) {
      const kube::Key pod{container->ns, container->pod};
      if (!pods_[pod].started.insert(container->container).second) Restart(now, pod, snapshot);
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || (change->before != nullptr && change->after != nullptr)) return;
    if (change->resource == kube::kPods.plural)
      NotePod(now, Latest(*change).key(), change->after != nullptr, snapshot);
    if (change->resource == names::kListeners.plural && change->after != nullptr)
      NoteListener(Latest(*change));
  }

  void Report(const Snapshot& snapshot, FindingList& findings) override {
    const Thresholds& thresholds = snapshot.thresholds();
    const auto add = [&](reports::Symptom symptom, const Termination& termination) {
      findings.Add({.object = KindAndName(kube::kPods.kind, termination.pod),
                    .symptom = std::move(symptom),
                    .why = ExplainTermination(snapshot, termination),
                    .name = termination.pod.name});
    };
    std::erase_if(loops_, [&](const auto& loop) {
      return !snapshot.IsRecent(thresholds.restart_window, loop.second.restarts.last);
    });
    for (const auto& [pod, loop] : loops_) {
      const std::int64_t seconds = (loop.restarts.last - loop.restarts.first) / 1s;
      add({"pod-restarts", {{"restarts", loop.restarts.count}, {"seconds", seconds}}},
          loop.termination);
    }
    if (snapshot.coverage().is_dump()) {
      for (const auto& [key, pod] : snapshot.state().objects(kube::kPods.kind)) {
        const Termination* last = snapshot.lifecycles().LastTermination(key);
        if (last == nullptr || loops_.contains(key)) continue;
        if (const std::int64_t restarts = RestartsInLoop(snapshot, pod, *last); restarts > 0) {
          const std::int64_t seconds = (last->time - pod.created()) / 1s;
          add({"pod-restarts", {{"restarts", restarts}, {"seconds", seconds}}}, *last);
        }
      }
    }
    // A runner that exits 0 is taken to have finished, so the next attempt has another name.
    for (const auto& [prefix, termination] : snapshot.lifecycles().failed_starts()) {
      const auto looping = loops_.lower_bound({termination.pod.ns, prefix});
      if (looping != loops_.end() && looping->first.name.starts_with(prefix)) continue;
      if (termination.streak <= thresholds.restarts ||
          !snapshot.IsRecent(thresholds.restart_window, termination.time))
        continue;
      const std::int64_t seconds = (termination.time - termination.streak_began) / 1s;
      add({"runners-end-early", {{"runners", termination.streak}, {"seconds", seconds}}},
          termination);
    }
  }

 private:
  struct Starts {
    std::set<std::string> started;  // The containers of the present pod.
    std::vector<Time> restarts;     // Within the window.
    std::optional<Time> removed;
  };
  struct Loop {
    Occurrences restarts;
    Termination termination;
  };

  void NotePod(Time now, const kube::Key& pod, bool created, const Snapshot& snapshot) {
    if (!created) {
      pods_[pod].removed = now;
      removals_.emplace_back(now, pod);
      return;
    }
    Forget(now - snapshot.thresholds().restart_window);
    const auto [starts, is_new] = pods_.try_emplace(pod);
    starts->second.started.clear();
    starts->second.removed.reset();
    if (!is_new) Restart(now, pod, snapshot);
  }

  // Each change to a scale set replaces its listener, which does not count as a restart.
  void NoteListener(const kube::Object& listener) {
    const auto [earlier, is_new] = listeners_.try_emplace(listener.key(), listener);
    if (earlier->second.spec() != listener.spec() ||
        earlier->second.annotations() != listener.annotations()) {
      pods_.erase(listener.key());
      loops_.erase(listener.key());
    }
    earlier->second = listener;
  }

  void Restart(Time now, const kube::Key& pod, const Snapshot& snapshot) {
    const Termination* termination = snapshot.lifecycles().LastTermination(pod);
    if (termination == nullptr) return;
    std::vector<Time>& restarts = pods_[pod].restarts;
    std::erase_if(restarts, [&](Time restart) {
      return now - restart >= snapshot.thresholds().restart_window;
    });
    if (restarts.empty()) loops_.erase(pod);
    restarts.push_back(now);
    if (const auto loop = loops_.find(pod); loop != loops_.end()) {
      loop->second.restarts.Add(now);
      loop->second.termination = *termination;
    } else if (std::ssize(restarts) >= snapshot.thresholds().restarts) {
      loops_.emplace(pod, Loop{{restarts.front(), now, std::ssize(restarts)}, *termination});
    }
  }

  // Bounds the memory used, since most pods that are removed never come back.
  void Forget(Time removed_before) {
    for (; !removals_.empty() && removals_.front().first < removed_before; removals_.pop_front()) {
      const auto& [removed, pod] = removals_.front();
      const auto starts = pods_.find(pod);
      if (starts != pods_.end() && starts->second.removed == removed) pods_.erase(starts);
    }
  }

  kube::KeyIndex<Starts> pods_;
  std::map<kube::Key, Loop> loops_;
  std::map<kube::Key, kube::Object> listeners_;
  std::deque<std::pair<Time, kube::Key>> removals_;
};

}  // namespace

std::unique_ptr<Checker> MakeRestartLoopChecker() { return std::make_unique<RestartLoopChecker>(); }

}  // namespace arcsim::sim
