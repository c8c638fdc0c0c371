#include "sim/findings/testing.h"

namespace arcsim::sim {
namespace {

using CheckersTest = testing::FindingsTest;

TEST_F(CheckersTest, JobsWaitFromTheThresholdUntilTheyStartAndAreCountedTogether) {
  event::Job job{.id = 1, .runs_on = {"linux"}, .queued = Now()};
  Emit(job);
  job.id = 2;
  Emit(job);
  Wait(10min - 1ms);
  EXPECT_EQ(Codes(), "");
  Wait(1ms);
  EXPECT_EQ(Findings().at(0).count, 2);
  Wait(30s);
  EXPECT_EQ(Int(Findings().at(0).symptom.evidence, "seconds"), 630);
  job.started = Now();
  Emit(job);
  EXPECT_EQ(Findings().at(0).count, 1);
}

TEST_F(CheckersTest, AStuckDeletionIsFollowedToTheObjectThatHoldsItUp) {
  Write(kube::kNamespaces, "ci", "spec: {finalizers: [kubernetes]}");
  Write(kube::kConfigMaps, "kept", "metadata: {finalizers: [example.com/backup]}");
  BeginDeletion(kube::kNamespaces, "ci");
  BeginDeletion(kube::kConfigMaps, "kept");
  EXPECT_EQ(Codes(), "");
  Wait(10min);
  EXPECT_EQ(Codes(),
            "stuck-finalizer: foreign-finalizer -> start-finalizer-owner\n"
            "stuck-finalizer: waits-for-deletion, foreign-finalizer -> start-finalizer-owner");
}

TEST_F(CheckersTest, ADeletionThatWaitsForARunningJobIsNotStuck) {
  Write(names::kRunners, "a", "metadata: {finalizers: [actions.github.com/any]}");
  Emit(event::Runner{.id = 1, .name = "a", .online = true, .busy = true});
  BeginDeletion(names::kRunners, "a");
  Wait(1h);
  EXPECT_EQ(Codes(), "");
  Emit(event::Runner{.id = 1, .name = "a", .online = false, .busy = true});
  EXPECT_EQ(Codes(), "stuck-finalizer: offline-runner-still-busy -> cancel-job");
}

TEST_F(CheckersTest, ARequestIsForbiddenUntilARoleGrantsIt) {
  Emit(event::ApiRequest{.user = "ann",
                         .verb = "get",
                         .resource = "secrets",
                         .ns = "ci",
                         .code = 403,
                         .message = "cannot get secrets"});
  EXPECT_EQ(Codes(), "forbidden: no-role-bound -> bind-role");
  Write(kube::kRoles, "reader", "rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]");
  Write(kube::kRoleBindings, "reader",
        "roleRef: {kind: Role, name: reader}, subjects: [{kind: ServiceAccount, name: absent}]");
  EXPECT_EQ(Codes(),
            "forbidden: no-role-bound, binding-subject-missing -> correct-binding-subject");
  Write(kube::kRoleBindings, "reader", "subjects: [{kind: User, name: ann}]");
  EXPECT_EQ(Codes(), "");
}

TEST_F(CheckersTest, APrunedFieldIsReportedUntilItsCrdChanges) {
  Write(kube::kCustomResourceDefinitions, "things", "metadata: {generation: 1}");
  Emit(event::FieldPruned{.kind = "Thing", .path = "spec.items[0].a", .crd = "things"});
  Emit(event::FieldPruned{.kind = "Thing", .path = "spec.items[1].a", .crd = "things"});
  EXPECT_EQ(Codes(), "pruned-field: crd-lacks-field -> apply-crd-with-field");
  EXPECT_EQ(ToStrings(At(RootCause().evidence, "paths")), Strings{"spec.items[0].a"});
  Write(kube::kCustomResourceDefinitions, "things", "metadata: {generation: 2}");
  EXPECT_EQ(Codes(), "");
}

TEST_F(CheckersTest, AnAnnotationIsDroppedWhenAnotherUserRecreatesItsObject) {
  Write(kube::kServiceAccounts, "a", "", kController);
  Write(kube::kServiceAccounts, "a", "metadata: {annotations: {role: x}}", "ann");
  Remove(kube::kServiceAccounts, "a", kController);
  EXPECT_EQ(Codes(), "");
  Write(kube::kServiceAccounts, "a", "", kController);
  EXPECT_EQ(Codes(), "dropped-annotation: recreated-without-annotation -> annotate-at-source");
  EXPECT_EQ(Text(RootCause().evidence, "setBy"), "ann");
}

TEST_F(CheckersTest, FiveRestartsAreALoopUntilAWindowPassesWithoutOne) {
  Write(kube::kPods, "a");
  Emit(event::Container{.ns = "ci", .pod = "a", .container = "main"});
  for (int restarts = 0; restarts < 5; ++restarts) {
    EXPECT_EQ(Codes(), "");
    Wait(10s);
    LogError("ci", "a", "Bad credentials");
    Emit(event::Container{.ns = "ci", .pod = "a", .container = "main", .exit_code = 1});
    Emit(event::Container{.ns = "ci", .pod = "a", .container = "main"});
  }
  EXPECT_EQ(Codes(), "restart-loop: container-exited, program-error -> replace-credentials");
  Wait(10min);
  EXPECT_EQ(Codes(), "");
}

TEST_F(CheckersTest, APanicIsReportedUntilItStopsRecurring) {
  LogError("arc", "controller", "panic: assignment to entry in nil map\ngoroutine 1");
  EXPECT_EQ(Codes(), "panic: go-panic -> annotate-with-labels");
  EXPECT_EQ(Text(RootCause().evidence, "error"), "assignment to entry in nil map");
  Wait(20min);
  EXPECT_EQ(Codes(), "");
}

TEST_F(CheckersTest, ARegistrationLeaksOnceItsObjectHasBeenGoneForAMinute) {
  Write(names::kRunners, "a");
  Emit(event::Runner{.id = 1, .name = "a"});
  Wait(5min);
  Remove(names::kRunners, "a");
  EXPECT_EQ(Codes(), "");
  Wait(1min);
  EXPECT_EQ(Codes(), "leaked-registration: runner-not-deregistered -> remove-registration");
  Emit(event::Runner{.id = 1, .name = "a", .removed = true});
  EXPECT_EQ(Codes(), "");
}

TEST_F(CheckersTest, AJobIsKilledOnlyIfArcDeletedItsPod) {
  const auto delete_busy_pod = [&](std::int64_t id, const std::string& deleter) {
    const std::string name = fmt::format("runner-{}", id);
    const std::string pod = R"(
        metadata: {ownerReferences: [{kind: EphemeralRunner, controller: true}]},
        status: {containerStatuses: [{name: runner, state: {running: {}}}]})";
    Write(kube::kPods, name, pod, kController);
    event::Job job{.id = id, .state = event::JobState::kRunning, .runner = name, .started = Now()};
    Emit(job);
    Remove(kube::kPods, name, deleter);
    job.state = event::JobState::kCompleted;
    job.result = "failed";
    job.cause = "the runner was lost";
    Emit(job);
  };
  delete_busy_pod(1, "ann");
  EXPECT_EQ(Codes(), "");
  delete_busy_pod(2, kController);
  EXPECT_EQ(Codes(), "killed-job: job-failed, busy-pod-deleted -> rerun-killed-job");
}

}  // namespace
}  // namespace arcsim::sim
