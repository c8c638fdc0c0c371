#include <fmt/format.h>
#include <gmock/gmock.h>

#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

using testing::Passes;

std::string WithScaleSet(std::string_view steps) {
  return std::string(R"(steps:
- install: {chart: controller}
- install: {chart: scale-set, name: linux}
- expect: {scaleSets: {session: true}, within: 5m}
)")
      .append(steps);
}

TEST(InjectorTest, ARefusalLastsAsManyTimesAsItSaysAndLeavesTheServerUntouched) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {requests: {verb: create, resource: pods}, code: 500, times: 2}
- jobs: {runsOn: linux}
- expect: {jobs: {result: succeeded}, within: 5m}
- expect: {requests: {verb: create, resource: pods, code: 500}, count: 2}
- expect: {requests: {verb: create, resource: pods, subresource: "", namespace: arc-runners, code: 201}, count: 1})")));
}

TEST(InjectorTest, TheControlPlaneIsStruckOnlyByAFilterThatAsksForIt) {
  EXPECT_TRUE(Passes(R"(steps:
- fault: {requests: {verb: create, resource: pods}, code: 500, optional: true}
- fault: {requests: {user: system:kube-scheduler}, code: 503, times: 1}
- install: {chart: controller}
- expect: {objects: {kind: Pod, status: {phase: Running}}, within: 1m}
- expect: {requests: {code: {$gte: 500}}, count: 1, all: {subresource: binding}})"));
}

TEST(InjectorTest, ALostReplyIsDoneSoTheRetryMeetsItsOwnRegistration) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {calls: {operation: jitConfig}, loseReply: true, times: 1}
- jobs: {runsOn: linux}
- expect: {jobs: {result: succeeded}, within: 5m}
- expect: {calls: {operation: jitConfig, code: 409}, count: 1})")));
}

TEST(InjectorTest, ADelayHoldsRequestsUntilTheFaultExpires) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {calls: {operation: jitConfig}, delay: 2m, for: 1m}
- jobs: {runsOn: linux, duration: 1s}
- expect: {jobs: {wait: {$gt: 2m}}, within: 5m}
- wait: 1m
- jobs: {runsOn: linux}
- expect: {jobs: {id: 2, wait: {$lt: 30s}}, within: 1m})")));
}

TEST(InjectorTest, AHungApiRequestEndsWithTheServersTimeout) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {requests: {verb: create, resource: pods}, hang: true, times: 1}
- jobs: {runsOn: linux}
- expect: {objects: {kind: Pod, namespace: arc-runners}, count: 0, for: 1m}
- expect: {requests: {resource: pods, code: 504}, within: 10s}
- expect: {jobs: {result: succeeded}, within: 5m})")));
}

TEST(InjectorTest, HealingACacheLagReleasesTheEventsHeldBack) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {name: lag, cacheLag: 1h}
- jobs: {runsOn: linux}
- expect: {objects: {kind: EphemeralRunner}, count: 0, for: 3m}
- heal: lag
- expect: {objects: {kind: EphemeralRunner}, within: 1s})")));
}

TEST(InjectorTest, APodFaultWaitsForAPodWithSuchAJobAndStrikesOnce) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {pods: {namespace: arc-runners, runningJob: {id: {$gte: 2}}}, do: crash, exitCode: 9}
- jobs: {runsOn: linux, count: 3}
- expect: {objects: {kind: Pod, status: {containerStatuses: [{state: {terminated: {exitCode: 9}}}]}}, within: 1m}
- expect: {jobs: {state: completed}, count: 3, within: 30m}
- expect: {jobs: {result: failed}, count: 1, all: {id: {$gte: 2}}})")));
}

TEST(InjectorTest, AnEvictionWaitsForEachPodToRun) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {pods: {namespace: arc-runners}, do: evict, times: 2}
- jobs: {runsOn: linux}
- expect: {jobs: {result: succeeded}, within: 5m}
- expect: {requests: {verb: create, resource: pods, namespace: arc-runners, subresource: "", code: 201}, count: 3})")));
}

TEST(InjectorTest, ARejectedPodFailsWithNoContainerStatusAndIsReplaced) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {pods: {namespace: arc-runners}, do: reject}
- jobs: {runsOn: linux}
- expect:
    objects: {kind: Pod, status: {phase: Failed, reason: OutOfpods, containerStatuses: {$exists: false}}}
    within: 1m
- expect: {jobs: {result: succeeded}, within: 5m})")));
}

TEST(InjectorTest, ACallerCanBeKilledJustAfterOneChosenWrite) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {requests: {verb: create, resource: ephemeralrunners}, skip: 1, times: 1, killCaller: true}
- jobs: {runsOn: linux, count: 5}
- expect: {objects: {kind: Pod, status: {containerStatuses: [{name: manager, ready: false}]}}, within: 1m}
- expect: {objects: {kind: EphemeralRunner}, count: 2})")));
}

TEST(InjectorTest, AFaultCanBeginLaterAndCancelAJobAtAChosenMoment) {
  EXPECT_TRUE(Passes(WithScaleSet(R"(
- fault: {jobs: {state: running}, do: cancel, after: 2m}
- jobs: {runsOn: linux, every: 3m, count: 3}
- expect: {jobs: {state: completed}, count: 3, within: 10m}
- expect: {jobs: {result: canceled}, count: 1, all: {id: 2, runner: {$exists: true}}})")));
}

TEST(InjectorTest, AFaultThatNeverStruckFailsTheScenarioUnlessOptional) {
  const std::string fault =
      "steps:\n- expect: {jobs: {}, count: 0}\n- fault: {calls: {operation: poll}, code: 500";
  const reports::ScenarioResult result = testing::Play(fault + "}");
  ASSERT_EQ(result.verdict, reports::Verdict::kFailed);
  EXPECT_EQ(result.failures[0].location.line, 3);
  EXPECT_TRUE(Passes(fault + ", optional: true}"));
}

// Requests take a second, and the kills come at odd moments, so that under the sanitizers tasks are
// destroyed on the way out, inside the servers and on the way back.
TEST(InjectorTest, ProgramsKilledInTheMiddleOfRequestsLeaveTheWorldWorking) {
  std::string yaml = "timings: {kubeRequest: 1s, githubRequest: 1s, containerStart: 10ms}\n" +
                     WithScaleSet("- jobs: {runsOn: linux, every: 7s, for: 6m, duration: 20s}\n");
  for (int round = 0; round < 24; ++round) {
    constexpr std::array kWays = {"crash", "vanish", "evict"};
    constexpr std::array kVictims = {"^arc-gha", "-listener$", "-runner-", "^arc-gha"};
    yaml += fmt::format(
        "- wait: {}ms\n- fault: {{pods: {{name: {{$regex: '{}'}}}}, do: {}, optional: true}}\n",
        13'000 + 370 * round, kVictims.at(round % 4), kWays.at(round % 3));
  }
  EXPECT_TRUE(Passes(yaml + R"(
- heal: all
- wait: 20m
- jobs: {runsOn: linux, count: 60, duration: 1s}
- expect: {jobs: {id: {$gt: 52}, result: succeeded}, count: 60, within: 2h})"));
}

}  // namespace
}  // namespace arcsim::sim
