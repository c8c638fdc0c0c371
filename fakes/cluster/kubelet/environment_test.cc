#include "fakes/cluster/kubelet/environment.h"

#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

using testing::Contains;
using testing::Pair;

struct Given {
  Strings argv;
  StringMap env;
  StringMap files;
  Status listing;
};

Task<int> Inspect(Given* given, Process& process) {
  kube::Client client(process.clock, process.network, *kube::InClusterConfig(process));
  *given = {process.argv, process.env, process.files,
            (co_await client.List(kube::kSecrets)).status()};
  co_await process.stop.Wait();
  co_return 0;
}

class EnvironmentTest : public ClusterTest {
 protected:
  EnvironmentTest() {
    programs["example.com/tool:1"] = std::bind_front(Inspect, &given);
    Start();
  }

  void StartTool(const std::string& container, const std::string& volumes = "[]") {
    CreatePod("p", "{containers: [{name: main, image: 'example.com/tool:1', " + container +
                       "}], volumes: " + volumes + "}");
    clock.RunFor(kStartUp);
  }

  Given given;
};

TEST(ExpandVariablesTest, LeavesWhatItDoesNotKnow) {
  const StringMap variables = {{"A", "1"}};
  EXPECT_EQ(ExpandVariables("$(A)$(B) $$(A) $A $(A $", variables), "1$(B) $(A) $A $(A $");
}

TEST_F(EnvironmentTest, ResolvesEveryKindOfVariable) {
  Create("{kind: Secret, metadata: {name: s}, stringData: {key: hidden}}");
  Create("{kind: ConfigMap, metadata: {name: c}, data: {SIZE: large}}");
  StartTool(R"-(
      args: ["--pod=$(POD)"],
      resources: {limits: {cpu: 1500m}},
      envFrom: [{prefix: APP_, configMapRef: {name: c}}, {secretRef: {name: no-such, optional: true}}],
      env: [{name: POD, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}},
            {name: KEY, valueFrom: {secretKeyRef: {name: s, key: key}}},
            {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}},
            {name: ALL, value: "$(KEY) $(APP_SIZE) $(CPUS)"}])-");
  EXPECT_THAT(given.argv, testing::ElementsAre("tool", "--pod=p"));
  EXPECT_THAT(given.env, Contains(Pair("ALL", "hidden large 2")));
}

TEST_F(EnvironmentTest, AProgramActsAsItsServiceAccount) {
  StartTool("");
  EXPECT_THAT(given.listing.message(), testing::HasSubstr("system:serviceaccount:default:default"));
  EXPECT_THAT(given.files,
              Contains(Pair(std::string(kServiceAccountFolder) + "/namespace", "default")));
}

TEST_F(EnvironmentTest, AMissingKeyHoldsTheContainerUntilItAppears) {
  Create("{kind: Secret, metadata: {name: s}}");
  StartTool("env: [{name: KEY, valueFrom: {secretKeyRef: {name: s, key: key}}}]");
  EXPECT_EQ(At(MainStatus("p"), "state", "waiting"),
            ParseYamlValue(R"({reason: CreateContainerConfigError,
                               message: "couldn't find key key in Secret default/s"})"));
  Patch("Secret", "s", "{stringData: {key: late}}");
  clock.RunFor(15s);
  EXPECT_THAT(given.env, Contains(Pair("KEY", "late")));
}

TEST_F(EnvironmentTest, AMissingSecretHoldsTheMountUntilItAppears) {
  StartTool(R"(volumeMounts: [{name: v, mountPath: /etc/app/}, {name: work, mountPath: /work},
                              {name: v, mountPath: /one, subPath: dir/a}])",
            R"([{name: v, secret: {secretName: s, items: [{key: a, path: dir/a}]}},
                {name: work, persistentVolumeClaim: {claimName: any}}])");
  EXPECT_THAT(
      EventMessages("FailedMount"),
      testing::ElementsAre(R"(MountVolume.SetUp failed for volume "v" : secret "s" not found)"));
  Create("{kind: Secret, metadata: {name: s}, stringData: {a: text}}");
  clock.RunFor(1min);
  EXPECT_THAT(given.files, Contains(Pair("/etc/app/dir/a", "text")));
  EXPECT_THAT(given.files, Contains(Pair("/one", "text")));
}

TEST_F(EnvironmentTest, AnUnknownCsiDriverCannotMount) {
  StartTool("volumeMounts: [{name: v, mountPath: /v}]", "[{name: v, csi: {driver: example.com}}]");
  EXPECT_THAT(EventMessages("FailedMount"),
              testing::ElementsAre(testing::HasSubstr(
                  "driver name example.com not found in the list of registered CSI drivers")));
}

}  // namespace
}  // namespace arcsim::cluster
