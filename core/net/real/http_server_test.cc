#include "core/net/real/http_server.h"

#include "core/net/real/loopback_fixture.h"

namespace arcsim::net {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

using HttpServerTest = LoopbackTest;

TEST_F(HttpServerTest, GivesTheHandlerTheDecodedRequest) {
  Serve();
  const std::string reply = ReadUntilClosed(Open(
      "PUT /a%20b?x=1&x=2%3D HTTP/1.1\r\nHost: example:1\r\nX-Mixed: Case\r\n"
      "Transfer-Encoding: chunked\r\nConnection: close\r\n\r\n2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"));
  EXPECT_THAT(reply, AllOf(StartsWith("HTTP/1.1 200 OK\r\n"), EndsWith("\r\n\r\necho:abc")));
  EXPECT_EQ(handler.last.method, "PUT");
  EXPECT_EQ(handler.last.origin, "http://example:1");
  EXPECT_EQ(handler.last.path, "/a b");
  EXPECT_EQ(handler.last.query.GetAll("x"), (Strings{"1", "2="}));
  EXPECT_EQ(handler.last.headers.Get("x-mixed"), "Case");
}

TEST_F(HttpServerTest, AnswersPipelinedRequestsInOrder) {
  Serve();
  EXPECT_EQ(ReadUntilClosed(Open("GET /none HTTP/1.1\r\n\r\nHEAD /json HTTP/1.1\r\n\r\n"
                                 "GET /json HTTP/1.0\r\n\r\n")),
            "HTTP/1.1 204 No Content\r\n\r\n"
            "HTTP/1.1 201 Created\r\ncontent-type: application/json\r\ncontent-length: 7\r\n\r\n"
            "HTTP/1.1 201 Created\r\ncontent-type: application/json\r\nconnection: close\r\n"
            "content-length: 7\r\n\r\n{\"a\":1}");
}

TEST_F(HttpServerTest, InvitesABodyThatWaitsForIt) {
  Serve();
  Socket socket = Open("POST / HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\n");
  EXPECT_EQ(ReadUntil(socket, "\r\n\r\n"), "HTTP/1.1 100 Continue\r\n\r\n");
  ASSERT_TRUE(Await(socket.Send("x", kTestTimeout)).ok());
  EXPECT_THAT(ReadUntil(socket, "echo:x"), StartsWith("HTTP/1.1 200"));
}

TEST_F(HttpServerTest, TakesThreeMebibytesAndNoMore) {
  Serve();
  Request request = To("/");
  request.method = "POST";
  request.text.assign(std::size_t{3} << 20, 'x');
  EXPECT_EQ(Call(request)->text.size(), request.text.size() + 5);
  request.text += 'x';
  const Response refusal = *Call(request);
  EXPECT_EQ(refusal.code, 413);
  EXPECT_EQ(refusal.text, "Request entity too large: limit is 3145728\n");
}

TEST_F(HttpServerTest, RefusesWhatItCannotReadAndServesTheNextClient) {
  Serve({.max_body_bytes = 4});
  const std::string post = "POST / HTTP/1.1\r\n";
  const std::string chunked = post + "Transfer-Encoding: chunked\r\n\r\n";
  std::string many_headers;
  while (many_headers.size() < 100'000) many_headers += "a: b\r\n";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"\x16\x03\x01 hello\r\n\r\n", "400"},
      {"GET nowhere HTTP/1.1\r\n\r\n", "400"},
      {post + "Content-Length: -1\r\n\r\n", "400"},
      {post + "Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", "400"},
      {post + "Transfer-Encoding: gzip\r\n\r\n", "400"},
      {chunked + "zz\r\n", "400"},
      {chunked + "3\r\nabc\r\n3\r\nabc\r\n0\r\n\r\n", "413"},
      {post + "Content-Length: 5\r\n\r\nabcde", "413"},
      {chunked + "1;" + std::string(100'000, 'x'), "431"},
      {post + "a: " + std::string(100'000, 'x') + "\r\n\r\n", "431"},
      {post + many_headers + "\r\n", "431"},
  };
  for (const auto& [bytes, code] : cases) {
    EXPECT_THAT(ReadUntilClosed(Open(bytes)), StartsWith("HTTP/1.1 " + code))
        << bytes.substr(0, 80);
  }
  EXPECT_EQ(handler.last.method, "");
  EXPECT_EQ(Call(To("/json"))->code, 201);
}

TEST_F(HttpServerTest, GivesUpOnARequestThatStallsAndOnAnIdleClient) {
  Serve({.request_timeout = 20ms, .idle_timeout = 500ms});
  EXPECT_THAT(ReadUntilClosed(Open("GET / HTTP/1.1\r\nHo")), StartsWith("HTTP/1.1 408"));
  EXPECT_EQ(ReadUntilClosed(Open("")), "");
}

TEST_F(HttpServerTest, ClosesAStalledHandshake) {
  ServerOptions options = WithTls();
  options.handshake_timeout = 20ms;
  Serve(options);
  EXPECT_EQ(ReadUntilClosed(Open("\x16\x03")), "");
}

TEST_F(HttpServerTest, AnExceptionIsA500InTheServersOwnWords) {
  Strings logged;
  Serve({.refusal =
             [](const Status& failure) {
               return Response{.code = failure.code(), .body = Share(failure.message())};
             },
         .log = Log([&](LogLevel, std::string line) { logged.push_back(std::move(line)); })});
  const Response response = *Call(To("/throw"));
  EXPECT_EQ(response.code, 500);
  EXPECT_EQ(response.json(), "internal error: boom");
  EXPECT_EQ(logged, Strings{"GET /throw: boom"});
}

TEST_F(HttpServerTest, AHandlerThatGivesNoReplyHangsUp) {
  Serve();
  EXPECT_EQ(ReadUntilClosed(Open("GET /drop HTTP/1.1\r\n\r\n")), "");
}

TEST_F(HttpServerTest, AHangUpCancelsTheHandlerAndDropsTheStream) {
  Serve();
  {
    const Socket waiting = Open("GET /hang HTTP/1.1\r\n\r\n");
    const Socket watching = Open("GET /stream HTTP/1.1\r\n\r\n");
    ASSERT_TRUE(
        Eventually([&] { return !handler.hanging.expired() && !handler.stream.expired(); }));
  }
  EXPECT_TRUE(Eventually([&] { return handler.hanging.expired() && handler.stream.expired(); }));
}

TEST_F(HttpServerTest, StreamsInChunksAndThenServesTheSameConnection) {
  Serve();
  Socket socket = Open("GET /stream HTTP/1.1\r\n\r\nGET /none HTTP/1.1\r\n\r\n");
  EXPECT_THAT(ReadUntil(socket, "\r\n\r\n"), HasSubstr("transfer-encoding: chunked"));
  handler.stream.lock()->Push({.type = "ADDED", .object = Share(7)});
  handler.stream.lock()->Push({.text = ""});
  handler.stream.lock()->Push({.text = "line"});
  handler.stream.lock()->Close();
  EXPECT_EQ(ReadUntil(socket, "Content\r\n\r\n"),
            "1c\r\n{\"type\":\"ADDED\",\"object\":7}\n\r\n4\r\nline\r\n0\r\n\r\n"
            "HTTP/1.1 204 No Content\r\n\r\n");
}

TEST_F(HttpServerTest, DropsAWatcherThatStopsReadingAndServesOthersMeanwhile) {
  Serve({.write_timeout = 1s});
  const Socket deaf = Open("GET /stream HTTP/1.1\r\n\r\n");
  ASSERT_TRUE(Eventually([&] { return !handler.stream.expired(); }));
  for (int i = 0; i < 64; ++i) handler.stream.lock()->Push({.text = std::string(1 << 20, 'x')});
  EXPECT_EQ(Call(To("/json"))->code, 201);
  EXPECT_TRUE(Eventually([&] { return handler.stream.expired(); }));
}

TEST_F(HttpServerTest, APortInUseIsAClearFailure) {
  Serve();
  EXPECT_THAT(Acceptor::Listen(clock, port).status().message(),
              HasSubstr("address already in use"));
}

}  // namespace
}  // namespace arcsim::net
