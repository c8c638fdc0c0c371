#include "core/net/real/http_client.h"

#include <fmt/format.h>

#include "core/net/real/loopback_fixture.h"

namespace arcsim::net {
namespace {

class HttpClientTest : public LoopbackTest {
 protected:
  // Sends a request while the test plays the server, and keeps the outcome in `outcome`.
  void Begin(Request request) {
    outcome.reset();
    tasks.Spawn(Keep(std::move(request)));
  }

  Result<Response> Outcome() {
    EXPECT_TRUE(Eventually([&] { return outcome.has_value(); }));
    return outcome.value();
  }

  Task<> Keep(Request request) { outcome = co_await client.Send(std::move(request)); }

  void Say(Socket& socket, const std::string& bytes) {
    EXPECT_TRUE(Await(socket.Send(bytes, kTestTimeout)).ok());
  }

  static std::shared_ptr<const Dialing> Dials(Dialing dialing) {
    return std::make_shared<const Dialing>(std::move(dialing));
  }

  Acceptor raw = *Acceptor::Listen(clock, 0);
  std::string raw_origin = fmt::format("http://127.0.0.1:{}", raw.port());
  std::optional<Result<Response>> outcome;
  TaskGroup tasks{clock};
};

TEST_F(HttpClientTest, SendsAndReceivesJson) {
  Serve();
  Request request = To("/json");
  request.method = "POST";
  request.query.Add("labelSelector", "a in (b,c)");
  request.body = Share({{"k", "v"}});
  EXPECT_EQ(Call(request)->json(), Json({{"a", 1}}));
  EXPECT_EQ(handler.last.text, R"({"k":"v"})");
  EXPECT_EQ(handler.last.headers.Get("content-type"), "application/json");
  EXPECT_EQ(handler.last.query.Get("labelSelector"), "a in (b,c)");
}

TEST_F(HttpClientTest, ReusesAConnectionAndReadsEveryKindOfBody) {
  Begin({.method = "GET", .origin = raw_origin, .path = "/1"});
  {
    Socket peer = *Await(raw.Accept());
    ReadUntil(peer, "\r\n\r\n");
    Say(peer,
        "HTTP/1.1 100 Continue\r\n\r\n"
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n");
    EXPECT_EQ(Outcome()->text, "ab");
    Begin({.method = "GET", .origin = raw_origin, .path = "/2"});
    EXPECT_THAT(ReadUntil(peer, "\r\n\r\n"), testing::StartsWith("GET /2 "));
    Say(peer, "HTTP/1.1 502 Bad Gateway\r\nContent-Type: application/json\r\n\r\nnot JSON");
  }
  EXPECT_EQ(Outcome()->text, "not JSON");
}

TEST_F(HttpClientTest, AReplyThatIsCutShortOrIsNotHttpIsNoReply) {
  for (const char* reply : {"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nabc", "SSH-2.0\r\n\r\n"}) {
    Begin({.method = "GET", .origin = raw_origin});
    {
      Socket peer = *Await(raw.Accept());
      ReadUntil(peer, "\r\n\r\n");
      Say(peer, reply);
    }
    ASSERT_FALSE(Outcome().ok()) << reply;
    EXPECT_EQ(Outcome().status().code(), 0);
  }
}

TEST_F(HttpClientTest, ConnectsAgainAfterTheServerRestarts) {
  Serve();
  const Request request = To("/json");
  EXPECT_TRUE(Call(request).ok());
  Serve({}, port);
  EXPECT_TRUE(Call(request).ok());
  server.reset();
  EXPECT_THAT(Call(request).status().message(), testing::HasSubstr("connection refused"));
}

TEST_F(HttpClientTest, AWatchIsAStreamOfEventsHoweverItIsCut) {
  Serve();
  Request request = To("/stream");
  request.query.Add("watch", "true");
  const std::shared_ptr<Stream> stream = Call(request)->stream;
  handler.stream.lock()->Push({.text = R"({"type":"ADDED",)"});
  EXPECT_FALSE(Await(WithTimeout(clock, 20ms, stream->Next())));
  handler.stream.lock()->Push({.text = "\"object\":1}\n{\"type\":\"DELETED\",\"object\":2}\n"});
  handler.stream.lock()->Close();
  EXPECT_EQ(*Await(stream->Next()).value().object, 1);
  EXPECT_EQ(Await(stream->Next()).value().type, "DELETED");
  EXPECT_FALSE(Await(stream->Next()));
}

TEST_F(HttpClientTest, CancellingOrDroppingAStreamHangsUp) {
  Serve();
  Begin(To("/hang"));
  ASSERT_TRUE(Eventually([&] { return !handler.hanging.expired(); }));
  tasks.CancelAll();
  EXPECT_TRUE(Eventually([&] { return handler.hanging.expired(); }));

  Request request = To("/stream");
  request.query.Add("follow", "true");
  std::shared_ptr<Stream> stream = Call(request)->stream;
  handler.stream.lock()->Push({.text = "a line\n"});
  EXPECT_EQ(Await(stream->Next()).value().text, "a line\n");
  stream.reset();
  EXPECT_TRUE(Eventually([&] { return handler.stream.expired(); }));
}

TEST_F(HttpClientTest, CanBeCancelledAfterAnyStep) {
  Serve(WithTls());
  ASSERT_TRUE(client.SetTls(server->origin(), {.insecure = true}).ok());
  for (int steps = 0; !outcome; ++steps) {
    Begin(To("/json"));
    for (int step = 0; step < steps; ++step) clock.Step(clock.Now() + 1ms);
    tasks.CancelAll();
  }
  EXPECT_EQ(Outcome()->code, 201);
}

TEST_F(HttpClientTest, VerifiesTheServersIssuerAndName) {
  Serve(WithTls());
  Request request = To("/json");
  EXPECT_TRUE(Call(request).Is(kUntrustedCertificate));
  request.dialing = Dials({.root_cas = authority.certificate()});
  EXPECT_EQ(Call(request)->code, 201);

  Serve(WithTls({"elsewhere.test"}));
  request.origin = server->origin();
  EXPECT_TRUE(Call(request).Is(kUntrustedCertificate));
  const ClientTls renamed{.root_cas = authority.certificate(), .server_name = "elsewhere.test"};
  ASSERT_TRUE(client.SetTls(server->origin(), renamed).ok());
  EXPECT_EQ(Call(request)->code, 201);
  EXPECT_FALSE(client.SetTls(server->origin(), {.root_cas = "not PEM"}).ok());
}

TEST_F(HttpClientTest, AsksAProxyForAPlainUrl) {
  Serve();
  const Dialing proxied{.proxy = fmt::format("http://me:p%40ss@127.0.0.1:{}", port)};
  EXPECT_TRUE(Call({.method = "GET", .origin = "http://far.test", .dialing = Dials(proxied)}).ok());
  EXPECT_EQ(handler.last.origin, "http://far.test");
  EXPECT_EQ(handler.last.headers.Get("proxy-authorization"), "Basic bWU6cEBzcw==");
}

TEST_F(HttpClientTest, TunnelsTlsThroughAProxy) {
  Begin({.method = "GET",
         .origin = "https://far.test",
         .dialing = Dials({.proxy = raw_origin, .root_cas = authority.certificate()})});
  Socket peer = *Await(raw.Accept());
  EXPECT_THAT(ReadUntil(peer, "\r\n\r\n"), testing::StartsWith("CONNECT far.test:443 HTTP/1.1"));
  Say(peer, "HTTP/1.1 200 OK\r\n\r\n");
  ASSERT_TRUE(Await(peer.AcceptTls(*WithTls({"far.test"}).tls, Time::max())).ok());
  EXPECT_EQ(ReadUntil(peer, "\r\n\r\n"), "GET / HTTP/1.1\r\nhost: far.test\r\n\r\n");
  Say(peer, "HTTP/1.1 204 No Content\r\n\r\n");
  EXPECT_EQ(Outcome()->code, 204);
}

TEST_F(HttpClientTest, RefusesWhatCannotBeSent) {
  Serve();
  Request request = To("/");
  request.headers.Add("authorization", "Bearer token\n");
  EXPECT_THAT(Call(request).status().message(), testing::HasSubstr("invalid header field value"));
  EXPECT_THAT(Call({.method = "GET", .origin = "ftp://far.test"}).status().message(),
              testing::HasSubstr("unsupported protocol scheme"));
}

}  // namespace
}  // namespace arcsim::net
