#include "core/client/informer.h"

#include <gmock/gmock.h>

#include "core/net/pipe.h"
#include "core/runtime/await.h"

namespace arcsim::kube {
namespace {

using ::testing::ElementsAre;

Json Versioned(const std::string& name, const std::string& version) {
  return {{"metadata", {{"name", name}, {"resourceVersion", version}}}};
}

// Lists what it is given, and leaves each watch for the test to write to.
struct ScriptedServer : Transport {
  explicit ScriptedServer(Clock& server_clock) : clock(server_clock) {}

  Task<Result<Response>> Send(Request request) override {
    if (!request.query.Has("watch")) {
      ++lists;
      co_return Response{.body =
                             Share({{"metadata", {{"resourceVersion", "10"}}}, {"items", items}})};
    }
    watched_from = request.query.Get("resourceVersion");
    watch = std::make_shared<Pipe>(clock);
    co_return Response{.stream = watch};
  }

  Clock& clock;
  Json items = Json::array();
  int lists = 0;
  std::string watched_from;
  std::shared_ptr<Pipe> watch;
};

class InformerTest : public ::testing::Test {
 protected:
  InformerTest() {
    server.items = {Versioned("kept", "1"), Versioned("lost", "2")};
    informer.OnChange([this](const Change& change) {
      changes.push_back((!change.before ? "+" : change.after ? "~" : "-") + change.latest().name());
    });
    tasks.Spawn(informer.Run());
    clock.Settle();
  }

  VirtualClock clock;
  ScriptedServer server{clock};
  Client client{clock, server, {}};
  Informer informer{client, Random(1), kNodes};
  Strings changes;
  TaskGroup tasks{clock};
};

TEST_F(InformerTest, AWatchThatEndsResumesFromTheLastVersionSeen) {
  server.watch->Push({"MODIFIED", Share(Versioned("kept", "11"))});
  server.watch->Push({"BOOKMARK", Share(Versioned("", "15"))});
  server.watch->Close();
  clock.Settle();
  EXPECT_THAT(changes, ElementsAre("+kept", "+lost", "~kept"));
  EXPECT_EQ(server.watched_from, "15");
  EXPECT_EQ(server.lists, 1);
}

TEST_F(InformerTest, AnExpiredVersionListsAgainAndReportsOnlyWhatChanged) {
  server.items = {Versioned("kept", "1"), Versioned("new", "9")};
  server.watch->Push({"ERROR", Share(ToStatusObject({410, "Expired", "too old"}))});
  clock.RunFor(700ms);
  EXPECT_EQ(server.lists, 1);
  clock.RunFor(1s);
  EXPECT_THAT(changes, ElementsAre("+kept", "+lost", "+new", "-lost"));
  EXPECT_FALSE(informer.Get({"", "lost"}).has_value());
}

}  // namespace
}  // namespace arcsim::kube
