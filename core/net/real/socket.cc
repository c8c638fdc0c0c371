#include "core/net/real/socket.h"

#include <array>

#include <boost/asio/connect.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/asio/write.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>

#include "core/base/text.h"

namespace arcsim::net {
namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;
using ErrorCode = boost::system::error_code;
using Completion = std::function<void(ErrorCode, std::size_t)>;

constexpr std::size_t kSliceBytes = std::size_t{64} << 10;

Status StatusOf(ErrorCode error) {
  if (!error) return {};
  if (error == asio::error::eof || error == asio::ssl::error::stream_truncated) {
    return {0, std::string(kEndOfInput), "EOF"};
  }
  if (error == asio::error::timed_out) return {0, std::string(kTimedOut), "i/o timeout"};
  return Status::Error(Lower(error.message()));
}

// Calls `start` with a completion handler, and waits for that to be called. The operation goes on
// if the task is cancelled or times out, so the handler keeps alive the `owner` of what it uses.
template <class Start>
Task<Status> Perform(Clock& clock, std::shared_ptr<void> owner, Time deadline, Start start) {
  struct Operation {
    Signal ended;
    std::optional<ErrorCode> outcome;
  };
  const std::shared_ptr<Operation> operation(new Operation{Signal(clock)});
  start([operation, owner = std::move(owner)](ErrorCode error, const auto&...) {
    operation->outcome = error;
    operation->ended.NotifyAll();
  });
  co_await operation->ended.WaitUntil(deadline);
  co_return StatusOf(operation->outcome.value_or(asio::error::timed_out));
}

// A child process must not keep a connection or a port open.
void CloseOnExec(int descriptor) { fcntl(descriptor, F_SETFD, FD_CLOEXEC); }

bool IsAddress(const std::string& host) {
  ErrorCode error;
  asio::ip::make_address(host, error);
  return !error;
}

void UseIdentity(asio::ssl::context& context, const KeyPair& identity) {
  context.use_certificate_chain(asio::buffer(identity.certificate));
  context.use_private_key(asio::buffer(identity.key), asio::ssl::context::pem);
}

Strings SubjectEntries(X509* certificate, int kind) {
  Strings entries;
  const X509_NAME* subject = X509_get_subject_name(certificate);
  for (int at = -1; (at = X509_NAME_get_index_by_NID(subject, kind, at)) >= 0;) {
    const ASN1_STRING* text = X509_NAME_ENTRY_get_data(X509_NAME_get_entry(subject, at));
    entries.emplace_back(reinterpret_cast<const char*>(ASN1_STRING_get0_data(text)),
                         ASN1_STRING_length(text));
  }
  return entries;
}

}  // namespace

struct TlsContext::State {
  State() { SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION); }

  asio::ssl::context context{asio::ssl::context::tls};
};

Result<TlsContext> TlsContext::ForServer(const KeyPair& identity,
                                         const std::string& client_cas) try {
  auto state = std::make_shared<State>();
  UseIdentity(state->context, identity);
  if (!client_cas.empty()) {
    state->context.add_certificate_authority(asio::buffer(client_cas));
    SSL_CTX* context = state->context.native_handle();
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER,
                       [](int /*valid*/, X509_STORE_CTX* /*chain*/) { return 1; });
    // OpenSSL resumes a session that has a client's certificate only within a named context.
    constexpr std::array<unsigned char, 1> kSessionContext = {1};
    SSL_CTX_set_session_id_context(context, kSessionContext.data(), kSessionContext.size());
  }
  return TlsContext(std::move(state));
} catch (const boost::system::system_error& error) {
  return Status::Error("unusable certificate or key: " + error.code().message());
}

