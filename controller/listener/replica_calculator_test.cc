#include "controller/listener/replica_calculator.h"

#include <gtest/gtest.h>

namespace arcsim::listener {
namespace {

using ReplicasAndPatchId = std::pair<std::int64_t, std::int64_t>;

ReplicasAndPatchId Decide(ReplicaCalculator& target, const PollResult& poll) {
  const Decision decision = target.Next(poll);
  return {decision.replicas, decision.patch_id};
}

TEST(ReplicaCalculatorTest, FollowsTheLastCountAndAllowsScalingDownOnlyWhenIdle) {
  ReplicaCalculator target({.min = 1, .max = 4}, /*from_last_statistics=*/true);
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 0));
  EXPECT_EQ(Decide(target, {9}), ReplicasAndPatchId(4, 1));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(4, 2));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .started = 1}), ReplicasAndPatchId(1, 4));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

TEST(ReplicaCalculatorTest, OlderRuleKeepsItsTargetUntilAJobCompletes) {
  ReplicaCalculator target({.min = 1, .max = 4}, /*from_last_statistics=*/false);
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 0));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(3, 1));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(3, 2));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .completed = 1}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

}  // namespace
}  // namespace arcsim::listener
