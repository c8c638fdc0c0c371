#include "fakes/addons/addons.h"

#include "fakes/cluster/test_cluster.h"

namespace arcsim::addons {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;

class AddonsTest : public cluster::ClusterTest {
 protected:
  void Install(const std::string& name) {
    options.find_program = [](const cluster::Launch& launch) {
      return FindProgram(launch.image, [](const std::string& kind, const kube::Key& key) {
        return kind == "ConfigMap" && key.name == "declared";
      });
    };
    Start();
    for (const Json& manifest : Manifests(name)) CreateObject(manifest);
    clock.RunFor(1min);
    ASSERT_TRUE(cluster::ConditionHolds(List("Deployment").at(0).status(), "Available"));
  }

  void GiveRole(const std::string& account) {
    Patch("ServiceAccount", account,
          "{metadata: {annotations: {eks.amazonaws.com/role-arn: arn}}}");
  }

  void PublishOperator(const std::string& name, const std::string& replaces) {
    Json version = ParseYamlValue(R"(
      kind: ClusterServiceVersion
      spec:
        install:
          spec:
            permissions: &grants
              - {serviceAccountName: op, rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}
            clusterPermissions: *grants
            deployments:
              - name: op
                spec:
                  selector: {matchLabels: {app: op}}
                  template:
                    metadata: {labels: {app: op}}
                    spec: {serviceAccountName: op, containers: [{name: op, image: op}]})");
    version["metadata"]["name"] = name;
    version["spec"]["replaces"] = replaces;
    CreateObject(std::move(version));
    clock.RunFor(1min);
  }
};

TEST_F(AddonsTest, OtherImagesAreNoAddons) {
  EXPECT_FALSE(FindProgram("irsa", nullptr));
  EXPECT_FALSE(FindProgram("arcsim.dev/addons/other:1", nullptr));
}

TEST_F(AddonsTest, IrsaInjectsTheRoleOnlyOnceTheAccountHasIt) {
  Install("irsa");
  EXPECT_FALSE(Has(cluster::Pod(CreatePod("before")).containers().at(0), "env"));

  GiveRole("default");
  const cluster::Pod pod(CreatePod("after"));
  EXPECT_EQ(Text(FindItem(At(pod.containers().at(0), "env"), "name", "AWS_ROLE_ARN"), "value"),
            "arn");
  EXPECT_FALSE(FindItem(At(pod.spec(), "volumes"), "name", "aws-iam-token").is_null());
  clock.RunFor(kStartUp);
  EXPECT_TRUE(GetPod("after").IsReady());
}

TEST_F(AddonsTest, SecretsStoreNeedsARoleAndSyncsASecretForThePodsLifetime) {
  Install("secrets-store");
  Create(R"(
    kind: SecretProviderClass
    metadata: {name: vault, annotations: {secrets-store.arcsim.dev/pat: hunter2}}
    spec:
      provider: aws
      parameters: {objects: "- {objectName: prod/pat, objectAlias: pat}"}
      secretObjects: [{secretName: synced, data: [{objectName: pat, key: token}]}])");
  CreatePod("p", R"({
    containers: [{name: main, image: app, volumeMounts: [{name: v, mountPath: /v}]}],
    volumes: [{name: v, csi: {driver: secrets-store.csi.k8s.io,
                              volumeAttributes: {secretProviderClass: vault}}}]})");
  clock.RunFor(10min);
  EXPECT_EQ(GetPod("p").phase(), "Pending");
  EXPECT_THAT(EventMessages("FailedMount"),
              testing::ElementsAre(
                  HasSubstr("An IAM role must be associated with service account default")));
  EXPECT_FALSE(Exists("Secret", "synced"));

  GiveRole("default");
  clock.RunFor(3min);
  EXPECT_TRUE(GetPod("p").IsReady());
  EXPECT_EQ(kube::SecretValue(Get("Secret", "synced"), "token"), "hunter2");

  Delete("Pod", "p");
  clock.RunFor(1min);
  EXPECT_FALSE(Exists("Secret", "synced"));
}

TEST_F(AddonsTest, AnOlmUpgradeRewritesTheAccountOnceAndRollsThePods) {
  Install("olm");
  PublishOperator("op.v1", "");
  GiveRole("op");
  Patch("ServiceAccount", "op", "{secrets: [{name: kept}]}");
  const std::string old_pod = List("Pod", "app=op").at(0).uid();

  PublishOperator("op.v2", "op.v1");
  EXPECT_TRUE(Get("ServiceAccount", "op").annotations().is_null());
  EXPECT_THAT(Items(Get("ServiceAccount", "op").json(), "secrets"), SizeIs(1));
  EXPECT_NE(List("Pod", "app=op").at(0).uid(), old_pod);
  EXPECT_EQ(Text(Get("ClusterServiceVersion", "op.v2").status(), "phase"), "Succeeded");
  EXPECT_FALSE(Exists("ClusterServiceVersion", "op.v1"));
  EXPECT_THAT(List("ClusterRole", "olm.owner"), SizeIs(1));

  GiveRole("op");
  Delete("Deployment", "op");
  clock.RunFor(1min);
  EXPECT_THAT(List("Pod", "app=op"), SizeIs(1));
  EXPECT_FALSE(Get("ServiceAccount", "op").annotations().is_null());

  Delete("ClusterServiceVersion", "op.v2");
  clock.RunFor(1min);
  for (const char* kind : {"Deployment", "ServiceAccount", "Role", "ClusterRoleBinding"}) {
    EXPECT_THAT(List(kind, "olm.owner"), IsEmpty()) << kind;
  }
}

TEST_F(AddonsTest, GitopsPrunesOnlyWhatIsTrackedUnownedAndUndeclared) {
  Install("gitops");
  const auto create = [this](const char* kind, const char* name, Json metadata = nullptr) {
    metadata["name"] = name;
    metadata["labels"]["argocd.argoproj.io/instance"] = "app";
    return CreateObject({{"kind", kind}, {"metadata", metadata}});
  };
  const kube::Object declared = create("ConfigMap", "declared");
  create("ConfigMap", "owned",
         {{"ownerReferences", Json::array({kube::ControllerReference(declared)})}});
  create("ConfigMap", "stray");
  Create("{kind: ConfigMap, metadata: {name: untracked}}");
  for (const Json& manifest : Manifests("secrets-store")) CreateObject(manifest);
  create("SecretProviderClass", "of-a-new-kind");

  clock.RunFor(1min);
  EXPECT_FALSE(Exists("ConfigMap", "stray"));
  EXPECT_THAT(List("ConfigMap"), SizeIs(3));
  EXPECT_THAT(List("SecretProviderClass"), IsEmpty());
}

}  // namespace
}  // namespace arcsim::addons
