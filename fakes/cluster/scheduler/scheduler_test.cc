#include <fmt/format.h>

#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

class SchedulerTest : public ClusterTest {
 protected:
  void CreateSized(const std::string& name, const std::string& cpu) {
    CreatePod(name, "{containers: [{name: main, image: app, resources: {requests: {cpu: '" + cpu +
                        "'}}}]}");
  }

  std::string NodeOf(const std::string& pod) {
    clock.RunFor(1s);
    return GetPod(pod).node();
  }
};

TEST_F(SchedulerTest, ExplainsAPodThatFitsNowhereForAsLongAsItWaits) {
  options.nodes = {
      {.name = "gpu", .taints = ParseYamlValue("[{key: gpu, effect: NoSchedule}]")},
      {.name = "small", .cpu = "2", .min = 2, .max = 2},
  };
  Start();
  CreateSized("big", "3");
  clock.RunFor(5h);
  const std::string words =
      "0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 Insufficient cpu. no new "
      "claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for "
      "scheduling.";
  EXPECT_EQ(Text(FindCondition(GetPod("big").status(), "PodScheduled"), "message"), words);
  EXPECT_THAT(EventMessages("FailedScheduling"), testing::ElementsAre(words));

  Patch("Pod", "big", R"({spec: {tolerations: [{key: gpu, operator: Exists},
      {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300},
      {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 300}]}})");
  EXPECT_EQ(NodeOf("big"), "gpu-1");
}

TEST_F(SchedulerTest, FreedRoomGoesToTheHighestPriorityAndThenTheOldest) {
  options.nodes = {{.name = "n", .pods = 1}};
  Start();
  Create("{kind: PriorityClass, metadata: {name: high}, value: 10, preemptionPolicy: Never}");
  for (const char* name : {"first", "older", "newer"}) CreatePod(name);
  CreatePod("urgent", "{priorityClassName: high}");

  for (const auto& [leaving, next] : {std::pair("first", "urgent"), std::pair("urgent", "older")}) {
    EXPECT_EQ(NodeOf(next), "");
    Delete("Pod", leaving);
    clock.RunFor(5s);
    EXPECT_EQ(NodeOf(next), "n-1");
  }
  EXPECT_EQ(NodeOf("newer"), "");
}

TEST_F(SchedulerTest, RoomThatPreemptionFreesIsKeptForThePodThatAskedForIt) {
  options.nodes = {{.name = "n", .cpu = "4"}};
  Start();
  Create("{kind: PriorityClass, metadata: {name: high}, value: 10}");
  const auto spec = [](int cpu, const std::string& container, const std::string& pod) {
    return fmt::format(
        "{{containers: [{{name: main, image: a, resources: {{requests: {{cpu: {}}}}}, {}}}], {}}}",
        cpu, container, pod);
  };
  CreatePod("quick", spec(2, "", ""));
  CreatePod("slow", spec(2, "lifecycle: {preStop: {exec: {command: [sleep, '20']}}}", ""));
  clock.RunFor(kStartUp);
  CreatePod("urgent", spec(4, "", "priorityClassName: high"));
  CreatePod("small", spec(1, "", ""));
  clock.RunFor(10s);
  EXPECT_FALSE(Exists("Pod", "quick"));
  EXPECT_EQ(Text(GetPod("urgent").status(), "nominatedNodeName"), "n-1");
  EXPECT_EQ(NodeOf("small"), "");
  clock.RunFor(15s);
  EXPECT_EQ(NodeOf("urgent"), "n-1");
  EXPECT_EQ(NodeOf("small"), "");
}

TEST_F(SchedulerTest, OnlyOnePodAtATimeHasAReadWriteOncePodClaim) {
  options.binds_claims = options.has_default_storage_class = true;
  Start();
  Create(R"({kind: PersistentVolumeClaim, metadata: {name: data},
             spec: {accessModes: [ReadWriteOncePod], resources: {requests: {storage: 1Gi}}}})");
  for (const char* name : {"first", "second"}) {
    CreatePod(name, "{volumes: [{name: data, persistentVolumeClaim: {claimName: data}}]}");
  }
  clock.RunFor(1min);
  EXPECT_EQ(NodeOf("first"), "node-1");
  EXPECT_EQ(NodeOf("second"), "");
  Delete("Pod", "first");
  clock.RunFor(1min);
  EXPECT_EQ(NodeOf("second"), "node-1");
}

TEST_F(SchedulerTest, HeedsSelectorsAffinityAndCordons) {
  options.nodes = {{.name = "a", .labels = {{"size", "2"}}},
                   {.name = "b", .labels = {{"size", "8"}}}};
  Start();
  CreatePod("selector", "{nodeSelector: {size: '2', kubernetes.io/os: linux}}");
  EXPECT_EQ(NodeOf("selector"), "a-1");

  Patch("Node", "b-1", "{spec: {unschedulable: true}}");
  CreatePod("affine", R"({affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution:
      {nodeSelectorTerms: [{matchExpressions: [{key: size, operator: Gt, values: ["4"]}]}]}}}})");
  EXPECT_EQ(NodeOf("affine"), "");
  Patch("Node", "b-1", "{spec: {unschedulable: false}}");
  EXPECT_EQ(NodeOf("affine"), "b-1");
}

TEST_F(SchedulerTest, AGroupGrowsByJustEnoughAndShrinksTenMinutesAfterItEmpties) {
  options.nodes = {{.name = "pool", .cpu = "4", .min = 1, .max = 9}};
  Start();
  for (int i = 0; i < 5; ++i) {
    CreateSized(fmt::format("p{}", i), "2");
    clock.RunFor(5s);
  }
  clock.RunFor(1min);
  EXPECT_THAT(List("Node"), testing::SizeIs(1));
  clock.RunFor(2min);
  EXPECT_THAT(List("Node"), testing::SizeIs(3));
  EXPECT_TRUE(GetPod("p4").IsReady());

  for (int i = 0; i < 5; ++i) Delete("Pod", fmt::format("p{}", i));
  clock.RunFor(9min);
  EXPECT_THAT(List("Node"), testing::SizeIs(3));
  clock.RunFor(2min);
  EXPECT_THAT(List("Node"), testing::SizeIs(1));
}

TEST_F(SchedulerTest, AGroupDoesNotGrowPastItsMaximumNorForAPodItCannotHold) {
  options.nodes = {{.name = "pool", .cpu = "4", .min = 0, .max = 2}};
  Start();
  CreateSized("huge", "5");
  clock.RunFor(1h);
  EXPECT_THAT(List("Node"), testing::IsEmpty());

  for (const char* name : {"a", "b", "c"}) CreateSized(name, "3");
  clock.RunFor(1h);
  EXPECT_THAT(List("Node"), testing::SizeIs(2));
  EXPECT_EQ(NodeOf("c"), "");
}

TEST(PodTest, SidecarsAddToTheRequestsAndInitContainersOnlySetAFloor) {
  const auto cpu_with_init = [](const std::string& init) {
    const Pod pod(kube::Object(Share(ParseYamlValue(R"({spec: {
        containers: [{resources: {requests: {cpu: 2}}}],
        initContainers: [{restartPolicy: Always, resources: {requests: {cpu: 1}}},
                         {resources: {requests: {cpu: )" +
                                                    init + "}}}]}}"))));
    return AmountOf(pod.Requests(), "cpu");
  };
  EXPECT_EQ(cpu_with_init("500m"), 3000);
  EXPECT_EQ(cpu_with_init("4"), 5000);
}

}  // namespace
}  // namespace arcsim::cluster
