#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

using RoleAggregationTest = ClusterTest;

TEST_F(RoleAggregationTest, FollowsTheRolesThatItSelects) {
  Start();
  Create(R"({kind: ClusterRole, metadata: {name: all},
             aggregationRule: {clusterRoleSelectors: [{matchLabels: {into: all}}]}})");
  for (const std::string name : {"one", "twin"}) {
    Create("{kind: ClusterRole, metadata: {name: " + name + R"(, labels: {into: all}},
            rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]})");
  }
  EXPECT_THAT(Items(Get("ClusterRole", "all").json(), "rules"), testing::SizeIs(1));

  Delete("ClusterRole", "one");
  Patch("ClusterRole", "twin", "{metadata: {labels: null}}");
  EXPECT_THAT(Items(Get("ClusterRole", "all").json(), "rules"), testing::IsEmpty());
}

}  // namespace
}  // namespace arcsim::cluster
