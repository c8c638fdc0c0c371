#include "sim/commands/explore/shrink.h"

#include <gtest/gtest.h>

#include "core/base/yaml.h"

namespace arcsim::explore {
namespace {

Trial TrialWith(const std::string& faults, int jobs) {
  Trial trial;
  trial.plan.faults = AsItems(ParseYamlValue(faults));
  trial.script.steps.push_back({{"jobs", {{"count", jobs}}}});
  return trial;
}

std::int64_t JobsOf(const Trial& trial) { return Int(trial.script.steps.at(0), "jobs", "count"); }

Json FaultThatDoes(const Trial& trial, const std::string& action) {
  const Json faults = trial.plan.faults;
  return FindItem(faults, "do", action);
}

TEST(ShrinkTest, KeepsOnlyTheFaultsAndJobsThatTheFailureNeeds) {
  const Trial shrunk =
      Shrink(TrialWith("[{do: a}, {do: b}, {do: c}, {do: d}]", 20), [](const Trial& trial) {
        return !FaultThatDoes(trial, "b").is_null() && !FaultThatDoes(trial, "d").is_null() &&
               JobsOf(trial) >= 3;
      });
  EXPECT_EQ(Json(shrunk.plan.faults), ParseYamlValue("[{do: b}, {do: d}]"));
  EXPECT_EQ(JobsOf(shrunk), 3);
}

TEST(ShrinkTest, MakesAFaultStrikeFewerTimes) {
  const Trial shrunk = Shrink(TrialWith("[{do: a, times: 6}]", 1), [](const Trial& trial) {
    return Int(FaultThatDoes(trial, "a"), "times") >= 2;
  });
  EXPECT_EQ(Json(shrunk.plan.faults), ParseYamlValue("[{do: a, times: 2}]"));
}

TEST(ShrinkTest, MakesAFaultStrikeEarlierSoThatFewerJobsReachIt) {
  const Trial shrunk = Shrink(TrialWith("[{do: a, skip: 7}]", 8), [](const Trial& trial) {
    const Json fault = FaultThatDoes(trial, "a");
    return !fault.is_null() && Int(fault, "skip") < JobsOf(trial);
  });
  EXPECT_EQ(Json(shrunk.plan.faults), ParseYamlValue("[{do: a, skip: 0}]"));
  EXPECT_EQ(JobsOf(shrunk), 1);
}

TEST(ShrinkTest, LeavesATrialThatNoSmallerOneMatches) {
  const Trial trial = TrialWith("[{do: a, times: 3, skip: 2}]", 4);
  const Trial shrunk = Shrink(trial, [](const Trial& /*smaller*/) { return false; });
  EXPECT_EQ(shrunk.plan.faults, trial.plan.faults);
  EXPECT_EQ(JobsOf(shrunk), 4);
}

}  // namespace
}  // namespace arcsim::explore
