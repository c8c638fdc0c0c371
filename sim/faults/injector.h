#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/faults/fault.h"

namespace arcsim::sim {

// Applies faults to a world, for as long as each lasts. A fault is triggered each time it acts on a
// request, pod, job or image. Messages and the trace call that a strike.
class FaultInjector {
 public:
  // `began` is the time from which the `time` of a request or call is counted.
  FaultInjector(World& world, const Saved& saved, const Time& began);
  FaultInjector(const FaultInjector&) = delete;
  FaultInjector& operator=(const FaultInjector&) = delete;
  ~FaultInjector();

  void Inject(Fault fault);
  // Ends the faults of this name, or all for "all".
  void Heal(const std::string& name);

  std::vector<Fault> RequiredButNotTriggered() const;

 private:
  struct Injected {
    Fault fault;
    bool active = false;
    std::int64_t skipped = 0;
    std::int64_t triggers = 0;
    // The pods that it has acted on or skipped, by UID and by the restart count of the first
    // container. A pod counts anew after a restart.
    std::set<std::pair<std::string, std::int64_t>> handled_pods;
    // It fires when the fault begins, and is then set again for its end.
    Timer timer;
  };

  // The active faults of one kind, oldest first.
  template <class Effect>
  std::vector<std::pair<Injected*, const Effect*>> Active();

  void Begin(Injected& injected);
  // Counts a match, and says whether it is one of the first `skip`.
  static bool Skips(Injected& injected);
  void CountTrigger(Injected& injected, const std::string& target, const kube::Key& pod = {});
  void End(Injected& injected);
  void UpdateConditions();

  RequestFault FaultForRequest(Subject subject, const event::Any& call);
  // Returns the pod that it will kill, if any.
  kube::Key ScheduleAfterEffects(const Fault::OnRequests& effect, const std::string& caller);
  bool Rejects(const kube::Object& pod);
  bool FailsPull(const std::string& image);

  void WatchPodsAndJobs();
  void OnEvent(const event::Any& happened);
  void CancelChangedJobs();
  void ActOnChangedPods();
  bool Selects(const Fault::OnPods& pods, const kube::Object& pod) const;

  World& world_;
  const Saved& saved_;
  const Time& began_;
  std::list<Injected> faults_;
  Conditions conditions_;
  std::set<kube::Key> changed_pods_;
  std::set<std::int64_t> changed_jobs_;
  // By name alone, since GitHub knows a runner by the name of its pod.
  std::map<std::string, std::set<kube::Key>> pods_by_name_;
  std::map<std::string, std::int64_t> job_on_runner_;
  Timer next_pass_;
  std::vector<Timer> kills_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
