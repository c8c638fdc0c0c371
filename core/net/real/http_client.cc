#include "core/net/real/http_client.h"

#include <limits>

#include <fmt/format.h>

#include "core/base/encoding.h"
#include "core/base/json_parse.h"
#include "core/base/text.h"
#include "core/net/real/http_wire.h"

namespace arcsim::net {
namespace {

constexpr Duration kDialTimeout = 30s;
constexpr Duration kSendTimeout = 1min;
constexpr std::size_t kMaxReplyBytes = std::size_t{256} << 20;
constexpr std::size_t kMaxIdlePerRoute = 25;

bool IsOn(const Params& query, std::string_view name) {
  return query.Get(name) == "true" || query.Get(name) == "1";
}

bool WantsStream(const Request& request) {
  return IsOn(request.query, "watch") || IsOn(request.query, "follow");
}

Result<std::optional<Url>> ParseProxy(const std::string& proxy) {
  if (proxy.empty()) return std::optional<Url>();
  std::optional<Url> url = ParseUrl(Contains(proxy, "://") ? proxy : "http://" + proxy);
  if (!url || url->scheme != "http") return Status::Error("a proxy's URL must start with http://");
  return url;
}

void AddProxyCredentials(const Url& proxy, Params& headers) {
  if (proxy.user_info.empty()) return;
  // They are escaped as a path is.
  const std::optional<Url> plain = ParseUrl("/" + proxy.user_info);
  headers.Set("proxy-authorization",
              "Basic " + EncodeBase64(plain ? plain->path.substr(1) : proxy.user_info));
}

Result<std::string> FormatRequest(const Request& request, const Url& server,
                                  const std::optional<Url>& proxy) {
  const std::string body = request.body ? Dump(*request.body) : request.text;
  std::string target = FormatTarget(request.path, request.query);
  Params headers = request.headers;
  headers.Set("host", server.host);
  if (request.body && !headers.Has("content-type")) headers.Set("content-type", "application/json");
  if (!body.empty() || request.method.starts_with('P')) {
    headers.Set("content-length", std::to_string(body.size()));
  }
  if (proxy && server.scheme == "http") {
    target = server.origin() + target;
    AddProxyCredentials(*proxy, headers);
  }
  ARCSIM_ASSIGN(const std::string head,
                FormatHead(fmt::format("{} {} HTTP/1.1", request.method, target), headers));
  return head + body;
}

Task<Status> OpenTunnel(Socket& socket, const Url& server, const Url& proxy, Time deadline) {
  const std::string host = server.hostname();
  const std::string authority =
      fmt::format("{}:{}", Contains(host, ":") ? "[" + host + "]" : host, server.port());
  Params headers;
  headers.Add("host", authority);
  AddProxyCredentials(proxy, headers);
  ARCSIM_CO_ASSIGN(std::string bytes, FormatHead("CONNECT " + authority + " HTTP/1.1", headers));
  ARCSIM_CO_TRY(co_await socket.Send(std::move(bytes), kSendTimeout));
  MessageReader reader(socket, MessageReader::Kind::kResponseWithoutBody, kMaxReplyBytes);
  ARCSIM_CO_ASSIGN(const Head head, co_await reader.ReadHead(deadline));
  co_return head.code == 200 ? Status() : Status::Error(StatusLine(head.code));
}

// A reply that is being read, with the connection that it comes on.
class IncomingReply final : public Stream {
 public:
  IncomingReply(Clock& clock, Socket socket, const Request& request)
      : clock_(clock),
        socket_(std::move(socket)),
        kind_(request.method == "HEAD" ? MessageReader::Kind::kResponseWithoutBody
                                       : MessageReader::Kind::kResponse),
        max_bytes_(WantsStream(request) ? std::numeric_limits<std::size_t>::max() : kMaxReplyBytes),
        watch_(IsOn(request.query, "watch")) {}

  Socket& socket() { return socket_; }
  MessageReader& reader() { return *reader_; }

  // Passes over interim replies, such as 100 Continue.
  Task<Result<Head>> ReadHead() {
    while (true) {
      Result<Head> head = co_await reader_.emplace(socket_, kind_, max_bytes_).ReadHead();
      if (!head.ok() || head->code >= 200) co_return head;
    }
  }

  // A broken connection ends the stream, and so does a line of a watch that is no event.
  Task<std::optional<Frame>> Next() override {
    std::size_t searched = 0;
    while (!ended_ &&
           (watch_ ? pending_.find('\n', searched) == std::string::npos : pending_.empty())) {
      searched = pending_.size();
      const Result<std::string> part = co_await reader_->ReadSome();
      ended_ = !part.ok() || part->empty() || pending_.size() > kMaxReplyBytes;
      if (!ended_) pending_ += *part;
    }
    if (ended_) co_return std::nullopt;
    if (watch_) co_return TakeEvent();
    co_return Frame{.text = std::exchange(pending_, {}), .sent = clock_.Now()};
  }

 private:
  std::optional<Frame> TakeEvent() {
    const std::size_t end = pending_.find('\n');
    Result<Json> event = ParseJson(std::string_view(pending_).substr(0, end));
    pending_.erase(0, end + 1);
    ended_ = !event.ok() || !Has(*event, "object");
    if (ended_) return std::nullopt;
    return Frame{.type = Text(*event, "type"),
                 .object = Share(std::move((*event)["object"])),
                 .sent = clock_.Now()};
  }

