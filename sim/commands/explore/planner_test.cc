#include "sim/commands/explore/planner.h"

#include <gmock/gmock.h>

#include "core/base/encoding.h"
#include "core/base/yaml.h"

namespace arcsim::explore {
namespace {

sim::FaultTargets SomeTargets() {
  const Json create = {{"verb", "create"}};
  return {.points = {{"requests", create, 0},
                     {"requests", create, 1},
                     {"calls", {{"operation", "poll"}}, 0}},
          .pods = 6,
          .jobs = 4,
          .length = 200s};
}

TEST(PlannerTest, EveryOtherRunHasOneFaultAndTheFirstOfEachWriteComesFirst) {
  const Planner planner(SomeTargets(), {"cacheLag", "evict", "kill"}, 1);
  Json faults;
  for (std::size_t i = 0; i < planner.systematic_runs(); ++i) {
    const Plan plan = planner.PlanOf(2 * i);
    ASSERT_EQ(plan.faults.size(), 1);
    faults.push_back(plan.faults.front());
  }
  EXPECT_EQ(faults, ParseYamlValue(R"(
- {requests: {verb: create}, skip: 0, times: 1, optional: true, killCaller: true}
- {requests: {verb: create}, skip: 0, times: 1, optional: true, holdCaches: 3s}
- {calls: {operation: poll}, skip: 0, times: 1, optional: true, killCaller: true}
- {requests: {verb: create}, skip: 1, times: 1, optional: true, killCaller: true}
- {requests: {verb: create}, skip: 1, times: 1, optional: true, holdCaches: 3s})"));
}

// A search is repeated by giving its seed, so a seed must go on giving the same runs.
TEST(PlannerTest, ASeedGivesTheRunsThatItAlwaysHas) {
  const Strings kinds = {"kill",  "loseReply", "cacheLag", "order",  "errors",
                         "evict", "reject",    "crash",    "vanish", "cancel"};
  EXPECT_TRUE(std::equal(kinds.begin(), kinds.end(), FaultKinds().begin()));
  const Planner planner(SomeTargets(), kinds, 1);
  std::string text;
  for (std::size_t run = 0; run < 1000; ++run) {
    const Plan plan = planner.PlanOf(run);
    text += std::to_string(plan.seed) + Dump(plan.faults);
  }
  EXPECT_EQ(Sha256Hex(text), "a77240fd5eac2846f54ed8e952badb10e19aaa0dc8977c2866c2bfc384dabe96");
}

}  // namespace
}  // namespace arcsim::explore
