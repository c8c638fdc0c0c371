#include "sim/exec/bridge.h"

#include <array>

#include <fmt/format.h>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <re2/re2.h>
#include <sys/socket.h>

#include "core/base/text.h"
#include "core/net/real/http_wire.h"
#include "core/net/url.h"
#include "sim/exec/on_exit.h"
#include "sim/world/egress.h"

namespace arcsim::exec {
namespace {

constexpr std::uint16_t kDnsPort = 53;
constexpr char kTlsHandshake = 0x16;
// TCP_ESTABLISHED, which the kernel's header does not name.
constexpr int kEstablished = 1;
constexpr Duration kConnectionTimeout = 1h;
constexpr Duration kAcceptAgain = 100ms;

// Answers a proxy's CONNECT, and gives the host that it asks for.
Task<Result<std::string>> AcceptTunnel(net::Socket& socket) {
  net::MessageReader reader(socket, net::MessageReader::Kind::kRequest, 0);
  ARCSIM_CO_ASSIGN(const net::Head head, co_await reader.ReadHead());
  const std::optional<Url> target = ParseUrl("https://" + head.target);
  if (head.method != "CONNECT" || !target) co_return Status::Error("not a tunnel");
  socket.input().clear();
  ARCSIM_CO_TRY(co_await socket.Send(net::StatusLine(200) + "\r\n\r\n", kConnectionTimeout));
  co_return target->hostname();
}

}  // namespace

class Bridge::WatchedStream final : public Stream {
 public:
  WatchedStream(Bridge& bridge, std::shared_ptr<Stream> source)
      : bridge_(bridge), source_(std::move(source)) {}

  Task<std::optional<Frame>> Next() override {
    std::optional<Frame> frame = co_await source_->Next();
    if (frame) bridge_.OpenPortsFor(frame->object);
    co_return frame;
  }

 private:
  Bridge& bridge_;
  std::shared_ptr<Stream> source_;
};

Bridge::Bridge(net::IoClock& clock, const NetworkNamespace& network,
               const net::CertificateAuthority& authority, Process& pod, int own_port)
    : clock_(clock),
      network_(network),
      authority_(authority),
      pod_(pod),
      own_port_(own_port),
      tasks_(clock) {}

Status Bridge::Open() {
  ARCSIM_TRY(network_.ClaimEveryAddress());
  ARCSIM_ASSIGN(Descriptor lookups, network_.Listen(SOCK_DGRAM, kDnsPort));
  tasks_.Spawn(AnswerLookups(std::move(lookups)));
  for (const int port : {80, 443}) {
    if (port != own_port_) ARCSIM_TRY(Listen(port));
  }
  for (const auto& [name, value] : pod_.env) {
    // A proxy's variable may leave out the scheme.
    const bool bare = Lower(name).ends_with("_proxy") && !Contains(value, "://");
    OpenPortsIn(bare ? "http://" + value : value);
  }
  for (const auto& [path, content] : pod_.files) OpenPortsIn(content);
  return {};
}

bool Bridge::HasUnsentBytes() const {
  return std::ranges::any_of(connections_, [](int connection) {
    tcp_info state{};
    socklen_t length = sizeof state;
    return getsockopt(connection, IPPROTO_TCP, TCP_INFO, &state, &length) == 0 &&
           state.tcpi_state == kEstablished && state.tcpi_notsent_bytes > 0 &&
           state.tcpi_snd_wnd > 0;
  });
}

Task<Result<Response>> Bridge::Send(Request request) {
  // Clients differ in whether they write a default port.
  const std::string& api_host = Lookup(pod_.env, "KUBERNETES_SERVICE_HOST");
  if (request.origin == "https://" + api_host) request.origin += ":443";
  request.headers.Set(std::string(sim::Egress::kAlreadyConnected), "true");
  const bool about_arc = request.path.starts_with("/apis/actions.github.com/");
  Result<Response> reply = co_await pod_.network.Send(std::move(request));
  if (!reply.ok() || !about_arc) co_return reply;
  OpenPortsFor(reply->body);
  if (reply->stream) reply->stream = std::make_shared<WatchedStream>(*this, reply->stream);
  co_return reply;
}

void Bridge::OpenPortsFor(const SharedJson& reply) {
  if (reply == nullptr) return;
  const auto open_for = [this](const Json& object) {
    const Json& spec = At(object, "spec");
    OpenPortsIn(Text(spec, "githubConfigUrl"));
    for (const char* field : {"proxy", "vaultConfig"}) {
      if (Has(spec, field)) OpenPortsIn(Dump(At(spec, field)));
    }
  };
  open_for(*reply);
  std::ranges::for_each(Items(*reply, "items"), open_for);
}

void Bridge::OpenPortsIn(std::string_view text) {
  static const RE2 url_with_port(R"((?i)https?://(?:[^\s/"@]*@)?[\w.-]+:(\d{1,5})\b)");
  re2::StringPiece rest(text.data(), text.size());
  for (int port = 0; RE2::FindAndConsume(&rest, url_with_port, &port);) {
    if (const Status opened = Listen(port); !opened.ok()) {
      pod_.log.Warn("arcsim cannot stand in for a server: " + opened.message());
    }
  }
}

