#pragma once

#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "core/net/http.h"
#include "core/net/real/socket.h"
#include "core/net/url.h"

namespace arcsim::net {

// Sends requests over HTTP/1.1, and keeps connections for the next. A JSON reply arrives as `body`
// and any other as `text`; the reply to a request with `watch` or `follow` in its query is a
// stream, which may outlive the client. Only connecting has a time limit, and redirects are not
// followed.
class HttpClient final : public Transport {
 public:
  explicit HttpClient(RealClock& clock) : clock_(clock) {}

  // For connections to `origin`, in place of the system's roots and a request's own.
  Status SetTls(const std::string& origin, const ClientTls& settings);

  Task<Result<Response>> Send(Request request) override;

 private:
  struct TlsSettings {
    TlsContext context;
    std::string server_name;
  };
  // Origin, proxy and root CAs: connections that agree in these are interchangeable.
  using Route = std::tuple<std::string, std::string, std::string>;

  Task<Result<Response>> SendOnIdleOrNewSocket(const Request& request);
  Task<Result<Socket>> Dial(const Url& server, const std::optional<Url>& proxy,
                            const std::string& root_cas);
  Result<TlsSettings> TlsSettingsFor(const Url& server, const std::string& root_cas);
  std::optional<Socket> TakeIdle(const Route& route);
  void KeepIdle(const Route& route, Socket socket);
  Task<Result<Response>> SendOnSocket(const Route& route, Socket socket, const Request& request,
                                      std::string bytes);

  RealClock& clock_;
  std::map<std::string, TlsSettings> by_origin_;
  std::map<std::string, TlsContext> by_root_cas_;
  std::map<Route, std::vector<Socket>> idle_;
};

}  // namespace arcsim::net
