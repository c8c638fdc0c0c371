#include "sim/world/gateway.h"

#include <gmock/gmock.h>

#include "core/runtime/await.h"

namespace arcsim::sim {
namespace {

class CountingServer final : public Transport {
 public:
  Task<Result<Response>> Send(Request /*request*/) override {
    ++requests;
    co_return reply;
  }

  int requests = 0;
  Result<Response> reply = Response{.code = 201};
};

// A gateway that puts `fault` on every request, and traces all but those to /untraced.
template <class Call>
class GatewayTest : public ::testing::Test {
 protected:
  GatewayTest() {
    gateway.set_fault_source([this](const Call& /*call*/) { return fault; });
  }

  // Gives nothing if there is no reply within an hour.
  Finished<Result<Response>> Send(const std::string& path = "/") {
    return RunToCompletion(clock,
                           WithTimeout(clock, 1h, gateway.Send({.path = path, .pod = "caller"})));
  }

  Duration elapsed() const { return clock.Now() - VirtualClock::kEpoch; }

  VirtualClock clock;
  Trace trace{clock};
  std::vector<Call> traced;
  Trace::Subscription subscription =
      trace.On<Call>([this](Time /*now*/, const Call& call) { traced.push_back(call); });
  CountingServer server;
  RequestFault fault;
  Gateway<Call> gateway{clock, trace, server, [](const Request& request) {
                          return request.path == "/untraced" ? std::nullopt : std::optional(Call{});
                        }};
};

using KubeGatewayTest = GatewayTest<event::ApiRequest>;
using GitHubGatewayTest = GatewayTest<event::GitHubCall>;

TEST_F(KubeGatewayTest, TracesTheCallerTheCodeAndTheMessageOfAFailure) {
  EXPECT_EQ(Send().value()->code, 201);
  server.reply = Response{.code = 409, .body = Share({{"message", "taken"}})};
  EXPECT_EQ(Send().value()->code, 409);
  server.reply = Status::Error("unreachable");
  EXPECT_FALSE(Send().value().ok());
  Strings seen;
  for (const event::ApiRequest& request : traced) {
    seen.push_back(request.pod + " " + std::to_string(request.code) + " " + request.message);
  }
  EXPECT_THAT(seen,
              ::testing::ElementsAre("caller 201 ", "caller 409 taken", "caller 0 unreachable"));
  EXPECT_EQ(elapsed(), 0s);
}

TEST_F(KubeGatewayTest, ARefusalIsAStatusThatComesAfterTheDelayAndSparesTheServer) {
  fault = {.delay = 5s, .code = 429, .retry_after = 7s};
  const Response reply = *Send().value();
  EXPECT_EQ(reply.code, 429);
  EXPECT_EQ(Text(reply.json(), "reason"), "TooManyRequests");
  EXPECT_EQ(reply.headers.Get("retry-after"), "7");
  EXPECT_EQ(elapsed(), 5s);
  EXPECT_EQ(server.requests, 0);
}

TEST_F(KubeGatewayTest, ALostReplyIsTracedAsTheSuccessThatItWas) {
  fault = {.lose_reply = true};
  EXPECT_EQ(Send().value().status().message(), "read: connection reset by peer");
  EXPECT_EQ(server.requests, 1);
  EXPECT_EQ(traced.at(0).code, 201);
}

TEST_F(KubeGatewayTest, AHungRequestTimesOutAfterAMinute) {
  fault = {.hang = true};
  EXPECT_EQ(Send().value()->code, 504);
  EXPECT_EQ(elapsed(), 1min);
  EXPECT_EQ(server.requests, 0);
}

TEST_F(GitHubGatewayTest, AHungCallIsTracedAndNeverAnswered) {
  fault = {.hang = true};
  EXPECT_FALSE(Send().has_value());
  EXPECT_EQ(traced.at(0).code, 0);
  EXPECT_EQ(traced.at(0).message, "never answered: injected by a fault");
}

TEST_F(GitHubGatewayTest, UntracedTrafficGetsNoFault) {
  fault = {.delay = 5s, .code = 500};
  EXPECT_EQ(Send("/untraced").value()->code, 201);
  EXPECT_EQ(elapsed(), 0s);
  EXPECT_TRUE(traced.empty());
  EXPECT_EQ(Send().value()->json(), Json::object({{"message", "injected by a fault"}}));
}

}  // namespace
}  // namespace arcsim::sim
