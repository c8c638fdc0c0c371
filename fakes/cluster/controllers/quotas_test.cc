#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

using QuotasTest = ClusterTest;

TEST_F(QuotasTest, CountsWhatIsThereAndFollowsChanges) {
  Start();
  const auto used = [this] { return At(Get("ResourceQuota", "q").status(), "used"); };
  const std::string sized = R"({restartPolicy: Never, containers: [
      {name: main, image: app, resources: {requests: {memory: 512Mi}}}]})";
  CreatePod("early", sized);
  Create("{kind: ResourceQuota, metadata: {name: q}, spec: {hard: {memory: 2Gi, count/pods: 9}}}");
  CreatePod("late", sized);
  EXPECT_EQ(used(), ParseYamlValue("{memory: 1Gi, count/pods: '2'}"));

  clock.RunFor(kStartUp);
  cluster->Strike({"default", "early"}, PodFault::kEvict);
  clock.Settle();
  EXPECT_EQ(used(), ParseYamlValue("{memory: 512Mi, count/pods: '2'}"));

  Patch("ResourceQuota", "q", "{spec: {hard: {memory: null, secrets: 1}}}");
  Delete("Pod", "early");
  EXPECT_EQ(used(), ParseYamlValue("{secrets: '0', count/pods: '1'}"));
}

}  // namespace
}  // namespace arcsim::cluster
