#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

class NodeLifecycleTest : public ClusterTest {
 protected:
  void LoseNodeOfRunningPod() {
    Start();
    CreatePod("p");
    clock.RunFor(kStartUp);
    ASSERT_TRUE(cluster->Strike({"default", "p"}, PodFault::kLoseNode));
  }
};

TEST_F(NodeLifecycleTest, PodsOfALostNodeStayTerminatingUntilTheNodeIsDeleted) {
  options.nodes = {{.name = "metal"}, {.name = "other", .pods = 0}};
  LoseNodeOfRunningPod();
  clock.RunFor(49s);
  EXPECT_TRUE(GetPod("p").IsReady());
  clock.RunFor(2s);
  EXPECT_FALSE(GetPod("p").IsReady());
  EXPECT_EQ(Text(FindCondition(Get("Node", "metal-1").status(), "Ready"), "status"), "Unknown");

  clock.RunFor(298s);
  EXPECT_FALSE(GetPod("p").IsBeingDeleted());
  clock.RunFor(24h);
  EXPECT_TRUE(GetPod("p").IsBeingDeleted());
  EXPECT_EQ(GetPod("p").phase(), "Running");

  Delete("Node", "metal-1");
  clock.RunFor(3min);
  EXPECT_FALSE(Exists("Pod", "p"));
  EXPECT_TRUE(Exists("Node", "metal-2"));
}

TEST_F(NodeLifecycleTest, NothingIsEvictedWhileNoNodeIsReady) {
  options.nodes = {{.name = "metal"}};
  LoseNodeOfRunningPod();
  clock.RunFor(24h);
  EXPECT_FALSE(GetPod("p").IsBeingDeleted());
  Create(
      "{kind: Node, metadata: {name: new}, status: {conditions: [{type: Ready, status: 'True'}]}}");
  clock.RunFor(301s);
  EXPECT_TRUE(GetPod("p").IsBeingDeleted());
}

TEST_F(NodeLifecycleTest, AnOutOfServiceTaintFreesThePodsOfALostNode) {
  options.nodes = {{.name = "metal"}};
  LoseNodeOfRunningPod();
  clock.RunFor(1min);
  Patch("Node", "metal-1",
        "{spec: {taints: [{key: node.kubernetes.io/out-of-service, effect: NoExecute}]}}");
  clock.RunFor(1s);
  EXPECT_FALSE(Exists("Pod", "p"));
}

TEST_F(NodeLifecycleTest, AScalableGroupReplacesALostNode) {
  LoseNodeOfRunningPod();
  clock.RunFor(1min);
  CreatePod("next");
  clock.RunFor(3min);
  EXPECT_TRUE(GetPod("next").IsReady());

  clock.RunFor(20min);
  EXPECT_FALSE(Exists("Pod", "p"));
  EXPECT_THAT(List("Node"), testing::SizeIs(1));
}

TEST_F(NodeLifecycleTest, ANoExecuteTaintEvictsWhatDoesNotTolerateIt) {
  Start();
  CreatePod("plain");
  CreatePod("patient", "{tolerations: [{key: drain, operator: Exists}]}");
  clock.RunFor(kStartUp);
  Patch("Node", "node-1", "{spec: {taints: [{key: drain, effect: NoExecute}]}}");
  clock.RunFor(1h);
  EXPECT_FALSE(Exists("Pod", "plain"));
  EXPECT_TRUE(GetPod("patient").IsReady());
}

}  // namespace
}  // namespace arcsim::cluster
