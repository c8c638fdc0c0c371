#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

class DeploymentsTest : public ClusterTest {
 protected:
  DeploymentsTest() { Start(); }

  void Deploy(const std::string& spec) {
    Json deployment = ParseYamlValue(R"(
      kind: Deployment
      metadata: {name: web}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: main, image: "web:1"}]})");
    deployment["spec"].update(ParseYamlValue(spec), true);
    CreateObject(std::move(deployment));
    clock.RunFor(1min);
  }

  void SetImage(const std::string& image) {
    Patch("Deployment", "web",
          "{spec: {template: {spec: {containers: [{name: main, image: '" + image + "'}]}}}}");
  }

  std::string Reason(std::string_view condition) {
    return Text(FindCondition(Get("Deployment", "web").status(), condition), "reason");
  }

  std::int64_t CountPods(bool (*test)(const Pod&)) {
    return std::ranges::count_if(List("Pod"),
                                 [test](const kube::Object& pod) { return test(Pod(pod)); });
  }
};

TEST_F(DeploymentsTest, ARollingUpdateKeepsWithinItsSurgeAndAvailability) {
  Deploy("{replicas: 4}");
  EXPECT_EQ(Reason("Available"), "MinimumReplicasAvailable");

  SetImage("web:2");
  for (int tick = 0; tick < 120; ++tick) {
    clock.RunFor(250ms);
    EXPECT_LE(CountPods([](const Pod& pod) { return pod.IsActive(); }), 5);
    EXPECT_GE(CountPods([](const Pod& pod) { return pod.IsActive() && pod.IsReady(); }), 3);
  }
  const kube::Object deployment = Get("Deployment", "web");
  EXPECT_EQ(Reason("Progressing"), "NewReplicaSetAvailable");
  EXPECT_EQ(deployment.annotation("deployment.kubernetes.io/revision"), "2");
  EXPECT_EQ(Int(deployment.status(), "updatedReplicas"), 4);
  EXPECT_EQ(Int(deployment.status(), "observedGeneration"), 2);
  EXPECT_THAT(List("Pod"), testing::SizeIs(4));
}

TEST_F(DeploymentsTest, RecreateStartsNothingUntilTheOldPodsHaveEnded) {
  Deploy(R"({replicas: 2, strategy: {type: Recreate}, template: {spec: {containers: [
    {name: main, image: "web:1", lifecycle: {preStop: {sleep: {seconds: 5}}}}]}}})");
  SetImage("web:2");
  clock.RunFor(4s);
  EXPECT_EQ(CountPods([](const Pod& pod) { return pod.IsActive(); }), 0);
  clock.RunFor(1min);
  EXPECT_EQ(CountPods([](const Pod& pod) { return pod.IsReady(); }), 2);
  EXPECT_EQ(Reason("Progressing"), "NewReplicaSetAvailable");
}

TEST_F(DeploymentsTest, AStalledRolloutKeepsTheOldPodTimesOutAndRollsBack) {
  cluster->SetPullFailureRule([](const std::string& image) { return image == "web:bad"; });
  Deploy("{}");
  SetImage("web:bad");
  clock.RunFor(9min);
  EXPECT_EQ(Reason("Progressing"), "ReplicaSetUpdated");
  clock.RunFor(2min);
  EXPECT_EQ(Reason("Progressing"), "ProgressDeadlineExceeded");
  EXPECT_EQ(Reason("Available"), "MinimumReplicasAvailable");

  SetImage("web:1");
  clock.RunFor(1min);
  EXPECT_EQ(Reason("Progressing"), "NewReplicaSetAvailable");
  EXPECT_EQ(Get("Deployment", "web").annotation("deployment.kubernetes.io/revision"), "3");
  EXPECT_THAT(List("ReplicaSet"), testing::SizeIs(2));
  EXPECT_THAT(List("Pod"), testing::SizeIs(1));
}

TEST_F(DeploymentsTest, ReportsPodsThatCannotBeCreatedUntilTheyCan) {
  Deploy("{template: {spec: {serviceAccountName: late}}}");
  EXPECT_EQ(Reason("ReplicaFailure"), "FailedCreate");

  Create("{kind: ServiceAccount, metadata: {name: late}}");
  clock.RunFor(2min);
  EXPECT_EQ(Reason("ReplicaFailure"), "");
  EXPECT_EQ(Reason("Available"), "MinimumReplicasAvailable");
}

TEST_F(DeploymentsTest, APausedOneScalesButDoesNotRoll) {
  Deploy("{}");
  Patch("Deployment", "web", "{spec: {paused: true, replicas: 2}}");
  SetImage("web:2");
  clock.RunFor(1min);
  EXPECT_THAT(List("ReplicaSet"), testing::SizeIs(1));
  EXPECT_THAT(List("Pod"), testing::SizeIs(2));
  EXPECT_EQ(Reason("Progressing"), "DeploymentPaused");

  Patch("Deployment", "web", "{spec: {paused: false}}");
  clock.RunFor(1min);
  EXPECT_EQ(Int(Get("Deployment", "web").status(), "updatedReplicas"), 2);
}

TEST_F(DeploymentsTest, KeepsOnlyAsMuchHistoryAsAsked) {
  Deploy("{revisionHistoryLimit: 1, minReadySeconds: 5}");
  for (const char* image : {"web:2", "web:3", "web:4"}) {
    SetImage(image);
    clock.RunFor(1min);
  }
  EXPECT_THAT(List("ReplicaSet"), testing::SizeIs(2));
}

TEST_F(DeploymentsTest, ARelabelledPodIsReleasedAndAnOrphanedSetAdopted) {
  Deploy("{}");
  const std::string pod = List("Pod").at(0).name();
  Patch("Pod", pod, "{metadata: {labels: {app: debug}}}");
  EXPECT_THAT(GetPod(pod).owners(), testing::IsEmpty());
  const std::string replacement = List("Pod", "app=web").at(0).uid();

  Delete("Deployment", "web", "{propagationPolicy: Orphan}");
  Deploy("{}");
  EXPECT_EQ(List("Pod", "app=web").at(0).uid(), replacement);
  EXPECT_EQ(Reason("Available"), "MinimumReplicasAvailable");
}

}  // namespace
}  // namespace arcsim::cluster
