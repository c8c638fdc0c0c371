#include "sim/scenario/steps/steps.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/base/files.h"
#include "sim/scenario/testing.h"

namespace arcsim::sim {
namespace {

using testing::Passes;

TEST(StepsTest, EveryRowHasAVerbOfItsOwnThatTheManualNames) {
  const std::string manual = ReadFile("docs/scenarios.md");
  for (const StepKind& kind : StepKinds()) {
    EXPECT_EQ(std::ranges::count(StepKinds(), kind.verb, &StepKind::verb), 1) << kind.verb;
    EXPECT_NE(kind.keys.empty(), kind.schema.is_null()) << kind.verb;
    EXPECT_TRUE(RE2::PartialMatch(manual, R"((?m)^\| [^|]*`)" + kind.verb + "[:`]")) << kind.verb;
  }
}

TEST(StepsTest, ApplyRemovesWhatItOnceAppliedAndLeavesWhatOthersAdded) {
  EXPECT_TRUE(Passes(R"(steps:
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {old: x, kept: x}}
- patch: {objects: {kind: ConfigMap}, merge: {data: {other: x}}}
- apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {kept: z}}
- expect:
    objects: {kind: ConfigMap}
    all: {data: {$exactly: {kept: z, other: x}}, metadata: {annotations: {$exists: false}}})"));
}

TEST(StepsTest, ApplyTakesWhatKubectlGetPrints) {
  EXPECT_TRUE(Passes(R"(steps:
- apply:
    apiVersion: v1
    kind: List
    items:
    - apiVersion: v1
      kind: Namespace
      metadata: {name: a, uid: stale, resourceVersion: "77", creationTimestamp: "2020-01-01T00:00:00Z", managedFields: [{}]}
      status: {phase: Terminating}
- expect: {objects: {kind: Namespace, name: a, status: {phase: Active}, metadata: {uid: {$not: stale}}}})"));
}

TEST(StepsTest, GrantAndRevokeChangeOnlyTheVerbsNamed) {
  EXPECT_TRUE(Passes(R"(steps:
- apply:
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: r},
     rules: [{apiGroups: [""], resources: [secrets, configmaps], verbs: ["*"]}]}
  - {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: r},
     roleRef: {kind: Role, name: r}, subjects: [{kind: User, name: dev}]}
- revoke: {role: r, namespace: default, resource: secrets, verbs: [create]}
- {as: dev, apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: a}}}
- as: dev
  apply: &secret {apiVersion: v1, kind: Secret, metadata: {name: a}}
  error: {code: 403, message: {$contains: 'User "dev" cannot create resource "secrets"'}}
- revoke: {role: r, namespace: default, resource: secrets, verbs: [create]}
  error: {message: {$contains: nothing to revoke}}
- grant: {role: r, namespace: default, resource: secrets, verbs: [create]}
- {as: dev, apply: *secret})"));
}

TEST(StepsTest, AStepFailsIfRefusedUnexpectedlyOrNotAsExpectedOrIfNothingMatches) {
  for (const char* step :
       {"{apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: Bad}}}",
        "{apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: Bad}}, error: {code: 403}}",
        "{apply: {apiVersion: v1, kind: ConfigMap, metadata: {name: good}}, error: {}}",
        "{delete: {objects: {kind: ConfigMap}}}",
        "{patch: {objects: {kind: ConfigMap}, merge: {}}}", "{cancel: {jobs: {}}}"}) {
    EXPECT_EQ(testing::Play(fmt::format("steps: [{}]", step)).verdict, reports::Verdict::kFailed)
        << step;
  }
}

TEST(StepsTest, DeleteTakesALimitAndCanOrphan) {
  EXPECT_TRUE(Passes(R"(steps:
- install: {chart: controller, values: {replicaCount: 3}}
- expect: {objects: {kind: Pod, status: {phase: Running}}, count: 3, within: 1m}
- delete: {objects: {kind: Deployment}, cascade: orphan}
- delete: {objects: {kind: ReplicaSet}, cascade: orphan}
- delete: {objects: {kind: Pod}, limit: 2}
- expect: {objects: {kind: Pod}, count: 1, within: 1m, for: 5m})"));
}

TEST(StepsTest, UpgradeReusesValuesAndRemovesWhatTheChartNoLongerHas) {
  EXPECT_TRUE(Passes(R"(
set: {linux.values.maxRunners: 7, 'linux.labels.example\.com/team': ci}
steps:
- install: {chart: controller, values: {replicaCount: 2}}
- install: {chart: scale-set, name: linux, values: {minRunners: 1, maxRunners: 2}}
- {install: {chart: scale-set, name: linux}, error: {message: {$contains: still in use}}}
- upgrade: {name: linux, values: {minRunners: null}}
- expect:
    objects: {kind: AutoscalingRunnerSet, labels: {example.com/team: ci}}
    all: {spec: {maxRunners: 7, minRunners: {$exists: false}}}
- expect: {objects: {kind: Role, name: {$contains: leader-election}}}
- upgrade: {name: arc, values: {replicaCount: 1}}
- expect: {objects: {kind: Role, name: {$contains: leader-election}}, count: 0})"));
}

TEST(StepsTest, JobsComeAtThePaceAskedFor) {
  EXPECT_TRUE(Passes(R"(steps:
- jobs: {runsOn: steady, every: 5s, for: 1m}
- jobs: {runsOn: poisson, rate: 2/s, for: 500s}
- expect: {jobs: {runsOn: steady}, count: 1}
- wait: 1h
- expect: {jobs: {runsOn: steady}, count: 12}
- expect: {jobs: {runsOn: poisson}, count: {$gt: 880, $lt: 1120}})"));
}

}  // namespace
}  // namespace arcsim::sim
