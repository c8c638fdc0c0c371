#include "core/net/real/http_server.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/net/real/http_wire.h"
#include "core/net/url.h"
#include "core/runtime/await.h"

namespace arcsim::net {
namespace {

constexpr Duration kAcceptRetry = 100ms;
constexpr Duration kLinger = 5s;

std::string WireText(const Frame& frame) {
  if (!frame.object) return frame.text;
  return fmt::format("{{\"type\":{},\"object\":{}}}\n", Dump(frame.type), Dump(*frame.object));
}

template <class T>
Task<T> CatchExceptions(Task<T> task, std::exception_ptr& thrown) {
  try {
    co_return co_await task;
  } catch (...) {
    thrown = std::current_exception();
    co_return Status::Error("an exception was thrown");
  }
}

// One client's requests, one after the other.
class ServerConnection {
 public:
  ServerConnection(Clock& clock, Socket& socket, Transport& handler, const ServerOptions& options)
      : clock_(clock), socket_(socket), handler_(handler), options_(options) {}

  Task<> Run() {
    if (options_.tls) {
      const Time deadline = clock_.Now() + options_.handshake_timeout;
      if (!(co_await socket_.AcceptTls(*options_.tls, deadline)).ok()) co_return;
    }
    while (keep_alive_) {
      if (!(co_await Exchange()).ok()) co_return;
    }
    co_await DrainBeforeClose();
  }

 private:
  // Fails if the connection is of no more use.
  Task<Status> Exchange() {
    if (socket_.input().empty()) {
      ARCSIM_CO_TRY(co_await socket_.Receive(clock_.Now() + options_.idle_timeout));
    }
    Result<Request> request = co_await ReadRequest();
    if (!request.ok()) co_return co_await RefuseUnread(request.status());
    if (options_.identify) options_.identify(socket_.peer_certificate(), *request);

    ARCSIM_CO_ASSIGN(Response response, co_await UntilHangUp(Handle(*std::move(request))));
    const std::shared_ptr<Stream> stream = response.stream;
    ARCSIM_CO_TRY(co_await Reply(std::move(response)));
    if (!stream || head_.method == "HEAD") co_return Status();
    co_return co_await UntilHangUp(WriteStream(*stream));
  }

  // An exception in `task` comes out here, not out of the clock as it would from a spawned task.
  template <class T>
  Task<T> UntilHangUp(Task<T> task) {
    Latch gone(clock_);
    std::exception_ptr thrown;
    TaskGroup watcher(clock_);
    watcher.Spawn(WaitForHangUp(gone));
    Finished<T> outcome = co_await Unless(gone, CatchExceptions(std::move(task), thrown));
    if (thrown) std::rethrow_exception(thrown);
    if (!outcome) co_return Status::Error("the client hung up");
    co_return *std::move(outcome);
  }

  Task<Result<Request>> ReadRequest() {
    const Time deadline = clock_.Now() + options_.request_timeout;
    MessageReader reader(socket_, MessageReader::Kind::kRequest, options_.max_body_bytes);
    head_ = {};
    ARCSIM_CO_ASSIGN(head_, co_await reader.ReadHead(deadline));
    keep_alive_ = reader.keep_alive() && !head_.before_http11;
    std::optional<Url> url = ParseUrl(head_.target);
    if (!url) co_return Status(400, "BadRequest", "malformed request target");
    if (EqualIgnoringCase(head_.headers.Get("expect"), "100-continue")) {
      ARCSIM_CO_TRY(co_await Write(StatusLine(100) + "\r\n\r\n"));
    }
    if (url->scheme.empty()) {
      url->scheme = options_.tls ? "https" : "http";
      url->host = head_.headers.Get("host");
    }
    Request request{.method = head_.method,
                    .origin = url->origin(),
                    .path = std::move(url->path),
                    .query = std::move(url->query),
                    .headers = std::move(head_.headers)};
    ARCSIM_CO_ASSIGN(request.text, co_await reader.ReadBody(deadline));
    co_return request;
  }

  Task<Status> RefuseUnread(Status failure) {
    if (failure.Is(kTimedOut))
      failure = Status(408, "Timeout", "the request took too long to come");
    if (failure.code() == 0) co_return failure;
    keep_alive_ = false;
    co_return co_await Reply(Refusal(failure));
  }

