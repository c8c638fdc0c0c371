#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

using Complaints = std::initializer_list<std::pair<std::string_view, std::string>>;

Subject RunnerPod() {
  return {kube::kPods, R"({
    spec: {restartPolicy: Never, containers: [{name: runner, image: 'r:1'}], volumes: [{name: work}]},
    status: {containerStatuses: [{name: runner, state: {terminated: {exitCode: 0}}}]}})"};
}

std::string InRunner(std::string_view fields) {
  return fmt::format("spec: {{containers: [{{name: runner, image: 'r:1', {}}}]}}", fields);
}

TEST(PodTest, PullPolicyFollowsTheTag) {
  for (const auto& [image, policy] : Complaints{{"dind", "Always"},
                                                {"registry.test:5000/dind", "Always"},
                                                {"dind:latest", "Always"},
                                                {"dind:28", "IfNotPresent"},
                                                {"dind@sha256:ab", "IfNotPresent"},
                                                {"Not Valid", "IfNotPresent"}}) {
    const Json pod =
        RunnerPod().Stored(fmt::format("spec: {{containers: [{{image: '{}'}}]}}", image));
    EXPECT_EQ(Text(Items(pod, "spec", "containers")[0], "imagePullPolicy"), policy) << image;
  }
}

TEST(PodTest, DefaultsAreStable) {
  const Json pod = RunnerPod().Stored(
      InRunner("resources: {limits: {cpu: 100u}}, livenessProbe: {httpGet: {port: 1}}"));
  EXPECT_EQ(Text(Items(pod, "spec", "containers")[0], "resources", "requests", "cpu"), "1m");
  EXPECT_EQ(At(pod, "spec", "volumes"), ParseYamlValue("[{name: work, emptyDir: {}}]"));
  Json again = pod;
  DefaultBuiltin(kube::kPods, again);
  EXPECT_EQ(again, pod);
}

TEST(PodTest, FieldsOfDisabledFeaturesAreDropped) {
  const Json spec = At(RunnerPod().Stored(R"(spec: {
      volumes: [{name: tools, image: {reference: t}}],
      initContainers: [{name: dind, restartPolicy: Always}],
      containers: [{name: runner, restartPolicy: Always, volumeMounts: [{name: tools, mountPath: /t}]}]})"),
                       "spec");
  EXPECT_FALSE(Has(spec, "volumes"));
  EXPECT_FALSE(Has(Items(spec, "containers")[0], "volumeMounts"));
  EXPECT_FALSE(Has(Items(spec, "containers")[0], "restartPolicy"));
  EXPECT_TRUE(Has(Items(spec, "initContainers")[0], "restartPolicy"));
}

TEST(PodTest, QosClassFollowsRequestsAndLimits) {
  const auto qos = [](std::string_view resources) {
    return QosClass(RunnerPod().Stored(InRunner(resources)));
  };
  EXPECT_EQ(qos("resources: {}"), "BestEffort");
  EXPECT_EQ(qos("resources: {limits: {cpu: 1}}"), "Burstable");
  EXPECT_EQ(qos("resources: {limits: {cpu: 1, memory: 1Gi}}"), "Guaranteed");
  EXPECT_EQ(qos("resources: {limits: {cpu: 1, memory: 1Gi}, requests: {cpu: 500m}}"), "Burstable");
}

TEST(PodTest, RefusesFaultyContainers) {
  for (
      const auto& [fields, complaint] : Complaints{
          {"ports: [{containerPort: 70000}]",
           "ports[0].containerPort: Invalid value: 70000: must be between"},
          {"env: [{name: A, valueFrom: {secretKeyRef: {name: s}}}]",
           "env[0].valueFrom.secretKeyRef.key: Required"},
          {"env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.labels}}}]",
           "env[0].valueFrom.fieldRef.fieldPath: Unsupported"},
          {"envFrom: [{}]", R"(envFrom: Invalid value: "": must specify one of)"},
          {"volumeMounts: [{name: other, mountPath: /a}]",
           R"(volumeMounts[0].name: Not found: "other")"},
          {"volumeMounts: [{name: work, mountPath: /a, subPath: ../b}]",
           "volumeMounts.subPath: Invalid"},
          {"resources: {requests: {cpu: 2}, limits: {cpu: 1}}",
           R"(resources.requests: Invalid value: "2": must be less than)"},
          {"resources: {requests: {example.com/gpu: 1}}",
           "resources.limits: Required value: Limit must be set"},
          {"livenessProbe: {}", "livenessProbe: Required value: must specify a handler type"},
          {"lifecycle: {preStop: {sleep: {seconds: 31}}}",
           "lifecycle.preStop.sleep: Invalid value: 31"},
          {"securityContext: {privileged: true, allowPrivilegeEscalation: false}",
           R"(securityContext: Invalid value: {"Capabilities":null,"Privileged":true,"SELinuxOptions":null,)"},
      }) {
    EXPECT_THAT(RunnerPod().Create(InRunner(fields)),
                ElementsAre(StartsWith("spec.containers[0]." + complaint)));
  }
}

