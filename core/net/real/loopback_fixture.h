#pragma once

#include <gmock/gmock.h>

#include "core/net/pipe.h"
#include "core/net/real/http_client.h"
#include "core/net/real/http_server.h"
#include "core/runtime/await.h"

namespace arcsim::net {

// A server whose behaviour the request's path chooses.
class ScriptedHandler final : public Transport {
 public:
  explicit ScriptedHandler(Clock& clock) : clock_(clock) {}

  Task<Result<Response>> Send(Request request) override {
    last = request;
    if (request.path == "/throw") throw std::runtime_error("boom");
    if (request.path == "/drop") co_return Status::Error("no reply");
    if (request.path == "/none") co_return Response{.code = 204};
    if (request.path == "/json") co_return Response{.code = 201, .body = Share({{"a", 1}})};
    if (request.path == "/stream") {
      const auto opened = std::make_shared<Pipe>(clock_);
      stream = opened;
      co_return Response{.stream = opened};
    }
    if (request.path == "/hang") {
      const auto frame_alive = std::make_shared<bool>();
      hanging = frame_alive;
      co_await clock_.Sleep(1h);
    }
    co_return Response{.text = "echo:" + request.text};
  }

  Request last;
  std::weak_ptr<Pipe> stream;
  std::weak_ptr<bool> hanging;

 private:
  Clock& clock_;
};

// A ScriptedHandler on a loopback port, and two ways to talk to it: a client, and raw bytes.
class LoopbackTest : public testing::Test {
 protected:
  void Serve(ServerOptions options = {}, int on_port = 0) {
    server.reset();
    Acceptor acceptor = *Acceptor::Listen(clock, on_port);
    port = acceptor.port();
    server.emplace(clock, std::move(acceptor), handler, std::move(options));
  }

  ServerOptions WithTls(const Strings& hosts = {"127.0.0.1"}) const {
    return {.tls = *TlsContext::ForServer(authority.Issue(hosts))};
  }

  Request To(std::string path) const {
    return {.method = "GET", .origin = server->origin(), .path = std::move(path)};
  }

  template <class T>
  T Await(Task<T> task) {
    return RunToCompletion(clock, WithTimeout(clock, kTestTimeout, std::move(task))).value();
  }

  Result<Response> Call(Request request) { return Await(client.Send(std::move(request))); }

  bool Eventually(const std::function<bool()>& holds) {
    const Time deadline = clock.Now() + kTestTimeout;
    while (!holds() && clock.Now() < deadline) clock.Step(clock.Now() + 5ms);
    return holds();
  }

  Socket Open(const std::string& first_bytes) {
    Socket socket = *Await(Socket::Connect(clock, "127.0.0.1", port, Time::max()));
    EXPECT_TRUE(Await(socket.Send(first_bytes, kTestTimeout)).ok());
    return socket;
  }

  std::string ReadUntilClosed(Socket socket) {
    while (!socket.ended()) (void)Await(socket.Receive());
    return socket.input();
  }

  std::string ReadUntil(Socket& socket, const std::string& end) {
    while (!socket.input().ends_with(end) && !socket.ended()) (void)Await(socket.Receive());
    return std::exchange(socket.input(), {});
  }

  static constexpr Duration kTestTimeout = 30s;

  RealClock clock;
  CertificateAuthority authority{"test"};
  ScriptedHandler handler{clock};
  std::optional<HttpServer> server;
  int port = 0;
  HttpClient client{clock};
};

}  // namespace arcsim::net
