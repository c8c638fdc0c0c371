#include "sim/match/history_log.h"

#include <deque>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/runtime/random.h"

namespace arcsim::sim {
namespace {

Json ValuesOf(const std::vector<SharedJson>& records) {
  Json values = Json::array();
  for (const SharedJson& record : records) values.push_back(*record);
  return values;
}

Json AccountOf(const MatchCounter& counter) {
  return {counter.selected(), counter.failing(), ValuesOf(counter.Selected({})),
          ValuesOf(counter.Failing()), ValuesOf(counter.Nearest({}))};
}

// One check, counted both from the log and by being shown every request.
struct CountedTwice {
  CountedTwice(const std::string& requests, const Saved& saved)
      : root(ParseYaml("{all: {code: 200}, requests: " + requests + "}", "t.yaml").front(),
             "t.yaml"),
        filter(Filter::Parse(root.Require("requests"), {"kept"})),
        all(Pattern::Parse(root.Require("all"), ShapeOf(Subject::kRequests))),
        logged(filter, all, saved),
        shown(filter, all, saved) {}

  Node root;
  Filter filter;
  Pattern all;
  MatchCounter logged;
  MatchCounter shown;
  bool started = false;
};

class HistoryLogTest : public ::testing::TestWithParam<int> {
 protected:
  void Open(const std::string& requests) {
    CountedTwice& check = checks_.emplace_back(requests, saved_);
    log_.Open(check.logged, check.filter.pattern.UsesSaved());
  }

  void MakeRequests() {
    for (int i = 0; i < GetParam(); ++i) {
      clock_.RunFor(1s);
      const event::Any request = event::ApiRequest{.verb = random_.Below(3) == 0 ? "create" : "get",
                                                   .name = fmt::format("n{}", random_.Below(20)),
                                                   .code = random_.Below(10) == 0 ? 404 : 200};
      trace_.Emit(request);
      for (CountedTwice& check : checks_) {
        const Record record = *ChangedRecord(check.filter, clock_.Now() - began_, request);
        check.shown.Update(record);
        if (check.started) check.logged.Update(record);
      }
    }
  }

  void StartAndCompareAll() {
    for (CountedTwice& check : checks_) {
      log_.Count(check.logged);
      check.started = true;
      MakeRequests();
    }
    for (CountedTwice& check : checks_) {
      log_.AddMisses(check.logged);
      EXPECT_EQ(AccountOf(check.logged), AccountOf(check.shown)) << check.filter.pattern.source();
    }
  }

 private:
  VirtualClock clock_;
  Trace trace_{clock_};
  Random random_{1};
  const Time began_ = clock_.Now();
  const Saved saved_ = {{"kept", "n7"}};
  std::deque<CountedTwice> checks_;
  HistoryLog log_{trace_, Subject::kRequests, saved_, began_};
};

TEST_P(HistoryLogTest, GivesTheCountsAndExamplesOfBeingShownEveryRecord) {
  for (const char* requests : {"{name: {$saved: kept}}", "{verb: create, name: n3}",
                               "{code: {$gte: 400}}", "{verb: create, name: n3}",
                               "{verb: patch, name: n3, code: 404}", "{}", "{time: {$lt: 3s}}"}) {
    Open(requests);
    MakeRequests();
  }
  StartAndCompareAll();
}

// With the second, the log fills up several times.
INSTANTIATE_TEST_SUITE_P(ShortAndLong, HistoryLogTest,
                         ::testing::Values(30, 3 * HistoryLog::kRecordsPerCheck));

}  // namespace
}  // namespace arcsim::sim
