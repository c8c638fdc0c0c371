#pragma once

#include <vector>

#include "reports/results.h"
#include "sim/findings/diagnosis.h"
#include "sim/match/tally.h"
#include "sim/scenario/expectation.h"
#include "sim/scenario/waits.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// An expectation, held against a running world. It follows the trace, so asking whether it holds
// costs little however large the world is. Metrics and findings are gathered afresh each time.
class Check {
 public:
  struct Context {
    World& world;
    const Diagnosis& diagnosis;
    const Saved& saved;
    const Time& began;
  };

  Check(const Expectation& expectation, Context context);
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

  const Expectation& expectation() const { return expectation_; }

  // Starts to take in history, if its subject is one. That may be long before its step.
  void Listen();
  // Its step has come. What follows may be asked only between Start and Stop.
  void Start();
  void Stop();

  bool Holds();
  // Whether its answer can change as time passes, with nothing happening.
  bool AgesWithTime() const;
  // The first selected record, or null.
  SharedJson First() const;
  // What was expected, what was found, and the records that show why. For when Holds was false.
  reports::Failure Describe() const;

 private:
  void Subscribe();
  void Take(Time now, const event::Any& happened);
  void Take(Record record);
  void Gather();
  std::vector<Record> Present() const;
  bool CountHolds() const;
  std::string Expected() const;

  const Expectation& expectation_;
  Context context_;
  Tally tally_;
  Waits waits_;
  bool started_ = false;
  // History that cannot be judged until a value has been saved.
  std::vector<Record> held_back_;
  std::vector<Record> gathered_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
