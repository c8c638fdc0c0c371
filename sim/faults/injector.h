#pragma once

#include <list>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/faults/fault.h"

namespace arcsim::sim {

// Applies faults to a world, for as long as each lasts.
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

  // The faults that had to strike and have not.
  std::vector<Fault> Unstruck() const;

 private:
  struct Injected {
    Fault fault;
    bool active = false;
    std::int64_t skipped = 0;
    std::int64_t strikes = 0;
    // Each pod's UID, and how often its first container had restarted when it was struck.
    std::set<std::pair<std::string, std::int64_t>> struck_pods;
    // Until it begins, and then until it expires.
    Timer timer;
  };

  // The active faults of one kind, oldest first.
  template <class Effect>
  std::vector<std::pair<Injected*, const Effect*>> Active();

  void Begin(Injected& injected);
  // Whether this chance to strike is one of those that the fault lets go by.
  static bool Skips(Injected& injected);
  void CountStrike(Injected& injected, const std::string& target);
  void End(Injected& injected);
  void ApplyLastingEffects();

  Interference Interfere(Subject subject, const event::Any& call);
  void FollowUp(const Fault::Traffic& traffic, const std::string& caller);
  bool Rejects(const kube::Object& pod);
  bool FailsPull(const std::string& image);

  void WatchForVictims();
  void Notice(const event::Any& happened);
  void CancelNoticedJobs();
  void StrikeNoticedPods();
  bool CanStrike(const Fault::Pods& pods, const kube::Object& pod) const;

  World& world_;
  const Saved& saved_;
  const Time& began_;
  std::list<Injected> faults_;
  std::set<kube::Key> noticed_pods_;
  std::set<std::int64_t> noticed_jobs_;
  // By name alone, since GitHub knows a runner by the name of its pod.
  std::map<std::string, std::set<kube::Key>> pods_by_name_;
  std::map<std::string, std::int64_t> job_on_runner_;
  Timer next_strike_;
  std::vector<Timer> kills_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