Status Bridge::Listen(int port) {
  if (!std::in_range<std::uint16_t>(port) || !ports_.insert(port).second) return {};
  if (port == own_port_) return Status::Error(fmt::format("port {} serves metrics", port));
  ARCSIM_ASSIGN(Descriptor opened, network_.Listen(SOCK_STREAM, static_cast<std::uint16_t>(port)));
  tasks_.Spawn(AcceptOn(std::move(opened)));
  return {};
}

Task<> Bridge::AnswerLookups(Descriptor port) {
  while ((co_await clock_.Readable(port.get())).ok()) {
    std::array<char, 1500> query{};
    sockaddr_in client{};
    auto* address = reinterpret_cast<sockaddr*>(&client);
    socklen_t length = sizeof client;
    const ssize_t size = recvfrom(port.get(), query.data(), query.size(), 0, address, &length);
    if (size < 0) continue;
    if (const auto reply = names_.Answer({query.data(), static_cast<std::size_t>(size)})) {
      sendto(port.get(), reply->data(), reply->size(), 0, address, length);
    }
  }
}

Task<> Bridge::AcceptOn(Descriptor port) {
  while (true) {
    Descriptor connection(accept4(port.get(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
    if (connection.is_open()) {
      tasks_.Spawn(Serve(std::move(connection)));
    } else if (errno != EAGAIN || !(co_await clock_.Readable(port.get())).ok()) {
      co_await clock_.Sleep(kAcceptAgain);
    }
  }
}

// The first byte tells TLS and CONNECT from any other request.
Task<> Bridge::Serve(Descriptor connection) {
  char first = 0;
  sockaddr_in dialled{};
  socklen_t length = sizeof dialled;
  if (!(co_await clock_.Readable(connection.get())).ok() ||
      recv(connection.get(), &first, 1, MSG_PEEK) != 1 ||
      getsockname(connection.get(), reinterpret_cast<sockaddr*>(&dialled), &length) != 0) {
    co_return;
  }
  const int number = *connections_.insert(connection.get()).first;
  const OnExit forget([this, number] { connections_.erase(number); });
  net::Socket socket = net::Socket::Adopt(clock_, connection.Release());
  net::ServerOptions options{.handshake_timeout = kConnectionTimeout,
                             .idle_timeout = kConnectionTimeout,
                             .write_timeout = kConnectionTimeout,
                             .log = pod_.log};
  if (first == kTlsHandshake) {
    options.tls = IdentityOf(names_.HostAt(ntohl(dialled.sin_addr.s_addr)));
  } else if (first == 'C') {
    const Result<std::string> host = co_await AcceptTunnel(socket);
    if (!host.ok() || host->empty()) co_return;
    options.tls = IdentityOf(*host);
  }
  co_await net::ServeConnection(clock_, std::move(socket), *this, options);
}

const net::TlsContext& Bridge::IdentityOf(const std::string& host) {
  if (!identities_.contains(host)) {
    identities_.emplace(host, *net::TlsContext::ForServer(authority_.Issue({host})));
  }
  return identities_.at(host);
}

}  // namespace arcsim::exec
