#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

Task<int> ExitAfter(Duration delay, int code, Process& process) {
  process.log.Info("working");
  co_await process.clock.Sleep(delay);
  process.log.Info("done");
  co_return code;
}

Task<int> StopAfter(Duration delay, Process& process) {
  co_await process.stop.Wait();
  co_await process.clock.Sleep(delay);
  co_return 0;
}

class KubeletTest : public ClusterTest {
 protected:
  KubeletTest() {
    options.log_lines = 10;
    programs["daemon"] = std::bind_front(StopAfter, 5s);
    programs["deaf"] = std::bind_front(ExitAfter, 24h, 0);
    programs["job"] = std::bind_front(ExitAfter, 1min, 0);
    programs["broken"] = std::bind_front(ExitAfter, 1s, 3);
    Start();
  }

  void StartPod(const std::string& image, const std::string& more = "") {
    CreatePod("p", "{containers: [{name: main, image: " + image + "}], " + more + "}");
    clock.RunFor(kStartUp);
  }

  bool Strike(PodFault fault, int exit_code = 1) {
    return cluster->Strike({"default", "p"}, fault, exit_code);
  }

  Result<Response> ReadLog(Params query) {
    return Await(admin.Send({.method = "GET",
                             .path = "/api/v1/namespaces/default/pods/p/log",
                             .query = std::move(query)}));
  }

  // As "container=code", in order.
  Strings exits;
  Trace::Subscription subscription =
      trace.On<event::Container>([this](Time, const event::Container& change) {
        if (!change.exit_code) return;
        exits.push_back(change.container + "=" + std::to_string(*change.exit_code));
      });
};

TEST_F(KubeletTest, APodGoesFromPendingThroughRunningToSucceeded) {
  CreatePod("p", "{restartPolicy: Never, containers: [{name: main, image: job}]}");
  clock.RunFor(1s);
  EXPECT_EQ(GetPod("p").phase(), "Pending");
  EXPECT_EQ(Text(MainStatus("p"), "state", "waiting", "reason"), "ContainerCreating");

  clock.RunFor(kStartUp);
  EXPECT_EQ(GetPod("p").phase(), "Running");
  EXPECT_TRUE(GetPod("p").IsReady());
  EXPECT_EQ(Text(GetPod("p").status(), "podIP"), "10.244.0.2");

  // The container's end shows before the phase does.
  clock.RunFor(58s + 500ms);
  EXPECT_EQ(Text(MainStatus("p"), "state", "terminated", "reason"), "Completed");
  EXPECT_EQ(GetPod("p").phase(), "Running");
  clock.RunFor(1s);
  EXPECT_EQ(GetPod("p").phase(), "Succeeded");
  EXPECT_EQ(Text(FindCondition(GetPod("p").status(), "Ready"), "reason"), "PodCompleted");
}

TEST_F(KubeletTest, AnImageIsPulledOncePerNode) {
  StartPod("'app:1'");
  CreatePod("second");
  clock.RunFor(2s);
  EXPECT_TRUE(GetPod("second").IsReady());
  EXPECT_THAT(EventMessages("Pulling"), testing::SizeIs(1));
}

TEST_F(KubeletTest, AFailingContainerBacksOffAndItsEventsFold) {
  StartPod("broken");
  // It restarts at once, and then after 10, 20, 40 and 80 seconds.
  clock.RunFor(4min);
  EXPECT_EQ(Int(MainStatus("p"), "restartCount"), 5);
  EXPECT_THAT(Text(MainStatus("p"), "state", "waiting", "message"),
              testing::StartsWith("back-off 2m40s restarting failed container=main"));
  EXPECT_EQ(Int(MainStatus("p"), "lastState", "terminated", "exitCode"), 3);
  EXPECT_EQ(GetPod("p").phase(), "Running");
  EXPECT_THAT(EventMessages("BackOff"), testing::SizeIs(1));
}

TEST_F(KubeletTest, InitContainersRunInOrderAndSidecarsStopLast) {
  StartPod("job", R"(restartPolicy: Never, initContainers: [
      {name: side, image: daemon, restartPolicy: Always}, {name: setup, image: tool}])");
  EXPECT_EQ(Text(MainStatus("p"), "state", "waiting", "reason"), "PodInitializing");
  clock.RunFor(3min);
  EXPECT_THAT(exits, testing::ElementsAre("setup=0", "main=0", "side=0"));
  EXPECT_EQ(GetPod("p").phase(), "Succeeded");
}

