#include "sim/commands/serve/api_router.h"

#include <gmock/gmock.h>

#include "core/runtime/await.h"
#include "fakes/apiserver/api_server.h"

namespace arcsim::serve {
namespace {

using testing::HasSubstr;

class ApiRouterTest : public testing::Test {
 protected:
  Response Call(std::string method, std::string path, std::string body = "", Params query = {}) {
    Request request{.method = std::move(method),
                    .path = std::move(path),
                    .query = std::move(query),
                    .text = std::move(body)};
    request.headers.Add("authorization", "Bearer " + token);
    return *RunToCompletion(clock, router.Send(std::move(request)));
  }

  Response Queue(std::string body) { return Call("POST", "/arcsim/v1/jobs", std::move(body)); }

  Json Listed(Params query = {}) {
    return At(Call("GET", "/arcsim/v1/jobs", "", std::move(query)).json(), "jobs");
  }

  VirtualClock clock;
  Trace trace{clock};
  Timings timings;
  apiserver::ApiServer api_server{clock, Random(1), trace};
  github::Service github{clock, Random(2), trace, timings, {}};
  JobsApi jobs{trace, github};
  std::string token = api_server.IssueToken("admin", {"system:masters"});
  ApiRouter router{api_server, jobs, token, "http://127.0.0.1:1"};
};

TEST_F(ApiRouterTest, SharesThePortWithTheApiServer) {
  EXPECT_EQ(Text(Call("GET", "/api/v1/namespaces/default").json(), "kind"), "Namespace");
  EXPECT_EQ(Text(Call("GET", "/arcsim/v1").json(), "github"), "http://127.0.0.1:1");
  EXPECT_EQ(Call("GET", "/arcsim/v1/jobs1").code, 404);
}

TEST_F(ApiRouterTest, OwnRoutesTakeOnlyTheGivenToken) {
  const std::string right = token;
  for (const std::string& wrong : {std::string(), api_server.IssueToken("jo", {})}) {
    token = wrong;
    EXPECT_EQ(Queue(R"({"runsOn": "linux"})").code, 401);
  }
  token = right;
  EXPECT_EQ(Listed(), Json::array());
}

TEST_F(ApiRouterTest, QueuesListsAndCancelsJobs) {
  const Response queued = Queue(R"({"runsOn": ["linux", "gpu"], "count": 2, "duration": "5s"})");
  EXPECT_EQ(queued.code, 201);
  EXPECT_EQ(Items(queued.json(), "jobs").at(1), Json::parse(R"({"id": 2, "runsOn": ["linux", "gpu"],
      "state": "queued", "queuedAt": "2026-01-01T00:00:00.000Z"})"));

  EXPECT_EQ(Text(Call("DELETE", "/arcsim/v1/jobs/1").json(), "result"), "canceled");
  EXPECT_EQ(Text(Call("GET", "/arcsim/v1/jobs/1").json(), "state"), "completed");
  EXPECT_EQ(Listed().size(), 2U);
  EXPECT_EQ(Listed({{"state", "queued"}}), Json::array({Items(queued.json(), "jobs").at(1)}));

  EXPECT_EQ(Call("DELETE", "/arcsim/v1/jobs/1").code, 409);
  EXPECT_EQ(Call("DELETE", "/arcsim/v1/jobs/3").code, 404);
  EXPECT_EQ(Call("GET", "/arcsim/v1/jobs/x").code, 404);
  EXPECT_EQ(Call("DELETE", "/arcsim/v1/jobs").code, 405);
  EXPECT_EQ(Call("GET", "/arcsim/v1/jobs", "", {{"state", "done"}}).code, 400);
}

TEST_F(ApiRouterTest, SaysWhatIsWrongWithAJobAndQueuesNothing) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "must be an object"},
      {"{", "not JSON"},
      {"{}", "runsOn must be"},
      {R"({"runsOn": ["a", 1]})", "runsOn must be"},
      {R"({"runsOn": ""})", "runsOn must be"},
      {R"({"runson": "a"})", R"(did you mean "runsOn"?)"},
      {R"({"runsOn": "a", "count": 0})", "count must be"},
      {R"({"runsOn": "a", "count": 1.5})", "count must be"},
      {R"({"runsOn": "a", "count": 10001})", "count must be"},
      {R"({"runsOn": "a", "duration": 60})", "duration must be"},
      {R"({"runsOn": "a", "repository": "org"})", "OWNER/NAME"},
      {R"({"runsOn": "a", "result": "ok"})", "unknown result"},
  };
  for (const auto& [body, message] : cases) {
    const Response refusal = Queue(body);
    EXPECT_EQ(refusal.code, 400) << body;
    EXPECT_THAT(Text(refusal.json(), "message"), HasSubstr(message));
  }
  EXPECT_EQ(Listed(), Json::array());
}

}  // namespace
}  // namespace arcsim::serve
