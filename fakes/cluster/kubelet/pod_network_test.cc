#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

// Its answer is on the heap, so that a sanitizer sees a handler that outlives its program.
class SlowGreeter final : public Transport {
 public:
  explicit SlowGreeter(Clock& clock) : clock_(clock) {}

  Task<Result<Response>> Send(Request /*request*/) override {
    co_await clock_.Sleep(10s);
    co_return Response{.text = *greeting_};
  }

 private:
  Clock& clock_;
  std::unique_ptr<std::string> greeting_ = std::make_unique<std::string>("hello");
};

Task<int> Greet(Process& process) {
  SlowGreeter greeter(process.clock);
  const Result<OpenPort> port = process.serve({.port = 8080, .handler = &greeter});
  EXPECT_FALSE(process.serve({.port = 8080, .handler = &greeter}).ok());
  co_await process.stop.Wait();
  co_return 0;
}

class PodNetworkTest : public ClusterTest {
 protected:
  PodNetworkTest() {
    programs["greeter"] = Greet;
    Start();
    Create(R"({kind: Service, metadata: {name: web},
               spec: {selector: {app: p}, ports: [{port: 80, targetPort: http}]}})");
    CreatePod("p", R"({restartPolicy: Never, containers: [
        {name: main, image: greeter, ports: [{name: http, containerPort: 8080}]}]})");
    clock.RunFor(kStartUp);
  }

  // The reply's text, the error, or "no answer".
  std::string Call(const std::string& origin, Duration timeout = 1min) {
    const auto reply =
        Await(WithTimeout(clock, timeout, cluster->services().Send({.origin = origin})));
    if (!reply) return "no answer";
    return reply->ok() ? (*reply)->text : reply->status().message();
  }

  Timer StrikeSoon(PodFault fault) {
    return clock.After(5s, [this, fault] { cluster->Strike({"default", "p"}, fault); });
  }
};

TEST_F(PodNetworkTest, ReachesAPortByAddressOrThroughAService) {
  EXPECT_EQ(Call("http://10.244.0.2:8080"), "hello");
  EXPECT_EQ(Call("http://web.default.svc"), "hello");
  EXPECT_THAT(cluster->Endpoints(), testing::SizeIs(1));
}

TEST_F(PodNetworkTest, SaysWhyItCannotConnect) {
  EXPECT_EQ(Call("http://10.244.0.2:1"), "dial tcp 10.244.0.2:1: connect: connection refused");
  EXPECT_EQ(Call("http://10.244.9.9:1"), "dial tcp 10.244.9.9:1: connect: no route to host");
  EXPECT_EQ(Call("http://other.default.svc"), R"(service "other" not found)");
  Delete("Pod", "p");
  EXPECT_EQ(Call("http://web.default.svc"), R"(no endpoints available for service "web")");
}

TEST_F(PodNetworkTest, KillingAServerResetsTheCallThatItIsHandling) {
  const Timer kill = StrikeSoon(PodFault::kCrash);
  EXPECT_EQ(Call("http://web.default.svc"), "read: connection reset by peer");
  clock.RunFor(1min);
  EXPECT_THAT(cluster->Endpoints(), testing::IsEmpty());
}

TEST_F(PodNetworkTest, ACallerMayHangUp) {
  EXPECT_EQ(Call("http://web.default.svc", 1s), "no answer");
  EXPECT_EQ(Call("http://web.default.svc"), "hello");
}

TEST_F(PodNetworkTest, AHungServerNeverAnswers) {
  const Timer hang = StrikeSoon(PodFault::kHang);
  EXPECT_EQ(Call("http://web.default.svc"), "no answer");
  EXPECT_EQ(Call("http://web.default.svc"), "no answer");
}

}  // namespace
}  // namespace arcsim::cluster
