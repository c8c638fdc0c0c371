#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "core/net/http.h"
#include "core/net/real/socket.h"
#include "core/runtime/log.h"
#include "core/runtime/task_group.h"

namespace arcsim::net {

struct ServerOptions {
  // Without it, the server speaks plain HTTP.
  std::optional<TlsContext> tls;
  std::size_t max_body_bytes = std::size_t{3} << 20;
  Duration handshake_timeout = 10s;
  // From a request's first byte to its last.
  Duration request_timeout = 30s;
  Duration idle_timeout = 5min;
  // How long a client may leave a reply unread.
  Duration write_timeout = 10s;
  // Builds the reply when the server itself refuses a request. The default is plain text.
  std::function<Response(const Status&)> refusal;
  // Receives exceptions from the handler, and errors for connections that could not be accepted.
  Log log;
  // If set, it sees each request before the handler does, with its client's certificate.
  std::function<void(const std::optional<PeerCertificate>&, Request&)> identify;
};

// Feeds a Transport with the HTTP/1.1 requests that come to a port. Bodies arrive as `text`, and
// streams leave in chunks. A client's hang-up cancels its request and drops its stream; a failure
// of the handler hangs up on the client; an exception in it is a 500. Destruction closes the port
// and every connection. The handler must outlive the server.
class HttpServer {
 public:
  HttpServer(RealClock& clock, Acceptor acceptor, Transport& handler, ServerOptions options = {});

  // As "https://127.0.0.1:6443".
  std::string origin() const;

 private:
  Task<> AcceptConnections();

  RealClock& clock_;
  Acceptor acceptor_;
  Transport& handler_;
  ServerOptions options_;
  TaskGroup tasks_;
};

// What an HttpServer does with each connection, until either side ends it.
Task<> ServeConnection(Clock& clock, Socket socket, Transport& handler,
                       const ServerOptions& options);

}  // namespace arcsim::net
