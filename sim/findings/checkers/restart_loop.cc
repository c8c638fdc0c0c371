// Finds programs that keep starting, whether the kubelet restarts a container or a controller keeps
// replacing a pod of one name. A loop lasts for as long as restarts are no more than a window apart.

#include <fmt/format.h>

#include "sim/findings/checker.h"

namespace arcsim::sim {
namespace {

class RestartLoopChecker final : public Checker {
 public:
  explicit RestartLoopChecker(const Thresholds& thresholds) : thresholds_(thresholds) {}

  void Observe(Time now, const event::Any& happened, const State& /*state*/) override {
    if (const auto* container = std::get_if<event::Container>(&happened)) {
      Lives& lives = pods_[{container->ns, container->pod}];
      if (container->exit_code) {
        lives.ending = fmt::format("its container {} exited with code {}", container->container, *container->exit_code);
        lives.exited = true;
      } else if (!lives.started.insert(container->container).second) {
        Restart(now, {container->ns, container->pod}, lives);
      }
    }
    const auto* change = std::get_if<event::ObjectChanged>(&happened);
    if (change == nullptr || change->resource != "pods") return;
    const kube::Object pod = Latest(*change);
    if (change->before == nullptr) {
      Forget(now);
      const auto [known, is_new] = pods_.try_emplace(pod.key());
      known->second.started.clear();
      known->second.removed.reset();
      known->second.exited = false;
      if (!is_new) Restart(now, pod.key(), known->second);
    } else if (change->after == nullptr) {
      pods_[pod.key()].removed = now;
      removals_.emplace_back(now, pod.key());
    } else if (pod.IsBeingDeleted() && !kube::Object(change->before).IsBeingDeleted()) {
      Lives& lives = pods_[pod.key()];
      lives.deleter = lives.exited ? "" : change->user;
    }
  }

  void Report(const Inquiry& inquiry, FindingList& findings) const override {
    for (const auto& [pod, loop] : loops_) {
      if (inquiry.now() - loop.last > thresholds_.restart_window || !pods_.contains(pod)) continue;
      const Lives& lives = pods_.at(pod);
      const Trouble* error = inquiry.evidence().LastError(pod);
      Explanation why{{lives.ending}, "look at the container's log"};
      if (!lives.deleter.empty()) {
        why = {{fmt::format("it was deleted by {} while it was healthy", lives.deleter)},
               "stop whatever keeps deleting the pod or its owner; for a GitOps tool, keep its tracking "
               "label off them with flags.excludeLabelPropagationPrefixes"};
      } else if (error != nullptr) {
        why = FromError("it", *error).Behind(lives.ending);
      }
      findings.Add("restart-loop", "Pod " + pod.ToString(),
                   fmt::format("It has restarted {} times in {}", loop.count, Roughly(loop.last - loop.first)), why, pod.name);
    }
  }

 private:
  struct Lives {
    std::set<std::string> started;  // The containers of the present pod.
    std::vector<Time> restarts;     // Within the window.
    std::string ending = "it never started";
    bool exited = false;
    std::string deleter;  // If it was deleted before it had exited.
    std::optional<Time> removed;
  };

  void Restart(Time now, const kube::Key& pod, Lives& lives) {
    std::erase_if(lives.restarts, [&](Time restart) { return now - restart > thresholds_.restart_window; });
    if (lives.restarts.empty()) loops_.erase(pod);
    lives.restarts.push_back(now);
    if (const auto loop = loops_.find(pod); loop != loops_.end()) {
      loop->second.Recur(now, "");
    } else if (std::ssize(lives.restarts) >= thresholds_.restarts) {
      loops_[pod] = {.first = lives.restarts.front(), .last = now, .count = std::ssize(lives.restarts)};
    }
  }

  // Most pods never come back, and there may be a great many.
  void Forget(Time now) {
    for (; !removals_.empty() && now - removals_.front().first > thresholds_.restart_window; removals_.pop_front()) {
      const auto& [removed, pod] = removals_.front();
      const auto known = pods_.find(pod);
      if (known == pods_.end() || known->second.removed != removed) continue;
      pods_.erase(known);
      loops_.erase(pod);
    }
  }

  Thresholds thresholds_;
  std::map<kube::Key, Lives> pods_;
  std::map<kube::Key, Trouble> loops_;
  std::deque<std::pair<Time, kube::Key>> removals_;
};

}  // namespace

std::unique_ptr<Checker> MakeRestartLoopChecker(const Thresholds& thresholds) {
  return std::make_unique<RestartLoopChecker>(thresholds);
}

}  // namespace arcsim::sim
