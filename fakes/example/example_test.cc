#include <gtest/gtest.h>

#include "core/client/client.h"
#include "core/runtime/await.h"
#include "fakes/apiserver/api_server.h"
#include "fakes/cluster/cluster.h"
#include "fakes/github/service.h"

namespace arcsim::example {
namespace {

TEST(ExampleTest, APodRunsInVirtualTimeAndRbacHidesItFromStrangers) {
  VirtualClock clock;
  Trace trace(clock);
  apiserver::ApiServer server(clock, Random(1), trace);
  github::Service github(clock, Random(2), trace, {}, {});
  const cluster::Cluster cluster({clock, trace, server, server, github}, Random(3), {});
  clock.Settle();

  kube::Client admin(clock, server, {.token = server.IssueToken("admin", {"system:masters"})});
  const Json pod = Json::parse(R"({"metadata": {"name": "a", "namespace": "default"},
                                   "spec": {"containers": [{"name": "a", "image": "alpine"}]}})");
  ASSERT_TRUE(RunToCompletion(clock, admin.Create(kube::kPods, pod)).ok());
  clock.RunFor(1min);
  const auto read = RunToCompletion(clock, admin.Get(kube::kPods, {"default", "a"}));
  EXPECT_EQ(Text(read->status(), "phase"), "Running");

  kube::Client stranger(clock, server, {.token = server.IssueToken("stranger", {})});
  EXPECT_TRUE(
      RunToCompletion(clock, stranger.Get(kube::kPods, {"default", "a"})).Is(kube::kForbidden));
}

}  // namespace
}  // namespace arcsim::example
