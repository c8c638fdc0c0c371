#pragma once

#include <memory>
#include <string>

#include "controller/github/client.h"
#include "controller/github/client_wording.h"
#include "controller/github/retry.h"
#include "core/net/url.h"

namespace arcsim::actions {

inline constexpr std::string_view kScaleSetsPath = "/_apis/runtime/runnerscalesets";

// A call to the scale-set service.
struct ServiceCall {
  std::string method;
  std::string path;  // Below the service's URL.
  Params query;
  Json body;
  // What the reply holds, for errors. A call without one expects 204, and any other 200.
  std::string_view reply;
  CallKind kind = CallKind::kService;
};

// What a client's calls share: the admin token, the lock, retries and the text of errors.
class Connection {
 public:
  Connection(Process& process, const releases::Release& release, ConfigUrl url,
             ClientOptions options);

  const releases::ClientTraits& traits() const { return traits_; }
  const ClientWording& wording() const { return *wording_; }
  const Log& log() const { return log_; }
  std::int64_t scale_set_id() const { return identity_.scale_set_id; }
  void SetScaleSetId(std::int64_t id);

  // Whether each call has a deadline and no retries. Such a connection serves one call at a time.
  bool bounded() const { return traits_.bounded_github_calls && !IsListener(); }
  // Another connection with the same settings, which has yet to sign in.
  std::unique_ptr<Connection> Clone() const;

  // Makes a call with the admin token. On success the response's json() is the reply.
  Task<Result<Exchange>> Call(ServiceCall call);

  // The steps of Call, for requests that carry another token.
  Task<Status> RenewAdminToken();
  Request ServiceRequest(ServiceCall call) const;
  Task<Result<Exchange>> Send(Request request, RetryPolicy policy = {});
  // Requires this status and, if `reply` names one, a JSON object.
  Result<Exchange> Expect(Exchange exchange, CallKind kind, int code, std::string_view reply) const;

 private:
  bool IsListener() const { return options_.subsystem == kListenerSubsystem; }
  Task<Status> FetchAdminTokenIfExpiring();
  Task<Result<std::string>> FetchAppToken();
  Task<Result<std::string>> FetchRegistrationToken();
  Task<Result<Exchange>> FetchAdminToken(std::string registration_token);
  Task<Result<Exchange>> SendUntilAuthorized(Request request);
  Request RestRequest(std::string_view path, std::string authorization,
                      std::string content_type) const;
  std::shared_ptr<const Dialing> DialingFor(const std::string& origin);

  Process& process_;
  releases::Release release_;
  releases::ClientTraits traits_;
  std::unique_ptr<const ClientWording> wording_;
  ConfigUrl url_;
  ClientOptions options_;
  Log log_;
  Identity identity_;
  std::string user_agent_;
  std::map<std::string, std::shared_ptr<const Dialing>> dialings_;

  Mutex lock_;
  // Of the current call, if the connection is bounded.
  Time deadline_{};
  Url service_;
  std::string admin_token_;
  Time admin_token_expires_{};
};

}  // namespace arcsim::actions
