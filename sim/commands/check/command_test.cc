#include <gmock/gmock.h>

#include "core/base/text.h"
#include "sim/commands/common/testing.h"

namespace arcsim::cli {
namespace {

using ::testing::AllOf;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

using CheckCommandTest = ProgramTest;

constexpr std::string_view kHandWrittenScaleSet = R"(
apiVersion: actions.github.com/v1alpha1
kind: AutoscalingRunnerSet
metadata: {name: linux, namespace: ci, labels: {app.kubernetes.io/version: 0.13.1}}
spec:
  githubConfigUrl: https://github.com/acme
  githubConfigSecret: credentials
  template: {spec: {containers: [{name: runner, image: actions-runner, command: [run.sh]}]}}
---
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata: {name: watcher}
)";

TEST_F(CheckCommandTest, HealthyValuesPassWithNotesOnWhatWasStoodInForOrIgnored) {
  Write("values.yaml", R"(
githubConfigUrl: https://github.com/acme
githubConfigSecret: credentials
maxRunner: 3
keyVault: {type: azure_key_vault}
template:
  spec:
    nodeSelector: {pool: ci}
    serviceAccountName: builder
    priorityClassName: low
    containers:
    - name: runner
      image: actions-runner
      command: [run.sh]
      env: [{name: A, valueFrom: {secretKeyRef: {name: cache, key: a}}}]
)");
  const Ran ran = Arcsim("check values.yaml --json out.json");
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(
      ran.output,
      AllOf(HasSubstr("values.yaml:4: ignored-value: ARC 0.14.2 ignores the value maxRunner"),
            HasSubstr("Secret arc-runners/credentials is only referred to"),
            HasSubstr("Secret arc-runners/cache"), HasSubstr("vault")));
  EXPECT_EQ(Int(Items(ReadJson("out.json"), "scenarios").at(0), "latency", "count"), 7);
}

TEST_F(CheckCommandTest, TheSameValuesCanBeIgnoredByOneReleaseAndMakeAnotherPanic) {
  Write("values.yaml", "resourceMeta: {ephemeralRunner: {labels: {team: ci}}}");
  const Ran old = Arcsim("check values.yaml --arc 0.13.1");
  EXPECT_EQ(old.status, 0) << old.output;
  EXPECT_THAT(old.output, HasSubstr("ignores the value resourceMeta.ephemeralRunner"));
  const Ran latest = Arcsim("check values.yaml");
  EXPECT_EQ(latest.status, 1);
  EXPECT_THAT(latest.output, AllOf(HasSubstr("panic: Pod"), HasSubstr("job-waiting")));
}

TEST_F(CheckCommandTest, ManifestsRunAtTheirOwnReleaseAndUnknownKindsAreListed) {
  Write("manifests/scale-set.yaml", kHandWrittenScaleSet);
  const Ran ran = Arcsim("check manifests");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, AllOf(HasSubstr("ARC 0.13.1"), HasSubstr("PodMonitor watcher is skipped"),
                                HasSubstr("cannot get secrets in the namespace ci")));
}

TEST_F(CheckCommandTest, AnUpgradeShowsWhatTheOldCrdsPrune) {
  Write("values.yaml", "minRunners: 1");
  EXPECT_EQ(Arcsim("check values.yaml --arc 0.14.1 --upgrade-to 0.14.2").status, 0);
  const Ran ran = Arcsim("check values.yaml --arc 0.13.1 --upgrade-to 0.14.2");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("pruned-field"), HasSubstr("deletes scale sets of 0.13.1")));
}

TEST_F(CheckCommandTest, ControllerValuesAreKnownByTheirKeysAndRbacShowsUnusedVerbs) {
  Write("a.yaml", "flags: {watchSingleNamespace: ci}");
  Write("b.yaml", "maxRunners: 2");
  const Ran ran = Arcsim("check a.yaml b.yaml --rbac");
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(ran.output,
              AllOf(HasSubstr("through Role ci/b-gha-rs-manager"), Not(HasSubstr("ignores")),
                    ContainsRegex("secrets +create, delete, get, patch +list, update")));
}

TEST_F(CheckCommandTest, BadInputExitsTwo) {
  Write("map.yaml", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}");
  Write("list.yaml", "# values\n- a");
  Write("refused.yaml", "{minRunners: 3, maxRunners: 1}");
  const std::vector<std::array<std::string, 2>> cases = {
      {"map.yaml", "nothing to check"},
      {"list.yaml", "list.yaml:2: the file must be a map"},
      {"refused.yaml", "refused.yaml:1: maxRunners has to be"},
      {"refused.yaml --var ORG", "--var needs NAME=VALUE"},
      {"refused.yaml --upgrade-by reinstall", "--upgrade-by needs --upgrade-to"},
      {"refused.yaml --upgrade-to 0.14.2 --upgrade-by hand", "must be helm or reinstall"},
      {"refused.yaml --out refused.yaml --json refused.yaml", "refused.yaml"},
      {"map.yaml --upgrade-to 1.0", "unknown release"}};
  for (const auto& [arguments, cause] : cases) {
    const Ran ran = Arcsim("check " + arguments);
    EXPECT_EQ(ran.status, 2) << arguments;
    EXPECT_THAT(ran.output, HasSubstr(cause));
  }
}

