#include "fakes/schema/pod_security.h"

#include <gmock/gmock.h>

#include "core/base/yaml.h"

namespace arcsim::schema {
namespace {

constexpr SecurityPolicy kBaseline{SecurityPolicy::Level::kBaseline};
constexpr SecurityPolicy kRestricted{SecurityPolicy::Level::kRestricted};

TEST(PodSecurityTest, BaselineRefusesDockerInDocker) {
  const Json pod = ParseYamlValue(R"(spec: {
      volumes: [{name: socket, hostPath: {path: /run}}],
      initContainers: [{name: dind, securityContext: {privileged: true}}], containers: [{name: runner}]})");
  EXPECT_TRUE(CheckPodSecurity({}, pod).empty());
  EXPECT_EQ(CheckPodSecurity(kBaseline, pod).details,
            R"(hostPath volumes (volume "socket"), )"
            R"(privileged (container "dind" must not set securityContext.privileged=true))");
}

TEST(PodSecurityTest, RestrictedMustBeOptedInTo) {
  const Json plain = ParseYamlValue("spec: {containers: [{name: runner}]}");
  EXPECT_TRUE(CheckPodSecurity(kBaseline, plain).empty());
  EXPECT_EQ(CheckPodSecurity(kRestricted, plain).reasons,
            "allowPrivilegeEscalation != false, unrestricted capabilities, runAsNonRoot != true, "
            "seccompProfile");
  EXPECT_EQ(CheckPodSecurity({SecurityPolicy::Level::kRestricted, 7}, plain).reasons,
            "runAsNonRoot != true");
  EXPECT_TRUE(CheckPodSecurity(kRestricted, ParseYamlValue(R"(spec: {
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}},
      containers: [{securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]})"))
                  .empty());
}

TEST(PodSecurityTest, WarningsFollowEnforcementUnlessSet) {
  Json labels = {{"pod-security.kubernetes.io/enforce", "baseline"},
                 {"pod-security.kubernetes.io/enforce-version", "v1.30"}};
  EXPECT_EQ(NamespacePolicy(labels, "warn").ToString(), "baseline:v1.30");
  EXPECT_EQ(NamespacePolicy(labels, "audit").ToString(), "privileged:latest");
  labels["pod-security.kubernetes.io/warn"] = "restricted";
  EXPECT_EQ(NamespacePolicy(labels, "warn").ToString(), "restricted:latest");
}

}  // namespace
}  // namespace arcsim::schema
