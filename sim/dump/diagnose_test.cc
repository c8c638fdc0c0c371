// shipped_test.cc covers whole dumps that are read at once. These are partial, old or untidy.

#include "sim/dump/diagnose.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/base/yaml.h"
#include "sim/dump/read.h"
#include "sim/dump/testing.h"

namespace arcsim::dump {
namespace {

using ::testing::HasSubstr;
using testing::Installing;
using testing::ItemsAfter;

const std::string kUnschedulable =
    Installing("minRunners: 2, template: {spec: {nodeSelector: {pool: ci}}}") + ", wait: 1m";

reports::DumpReport ReportOn(Json::array_t items, const std::string& log = "",
                             const DiagnoseOptions& options = {VirtualClock::kEpoch + 1000h}) {
  return Diagnose(ReadDump({{"dump", Dump(testing::ListOf(std::move(items)))}, {"log", log}}),
                  options);
}

std::string CodesOf(const std::vector<reports::Finding>& findings) {
  Strings lines;
  for (const reports::Finding& finding : findings)
    lines.push_back(finding.id + ": " + Join(ToStrings(At(finding.ToRecord(), "causes")), ", "));
  return Join(lines, "\n");
}

std::string CodesFor(Json::array_t items, const std::string& log = "") {
  return CodesOf(ReportOn(std::move(items), log).findings);
}

Json::array_t Without(Json::array_t items, const std::string& kind) {
  std::erase_if(items, [&](const Json& item) { return Text(item, "kind") == kind; });
  return items;
}

TEST(DiagnoseTest, AHealthyClusterHasNoFindingsWhicheverKindsAreLeftOut) {
  const Json::array_t healthy =
      ItemsAfter(Installing() + ", jobs: {runsOn: linux, duration: 1h}, wait: 30m");
  for (const WantedKind& first : WantedKinds()) {
    const Json::array_t fewer = Without(healthy, first.resource->kind);
    EXPECT_EQ(CodesFor(fewer), "") << first.resource->kind;
    EXPECT_EQ(CodesFor(Without(fewer, "Pod")), "") << first.resource->kind;
    EXPECT_EQ(CodesFor(Without(fewer, "Namespace")), "") << first.resource->kind;
  }
}

TEST(DiagnoseTest, ANamespaceThatIsLeftOutIsLackingAndNotEmpty) {
  Json::array_t items = ItemsAfter(Installing() + ", wait: 1m");
  std::erase_if(items, [](const Json& item) {
    return !IsOneOf(Text(item, "metadata", "namespace"), {"", "arc-runners"});
  });
  const reports::DumpReport report = ReportOn(items);
  EXPECT_EQ(CodesOf(report.findings), "");
  EXPECT_TRUE(report.lacks.controller_namespace);
}

TEST(DiagnoseTest, RunnersThatWereStartingDoNotGoBadAsTheDumpGrowsOld) {
  for (const char* wait : {"13s", "14s", "18s"})
    EXPECT_EQ(CodesFor(ItemsAfter(Installing() + ", wait: " + wait)), "") << wait;
}

TEST(DiagnoseTest, AgesCountFromNow) {
  const Json::array_t items = ItemsAfter(kUnschedulable);
  const reports::DumpReport early = ReportOn(items, "", {VirtualClock::kEpoch + 5min, true});
  EXPECT_EQ(CodesOf(early.findings), "");
  EXPECT_EQ(CodesOf(early.too_new), "dead-slot: pod-not-running, warning-event");
  const reports::DumpReport late = ReportOn(items, "", {VirtualClock::kEpoch + 1h, true});
  EXPECT_THAT(late.findings.at(0).Message(), HasSubstr("for 59m4"));
  EXPECT_EQ(late.findings.at(0).count, 2);
}

TEST(DiagnoseTest, APendingPodIsExplainedWithoutEventsButNotWithoutPods) {
  const Json::array_t items =
      ItemsAfter(kUnschedulable + ", wait: 5m, jobs: {runsOn: linux}, wait: 1m");
  EXPECT_THAT(ReportOn(Without(items, "Event")).findings.at(0).Message(),
              HasSubstr("affinity/selector"));
  EXPECT_EQ(CodesFor(Without(items, "Pod")), "dead-slot: kind-not-in-dump");
}

TEST(DiagnoseTest, AnUnregisteredScaleSetAsksForTheLogAndThenQuotesItWithoutTheToken) {
  const Json::array_t items = ItemsAfter(Installing("githubConfigSecret: absent") + ", wait: 1m");
  EXPECT_EQ(CodesFor(items),
            "scale-set-down: scale-set-not-registered, controller-log-not-in-dump");
  const std::string log =
      "error\tReconciler error (AutoscalingRunnerSet arc-runners/linux): Bad credentials "
      "ghp_0123456789\n";
  EXPECT_THAT(ReportOn(items, log).findings.at(0).Message(),
              HasSubstr("Bad credentials ghp_[redacted]. Remedy: replace"));
}

TEST(DiagnoseTest, ALaterNowDoesNotHideWhatWasGoingWrong) {
  const DiagnoseOptions later{VirtualClock::kEpoch + 5h, true};
  const std::string log =
      "2026-01-01T00:00:30Z error\tReconciler error (AutoscalingRunnerSet arc-runners/linux): no\n";
  EXPECT_EQ(CodesOf(ReportOn(ItemsAfter(Installing("githubConfigSecret: absent") + ", wait: 1m"),
                             log, later)
                        .findings),
            "scale-set-down: scale-set-not-registered, reconcile-error");
  std::set<std::string> outcomes;
  for (const char* wait : {"60s", "61s", "62s"}) {
    const std::string twin =
        ", wait: 1m, install: {chart: scale-set, name: linux, namespace: east}, wait: ";
    outcomes.insert(CodesOf(ReportOn(ItemsAfter(Installing() + twin + wait), "", later).findings));
  }
  // A pod that was running at that moment may have gone on to work.
  outcomes.erase("");
  EXPECT_THAT(outcomes, ::testing::Each(HasSubstr("pod-log-not-in-dump")));
  EXPECT_THAT(outcomes, ::testing::Contains(HasSubstr("scale-set-down: listener-restarting")));
}

TEST(DiagnoseTest, RunnersThatKeepGoingAreExplainedOnlyIfTheyHaveNoCommand) {
  const std::string no_command =
      "minRunners: 1, template: {spec: {containers: [{name: runner, image: "
      "'ghcr.io/actions/actions-runner:latest'}]}}";
  EXPECT_THAT(CodesFor(ItemsAfter(Installing(no_command) + ", jobs: {runsOn: linux}, wait: 3m")),
              HasSubstr("restart-loop: container-exited, runner-has-no-command"));
  EXPECT_EQ(CodesFor(ItemsAfter(Installing("maxRunners: 1") +
                                ", jobs: {runsOn: linux, count: 99, duration: 1s}, wait: 3m")),
            "");
}

TEST(DiagnoseTest, RolesShowAMissingPermissionWithoutALogUnlessAGroupHasIt) {
  Json::array_t items = ItemsAfter(
      Installing("controllerServiceAccount: {name: other, namespace: arc-systems}") + ", wait: 1m");
  EXPECT_EQ(CodesFor(items),
            "scale-set-down: scale-set-not-registered, controller-not-allowed\n"
            "forbidden: roles-lack-rule, binding-subject-missing");
  items.push_back(ParseYamlValue(R"(
      {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: all},
       roleRef: {kind: ClusterRole, name: cluster-admin},
       subjects: [{kind: Group, name: "system:serviceaccounts"}]})"));
  EXPECT_EQ(CodesFor(items),
            "scale-set-down: scale-set-not-registered, controller-log-not-in-dump");
}

TEST(DiagnoseTest, WhatIsLeftOfAReleaseShowsThatItsVersionWasRefused) {
  EXPECT_EQ(CodesFor(ItemsAfter("install: {chart: controller}, install: {chart: scale-set, name: "
                                "linux, version: 0.13.1}, wait: 1m")),
            "scale-set-down: scale-set-deleted-by-controller, version-mismatch");
}

TEST(DiagnoseTest, AScaleSetThatHasLostItsControllerIsDown) {
  EXPECT_EQ(CodesFor(ItemsAfter(Installing() + ", wait: 1m, uninstall: {name: arc}, wait: 1m")),
            "scale-set-down: no-controller");
}

TEST(DiagnoseTest, ARunnerThatFinishedItsJobWaitsForTheControllerAndNeedsNoLog) {
  const std::string steps =
      ", jobs: {runsOn: linux, duration: 5m}, wait: 2m, uninstall: {name: arc}, wait: 30m";
  EXPECT_THAT(CodesFor(ItemsAfter(Installing("") + steps)),
              HasSubstr("dead-slot: runner-not-removed, no-controller"));
}

TEST(DiagnoseTest, OtherWorkloadsAreNotJudged) {
  Json::array_t items = ItemsAfter(Installing() + ", wait: 1m");
  items.push_back(ParseYamlValue(R"(
      {apiVersion: v1, kind: Pod,
       metadata: {name: web, namespace: arc-systems, finalizers: [example.com/keep],
                  creationTimestamp: "2026-01-01T00:00:00Z", deletionTimestamp: "2026-01-01T00:00:30Z"},
       status: {containerStatuses: [{name: web, restartCount: 9, lastState: {terminated: {
         exitCode: 1, startedAt: "2026-01-01T00:00:20Z", finishedAt: "2026-01-01T00:00:21Z"}}}]}})"));
  EXPECT_EQ(CodesFor(items), "");
}

}  // namespace
}  // namespace arcsim::dump