TEST_F(KubeletTest, AFailedInitContainerFailsAPodThatNeverRestarts) {
  StartPod("job", "restartPolicy: Never, initContainers: [{name: setup, image: broken}]");
  clock.RunFor(1min);
  EXPECT_EQ(GetPod("p").phase(), "Failed");
  EXPECT_EQ(Text(MainStatus("p"), "state", "waiting", "reason"), "PodInitializing");
}

TEST_F(KubeletTest, DeletionWaitsForTheProgramToStop) {
  StartPod("daemon");
  Delete("Pod", "p");
  clock.RunFor(5s);
  EXPECT_TRUE(Exists("Pod", "p"));
  clock.RunFor(1s);
  EXPECT_FALSE(Exists("Pod", "p"));
  EXPECT_THAT(exits, testing::ElementsAre("main=0"));
}

TEST_F(KubeletTest, AProgramThatIgnoresTheSignalIsKilledAfterTheGracePeriod) {
  StartPod("deaf");
  Patch("Pod", "p", "{metadata: {finalizers: [example.com/hold]}}");
  Delete("Pod", "p");
  clock.RunFor(29s);
  EXPECT_THAT(exits, testing::IsEmpty());
  clock.RunFor(2s);
  EXPECT_EQ(Int(MainStatus("p"), "state", "terminated", "exitCode"), 137);
  EXPECT_EQ(GetPod("p").phase(), "Failed");
}

TEST_F(KubeletTest, AForcedDeletionLeavesTwoSecondsAndSparesANamesake) {
  StartPod("deaf");
  Delete("Pod", "p", "{gracePeriodSeconds: 0}");
  StartPod("daemon");
  EXPECT_THAT(exits, testing::ElementsAre("main=137"));
  EXPECT_TRUE(GetPod("p").IsReady());
}

TEST_F(KubeletTest, AnActiveDeadlineFailsThePod) {
  StartPod("daemon", "activeDeadlineSeconds: 60");
  clock.RunFor(1min);
  EXPECT_EQ(GetPod("p").phase(), "Failed");
  EXPECT_EQ(Text(GetPod("p").status(), "reason"), "DeadlineExceeded");
}

TEST_F(KubeletTest, APullIsRetriedUntilItWorks) {
  cluster->SetPullFailureRule([](const std::string&) { return true; });
  StartPod("daemon");
  EXPECT_EQ(Text(MainStatus("p"), "state", "waiting", "reason"), "ImagePullBackOff");
  clock.RunFor(1s);
  EXPECT_EQ(Text(MainStatus("p"), "state", "waiting", "reason"), "ErrImagePull");
  cluster->SetPullFailureRule(nullptr);
  clock.RunFor(1min);
  EXPECT_TRUE(GetPod("p").IsReady());
}

TEST_F(KubeletTest, AnEvictedPodHasNoContainerStatus) {
  StartPod("daemon");
  EXPECT_TRUE(Strike(PodFault::kEvict));
  clock.Settle();
  EXPECT_EQ(GetPod("p").phase(), "Failed");
  EXPECT_EQ(Text(GetPod("p").status(), "reason"), "Evicted");
  EXPECT_FALSE(Has(GetPod("p").status(), "containerStatuses"));
  EXPECT_FALSE(Strike(PodFault::kEvict));
}

TEST_F(KubeletTest, ARejectedPodHasNoContainerStatus) {
  cluster->SetRejectionRule([](const kube::Object&) { return true; });
  StartPod("daemon");
  EXPECT_EQ(GetPod("p").phase(), "Failed");
  EXPECT_EQ(Text(GetPod("p").status(), "reason"), "OutOfpods");
  EXPECT_FALSE(Has(GetPod("p").status(), "containerStatuses"));
}