TEST_F(CheckCommandTest, WhatOnlyTheUsersClusterHasGetsAStandInAndRunsRepeat) {
  Write("controller.yaml", "replicaCount: 1");
  Write("values.yaml", R"(
controllerServiceAccount: {name: gh-controller, namespace: gh}
githubServerTLS: {certificateFrom: {configMapKeyRef: {name: ca, key: ca.crt}}, runnerMountPath: /ca}
template:
  spec:
    runtimeClassName: kata
    nodeName: worker-3
    schedulerName: binpack
    containers: [{name: runner, image: corp/ci, command: [/entrypoint.sh]}]
    volumes: [{name: cache, csi: {driver: efs.csi.aws.com}}]
)");
  const auto digest = [&] {
    const Ran ran = Arcsim("check controller.yaml values.yaml --json out.json");
    EXPECT_EQ(ran.status, 0) << ran.output;
    EXPECT_THAT(ran.output, AllOf(HasSubstr("kata"), HasSubstr("binpack"), HasSubstr("efs.csi")));
    return Text(At(ReadJson("out.json"), "scenarios").front(), "digest");
  };
  EXPECT_EQ(digest(), digest());
}

TEST_F(CheckCommandTest, AnExportFromAClusterIsRegisteredAnewAtTheReleaseAskedFor) {
  Write("live/kustomization.yaml", "resources: [set.yaml, grant.yaml]");
  Write("live/set.yaml", ReplaceAll(kHandWrittenScaleSet, "namespace: ci,",
                                    "namespace: ci, annotations: {runner-scale-set-id: '42'},"));
  Write("live/grant.yaml", R"(
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: arc, namespace: ci}
roleRef: {kind: ClusterRole, name: cluster-admin}
subjects: [{kind: ServiceAccount, name: arc-gha-rs-controller, namespace: arc-systems}]
)");
  const Ran ran = Arcsim("check live --arc 0.14.2");
  EXPECT_EQ(ran.status, 0) << ran.output;
  EXPECT_THAT(ran.output, AllOf(HasSubstr("registered anew"), HasSubstr("are of ARC 0.13.1"),
                                HasSubstr("manifests: live/set.yaml")));
}

TEST_F(CheckCommandTest, ValuesAreFoundUnderTheChartsNameAndOtherFilesDoNotPass) {
  Write("wrapped.yaml", "gha-runner-scale-set: {minRunners: 9, maxRunners: 1}");
  EXPECT_THAT(Arcsim("check wrapped.yaml").output, HasSubstr("maxRunners has to be greater"));
  Write("other.yaml", "foo: bar");
  Write("legacy.yaml", "replicaCount: 1\nauthSecret: {create: true}");
  EXPECT_THAT(Arcsim("check other.yaml").output, HasSubstr("nothing to check"));
  EXPECT_THAT(Arcsim("check legacy.yaml").output,
              HasSubstr("legacy.yaml:2: these are values of the legacy"));
}

TEST_F(CheckCommandTest, InstallsAreListedFirstAndInTheJson) {
  Write("repo/linux.yaml", "githubConfigUrl: https://github.com/acme");
  Write("repo/web.yaml", "port: 80");
  const Ran ran = Arcsim("check repo --json out.json");
  EXPECT_THAT(ran.output, AllOf(::testing::StartsWith("Installs:\n"),
                                HasSubstr("gha-runner-scale-set arc-runners/linux 0.14.2 (assumed"),
                                HasSubstr("1 file skipped")));
  const Json listed = {{"chart", "gha-runner-scale-set"},
                       {"namespace", "arc-runners"},
                       {"name", "linux"},
                       {"version", "0.14.2"},
                       {"versionAssumed", true},
                       {"form", "values file"},
                       {"files", Strings{"repo/linux.yaml"}}};
  EXPECT_EQ(Items(ReadJson("out.json"), "installs").at(1), listed);
  EXPECT_EQ(Arcsim("check repo --json repo/linux.yaml").status, 2);
  EXPECT_EQ(Arcsim("check - < repo/linux.yaml").status, 0);
}

TEST_F(CheckCommandTest, NothingPassesBesideWhatWasNotReadAndBothAreAnnotated) {
  Write("repo/good.yaml", "githubConfigUrl: https://github.com/acme\nmaxRunner: 1");
  Write("repo/bad.yaml", "githubConfigUrl: https://github.com/acme\nmaxRunners: -1");
  const Ran ran = Arcsim("check repo", "GITHUB_ACTIONS=true GITHUB_STEP_SUMMARY=");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.output,
              AllOf(Not(HasSubstr("PASS")), HasSubstr("::error file=repo/bad.yaml,line=2,"),
                    HasSubstr("::warning file=repo/good.yaml,line=2,title=ignored-value")));
  Write("controller.yaml", "replicaCount: 1");
  EXPECT_THAT(Arcsim("check controller.yaml repo/bad.yaml").output, Not(HasSubstr("FAIL")));
  EXPECT_EQ(Arcsim("check repo/good.yaml").status, 0);
  EXPECT_EQ(Arcsim("check repo/good.yaml --strict").status, 1);
}

TEST_F(CheckCommandTest, AScaleSetWithDockerGetsJobsThatNeedIt) {
  Write("values.yaml",
        "template: {spec: {containers: [{name: runner, image: a, command: [run.sh]},"
        " {name: dind, image: 'docker:dind'}]}}");
  const Ran ran = Arcsim("check values.yaml");
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.output, HasSubstr("privileged"));
  Write("values.yaml",
        ReplaceAll(Read("values.yaml"), "dind'", "dind', securityContext: {privileged: true}"));
  EXPECT_EQ(Arcsim("check values.yaml").status, 0);
}

TEST_F(CheckCommandTest, ItsOwnUninstallIsNotBlamedForAJobThatWaits) {
  Write("values.yaml",
        "template: {spec: {containers: [{name: runner, image: a, command: [sleep, 1d]}]}}");
  EXPECT_THAT(Arcsim("check values.yaml").output,
              AllOf(HasSubstr("job-waiting"), Not(HasSubstr("install it again"))));
}

}  // namespace
}  // namespace arcsim::cli