Result<TlsContext> TlsContext::ForClient(const ClientTls& settings) try {
  auto state = std::make_shared<State>();
  asio::ssl::context& context = state->context;
  context.set_verify_mode(settings.insecure ? asio::ssl::verify_none : asio::ssl::verify_peer);
  // As in Go, any trusted certificate ends a chain, self-signed or not.
  X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context.native_handle()),
                              X509_V_FLAG_PARTIAL_CHAIN);
  if (settings.system_roots) context.set_default_verify_paths();
  if (!settings.root_cas.empty())
    context.add_certificate_authority(asio::buffer(settings.root_cas));
  if (settings.identity) UseIdentity(context, *settings.identity);
  return TlsContext(std::move(state));
} catch (const boost::system::system_error& error) {
  return Status::Error("unusable certificate or key: " + error.code().message());
}

struct Socket::State {
  explicit State(IoClock& clock) : clock(clock), tcp(clock.io()), received(clock) {}

  void Connected() {
    ErrorCode ignored;
    std::ignore = tcp.set_option(Tcp::no_delay(true), ignored);
    CloseOnExec(tcp.native_handle());
  }

  IoClock& clock;
  Tcp::socket tcp;
  std::optional<asio::ssl::stream<Tcp::socket&>> tls;

  std::array<char, 16384> arriving{};
  std::string input;
  bool reading = false;
  Status end;
  Signal received;
  std::string leaving;
};

Task<Result<Socket>> Socket::Connect(IoClock& clock, std::string host, int port, Time deadline) {
  const std::string context = fmt::format("dial tcp {}:{}", host, port);
  Socket socket(std::make_shared<State>(clock));
  Tcp::resolver resolver(clock.io());
  const auto found = std::make_shared<Tcp::resolver::results_type>();
  const Status resolved = co_await Perform(clock, found, deadline, [&](const auto& done) {
    resolver.async_resolve(host, std::to_string(port), Tcp::resolver::numeric_service,
                           [found, done](ErrorCode error, Tcp::resolver::results_type results) {
                             *found = std::move(results);
                             done(error);
                           });
  });
  ARCSIM_CO_TRY(resolved.WithContext(context));
  const Status connected = co_await Perform(clock, socket.state_, deadline, [&](const auto& done) {
    asio::async_connect(socket.state_->tcp, *found,
                        [done](ErrorCode error, const Tcp::endpoint&) { done(error); });
  });
  ARCSIM_CO_TRY(connected.WithContext(context));
  socket.state_->Connected();
  co_return socket;
}

Socket Socket::Adopt(IoClock& clock, int descriptor) {
  Socket socket(std::make_shared<State>(clock));
  socket.state_->tcp.assign(Tcp::v4(), descriptor);
  socket.state_->Connected();
  return socket;
}

Socket& Socket::operator=(Socket&& other) noexcept {
  std::swap(state_, other.state_);
  return *this;
}

Socket::~Socket() {
  if (!state_) return;
  // Closing alone tells the peer nothing while a child that another thread is starting has a copy.
  FinishSending();
  ErrorCode ignored;
  std::ignore = state_->tcp.close(ignored);
}

Task<Status> Socket::AcceptTls(TlsContext context, Time deadline) {
  auto& tls = state_->tls.emplace(state_->tcp, context.state_->context);
  co_return co_await Perform(state_->clock, state_, deadline, [&](const auto& done) {
    tls.async_handshake(asio::ssl::stream_base::server, std::function<void(ErrorCode)>(done));
  });
}

std::optional<PeerCertificate> Socket::peer_certificate() const {
  const SSL* session = state_->tls ? state_->tls->native_handle() : nullptr;
  X509* certificate = session != nullptr ? SSL_get0_peer_certificate(session) : nullptr;
  if (certificate == nullptr) return std::nullopt;
  const Strings names = SubjectEntries(certificate, NID_commonName);
  return PeerCertificate{.trusted = SSL_get_verify_result(session) == X509_V_OK,
                         .common_name = names.empty() ? "" : names.back(),
                         .organizations = SubjectEntries(certificate, NID_organizationName)};
}

