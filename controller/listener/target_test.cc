#include "controller/listener/target.h"

#include <gtest/gtest.h>

namespace arcsim::listener {
namespace {

using ReplicasAndPatchId = std::pair<std::int64_t, std::int64_t>;

ReplicasAndPatchId Decide(Target& target, const Batch& batch) {
  const Decision decision = target.Next(batch);
  return {decision.replicas, decision.patch_id};
}

TEST(TargetTest, FollowsTheLastCountAndAllowsScalingDownOnlyWhenIdle) {
  Target target({.min = 1, .max = 4}, /*from_last_statistics=*/true);
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 0));
  EXPECT_EQ(Decide(target, {9}), ReplicasAndPatchId(4, 1));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(4, 2));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .started = 1}), ReplicasAndPatchId(1, 4));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

TEST(TargetTest, OlderRuleKeepsItsTargetUntilAJobCompletes) {
  Target target({.min = 1, .max = 4}, /*from_last_statistics=*/false);
  EXPECT_EQ(Decide(target, {2}), ReplicasAndPatchId(3, 0));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(3, 1));
  EXPECT_EQ(Decide(target, {0}), ReplicasAndPatchId(3, 2));
  EXPECT_EQ(Decide(target, {.assigned_jobs = 0, .completed = 1}), ReplicasAndPatchId(1, 3));
  EXPECT_EQ(Decide(target, {}), ReplicasAndPatchId(1, 0));
}

}  // namespace
}  // namespace arcsim::listener
