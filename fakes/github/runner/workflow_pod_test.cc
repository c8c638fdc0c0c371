#include "fakes/github/runner/workflow_pod.h"

#include <gtest/gtest.h>

#include "core/base/yaml.h"

namespace arcsim::github {
namespace {

TEST(WorkflowPodTest, ATemplateAddsToListsAndReplacesTheRest) {
  Json pod = {{"spec", WorkflowSpecWithClaim("node:24", "r-work")}};
  pod["spec"]["affinity"] = AffinityForNode("node-1");
  MergeHookTemplate(pod, ParseYamlValue(R"(
metadata: {labels: {team: a}}
spec:
  affinity: {}
  volumes: [{name: cache, emptyDir: {}}]
  containers:
    - {name: $job, image: other, command: [sleep], volumeMounts: [{name: cache, mountPath: /c}]}
    - {name: $redis, image: other}
    - {name: proxy, image: envoy})"));
  EXPECT_EQ(Text(pod, "metadata", "labels", "team"), "a");
  EXPECT_EQ(At(pod, "spec", "affinity"), Json::object());
  EXPECT_EQ(Items(pod, "spec", "volumes").size(), 2);
  const Json::array_t& containers = Items(pod, "spec", "containers");
  ASSERT_EQ(containers.size(), 2);
  EXPECT_EQ(Text(containers[0], "image"), "node:24");
  EXPECT_EQ(Dump(At(containers[0], "command")), R"(["sleep"])");
  EXPECT_EQ(Items(containers[0], "volumeMounts").size(), 2);
  EXPECT_EQ(Text(containers[1], "name"), "proxy");
}

}  // namespace
}  // namespace arcsim::github
