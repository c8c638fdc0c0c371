#include "fakes/github/runner.h"

#include <gmock/gmock.h>

#include "controller/github/rest_client.h"
#include "sim/protocol/test_bench.h"

namespace arcsim::github {
namespace {

using event::JobState;
using testing::HasSubstr;
using testing::IsEmpty;

// One idle runner, named "one", of the scale set "linux".
struct IdleRunner {
  explicit IdleRunner(Parameters parameters = {}) : bench(std::move(parameters)) {}

  Status Remove() { return bench.Run(scale_set.client->RemoveRunner(config.runner.id)); }

  TestBench bench;
  TestScaleSet scale_set{bench};
  actions::JitConfig config = scale_set.Register("one");
  TestBench::Pod& pod = bench.StartRunner(config);
};

TEST(RunnerTest, KnowsARunnerByItsEnvironmentAndCommand) {
  const StringMap jit = {{"ACTIONS_RUNNER_INPUT_JITCONFIG", "x"}};
  EXPECT_TRUE(IsRunner({"/home/runner/run.sh"}, {}, jit));
  EXPECT_TRUE(IsRunner({"sh", "-c"}, {"sleep 5; ./run.sh"}, jit));
  EXPECT_TRUE(IsRunner({}, {}, jit));
  EXPECT_TRUE(IsRunner({"/entrypoint"}, {}, jit));
  EXPECT_TRUE(IsRunner({"bash", "-c", "mkdir x && exec /start"}, {}, jit));
  EXPECT_TRUE(IsRunner({}, {}, {{"RUNNER_NAME", "a"}, {"RUNNER_TOKEN", "b"}}));
  EXPECT_FALSE(IsRunner({"/bin/sleep", "infinity"}, {}, jit));
  EXPECT_FALSE(IsRunner({"sh", "-ec"}, {"echo hi; exit 1"}, jit));
  EXPECT_FALSE(IsRunner({"run.sh"}, {}, {}));
}

TEST(RunnerTest, IdlesInSilenceThenTakesOneJobAtOnceAndExits) {
  IdleRunner test;
  const std::size_t requests = test.bench.sent.size();
  test.bench.clock.RunFor(48h);
  EXPECT_EQ(test.bench.sent.size(), requests);

  test.bench.Queue({.runs_on = {"linux"}, .duration = 1min, .fails = true});
  test.bench.Queue({.runs_on = {"linux"}});
  EXPECT_EQ(test.bench.jobs[1].started, test.bench.jobs[1].queued);
  EXPECT_TRUE(test.Remove().Is(actions::kJobStillRunning));

  test.bench.clock.RunFor(1min);
  EXPECT_EQ(test.bench.jobs[1].result, "failed");
  EXPECT_EQ(test.bench.jobs[1].cause, "");
  EXPECT_THAT(test.bench.runners, IsEmpty());
  EXPECT_EQ(test.pod.exit_code, std::nullopt);
  test.bench.clock.RunFor(TestBench::kRunnerExit);
  EXPECT_EQ(test.pod.exit_code, 0);
  EXPECT_EQ(test.bench.jobs[2].state, JobState::kAssigned);
  EXPECT_TRUE(test.Remove().ok());
}

TEST(RunnerTest, StopSignalFailsItsJob) {
  IdleRunner test;
  test.bench.Queue({.runs_on = {"linux"}});
  test.pod.stop.Set();
  test.bench.clock.Settle();
  EXPECT_EQ(test.pod.exit_code, 143);
  EXPECT_EQ(test.bench.jobs[1].result, "failed");
  EXPECT_EQ(test.bench.jobs[1].cause, kCauseRunnerStopped);
  EXPECT_THAT(test.bench.runners, IsEmpty());
}

TEST(RunnerTest, ReplacementOfAnIdleRunnerCanUseItsConfig) {
  IdleRunner test;
  test.pod.Kill();
  test.bench.Queue({.runs_on = {"linux"}});
  EXPECT_FALSE(test.bench.runners["one"].online);
  EXPECT_EQ(test.bench.jobs[1].state, JobState::kAssigned);
  test.bench.StartRunner(test.config);
  EXPECT_EQ(test.bench.jobs[1].state, JobState::kRunning);
}

TEST(RunnerTest, ReplacementOfABusyRunnerIsStuckForAnHour) {
  IdleRunner test;
  test.bench.Queue({.runs_on = {"linux"}});
  test.pod.Kill();
  const TestBench::Pod& replacement = test.bench.StartRunner(test.config);
  test.bench.clock.RunFor(10min - 1s);
  EXPECT_TRUE(test.bench.runners["one"].busy);
  test.bench.clock.RunFor(1s);
  EXPECT_EQ(test.bench.jobs[1].cause, kCauseRunnerLost);
  EXPECT_THAT(test.bench.runners, IsEmpty());

  test.bench.clock.RunFor(53min);
  EXPECT_EQ(replacement.exit_code, std::nullopt);
  EXPECT_THAT(replacement.output, HasSubstr("Error: Conflict. Retrying until reconnected."));
  test.bench.clock.RunFor(1min);
  EXPECT_EQ(replacement.exit_code, 0);
}

TEST(RunnerTest, ExitsWhenRemovedAndCannotStartAgain) {
  IdleRunner test;
  EXPECT_TRUE(test.Remove().ok());
  test.bench.clock.RunFor(TestBench::kRunnerExit);
  EXPECT_EQ(test.pod.exit_code, 0);
  const TestBench::Pod& again = test.bench.StartRunner(test.config);
  EXPECT_EQ(again.exit_code, 0);
  EXPECT_THAT(again.output, HasSubstr("registration has been deleted from the server"));
}

TEST(RunnerTest, DroppedIdleRunnerLivesOnAndGetsNoWork) {
  IdleRunner test({.idle_runner_timeout = 1h});
  test.bench.clock.RunFor(1h);
  EXPECT_THAT(test.bench.runners, IsEmpty());
  test.bench.Queue({.runs_on = {"linux"}});
  test.bench.clock.RunFor(24h);
  EXPECT_EQ(test.bench.jobs[1].state, JobState::kAssigned);
  EXPECT_EQ(test.pod.exit_code, std::nullopt);
}

TEST(RunnerTest, ForgettingABusyRunnerFailsItsJob) {
  IdleRunner test;
  test.bench.Queue({.runs_on = {"linux"}});
  test.bench.service.Forget(Memory::kRunners);
  EXPECT_EQ(test.bench.jobs[1].cause, kCauseRunnerForgotten);
  test.bench.clock.RunFor(2min);
  EXPECT_EQ(test.pod.exit_code, 0);
}

TEST(RunnerTest, CancellationEndsTheRunner) {
  IdleRunner test;
  test.bench.service.Cancel(test.bench.Queue({.runs_on = {"linux"}, .duration = 1h}));
  test.bench.clock.RunFor(TestBench::kRunnerExit);
  EXPECT_EQ(test.bench.jobs[1].result, "canceled");
  EXPECT_EQ(test.pod.exit_code, 0);
  EXPECT_THAT(test.bench.runners, IsEmpty());
}

TEST(RunnerTest, RunnerThatIgnoresACancellationStaysBusyForFiveMinutes) {
  IdleRunner test;
  test.bench.Queue({.runs_on = {"linux"}, .duration = 1h});
  test.pod.Kill();
  test.bench.service.Cancel(1);
  test.bench.clock.RunFor(5min - 1s);
  EXPECT_TRUE(test.bench.runners["one"].busy);
  test.bench.clock.RunFor(1s);
  EXPECT_THAT(test.bench.runners, IsEmpty());
}

TEST(RunnerTest, DeregistrationLagKeepsAFinishedRunnerVisible) {
  IdleRunner test;
  test.bench.service.SetDeregistrationLag(10s);
  test.bench.Queue({.runs_on = {"linux"}, .duration = 1min});
  test.bench.clock.RunFor(69s);
  EXPECT_TRUE(test.bench.Run(test.scale_set.client->GetRunner(1)).ok());
  EXPECT_EQ(test.bench.StartRunner(test.config).exit_code, 0);
  test.bench.clock.RunFor(1s);
  EXPECT_TRUE(test.bench.Run(test.scale_set.client->GetRunner(1)).Is(actions::kRunnerNotFound));
}

TEST(RunnerTest, OldVersionExitsWithSevenOnlyIfAskedToAndNewEnough) {
  TestBench bench({.minimum_runner_version = "2.335.0"});
  TestScaleSet scale_set(bench);
  StringMap env = {{"ACTIONS_RUNNER_INPUT_JITCONFIG", scale_set.Register("one").encoded}};
  EXPECT_EQ(bench.StartRunner(env, "registry:5000/runner:2.333.0").exit_code, 0);
  env["ACTIONS_RUNNER_RETURN_VERSION_DEPRECATED_EXIT_CODE"] = "1";
  EXPECT_EQ(bench.StartRunner(env, "runner:2.99.0").exit_code, 0);
  EXPECT_EQ(bench.StartRunner(env, "runner:v2.334.9-noble@sha256:00").exit_code, 7);
  EXPECT_EQ(bench.StartRunner(env, "runner:2.335.0").exit_code, std::nullopt);
}

struct LegacyRunners {
  TestBench::Pod& Start(std::string name, std::string ephemeral) {
    return bench.StartRunner({{"RUNNER_NAME", std::move(name)},
                              {"RUNNER_TOKEN", bench.Run(rest.GetRegistrationToken(scope))->token},
                              {"RUNNER_LABELS", "gpu"},
                              {"RUNNER_EPHEMERAL", std::move(ephemeral)}});
  }

