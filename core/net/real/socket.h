#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/base/status.h"
#include "core/net/real/certificate.h"
#include "core/net/real/real_clock.h"

namespace arcsim::net {

// Reasons of a socket's failures.
inline constexpr std::string_view kEndOfInput = "EndOfInput";
inline constexpr std::string_view kTimedOut = "TimedOut";
inline constexpr std::string_view kUntrustedCertificate = "UntrustedCertificate";

// Whom a client trusts, and who it says it is.
struct ClientTls {
  std::string root_cas;  // PEM.
  bool system_roots = true;
  bool insecure = false;
  // The name to ask for and verify, if not the URL's host.
  std::string server_name;
  std::optional<KeyPair> identity;
};

// The subject of the certificate that a client showed.
struct PeerCertificate {
  // Whether it is in date and one of the server's `client_cas` signed it.
  bool trusted = false;
  std::string common_name;
  Strings organizations;
};

// The settings that one side's TLS connections share. Copies are cheap.
class TlsContext {
 public:
  // With `client_cas`, in PEM, it asks clients for a certificate, and goes on whatever they show.
  static Result<TlsContext> ForServer(const KeyPair& identity, const std::string& client_cas = "");
  static Result<TlsContext> ForClient(const ClientTls& settings);

 private:
  friend class Socket;
  struct State;
  explicit TlsContext(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// A TCP connection, perhaps with TLS, which destruction closes. One task may read while another
// writes. Receive can be cancelled and called again; after any other call is cancelled or fails,
// the socket is only good for closing.
class Socket {
 public:
  static Task<Result<Socket>> Connect(IoClock& clock, std::string host, int port, Time deadline);
  // Takes over the descriptor of an IPv4 connection that was made elsewhere.
  static Socket Adopt(IoClock& clock, int descriptor);

  Socket(Socket&&) noexcept = default;
  Socket& operator=(Socket&& other) noexcept;
  ~Socket();

  Task<Status> AcceptTls(TlsContext context, Time deadline);
  Task<Status> StartTls(TlsContext context, std::string server_name, Time deadline);

  // After AcceptTls. Nothing if the client showed none.
  std::optional<PeerCertificate> peer_certificate() const;

  // What has arrived. The reader erases what it has used.
  std::string& input();
  // Waits until input() has grown.
  Task<Status> Receive(Time deadline = Time::max());
  // Lets input arrive, and the peer's leaving be noticed, while no task waits in Receive.
  void ReadAhead();
  bool ended() const;

  // Fails if the peer takes longer than `timeout` to accept any 64 KiB of the bytes.
  Task<Status> Send(std::string bytes, Duration timeout);
  // Tells the peer that nothing more will be sent.
  void FinishSending();

 private:
  friend class Acceptor;
  struct State;
  explicit Socket(std::shared_ptr<State> state) : state_(std::move(state)) {}

  // Shared with the operations under way, which may end after the Socket has.
  std::shared_ptr<State> state_;
};

// A TCP port on 127.0.0.1, open until destruction.
class Acceptor {
 public:
  // Port 0 takes any free one.
  static Result<Acceptor> Listen(IoClock& clock, int port);

  int port() const;
  Task<Result<Socket>> Accept();

 private:
  struct State;
  explicit Acceptor(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

// Each watch takes a descriptor, and the usual soft limit is only 1024.
void AllowManyConnections();

}  // namespace arcsim::net