  Response Refusal(const Status& failure) const {
    if (options_.refusal) return options_.refusal(failure);
    return {.code = failure.code(), .text = failure.message() + "\n"};
  }

  // Only reading shows that a client has left. What it sends meanwhile is its next request.
  Task<> WaitForHangUp(Latch& gone) {
    while (socket_.input().size() <= options_.max_body_bytes + kMaxHeaderBytes) {
      if (!(co_await socket_.Receive()).ok()) break;
    }
    gone.Set();
  }

  Task<Result<Response>> Handle(Request request) {
    try {
      co_return co_await handler_.Send(std::move(request));
    } catch (const std::exception& error) {
      options_.log.Error(fmt::format("{} {}: {}", head_.method, head_.target, error.what()));
      co_return Refusal({500, "InternalError", fmt::format("internal error: {}", error.what())});
    }
  }

  Task<Status> Reply(Response response) {
    std::string body = response.body ? Dump(*response.body) : std::move(response.text);
    const bool may_have_body = response.code != 204 && response.code != 304;
    Params& headers = response.headers;
    if (!headers.Has("content-type") && (response.stream || !body.empty())) {
      const bool json = response.body || response.stream;
      headers.Set("content-type", json ? "application/json" : "text/plain; charset=utf-8");
    }
    if (!keep_alive_) headers.Set("connection", "close");
    if (response.stream) {
      if (!head_.before_http11) headers.Set("transfer-encoding", "chunked");
    } else if (may_have_body) {
      headers.Set("content-length", std::to_string(body.size()));
    }
    ARCSIM_CO_ASSIGN(std::string bytes, FormatHead(StatusLine(response.code), headers));
    if (may_have_body && head_.method != "HEAD") bytes += response.stream ? Chunk(body) : body;
    co_return co_await Write(std::move(bytes));
  }

  Task<Status> WriteStream(Stream& stream) {
    while (const std::optional<Frame> frame = co_await stream.Next()) {
      ARCSIM_CO_TRY(co_await Write(Chunk(WireText(*frame))));
    }
    co_return co_await Write(head_.before_http11 ? "" : "0\r\n\r\n");
  }

  // An empty chunk would end the stream.
  std::string Chunk(const std::string& bytes) const {
    if (bytes.empty() || head_.before_http11) return bytes;
    return fmt::format("{:x}\r\n{}\r\n", bytes.size(), bytes);
  }

  Task<Status> Write(std::string bytes) {
    return socket_.Send(std::move(bytes), options_.write_timeout);
  }

  // Closing with input unread resets the connection, and the client would lose the last reply.
  Task<> DrainBeforeClose() {
    socket_.FinishSending();
    const Time deadline = clock_.Now() + kLinger;
    while ((co_await socket_.Receive(deadline)).ok()) socket_.input().clear();
  }

  Clock& clock_;
  Socket& socket_;
  Transport& handler_;
  const ServerOptions& options_;
  Head head_;  // Of the request being answered.
  bool keep_alive_ = true;
};

}  // namespace

HttpServer::HttpServer(RealClock& clock, Acceptor acceptor, Transport& handler,
                       ServerOptions options)
    : clock_(clock),
      acceptor_(std::move(acceptor)),
      handler_(handler),
      options_(std::move(options)),
      tasks_(clock) {
  tasks_.Spawn(AcceptConnections());
}

std::string HttpServer::origin() const {
  return fmt::format("{}://127.0.0.1:{}", options_.tls ? "https" : "http", acceptor_.port());
}

Task<> HttpServer::AcceptConnections() {
  bool failing = false;
  while (true) {
    Result<Socket> socket = co_await acceptor_.Accept();
    const bool was_failing = std::exchange(failing, !socket.ok());
    if (socket.ok()) {
      tasks_.Spawn(ServeConnection(clock_, *std::move(socket), handler_, options_));
      continue;
    }
    if (!was_failing) options_.log.Error("accepting a connection", socket.status());
    co_await clock_.Sleep(kAcceptRetry);
  }
}

Task<> ServeConnection(Clock& clock, Socket socket, Transport& handler,
                       const ServerOptions& options) {
  ServerConnection connection(clock, socket, handler, options);
  try {
    co_await connection.Run();
  } catch (const std::exception& error) {
    options.log.Error(fmt::format("dropped a connection: {}", error.what()));
  }
}

}  // namespace arcsim::net
