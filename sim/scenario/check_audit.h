#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/match/terms.h"
#include "sim/scenario/known_names.h"
#include "sim/scenario/scenario.h"

namespace arcsim::sim {

// Finds the checks that passed without having tested anything. They are judged when the run is
// over, since a name may first appear after the check that gives it. It follows the trace only for
// what the scenario's checks make necessary. Checks are given by their index in the scenario.
class CheckAudit {
 public:
  CheckAudit(const Scenario& scenario, World& world);

  // Called before each step, and with the records of each poll for metrics or findings.
  void LookForMetrics();
  void ObservePoll(Subject subject, const std::vector<Json>& records);

  // Whether a poll must include these findings, whichever check it is for.
  bool WantsFinding(std::string_view id) const;

  // An `expect` held without waiting.
  void HeldAtOnce(std::size_t check);
  // An `always` holds from now on.
  void BeganAlways(std::size_t check);

  // The notes, each with its location. Throws InputError if the scenario's format refuses a check.
  Strings Conclude();

 private:
  struct Audited {
    const Expectation* expectation = nullptr;
    // Those that make the check pass if they match nothing.
    std::vector<Term> absent_terms;
    // It is `count: 0` with `within` and no `for`, and has not been seen to select anything. Once
    // it has, it is a wait for something to go away, which may well be gone already.
    bool may_mean_for = false;
    bool held_at_once = false;
    std::optional<Time> always_since;
    Strings finding_ids;
  };

  void Observe(const event::Any& happened);
  std::optional<std::string> ExplainVacuous(const Audited& check) const;
  const std::vector<SharedJson>& CrdsOf(const std::string& kind) const;

  const Scenario& scenario_;
  World& world_;
  std::vector<Audited> checks_;
  // The checks with `may_mean_for` that are still watched. A matching record clears the flag.
  std::vector<Audited*> watched_;
  std::optional<KnownNames> names_;
  bool awaits_metrics_ = false;
  // By kind, each version that was stored.
  std::map<std::string, std::vector<SharedJson>> crds_;
  // By kind, the keys that were written and dropped. A check for one of these tests the pruning.
  std::map<std::string, std::set<std::string>> pruned_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