TEST(PodTest, RefusesFaultySpecs) {
  EXPECT_THAT(RunnerPod().Create("{}"), IsEmpty());
  for (const auto& [fields, complaint] : Complaints{
           {"initContainers: [{name: runner, image: i}]",
            R"(initContainers[0].name: Duplicate value: "runner")"},
           {"initContainers: [{name: i, image: i, startupProbe: {}}]",
            "initContainers[0].startupProbe: Forbidden"},
           {"volumes: [{name: a, emptyDir: {}, hostPath: {path: /a}}]",
            "volumes[0].hostPath: Forbidden"},
           {"volumes: [{name: a, secret: {secretName: s, defaultMode: 777}}]",
            "volumes[0].secret.defaultMode: Invalid"},
           {"volumes: [{name: a, ephemeral: {volumeClaimTemplate: {spec: {accessModes: "
            "[ReadWriteOnce]}}}}]",
            "volumes[0].ephemeral.volumeClaimTemplate.spec.resources[storage]: Required value"},
           {"tolerations: [{key: a, operator: Exists, value: b}]",
            "tolerations[0].operator: Invalid"},
           {"affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}}",
            "affinity.nodeAffinity.required"},
           {"topologySpreadConstraints: [{topologyKey: a, whenUnsatisfiable: DoNotSchedule}]",
            "topologySpreadConstraints[0].maxSkew"},
           {"dnsPolicy: None", "dnsConfig: Required value"},
           {"os: {name: windows}, hostPID: true",
            "hostPID: Forbidden: cannot be set for a windows pod"},
       }) {
    EXPECT_THAT(RunnerPod().Create(fmt::format("spec: {{{}}}", fields)),
                ElementsAre(StartsWith("spec." + complaint)));
  }
}

TEST(PodTest, AnUpdateMayChangeLittle) {
  EXPECT_THAT(RunnerPod().Update(
                  "spec: {containers: [{name: runner, image: 'r:2'}], tolerations: [{key: a}]}"),
              IsEmpty());
  EXPECT_THAT(
      RunnerPod().Update("spec: {initContainers: [{name: i, image: i}]}"),
      ElementsAre("spec.initContainers: Forbidden: pod updates may not add or remove containers"));
  EXPECT_THAT(RunnerPod().Update("spec: {dnsPolicy: Default}"),
              ElementsAre(HasSubstr(
                  "\n- \"DNSPolicy\": \"ClusterFirst\",\n+ \"DNSPolicy\": \"Default\",\n")));
}

TEST(PodTest, AnEndedContainerStaysEndedUnlessItMayRestart) {
  EXPECT_THAT(RunnerPod().UpdateStatus("status: {phase: Succeeded}"), IsEmpty());
  EXPECT_THAT(RunnerPod().UpdateStatus(
                  "status: {containerStatuses: [{name: runner, state: {running: {}}}]}"),
              ElementsAre(EndsWith("may not be transitioned to non-terminated state")));
}

TEST(PodTest, WarnsOfLikelyMistakes) {
  EXPECT_THAT(RunnerPod().Warnings(InRunner("resources: {limits: {memory: 8Ei}}")), IsEmpty());
  EXPECT_THAT(RunnerPod().Warnings(InRunner("resources: {requests: {memory: 512m}}")),
              ElementsAre(HasSubstr(R"(fractional byte value "512m")")));
  EXPECT_THAT(
      RunnerPod().Warnings(InRunner("env: [{name: A}, {name: A, value: '$(A):b'}, {name: A}]")),
      ElementsAre(StartsWith("spec.containers[0].env[2]: hides previous definition")));
}

}  // namespace
}  // namespace arcsim::schema
