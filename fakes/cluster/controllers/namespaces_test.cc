#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

class NamespacesTest : public ClusterTest {
 protected:
  NamespacesTest() {
    Start();
    Create("{kind: Namespace, metadata: {name: team}}");
  }
};

TEST_F(NamespacesTest, TheDefaultAccountComesBack) {
  const std::string first = Get("ServiceAccount", "team/default").uid();
  Delete("ServiceAccount", "team/default");
  EXPECT_NE(Get("ServiceAccount", "team/default").uid(), first);
}

TEST_F(NamespacesTest, AStuckNamespaceSaysWhatHoldsItAndGoesOnceThatLetsGo) {
  Create("{kind: Secret, metadata: {name: s, namespace: team, finalizers: [example.com/hold]}}");
  Delete("Namespace", "team");
  clock.RunFor(24h);
  const kube::Object ns = Get("Namespace", "team");
  EXPECT_EQ(Text(FindCondition(ns.status(), "NamespaceContentRemaining"), "message"),
            "Some resources are remaining: secrets. has 1 resource instances");
  EXPECT_FALSE(Exists("ServiceAccount", "team/default"));

  Patch("Secret", "team/s", "{metadata: {finalizers: null}}");
  clock.RunFor(2s);
  EXPECT_FALSE(Exists("Namespace", "team"));
}

TEST_F(NamespacesTest, NothingElseGoesWhileAPodRemains) {
  Create("{kind: Secret, metadata: {name: s, namespace: team}}");
  Create(R"({kind: Pod, metadata: {name: p, namespace: team, finalizers: [example.com/hold]},
             spec: {containers: [{name: main, image: app}]}})");
  Delete("Namespace", "team");
  clock.RunFor(1h);
  EXPECT_TRUE(Exists("Secret", "team/s"));

  Patch("Pod", "team/p", "{metadata: {finalizers: null}}");
  clock.RunFor(2s);
  EXPECT_FALSE(Exists("Namespace", "team"));
}

}  // namespace
}  // namespace arcsim::cluster
