#include "sim/findings/testing.h"

namespace arcsim::sim {
namespace {

// A job for "linux" has been queued for longer than the threshold.
class WaitingJobTest : public testing::FindingsTest {
 protected:
  WaitingJobTest() {
    Emit(job_);
    Wait(10min);
  }

  void RegisterScaleSet() {
    StartController();
    Write(names::kScaleSets, "linux", "metadata: {annotations: {runner-scale-set-id: '1'}}");
  }

  void CreateListener() {
    RegisterScaleSet();
    Write(names::kListeners, "listener", R"(spec: {
        autoscalingRunnerSetNamespace: ci, autoscalingRunnerSetName: linux,
        ephemeralRunnerSetName: set})");
  }

  void StartPolling() {
    CreateListener();
    Write(kube::kPods, "listener", "status: {phase: Running}");
    Emit(event::GitHubCall{.scale_set = "linux", .operation = "poll", .code = 202});
  }

  void AssignJob() {
    StartPolling();
    Write(names::kRunnerSets, "set", "spec: {replicas: 1}");
    job_.state = event::JobState::kAssigned;
    job_.scale_set = "linux";
    job_.assigned = job_.queued;
    Emit(job_);
  }

 private:
  event::Job job_{.id = 1, .runs_on = {"linux"}, .queued = Now()};
};

TEST_F(WaitingJobTest, NoScaleSetHasItsLabels) {
  EXPECT_EQ(Codes(), "job-waiting: labels-unmatched -> install-scale-set");
  Write(names::kScaleSets, "linuz");
  EXPECT_EQ(Codes(), "job-waiting: labels-unmatched -> write-runs-on");
  EXPECT_EQ(Text(Findings().at(0).remedy.at(0).evidence, "label"), "linuz");
}

TEST_F(WaitingJobTest, ALegacyDeploymentHasNoReplicas) {
  Write(names::kLegacyDeployments, "old", "spec: {replicas: 0}");
  EXPECT_EQ(Codes(), "job-waiting: legacy-zero-replicas -> add-replicas");
}

TEST_F(WaitingJobTest, ItsScaleSetWasDeletedByAUserOrByTheController) {
  RegisterScaleSet();
  Remove(names::kScaleSets, "linux", "ann");
  EXPECT_EQ(Codes(), "job-waiting: labels-unmatched, scale-set-deleted -> reinstall-once-gone");
  EXPECT_EQ(Text(RootCause().evidence, "user"), "ann");

  RegisterScaleSet();
  Remove(names::kScaleSets, "linux", kController);
  EXPECT_EQ(Codes(),
            "job-waiting: labels-unmatched, scale-set-deleted-by-controller, version-mismatch -> "
            "reinstall-matching-version");
}

TEST_F(WaitingJobTest, NoControllerReconcilesItsScaleSet) {
  Write(names::kScaleSets, "linux");
  EXPECT_EQ(Codes(), "job-waiting: scale-set-not-registered, no-controller -> start-controller");
  StartController("--watch-single-namespace=other");
  EXPECT_EQ(Codes(),
            "job-waiting: scale-set-not-registered, namespace-not-watched, "
            "controller-watches-one-namespace -> use-watched-namespace");
  EXPECT_EQ(RootCause().object, "Pod arc/controller");
}

TEST_F(WaitingJobTest, AReconcileErrorIsTheCauseUntilItStopsRecurring) {
  StartController();
  Write(names::kScaleSets, "linux");
  LogError("arc", "controller",
           "Reconciler error (AutoscalingRunnerSet ci/linux): no runner group found");
  EXPECT_EQ(Codes(),
            "job-waiting: scale-set-not-registered, reconcile-error -> create-runner-group");
  EXPECT_EQ(RootCause().object, "AutoscalingRunnerSet ci/linux");
  EXPECT_EQ(Text(RootCause().evidence, "error"), "no runner group found");
  Wait(20min);
  EXPECT_EQ(Codes(),
            "job-waiting: scale-set-not-registered, controller-idle -> restart-controller");
}

TEST_F(WaitingJobTest, AnErrorIsFollowedToTheGitHubCallBehindIt) {
  StartController();
  Write(names::kScaleSets, "linux");
  Emit(event::GitHubCall{"controller", "", "registrationToken", 401, "Unauthorized"});
  LogError("arc", "controller",
           "Reconciler error (AutoscalingRunnerSet ci/linux): giving up after 5 attempts");
  EXPECT_EQ(Codes(),
            "job-waiting: scale-set-not-registered, reconcile-error, github-call-refused -> "
            "replace-credentials");
  EXPECT_EQ(Int(RootCause().evidence, "status"), 401);
}

TEST_F(WaitingJobTest, TheListenerIsNotPolling) {
  CreateListener();
  EXPECT_EQ(Codes(), "job-waiting: listener-has-no-pod, controller-idle -> restart-controller");
  Write(kube::kPods, "listener", "status: {phase: Pending}, spec: {schedulerName: binpack}");
  EXPECT_EQ(
      Codes(),
      "job-waiting: listener-not-running, pod-not-running, scheduler-absent -> run-scheduler");
  StartPolling();
  Wait(2min);
  EXPECT_EQ(
      Codes(),
      "job-waiting: listener-gets-no-answer, listener-stopped-polling -> delete-listener-pod");
}

TEST_F(WaitingJobTest, TheListenerPollsButGitHubDoesNotAssignTheJob) {
  StartPolling();
  EXPECT_EQ(Codes(), "job-waiting: listener-runner-set-gone -> delete-listener");
  Write(names::kRunnerSets, "set");
  EXPECT_EQ(Codes(), "job-waiting: job-not-assigned -> check-repository-scope");
  Write(names::kScaleSets, "linux", "spec: {maxRunners: 0}");
  EXPECT_EQ(Codes(), "job-waiting: at-max-runners -> raise-max-runners");
}

TEST_F(WaitingJobTest, ItIsAssignedAndItsRunnersPodIsRefused) {
  AssignJob();
  EXPECT_EQ(Codes(), "job-waiting: runners-missing, controller-idle -> restart-controller");
  Write(names::kRunners, "runner", "metadata: {ownerReferences: [{uid: set, controller: true}]}");
  Emit(event::ApiRequest{
      .verb = "create", .resource = "pods", .ns = "ci", .code = 403, .message = "exceeded quota"});
  EXPECT_EQ(
      Codes(),
      "job-waiting: runner-holds-slot, runner-has-no-pod, pod-creation-refused -> raise-quota");
}

// An EphemeralRunner has not been online for longer than the threshold.
class DeadRunnerTest : public testing::FindingsTest {
 protected:
  DeadRunnerTest() {
    StartController();
    Write(names::kRunners, "a");
    Write(kube::kPods, "a", R"(
        metadata: {ownerReferences: [{kind: EphemeralRunner, uid: a, controller: true}]},
        spec: {nodeName: node, containers: [{name: runner}]}, status: {phase: Running})");
    Wait(10min);
  }

