#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "sim/findings/coverage.h"
#include "sim/findings/error_history.h"
#include "sim/findings/explanation.h"
#include "sim/findings/lifecycle_history.h"
#include "sim/findings/thresholds.h"

namespace arcsim::sim {

// All that a checker can read at one moment: the state, and the histories that led to it.
class Snapshot {
 public:
  Snapshot(Time now, const State& state, const ErrorHistory& errors,
           const LifecycleHistory& lifecycles, const Thresholds& thresholds,
           const Coverage& coverage)
      : now_(now),
        state_(state),
        errors_(errors),
        lifecycles_(lifecycles),
        thresholds_(thresholds),
        coverage_(coverage) {}

  const State& state() const { return state_; }
  const ErrorHistory& errors() const { return errors_; }
  const LifecycleHistory& lifecycles() const { return lifecycles_; }
  const Thresholds& thresholds() const { return thresholds_; }
  const Coverage& coverage() const { return coverage_; }

  // Checkers ask the time only through this. It notes the earliest time at which an answer would
  // change, and findings are cached until then.
  bool HasPassed(Duration duration, Time since) const;
  Time valid_until() const { return valid_until_; }
  // The opposite of HasPassed, but for a dump, which cannot show what came after it was taken.
  // There it counts back from that moment.
  bool IsRecent(Duration duration, Time since) const;
  // Whether there is such an error, and it has recurred within kMaxRetryInterval.
  bool IsCurrent(const Occurrences* error) const;

  std::vector<scaleset::ScaleSet> ScaleSets() const;
  std::vector<scaleset::Listener> Listeners() const;
  std::vector<scaleset::RunnerSet> RunnerSetsOf(const kube::Object& scale_set) const;
  std::vector<scaleset::Runner> RunnersOf(const kube::Object& runner_set) const;
  // Of every kind: the objects whose controller it is.
  const std::vector<kube::Object>& ControlledBy(const kube::Object& owner) const;
  // The newest, if it has several.
  std::optional<scaleset::Listener> ListenerOf(const kube::Object& scale_set) const;
  std::optional<scaleset::Listener> FindListener(const kube::Key& key) const;
  std::optional<scaleset::RunnerSet> FindRunnerSet(const kube::Key& key) const;
  std::optional<scaleset::Runner> FindRunner(const kube::Key& key) const;
  std::optional<scaleset::Pod> FindPod(const kube::Key& key) const;
  // The pods of the controllers that reconcile this kind of object, whatever namespace they watch.
  const std::vector<scaleset::Pod>& ControllersFor(const kube::Object& object) const;
  // Whether the stored roles allow the request, to its user or to a group of that user.
  bool IsGranted(const event::ApiRequest& request) const;

 private:
  Time now_;
  const State& state_;
  const ErrorHistory& errors_;
  const LifecycleHistory& lifecycles_;
  const Thresholds& thresholds_;
  const Coverage& coverage_;
  mutable Time valid_until_ = Time::max();
  // By whether they are legacy. They are found on first use, since most snapshots never ask.
  mutable std::map<bool, std::vector<scaleset::Pod>> controllers_;
  // Thousands of runners may ask for these. The first is by the uid of the owner.
  mutable std::map<std::string, std::vector<kube::Object>> controlled_;
  mutable std::map<Strings, bool> granted_;
};

}  // namespace arcsim::sim
