#include "sim/commands/calibrate/measure.h"

#include <gmock/gmock.h>

#include "sim/commands/calibrate/testing.h"
#include "sim/dump/read.h"

namespace arcsim::calibrate {
namespace {

double MedianOf(const Measurements& measured, const std::string& timing) {
  return measured.timings.at(timing).time.median;
}

TEST(MeasureTest, ASimulatedClustersDumpGivesItsTimingsThoughItHasWholeSeconds) {
  const testing::Recording recording = testing::Record(testing::ScenarioText(
      "timings: {schedule: 600ms, nodeProvision: 100s, imagePull: 25s, containerStart: 2.5s, "
      "runnerConnect: 7s}\n"
      "cluster: {nodes: [{name: system}, {name: ci, max: 9, pods: 8, labels: {ci: a}}]}",
      "containerMode: {type: dind}, template: {spec: {nodeSelector: {ci: a}}}",
      "runsOn: linux, count: 40, every: 31.37s, duration: 1h"));
  Replay history{.limits = {{"linux", {}}}};
  for (const sim::PastJob& job : sim::ParseJobHistory(recording.history, "h").jobs)
    history.jobs.push_back({job, "linux"});
  const dump::ClusterDump dump = dump::ReadDump({{"dump", recording.dump}});
  const Measurements measured = Measure(dump, history);
  EXPECT_NEAR(MedianOf(measured, "schedule"), 0.6, 0.25);
  EXPECT_NEAR(MedianOf(measured, "nodeProvision"), 100, 2);
  EXPECT_EQ(measured.new_nodes, 5);
  EXPECT_NEAR(MedianOf(measured, "imagePull"), 25, 1);
  EXPECT_NEAR(MedianOf(measured, "containerStart"), 2.5, 0.3);
  EXPECT_NEAR(MedianOf(measured, "runnerConnect"), 7, 0.6);

  // A runner that may have been idle does not show when it came online.
  history.limits["linux"].min = 1;
  EXPECT_FALSE(Measure(dump, history).timings.contains("runnerConnect"));
}

// Five pods that have ended, as the scheduler, Karpenter, a storage driver and the kubelet word it.
TEST(MeasureTest, EventsAloneShowPodsThatAreGone) {
  std::string text =
      "{apiVersion: actions.github.com/v1alpha1, kind: EphemeralRunnerSet, metadata: {name: a, "
      "namespace: n1}, status: {}}\n";
  for (int pod = 0; pod < 5; ++pod) {
    const auto add = [&](std::string_view kind, std::string_view time, std::string_view reason,
                         std::string_view note) {
      text += fmt::format(
          "---\n{{apiVersion: events.k8s.io/v1, kind: Event, metadata: {{name: {0}{3}, namespace: "
          "n1}}, regarding: {{kind: {1}, name: a-runner-{0}, fieldPath: "
          "'spec.containers{{runner}}'}}, "
          "eventTime: '2026-01-01T0{0}:{2}Z', reason: {3}, note: '{4}'}}\n",
          pod, kind, time, reason, note);
    };
    add("Pod", "00:00.123456", "FailedScheduling", "0/1 nodes are available");
    add("Pod", "00:01", "Nominated", "Pod should schedule on: nodeclaim/ci-abcde");
    add("PersistentVolumeClaim", "00:30", "Provisioning", "");
    add("PersistentVolumeClaim", "00:36", "ProvisioningSucceeded", "");
    add("Pod", "00:41.9", "Scheduled",
        fmt::format("Successfully assigned n1/a-runner to i-{}", pod));
    add("Pod", "02:00", "Pulled",
        "Successfully pulled image \"r:1\" in 1m2.5s (1m15s including waiting). Image size: 9 "
        "bytes.");
    add("Pod", "02:01", "Started", "Started container runner");
  }
  const Measurements measured = Measure(dump::ReadDump({{"dump", text}}), {});
  EXPECT_DOUBLE_EQ(MedianOf(measured, "nodeProvision"), 40);
  EXPECT_DOUBLE_EQ(MedianOf(measured, "volumeProvision"), 6);
  EXPECT_DOUBLE_EQ(MedianOf(measured, "imagePull"), 62.5);
  EXPECT_DOUBLE_EQ(MedianOf(measured, "containerStart"), 5);
  EXPECT_FALSE(measured.timings.contains("schedule"));
}

}  // namespace
}  // namespace arcsim::calibrate