Task<Status> Socket::StartTls(TlsContext context, std::string server_name, Time deadline) {
  auto& tls = state_->tls.emplace(state_->tcp, context.state_->context);
  SSL* session = tls.native_handle();
  const bool named =
      IsAddress(server_name)
          ? X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), server_name.c_str()) == 1
          : !server_name.empty() && SSL_set1_host(session, server_name.c_str()) == 1 &&
                SSL_set_tlsext_host_name(session, server_name.c_str()) == 1;
  if (!named) co_return Status::Error("tls: invalid server name " + Quote(server_name));

  const Status handshake = co_await Perform(state_->clock, state_, deadline, [&](const auto& done) {
    tls.async_handshake(asio::ssl::stream_base::client, std::function<void(ErrorCode)>(done));
  });
  const long verdict = SSL_get_verify_result(session);
  if (handshake.ok() || verdict == X509_V_OK) co_return handshake.WithContext("tls handshake");
  co_return Status(0, std::string(kUntrustedCertificate),
                   fmt::format("tls: failed to verify certificate: x509: {}",
                               X509_verify_cert_error_string(verdict)));
}

std::string& Socket::input() { return state_->input; }

bool Socket::ended() const { return !state_->end.ok(); }

void Socket::ReadAhead() {
  if (ended() || std::exchange(state_->reading, true)) return;
  Completion done = [state = state_](ErrorCode error, std::size_t size) {
    state->reading = false;
    state->input.append(state->arriving.data(), size);
    state->end = StatusOf(error);
    state->received.NotifyAll();
  };
  if (state_->tls) {
    state_->tls->async_read_some(asio::buffer(state_->arriving), std::move(done));
  } else {
    state_->tcp.async_read_some(asio::buffer(state_->arriving), std::move(done));
  }
}

Task<Status> Socket::Receive(Time deadline) {
  const std::size_t had = input().size();
  while (input().size() == had) {
    if (ended()) co_return state_->end;
    if (state_->clock.Now() >= deadline) co_return StatusOf(asio::error::timed_out);
    ReadAhead();
    co_await state_->received.WaitUntil(deadline);
  }
  co_return Status();
}

Task<Status> Socket::Send(std::string bytes, Duration timeout) {
  State& state = *state_;
  state.leaving = std::move(bytes);
  for (std::size_t sent = 0; sent < state.leaving.size(); sent += kSliceBytes) {
    const asio::const_buffer slice = asio::buffer(asio::buffer(state.leaving) + sent, kSliceBytes);
    ARCSIM_CO_TRY(
        co_await Perform(state.clock, state_, state.clock.Now() + timeout, [&](const auto& done) {
          if (state.tls) {
            asio::async_write(*state.tls, slice, Completion(done));
          } else {
            asio::async_write(state.tcp, slice, Completion(done));
          }
        }));
  }
  state.leaving = std::string();
  co_return Status();
}

void Socket::FinishSending() {
  ErrorCode ignored;
  std::ignore = state_->tcp.shutdown(Tcp::socket::shutdown_send, ignored);
}

struct Acceptor::State {
  State(IoClock& clock, const Tcp::endpoint& endpoint) : clock(clock), tcp(clock.io(), endpoint) {}

  IoClock& clock;
  Tcp::acceptor tcp;
};

Result<Acceptor> Acceptor::Listen(IoClock& clock, int port) try {
  if (!std::in_range<std::uint16_t>(port)) return Status::Error(fmt::format("no port {}", port));
  auto state = std::make_shared<State>(
      clock, Tcp::endpoint(asio::ip::address_v4::loopback(), static_cast<std::uint16_t>(port)));
  CloseOnExec(state->tcp.native_handle());
  return Acceptor(std::move(state));
} catch (const boost::system::system_error& error) {
  return StatusOf(error.code()).WithContext(fmt::format("listen tcp 127.0.0.1:{}", port));
}

int Acceptor::port() const { return state_->tcp.local_endpoint().port(); }

Task<Result<Socket>> Acceptor::Accept() {
  Socket socket(std::make_shared<Socket::State>(state_->clock));
  ARCSIM_CO_TRY(co_await Perform(state_->clock, socket.state_, Time::max(), [&](const auto& done) {
    state_->tcp.async_accept(socket.state_->tcp, done);
  }));
  socket.state_->Connected();
  co_return socket;
}

void AllowManyConnections() {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0) return;
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
}

}  // namespace arcsim::net
