#include "fakes/schema/builtin.h"

#include <gmock/gmock.h>

#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

TEST(SecretTest, StringDataWinsOverData) {
  const Json secret =
      Subject(kube::kSecrets, "{data: {a: b2xk, b: b2xk}, stringData: {b: new}}").Stored();
  EXPECT_EQ(At(secret, "data"), ParseYamlValue("{a: b2xk, b: bmV3}"));
  EXPECT_FALSE(Has(secret, "stringData"));
}

TEST(SecretTest, HoldsAMebibyteAtMost) {
  const auto of_size = [](std::size_t bytes) {
    return Subject(kube::kSecrets, "{}").Create("stringData: {a: " + std::string(bytes, 'x') + "}");
  };
  EXPECT_THAT(of_size(1048576), IsEmpty());
  EXPECT_THAT(of_size(1048577), ElementsAre("data: Too long: may not be more than 1048576 bytes"));
}

TEST(SecretTest, ItsTypeNeedsKeysAndIsFixed) {
  const Subject secret(kube::kSecrets, "{immutable: true, stringData: {tls.crt: a}}");
  EXPECT_THAT(secret.Create("type: kubernetes.io/tls"),
              ElementsAre("data[tls.key]: Required value"));
  EXPECT_THAT(secret.Update("type: other"),
              ElementsAre(R"(type: Invalid value: "other": field is immutable)"));
  EXPECT_THAT(secret.Update("stringData: {a: b}"), ElementsAre(StartsWith("data: Forbidden")));
}

TEST(DeploymentTest, SelectsItsTemplateForGood) {
  const Subject deployment(kube::kDeployments, R"(spec: {selector: {matchLabels: {app: a}},
      template: {metadata: {labels: {app: a, tier: b}}, spec: {containers: [{name: c, image: i}]}}})");
  EXPECT_THAT(deployment.Create("{}"), IsEmpty());
  EXPECT_EQ(Text(deployment.Stored(), "spec", "strategy", "rollingUpdate", "maxSurge"), "25%");
  EXPECT_THAT(deployment.Create("spec: {selector: {matchLabels: {app: b}}}"),
              ElementsAre(HasSubstr("`selector` does not match")));
  EXPECT_THAT(
      deployment.Update("spec: {selector: {matchLabels: {tier: b}}}"),
      ElementsAre(
          R"(spec.selector: Invalid value: {"matchLabels":{"app":"a","tier":"b"}}: field is immutable)"));
  EXPECT_THAT(
      deployment.Create("spec: {strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}}"),
      ElementsAre(HasSubstr("may not be 0 when `maxSurge` is 0")));
  EXPECT_THAT(deployment.UpdateStatus("status: {readyReplicas: 1}"),
              ElementsAre(HasSubstr("cannot be greater than status.replicas")));
}

TEST(JobTest, ItsPodsEndAndItsTemplateIsFixed) {
  const Subject job({"batch", "v1", "jobs", "Job"},
                    R"(spec: {manualSelector: true, selector: {matchLabels: {a: b}},
      template: {metadata: {labels: {a: b}}, spec: {restartPolicy: Never, containers: [{name: c, image: i}]}}})");
  EXPECT_THAT(job.Update("spec: {parallelism: 2}"), IsEmpty());
  EXPECT_THAT(job.Create("spec: {template: {spec: {restartPolicy: null}}}"),
              ElementsAre(HasSubstr("restartPolicy: Required value")));
  EXPECT_THAT(job.Update("spec: {template: {spec: {hostname: h}}}"),
              ElementsAre(StartsWith("spec.template: Invalid")));
}

TEST(BindingTest, ItsRoleIsFixed) {
  const Subject binding(kube::kRoleBindings,
                        "{roleRef: {kind: Role, name: one}, subjects: [{kind: User, name: u}]}");
  EXPECT_THAT(binding.Create("{}"), IsEmpty());
  EXPECT_THAT(
      binding.Update("roleRef: {name: two}"),
      ElementsAre(
          R"(roleRef: Invalid value: {"APIGroup":"rbac.authorization.k8s.io","Kind":"Role","Name":"two"}: cannot change roleRef)"));
}

TEST(ServiceTest, PortsNeedNamesWhenThereAreSeveral) {
  const Subject service(kube::kServices,
                        "spec: {type: NodePort, ports: [{port: 80, nodePort: 30080}]}");
  EXPECT_EQ(Int(Items(service.Stored(), "spec", "ports")[0], "targetPort"), 80);
  EXPECT_THAT(service.Create("spec: {ports: [{name: a, port: 80}, {port: 81}]}"),
              ElementsAre("spec.ports[1].name: Required value"));
  EXPECT_THAT(service.Create("spec: {type: ClusterIP}"),
              ElementsAre(HasSubstr("nodePort: Forbidden")));
  EXPECT_THAT(service.Update("spec: {type: ClusterIP}"), IsEmpty());
}

TEST(LimitRangeTest, DefaultsCascadeFromTheMaximum) {
  const Subject range({"", "v1", "limitranges", "LimitRange"},
                      "spec: {limits: [{type: Container, max: {cpu: 2}}]}");
  EXPECT_EQ(Text(Items(range.Stored(), "spec", "limits")[0], "defaultRequest", "cpu"), "2");
  EXPECT_THAT(range.Create("spec: {limits: [{type: Pod, max: {cpu: 1}, min: {cpu: 2}}]}"),
              ElementsAre(HasSubstr("min value 2 is greater than max value 1")));
}

TEST(BuiltinTest, OtherKindsHaveRulesToo) {
  struct Example {
    kube::Resource resource;
    std::string_view object;
    std::string complaint;
  };
  for (const auto& [resource, object, complaint] : std::initializer_list<Example>{
           {kube::kConfigMaps, "{data: {a: b}, binaryData: {a: YQ==}}", "data[a]: Invalid"},
           {kube::kEvents, "involvedObject: {namespace: other}",
            "involvedObject.namespace: Invalid"},
           {kube::kLeases, "spec: {leaseDurationSeconds: 0}", "spec.leaseDurationSeconds: Invalid"},
           {kube::kNodes, "spec: {taints: [{key: a}]}", "metadata.taints[0].effect: Required"},
           {kube::kRoles, "rules: [{verbs: [get], resources: [pods]}]",
            "rules[0].apiGroups: Required"},
           {{"", "v1", "", "PersistentVolumeClaim"}, "{}", "spec.accessModes: Required"},
           {{"", "v1", "", "ResourceQuota"},
            "spec: {hard: {pods: 500m}}",
            "spec.hard[pods]: Invalid"},
           {{"policy", "v1", "", "PodDisruptionBudget"},
            "spec: {minAvailable: 101%}",
            "spec.minAvailable: Invalid"},
           {{"scheduling.k8s.io", "v1", "", "PriorityClass", false},
            "value: 1000000001",
            "value: Forbidden"},
           {{"admissionregistration.k8s.io", "v1", "", "ValidatingWebhookConfiguration", false},
            "webhooks: [{clientConfig: {url: 'http://example.com'}}]",
            R"(webhooks[0].clientConfig.url: Invalid value: "http")"},
       }) {
    EXPECT_THAT(Subject(resource, "{}").Create(object), testing::Contains(StartsWith(complaint)));
  }
}

}  // namespace
}  // namespace arcsim::schema
