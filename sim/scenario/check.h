#pragma once

#include <vector>

#include "reports/results.h"
#include "sim/findings/diagnosis.h"
#include "sim/match/match_counter.h"
#include "sim/scenario/expectation.h"
#include "sim/scenario/job_waits.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// Evaluates one expectation against a running world. It is updated from the trace, so asking
// whether it holds costs little however large the world is. Only metrics and findings are polled
// each time.
class Check {
 public:
  struct Context {
    World& world;
    std::function<std::vector<reports::Finding>()> findings;
    const Saved& saved;
    const Time& began;
    // It is shown the metrics or findings each time that they are polled.
    std::function<void(Subject, const std::vector<Json>&)> on_poll;
  };

  Check(const Expectation& expectation, Context context);
  Check(const Check&) = delete;
  Check& operator=(const Check&) = delete;

  const Expectation& expectation() const { return expectation_; }

  // Starts to count requests, calls or logs, if those are its subject. That may be long before its
  // step.
  void RecordHistory();
  // Start is called when its step begins. The methods below are for between Start and Stop.
  void Start();
  void Stop();

  bool Holds();
  // Whether its answer can change as time passes, with nothing happening.
  bool ChangesWithTime() const;
  // The first selected record, or null.
  SharedJson First() const;
  // What was expected, what was found, and the records that show why. For when Holds was false.
  reports::Failure Describe() const;

 private:
  void Subscribe();
  void OnEvent(Time now, const event::Any& happened);
  void Update(Record record);
  void PollRecords();
  std::vector<Record> Present() const;
  bool CountHolds() const;
  std::string Expected() const;

  const Expectation& expectation_;
  Context context_;
  MatchCounter counter_;
  JobWaits waits_;
  bool started_ = false;
  // Records that cannot be matched yet, since the pattern uses a value that is not saved yet.
  std::vector<Record> deferred_;
  std::vector<Record> polled_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