  Clock& clock_;
  Socket socket_;
  MessageReader::Kind kind_;
  std::size_t max_bytes_;
  bool watch_;
  std::optional<MessageReader> reader_;
  std::string pending_;
  bool ended_ = false;
};

void SetBody(Response& response, std::string bytes) {
  if (Contains(response.headers.Get("content-type"), "json")) {
    if (Result<Json> json = ParseJson(bytes); json.ok()) {
      response.body = Share(*std::move(json));
      return;
    }
  }
  response.text = std::move(bytes);
}

}  // namespace

Status HttpClient::SetTls(const std::string& origin, const ClientTls& settings) {
  ARCSIM_ASSIGN(TlsContext context, TlsContext::ForClient(settings));
  by_origin_.insert_or_assign(origin, TlsSettings{std::move(context), settings.server_name});
  return {};
}

Task<Result<Response>> HttpClient::Send(Request request) {
  Result<Response> response = co_await SendOnIdleOrNewSocket(request);
  if (response.ok()) co_return response;
  // An unreadable reply counts as no reply, so the failure has no HTTP status.
  const Status failure = response.status();
  co_return Status(0, failure.code() == 0 ? failure.reason() : "",
                   fmt::format("{} {}: {}", request.method, Quote(request.origin + request.path),
                               failure.message()));
}

Task<Result<Response>> HttpClient::SendOnIdleOrNewSocket(const Request& request) {
  const std::optional<Url> server = ParseUrl(request.origin);
  if (!server || (server->scheme != "http" && server->scheme != "https")) {
    co_return Status::Error("unsupported protocol scheme");
  }
  const Dialing dialing = request.dialing ? *request.dialing : Dialing();
  const Route route(request.origin, dialing.proxy, dialing.root_cas);
  ARCSIM_CO_ASSIGN(const std::optional<Url> proxy, ParseProxy(dialing.proxy));
  ARCSIM_CO_ASSIGN(std::string bytes, FormatRequest(request, *server, proxy));

  if (std::optional<Socket> idle = TakeIdle(route)) {
    // The server may have closed the idle connection just as we reused it. Only a read is safe to
    // repeat.
    Result<Response> response = co_await SendOnSocket(route, *std::move(idle), request, bytes);
    if (response.ok() || (request.method != "GET" && request.method != "HEAD")) co_return response;
  }
  ARCSIM_CO_ASSIGN(Socket socket, co_await Dial(*server, proxy, dialing.root_cas));
  co_return co_await SendOnSocket(route, std::move(socket), request, std::move(bytes));
}

Task<Result<Socket>> HttpClient::Dial(const Url& server, const std::optional<Url>& proxy,
                                      const std::string& root_cas) {
  const Time deadline = clock_.Now() + kDialTimeout;
  const Url& hop = proxy ? *proxy : server;
  ARCSIM_CO_ASSIGN(Socket socket,
                   co_await Socket::Connect(clock_, hop.hostname(), hop.port(), deadline));
  if (server.scheme == "http") co_return socket;
  if (proxy) {
    ARCSIM_CO_TRY((co_await OpenTunnel(socket, server, *proxy, deadline)).WithContext("proxy"));
  }
  ARCSIM_CO_ASSIGN(TlsSettings tls, TlsSettingsFor(server, root_cas));
  if (tls.server_name.empty()) tls.server_name = server.hostname();
  ARCSIM_CO_TRY(co_await socket.StartTls(tls.context, tls.server_name, deadline));
  co_return socket;
}

Result<HttpClient::TlsSettings> HttpClient::TlsSettingsFor(const Url& server,
                                                           const std::string& root_cas) {
  if (const auto set = by_origin_.find(server.origin()); set != by_origin_.end())
    return set->second;
  if (!by_root_cas_.contains(root_cas)) {
    ARCSIM_ASSIGN(TlsContext context, TlsContext::ForClient({.root_cas = root_cas}));
    by_root_cas_.emplace(root_cas, std::move(context));
  }
  return TlsSettings{by_root_cas_.at(root_cas)};
}

std::optional<Socket> HttpClient::TakeIdle(const Route& route) {
  std::vector<Socket>& idle = idle_[route];
  std::erase_if(idle, [](Socket& socket) { return socket.ended() || !socket.input().empty(); });
  if (idle.empty()) return std::nullopt;
  Socket socket = std::move(idle.back());
  idle.pop_back();
  return socket;
}

void HttpClient::KeepIdle(const Route& route, Socket socket) {
  std::vector<Socket>& idle = idle_[route];
  if (idle.size() == kMaxIdlePerRoute) return;
  socket.ReadAhead();
  idle.push_back(std::move(socket));
}

Task<Result<Response>> HttpClient::SendOnSocket(const Route& route, Socket socket,
                                                const Request& request, std::string bytes) {
  ARCSIM_CO_TRY(co_await socket.Send(std::move(bytes), kSendTimeout));
  const auto reply = std::make_shared<IncomingReply>(clock_, std::move(socket), request);
  ARCSIM_CO_ASSIGN(Head head, co_await reply->ReadHead());
  Response response{.code = head.code, .headers = std::move(head.headers)};
  if (response.succeeded() && WantsStream(request)) {
    response.stream = reply;
    co_return response;
  }
  ARCSIM_CO_ASSIGN(std::string body, co_await reply->reader().ReadBody());
  SetBody(response, std::move(body));
  if (reply->reader().keep_alive()) KeepIdle(route, std::move(reply->socket()));
  co_return response;
}

}  // namespace arcsim::net