  void RunRelease(const std::string& version) {
    Write(kube::kPods, "controller",
          fmt::format(
              "spec: {{containers: [{{image: 'gha-runner-scale-set-controller:{}', args: [{}]}}]}}",
              version, names::kScaleSetModeFlag));
  }

  void ExitAndRemovePod(int code) {
    Emit(event::Container{.ns = "ci", .pod = "a", .container = "runner", .exit_code = code});
    Remove(kube::kPods, "a");
  }
};

TEST_F(DeadRunnerTest, ItsPodRunsButNeverConnects) {
  EXPECT_EQ(Codes(),
            "dead-slot: runner-not-registered, runner-never-connected -> check-runner-command");
  Emit(event::Runner{.id = 1, .name = "a", .online = true});
  EXPECT_EQ(Codes(), "");
}

TEST_F(DeadRunnerTest, ItsPodWasEvictedAndNotReplaced) {
  Write(kube::kPods, "a", "status: {phase: Failed, reason: Evicted}");
  EXPECT_EQ(Codes(), "dead-slot: pod-not-replaced -> delete-pod");
  RunRelease("0.13.0");
  EXPECT_EQ(Codes(), "dead-slot: pod-not-replaced -> delete-pod-or-upgrade");
  EXPECT_EQ(Text(RootCause().evidence, "podReason"), "Evicted");
}

TEST_F(DeadRunnerTest, ItsNodeIsUnreachable) {
  Write(kube::kNodes, "node", "status: {conditions: [{type: Ready, status: Unknown}]}");
  EXPECT_EQ(Codes(), "dead-slot: pod-status-stale, node-unreachable -> restore-node");
  EXPECT_EQ(RootCause().object, "Node node");
}

TEST_F(DeadRunnerTest, AFailedRunnersRemedyHasTwoSteps) {
  ExitAndRemovePod(137);
  Write(names::kRunners, "a", "status: {phase: Failed, message: too many failures}");
  EXPECT_EQ(Codes(),
            "dead-slot: runner-failed, runner-retries-exhausted, container-exited-silently -> "
            "find-what-kills-container, delete-runner");
}

TEST_F(DeadRunnerTest, ItsPodEndedAndTheControllerDoesNotTryAgain) {
  ExitAndRemovePod(1);
  EXPECT_EQ(Codes(),
            "dead-slot: pods-end-early, container-exited-silently -> check-image-and-command");
  Wait(2min);
  RunRelease("0.12.0");
  EXPECT_EQ(Codes(),
            "dead-slot: runner-has-no-pod, pod-not-retried, earlier-container-exited -> "
            "upgrade-or-delete-runner");
  RunRelease("0.12.1");
  EXPECT_EQ(Codes(),
            "dead-slot: pods-end-early, container-exited-silently -> check-image-and-command");
}

}  // namespace
}  // namespace arcsim::sim
