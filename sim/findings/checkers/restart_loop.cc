// Finds programs that keep starting, whether the kubelet restarts a container or a controller keeps
// replacing a pod of one name. A loop lasts for as long as restarts are no more than a window
// apart.

#include <deque>

#include <fmt/format.h>

#include "sim/findings/causes/causes.h"
#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class RestartLoopChecker final : public Checker {
 public:
  void Observe(Time now, const event::Any& happened, const Inquiry& known) override {
    const auto* container = std::get_if<event::Container>(&happened);
    if (container != nullptr && !container->exit_code) {
      const kube::Key pod{container->ns, container->pod};
      if (!pods_[pod].started.insert(container->container).second) Restart(now, pod, known);
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || (change->before != nullptr && change->after != nullptr)) return;
    if (change->resource == "pods")
      NotePod(now, Latest(*change).key(), change->after != nullptr, known);
    if (change->resource == "autoscalinglisteners" && change->after != nullptr)
      NoteListener(Latest(*change));
  }

  void Report(const Inquiry& inquiry, FindingList& findings) override {
    const Thresholds& thresholds = inquiry.thresholds();
    const auto add = [&](const kube::Key& pod, std::string summary, const Ending& ending) {
      findings.Add({.id = "restart-loop",
                    .object = "Pod " + pod.ToString(),
                    .summary = std::move(summary),
                    .why = WhyEnded(inquiry, pod, ending),
                    .name = pod.name});
    };
    std::erase_if(loops_, [&](const auto& loop) {
      return inquiry.HasPassed(thresholds.restart_window, loop.second.restarts.last);
    });
    for (const auto& [pod, loop] : loops_) {
      add(pod,
          fmt::format("It has restarted {} times in {}", loop.restarts.count,
                      Roughly(loop.restarts.last - loop.restarts.first)),
          loop.ending);
    }
    // A runner that exits 0 is taken to have finished, so the next attempt has another name.
    for (const auto& [prefix, failed] : inquiry.lives().failed_starts()) {
      const auto& [pod, ending] = failed;
      const auto looping = loops_.lower_bound({pod.ns, prefix});
      if (looping != loops_.end() && looping->first.name.starts_with(prefix)) continue;
      if (ending.streak <= thresholds.restarts ||
          inquiry.HasPassed(thresholds.restart_window, ending.time))
        continue;
      add(pod,
          fmt::format("It is the last of {} runners in {} to end before taking a job",
                      ending.streak, Roughly(ending.time - ending.streak_began)),
          ending);
    }
  }

 private:
  struct Starts {
    std::set<std::string> started;  // The containers of the present pod.
    std::vector<Time> restarts;     // Within the window.
    std::optional<Time> removed;
  };
  struct Loop {
    Trouble restarts;
    Ending ending;
  };

  void NotePod(Time now, const kube::Key& pod, bool created, const Inquiry& known) {
    if (!created) {
      pods_[pod].removed = now;
      removals_.emplace_back(now, pod);
      return;
    }
    Forget(now - known.thresholds().restart_window);
    const auto [starts, is_new] = pods_.try_emplace(pod);
    starts->second.started.clear();
    starts->second.removed.reset();
    if (!is_new) Restart(now, pod, known);
  }

  // Each change of a scale set replaces its listener, and that is a fresh start.
  void NoteListener(const kube::Object& listener) {
    const auto [earlier, is_new] = listeners_.try_emplace(listener.key(), listener);
    if (earlier->second.spec() != listener.spec() ||
        earlier->second.annotations() != listener.annotations()) {
      pods_.erase(listener.key());
      loops_.erase(listener.key());
    }
    earlier->second = listener;
  }

  void Restart(Time now, const kube::Key& pod, const Inquiry& known) {
    const Ending* ending = known.lives().LastEnding(pod);
    if (ending == nullptr) return;
    std::vector<Time>& restarts = pods_[pod].restarts;
    std::erase_if(restarts,
                  [&](Time restart) { return now - restart >= known.thresholds().restart_window; });
    if (restarts.empty()) loops_.erase(pod);
    restarts.push_back(now);
    if (const auto loop = loops_.find(pod); loop != loops_.end()) {
      loop->second.restarts.Recur(now);
      loop->second.ending = *ending;
    } else if (std::ssize(restarts) >= known.thresholds().restarts) {
      loops_[pod] = {{.first = restarts.front(), .last = now, .count = std::ssize(restarts)},
                     *ending};
    }
  }

  // Most pods never come back, and there may be a great many.
  void Forget(Time removed_before) {
    for (; !removals_.empty() && removals_.front().first < removed_before; removals_.pop_front()) {
      const auto& [removed, pod] = removals_.front();
      const auto starts = pods_.find(pod);
      if (starts != pods_.end() && starts->second.removed == removed) pods_.erase(starts);
    }
  }

  std::map<kube::Key, Starts> pods_;
  std::map<kube::Key, Loop> loops_;
  std::map<kube::Key, kube::Object> listeners_;
  std::deque<std::pair<Time, kube::Key>> removals_;
};

}  // namespace

std::unique_ptr<Checker> MakeRestartLoopChecker() { return std::make_unique<RestartLoopChecker>(); }

}  // namespace arcsim::sim
