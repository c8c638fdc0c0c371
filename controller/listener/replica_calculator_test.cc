#include "controller/listener/replica_calculator.h"

#include <gtest/gtest.h>

namespace arcsim::listener {
namespace {

using ReplicasAndPatchId = std::pair<std::int64_t, std::int64_t>;

ReplicaCalculator CalculatorOf(const std::string& version) {
  return {{.min = 1, .max = 4}, releases::ListenerTraitsOf({version})};
}

// The replicas are -1 if there is no patch.
ReplicasAndPatchId Decide(ReplicaCalculator& target, const PollResult& poll) {
  const Decision decision = target.Next(poll).value_or(Decision{.replicas = -1});
  return {decision.replicas, decision.patch_id};
}

TEST(ReplicaCalculatorTest, FollowsTheLastCountAndAllowsScalingDownOnlyWhenIdle) {
  ReplicaCalculator target = CalculatorOf("0.14.2");
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 0));
  EXPECT_EQ(Decide(target, {9}), ReplicasAndPatchId(4, 1));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(4, 2));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .started = 1}), ReplicasAndPatchId(1, 4));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

TEST(ReplicaCalculatorTest, OlderRuleKeepsItsTargetUntilAJobCompletes) {
  ReplicaCalculator target = CalculatorOf("0.13.1");
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 0));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(3, 1));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(3, 2));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .completed = 1}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

TEST(ReplicaCalculatorTest, Release091TakesAnEmptyPollForNoJobs) {
  ReplicaCalculator target = CalculatorOf("0.9.1");
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 0));
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 1));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
  EXPECT_EQ(Decide(target, {1}), ReplicasAndPatchId(2, 1));
}

TEST(ReplicaCalculatorTest, Release090PatchesOnlyForAChangeOrACompletion) {
  ReplicaCalculator target = CalculatorOf("0.9.0");
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 0));
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(-1, 0));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(-1, 0));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 2, .completed = 1}), ReplicasAndPatchId(3, 1));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 2));
}

}  // namespace
}  // namespace arcsim::listener