  TestBench bench;
  actions::RestClient rest{bench.NewPod().process, {.token = "pat"}, ""};
  actions::RunnerScope scope{.repository = "acme/web"};
};

TEST(LegacyRunnerTest, PersistentRunnerTakesJobAfterJobByLabel) {
  LegacyRunners test;
  test.bench.Queue({.runs_on = {"self-hosted", "gpu"}, .repository = "acme/api"});
  test.bench.Queue({.runs_on = {"self-hosted", "gpu"}, .repository = "acme/web"});
  test.bench.Queue({.runs_on = {"linux"}});
  const TestBench::Pod& pod = test.Start("one", "false");
  EXPECT_EQ(test.bench.Run(test.rest.RemoveRunner(test.scope, 1)).code(), 422);
  test.bench.clock.RunFor(2min);
  EXPECT_EQ(test.bench.jobs[1].state, JobState::kQueued);
  EXPECT_EQ(test.bench.jobs[2].result, "succeeded");
  EXPECT_EQ(test.bench.jobs[3].result, "succeeded");
  EXPECT_EQ(pod.exit_code, std::nullopt);
  EXPECT_TRUE(test.bench.Run(test.rest.RemoveRunner(test.scope, 1)).ok());
  EXPECT_EQ(test.bench.Run(test.rest.RemoveRunner(test.scope, 1)).code(), 404);
}

TEST(LegacyRunnerTest, OneJobRunnerStaysRegisteredUntilReplaced) {
  LegacyRunners test;
  const TestBench::Pod& pod = test.Start("one", "true");
  test.bench.Queue({.runs_on = {"gpu"}});
  test.bench.clock.RunFor(2min);
  EXPECT_EQ(pod.exit_code, 0);
  EXPECT_FALSE(test.bench.runners.at("one").online);
  test.Start("one", "true");
  EXPECT_TRUE(test.bench.runners.at("one").online);
}

TEST(LegacyRunnerTest, ListingReadsEveryPage) {
  LegacyRunners test;
  for (int i = 0; i < 101; ++i) test.Start(std::to_string(i), "true");
  EXPECT_EQ(test.bench.Run(test.rest.ListRunners(test.scope))->size(), 101);
  EXPECT_EQ(test.bench.TimesOf("listRunners").size(), 2);
  EXPECT_EQ(test.bench.TimesOf("registrationToken").size(), 1);
}

TEST(LegacyRunnerTest, WorkflowRunsAreListedByStatus) {
  LegacyRunners test;
  test.Start("one", "true");
  for (int i = 0; i < 3; ++i) test.bench.Queue({.runs_on = {"gpu"}, .repository = "acme/web"});
  const auto get = [&](const std::string& path, Params query) {
    return test.bench
        .Run(test.bench.Send({.method = "GET",
                              .origin = "https://api.github.com",
                              .path = "/repos/acme/web/actions/" + path,
                              .query = std::move(query),
                              .headers = {{"authorization", "token pat"}}}))
        ->json();
  };
  EXPECT_EQ(Int(get("runs", {{"status", "queued"}}), "total_count"), 2);
  EXPECT_EQ(Text(Items(get("runs/1/jobs", {}), "jobs").at(0), "status"), "in_progress");
}

TEST(LegacyRunnerTest, BadTokenFailsTheConfiguration) {
  TestBench bench;
  EXPECT_EQ(bench.StartRunner({{"RUNNER_NAME", "one"}, {"RUNNER_TOKEN", "stale"}}).exit_code, 2);
}

}  // namespace
}  // namespace arcsim::github
