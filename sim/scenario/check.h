#pragma once

#include <map>
#include <optional>
#include <vector>

#include "reports/results.h"
#include "sim/findings/diagnosis.h"
#include "sim/match/history_log.h"
#include "sim/match/match_counter.h"
#include "sim/scenario/expectation.h"
#include "sim/scenario/job_waits.h"
#include "sim/scenario/metric_counter.h"
#include "sim/world/world.h"

namespace arcsim::sim {

// The ids of the findings that the filter could select.
Strings FindingIdsOf(const Filter& filter);

// Evaluates one expectation against a running world. It is updated from the trace, so asking
// whether it holds costs little however large the world is. Findings are polled each time, but
// only those that it could select. So are the metrics of real binaries.
class Check {
 public:
  struct Context {
    World& world;
    std::function<std::vector<reports::Finding>(const WantsFinding&)> findings;
    // There is one for each subject that is history.
    std::map<Subject, HistoryLog>& history;
    const Saved& saved;
    const Time& began;
    // It is shown the metrics or findings that are polled, among them all that have changed.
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
  SharedJson First();
  // What was expected, what was found, and the records that show why. For when Holds was false.
  reports::Failure Describe();

 private:
  HistoryLog* history() const;
  void OnEvent(Time now, const event::Any& happened);
  void Update(Record record);
  void PollRecords(const WantsFinding& wants);
  // Gives the counter the records that Holds skips for speed, but that First and Describe need.
  void CompleteRecords();
  std::vector<Record> Present() const;
  bool CountHolds(std::int64_t selected) const;
  std::string Expected() const;

  const Expectation& expectation_;
  Context context_;
  MatchCounter counter_;
  JobWaits waits_;
  std::optional<MetricCounter> metrics_;
  Strings finding_ids_;
  std::vector<Record> polled_;
  Trace::Subscription subscription_;
};

}  // namespace arcsim::sim