TEST_F(KubeletTest, ACrashWaitsForARunningContainer) {
  CreatePod("p", "{restartPolicy: Never}");
  clock.RunFor(1s);
  EXPECT_FALSE(Strike(PodFault::kCrash));
  clock.RunFor(kStartUp);
  EXPECT_TRUE(Strike(PodFault::kCrash, 7));
  clock.RunFor(2s);
  EXPECT_EQ(Int(MainStatus("p"), "state", "terminated", "exitCode"), 7);
  EXPECT_EQ(GetPod("p").phase(), "Failed");
}

TEST_F(KubeletTest, AVanishedPodLeavesNoFinalStatus) {
  StartPod("daemon");
  Patch("Pod", "p", "{metadata: {finalizers: [example.com/hold]}}");
  std::string last_phase;
  const auto watch = trace.On<event::ObjectChanged>([&](Time, const event::ObjectChanged& change) {
    if (change.resource == "pods") last_phase = Text(*change.before, "status", "phase");
  });
  EXPECT_TRUE(Strike(PodFault::kVanish));
  clock.Settle();
  EXPECT_FALSE(Exists("Pod", "p"));
  EXPECT_EQ(last_phase, "Running");
}

TEST_F(KubeletTest, AHungProgramNeitherWritesNorExitsUntilItIsKilled) {
  StartPod("job");
  EXPECT_TRUE(Strike(PodFault::kHang));
  clock.RunFor(1h);
  EXPECT_TRUE(GetPod("p").IsReady());
  EXPECT_THAT(ReadLog({})->text, testing::Not(testing::HasSubstr("done")));
  Delete("Pod", "p");
  clock.RunFor(31s);
  EXPECT_THAT(exits, testing::ElementsAre("main=137"));
}

TEST_F(KubeletTest, ServesLogs) {
  StartPod("job");
  EXPECT_EQ(ReadLog({{"timestamps", "true"}})->text,
            "2026-01-01T00:00:11.100000000Z info\tworking\n");
  EXPECT_EQ(ReadLog({{"previous", "true"}}).status().message(),
            R"(previous terminated container "main" in pod "p" not found)");
  EXPECT_EQ(ReadLog({{"container", "other"}}).status().code(), 400);

  const auto stream = ReadLog({{"follow", "true"}, {"tailLines", "0"}})->stream;
  EXPECT_EQ(Await(stream->Next())->text, "info\tdone\n");
  EXPECT_FALSE(Await(stream->Next()));
  clock.RunFor(2s);
  EXPECT_EQ(ReadLog({{"previous", "true"}, {"tailLines", "1"}})->text, "info\tdone\n");
}

TEST_F(KubeletTest, AnIdleClusterDoesNothing) {
  StartPod("daemon");
  clock.RunFor(3h);
  const Time next_year = clock.Now() + 365 * 24h;
  clock.Step(next_year);
  EXPECT_EQ(clock.Now(), next_year);
}

TEST_F(KubeletTest, ADeletedPodShowsHowItEndedBeforeItGoes) {
  StartPod("daemon");
  Delete("Pod", "p");
  clock.RunFor(5s + 100ms);
  EXPECT_EQ(GetPod("p").phase(), "Succeeded");
}

TEST_F(KubeletTest, AnInitContainerFailsIfItsScriptCanOnlyFail) {
  StartPod("daemon", R"(restartPolicy: Never, initContainers: [
    {name: maybe, image: i, command: [sh, -c, "test -f x || exit 1"]},
    {name: surely, image: i, command: [sh, -c], args: ["echo no; exit 3"]}])");
  clock.RunFor(kStartUp);
  EXPECT_THAT(exits, testing::ElementsAre("maybe=0", "surely=3"));
  EXPECT_EQ(GetPod("p").phase(), "Failed");
}

TEST_F(KubeletTest, ACrashCanNameASidecar) {
  StartPod("daemon", "initContainers: [{name: dind, image: i, restartPolicy: Always}]");
  clock.RunFor(kStartUp);
  EXPECT_FALSE(cluster->Strike({"default", "p"}, PodFault::kCrash, 2, "other"));
  EXPECT_TRUE(cluster->Strike({"default", "p"}, PodFault::kCrash, 2, "dind"));
  EXPECT_THAT(exits, testing::ElementsAre("dind=2"));
}

}  // namespace
}  // namespace arcsim::cluster
