#include "sim/setup/testing.h"

namespace arcsim::setup {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class OtherObjectsTest : public RepositoryTest {
 protected:
  OtherObjectsTest() {
    Write("arc/runners.yaml",
          "{githubConfigUrl: 'https://github.com/acme', githubConfigSecret: credentials}");
  }

  Strings KeysOfCredentials() const {
    Strings keys;
    const Json secret = Applied("Secret", "credentials");
    for (const auto& [key, value] : Entries(secret, "stringData")) keys.push_back(key);
    return keys;
  }
};

TEST_F(OtherObjectsTest, EachFormOfSecretStandsForOneWithItsKeys) {
  const std::vector<std::pair<std::string, Strings>> cases = {
      {"{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: other},"
       " spec: {target: {name: credentials}, data: [{secretKey: token}]}}",
       {"token"}},
      {"{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: credentials},"
       " spec: {dataFrom: [{}], target: {template: {data: {github_app_id: '{{ .id }}'}}}}}",
       {"github_app_id"}},
      {"{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: credentials},"
       " spec: {dataFrom: [{}]}}",
       {"github_token"}},
      {"{apiVersion: bitnami.com/v1alpha1, kind: SealedSecret, metadata: {name: credentials},"
       " spec: {encryptedData: {pat: AgB}}}",
       {"pat"}},
      {"{apiVersion: v1, kind: Secret, metadata: {name: credentials}, sops: {},"
       " data: {github_app_private_key: 'ENC[AES256_GCM,data:a]'}}",
       {"github_app_private_key"}}};
  for (const auto& [text, keys] : cases) {
    Write("arc/secret.yaml", text);
    Read();
    EXPECT_EQ(KeysOfCredentials(), keys) << text;
    EXPECT_THAT(Remarks(), HasSubstr("in arc/secret.yaml stands for the Secret credentials"));
  }
  EXPECT_THAT(Dump(Applied("Secret", "credentials")), HasSubstr("PRIVATE KEY"));
}

TEST_F(OtherObjectsTest, OnlyWhatArcMayDependOnIsApplied) {
  const auto quota = [](const std::string& name, const std::string& ns) {
    return "{apiVersion: v1, kind: ResourceQuota, metadata: {name: " + name + ", namespace: '" +
           ns + "'}}\n---\n";
  };
  Write("arc/quota.yaml", quota("beside", ""));
  Write("policy/quotas.yaml",
        quota("ours", "arc-runners") + quota("theirs", "web") + quota("far", ""));
  Read();
  EXPECT_EQ(Text(Applied("ResourceQuota", "beside"), "metadata", "namespace"), "arc-runners");
  EXPECT_TRUE(Has(Applied("ResourceQuota", "ours")));
  EXPECT_FALSE(Has(Applied("ResourceQuota", "theirs")));
  EXPECT_FALSE(Has(Applied("ResourceQuota", "far")));
}

TEST_F(OtherObjectsTest, AStandInDoesNotHideAMisspeltNameAndIsNotBlamedForAVolume) {
  Write("arc/objects.yaml", R"(
{apiVersion: v1, kind: Secret, metadata: {name: credentails}}
---
{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: cache}, spec: {storageClassName: "", volumeName: nfs}}
)");
  Read();
  EXPECT_THAT(Remarks(), AllOf(HasSubstr("did you mean \"credentails\"?"),
                               HasSubstr("gets a stand-in for its volume")));
  EXPECT_FALSE(Has(Applied("PersistentVolumeClaim", "cache"), "spec", "volumeName"));
}

TEST_F(OtherObjectsTest, ADumpGivesWhatWasDeclaredAndTheRolesThatItLacks) {
  Write("dump.yaml", R"(
kind: List
apiVersion: v1
items:
- apiVersion: actions.github.com/v1alpha1
  kind: AutoscalingRunnerSet
  metadata:
    name: linux
    namespace: ci
    uid: "1"
    labels: {app.kubernetes.io/version: 0.13.1}
    annotations: {actions.github.com/cleanup-manager-role-name: linux-gha-rs-manager}
  spec: {githubConfigUrl: "https://github.com/acme", githubConfigSecret: credentials}
  status: {currentRunners: 1}
- {apiVersion: v1, kind: Pod, metadata: {name: runner, namespace: ci, uid: "2"}}
- {apiVersion: v1, kind: Secret, metadata: {name: jit, namespace: ci, uid: "3", ownerReferences: [{uid: "4"}]}}
- {apiVersion: v1, kind: LimitRange, metadata: {name: limits, namespace: ci, uid: "5"}}
)");
  Read({"dump.yaml"});
  EXPECT_THAT(Listed(), ElementsAre("ci/linux 0.13.1"));
  EXPECT_FALSE(Has(Applied("AutoscalingRunnerSet", "linux"), "status"));
  EXPECT_FALSE(Has(Applied("Pod", "runner")));
  EXPECT_FALSE(Has(Applied("Secret", "jit")));
  EXPECT_TRUE(Has(Applied("LimitRange", "limits")));
  EXPECT_TRUE(Has(Applied("RoleBinding", "linux-gha-rs-manager")));
}

}  // namespace
}  // namespace arcsim::setup
