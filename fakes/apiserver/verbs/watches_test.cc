#include "fakes/apiserver/verbs/watches.h"

#include "fakes/apiserver/test_server.h"

namespace arcsim::apiserver {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

using WatchTest = ServerTest;

TEST_F(WatchTest, ResumesFromAListAndKeepsToItsNamespace) {
  Create(kMaps, "metadata: {name: before}");
  const std::string version = Version(Get(kMaps));
  Create(kMaps, "metadata: {name: missed}");
  const Response watch = Get(kMaps + "?watch=true&resourceVersion=" + version);
  Create("/api/v1/namespaces/kube-system/configmaps", "metadata: {name: elsewhere}");
  Delete(kMaps + "/before");
  EXPECT_THAT(Drain(watch), ElementsAre("ADDED missed", "DELETED before"));
}

TEST_F(WatchTest, AnObjectComesAndGoesWithTheSelector) {
  const Response watch = Get(kMaps + "?watch=true&labelSelector=k");
  Create(kMaps, "metadata: {name: a}");
  Patch(kMaps + "/a", "metadata: {labels: {k: v}}");
  Patch(kMaps + "/a", "data: {k: v}");
  Patch(kMaps + "/a", "metadata: {labels: null}");
  Delete(kMaps + "/a");
  EXPECT_THAT(Drain(watch), ElementsAre("ADDED a", "MODIFIED a", "DELETED a"));
}

TEST_F(WatchTest, AStreamingListEndsInABookmarkAndSoDoesATimeout) {
  Create(kMaps, "metadata: {name: a}");
  const Response watch = Get(kMaps +
                             "?watch=true&sendInitialEvents=true&resourceVersionMatch=NotOlderThan"
                             "&allowWatchBookmarks=true&timeoutSeconds=300");
  EXPECT_THAT(Drain(watch), ElementsAre("ADDED a", "BOOKMARK"));
  Create(kCore + "/secrets", "metadata: {name: other}");
  clock.RunFor(299s);
  EXPECT_THAT(Drain(watch), IsEmpty());
  clock.RunFor(1s);
  EXPECT_THAT(Drain(watch), ElementsAre("BOOKMARK", "END"));
}

TEST_F(WatchTest, AVersionExpiresOnlyWhenItIsOldAndManyChangesHaveFollowed) {
  const std::string resume =
      kMaps + "?watch=true&resourceVersion=" + Version(Create(kMaps, "metadata: {name: a}"));
  clock.RunFor(24h);
  for (int count = 0; count < 200; ++count) Create(kMaps, "metadata: {generateName: b-}");
  EXPECT_EQ(Drain(Get(resume)).size(), 200);
  clock.RunFor(2min);
  Delete(kMaps + "/a");
  EXPECT_THAT(Drain(Get(resume)), ElementsAre("ERROR", "END"));
}

TEST_F(WatchTest, AWatcherThatStopsReadingIsCutOff) {
  const Response stalled = Get(kMaps + "?watch=true");
  const Request create = Make("POST", kMaps, "metadata: {generateName: a-}");
  for (std::size_t count = 0; count <= Watches::kMaxBacklog; ++count) Send(create);
  const Strings events = Drain(stalled);
  EXPECT_EQ(events.size(), Watches::kMaxBacklog + 1);
  EXPECT_EQ(events.back(), "END");
}

}  // namespace
}  // namespace arcsim::apiserver
