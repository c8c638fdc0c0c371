#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/scenario/playback.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using testing::Passes;
using testing::Play;

// A job that no one takes, which comes at 0s, 10s and 20s.
constexpr std::string_view kThreeJobs = "steps:\n- jobs: {runsOn: none, every: 10s, count: 3}\n";

std::string AfterThreeJobs(std::string_view steps) { return std::string(kThreeJobs).append(steps); }

reports::Failure FailureOf(const std::string& yaml) {
  const reports::ScenarioResult result = Play(yaml);
  EXPECT_EQ(result.verdict, reports::Verdict::kFailed);
  return result.failures.empty() ? reports::Failure{} : result.failures.front();
}

TEST(StepContextTest, WithinPassesAtTheFirstInstantAndFailsAtItsDeadline) {
  EXPECT_EQ(Play(AfterThreeJobs("- expect: {jobs: {}, count: 2, within: 1h}")).virtual_time, 10s);
  EXPECT_TRUE(Passes(AfterThreeJobs("- expect: {jobs: {}, count: 3, within: 20s}")));
  const reports::Failure failure =
      FailureOf(AfterThreeJobs("- expect: {jobs: {}, count: 3, within: 19s}"));
  EXPECT_EQ(failure.location.ToString(), "test.yaml:3");
  EXPECT_EQ(failure.time, 19s);
  EXPECT_EQ(failure.expected, "3 jobs matching {}");
  EXPECT_EQ(failure.found, "2");
}

TEST(StepContextTest, ForMayStartAgainAfterABreakButOnlyUntilTheDeadline) {
  const std::string expect = "- expect: {jobs: {}, count: {$in: [1, 3]}, for: 15s, within: ";
  EXPECT_EQ(Play(AfterThreeJobs(expect + "20s}")).virtual_time, 35s);
  EXPECT_EQ(FailureOf(AfterThreeJobs(expect + "19s}")).message,
            "it had to hold for 15s, and broke after 10s");
}

TEST(StepContextTest, AlwaysIsBlamedOnItsOwnLineAtTheInstantThatItBreaks) {
  const reports::Failure failure =
      FailureOf(AfterThreeJobs("- always: {jobs: {}, count: {$lt: 3}}\n- wait: 1h"));
  EXPECT_EQ(failure.location.line, 3);
  EXPECT_EQ(failure.time, 20s);
}

TEST(StepContextTest, AlwaysIsNotJudgedBetweenTheWritesOfOneInstant) {
  EXPECT_TRUE(Passes(R"(steps:
- apply: &map {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- always: {objects: {kind: ConfigMap, name: a}}
- delete: {objects: {kind: ConfigMap, name: a}}
- apply: *map
- wait: 1s)"));
}

TEST(StepContextTest, AJobThatHasNotStartedCountsWithItsWaitSoFar) {
  const reports::Failure failure =
      FailureOf(AfterThreeJobs("- always: {jobs: {}, latency: {max: {$lt: 1m}}}\n- wait: 1h"));
  EXPECT_EQ(failure.time, 1min);
  EXPECT_EQ(failure.found, "3, with latency max 1m, p50 50s, p95 1m, p99 1m");
}

TEST(StepContextTest, AKnownFailureMustFail) {
  const reports::ScenarioResult result =
      Play(AfterThreeJobs("- expect: {jobs: {}, count: 9, knownFailure: why}"));
  EXPECT_EQ(result.verdict, reports::Verdict::kPassed);
  EXPECT_THAT(result.known_failures, ElementsAre("why"));
  for (const char* verb : {"expect", "always"}) {
    EXPECT_THAT(
        FailureOf(AfterThreeJobs(fmt::format("- {}: {{jobs: {{}}, knownFailure: why}}", verb)))
            .message,
        HasSubstr("marked as a known failure"));
  }
}

TEST(StepContextTest, HistoryCanBeNarrowedBySinceAndMatchedWithAValueSavedLater) {
  EXPECT_TRUE(Passes(R"(steps:
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}
- wait: 5s
- name: second
  apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: b}}
- expect: {requests: {verb: create, resource: configmaps}, count: 2}
- expect: {requests: {verb: create, resource: configmaps}, since: second, count: 1, all: {time: 5s}}
- expect: {objects: {kind: ConfigMap}, save: {first: name}}
- expect: {requests: {verb: get, name: {$saved: first}}, count: 1, all: {name: a}})"));
}

TEST(StepContextTest, AFailureShowsTheClosestRecordAndTheFieldThatDiffers) {
  EXPECT_THAT(FailureOf(R"(steps:
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {size: small}}
- expect: {objects: {kind: ConfigMap, name: a, data: {size: large}}})")
                  .closest,
              ElementsAre(R"(ConfigMap default/a: data.size is "small", not "large")"));
}

TEST(StepContextTest, SecretDataIsInNoFailureAndNoTrace) {
  const Outcome outcome = Simulate(testing::ScenarioOf(R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, values: {minRunners: 1, githubConfigSecret: {github_token: hunter22}}}
- expect: {runners: {online: true}, within: 5m}
- expect: {objects: {kind: Secret, data: {github_token: aHVudGVyMjM=}}})"),
                                   {.keep_trace = true});
  EXPECT_EQ(outcome.result.verdict, reports::Verdict::kFailed);
  EXPECT_THAT(
      outcome.trace + reports::ShowResult(outcome.result, false),
      AllOf(HasSubstr("github_token"), Not(HasSubstr("hunter2")), Not(HasSubstr("aHVudGVyMj"))));
}

TEST(StepContextTest, AFailureShowsTheLastErrorsLogged) {
  const reports::Failure failure = FailureOf(R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, values: {githubConfigSecret: absent}}
- expect: {scaleSets: {}, within: 5m})");
  EXPECT_THAT(
      failure.last_errors,
      ::testing::Contains(HasSubstr(R"(failed to get kubernetes secret: "arc-runners/absent")")));
}

Task<> SpinFrom(Clock& clock, Duration start) {
  co_await clock.Sleep(start);
  while (true) co_await clock.Sleep({});
}

TEST(StepContextTest, AProgramThatSpinsEndsTheRunWithAnError) {
  Scenario scenario = testing::ScenarioOf(R"(steps:
- apply: {apiVersion: v1, kind: Pod, metadata: {name: a}, spec: {containers: [{name: a, image: spinner}]}}
- wait: 1h)");
  scenario.settings.world.cluster.find_program = [](const cluster::Launch& /*launch*/) -> Program {
    return [](Process& process) -> Task<int> {
      process.log.Info("about to spin");
      co_await SpinFrom(process.clock, 1s);
      co_return 0;
    };
  };
  const reports::ScenarioResult result = Simulate(scenario).result;
  EXPECT_EQ(result.verdict, reports::Verdict::kFailed);
  EXPECT_FALSE(result.internal_error);
  EXPECT_THAT(result.failures.at(0).message, HasSubstr("without time advancing"));
}

}  // namespace
}  // namespace arcsim::sim
