#include "controller/github/rest_client.h"

#include <fmt/format.h>

#include "controller/github/crypto.h"
#include "controller/github/exchange.h"
#include "controller/github/proxy.h"
#include "core/base/text.h"
#include "core/net/url.h"

namespace arcsim::actions {
namespace {

Result<std::string> RunnersPathOf(const RunnerScope& scope) {
  if (!scope.repository.empty()) {
    if (Split(scope.repository, '/').size() != 2) {
      return Status::Error(fmt::format("invalid repository name: '{}'", scope.repository));
    }
    return fmt::format("/repos/{}/actions/runners", scope.repository);
  }
  if (!scope.organization.empty()) return "/orgs/" + scope.organization + "/actions/runners";
  if (!scope.enterprise.empty()) return "/enterprises/" + scope.enterprise + "/actions/runners";
  return Status::Error("enterprise, organization and repository are all empty");
}

RegistrationToken ReadExpiringToken(const Json& json) {
  return {Text(json, "token"), ParseTime(Text(json, "expires_at")).value_or(Time())};
}

ListedRunner ReadListedRunner(const Json& json) {
  ListedRunner runner{Int(json, "id"), Text(json, "name"), Text(json, "status") == "online",
                      Flag(json, "busy")};
  for (const Json& label : Items(json, "labels")) runner.labels.push_back(Text(label, "name"));
  return runner;
}

}  // namespace

RestClient::RestClient(Process& process, Credentials credentials, const std::string& enterprise_url)
    : process_(process),
      credentials_(std::move(credentials)),
      web_url_("https://github.com/"),
      api_origin_("https://api.github.com") {
  if (enterprise_url.empty()) return;
  api_origin_ = ParseUrl(enterprise_url).value_or(Url()).origin();
  api_prefix_ = "/api/v3";
  web_url_ = api_origin_ + "/";
}

Task<Result<RegistrationToken>> RestClient::GetRegistrationToken(RunnerScope scope) {
  ARCSIM_CO_ASSIGN(const std::string path, RunnersPathOf(scope));
  if (const RegistrationToken& known = registration_tokens_[path];
      known.expires > process_.clock.Now() + 3min) {
    co_return known;
  }
  ARCSIM_CO_ASSIGN(const Response reply, (co_await Call("POST", path + "/registration-token"))
                                             .WithContext("failed to create registration token"));
  if (reply.code != 201) co_return Status::Error(fmt::format("unexpected status: {}", reply.code));
  co_return registration_tokens_[path] = ReadExpiringToken(reply.json());
}

Task<Result<std::vector<ListedRunner>>> RestClient::ListRunners(RunnerScope scope) {
  ARCSIM_CO_ASSIGN(const std::string path, RunnersPathOf(scope));
  std::vector<ListedRunner> runners;
  for (int page = 1;; ++page) {
    Params query{{"per_page", "100"}};
    if (page > 1) query.Add("page", std::to_string(page));
    ARCSIM_CO_ASSIGN(
        const Response reply,
        (co_await Call("GET", path, std::move(query))).WithContext("failed to list runners"));
    for (const Json& runner : Items(reply.json(), "runners")) {
      runners.push_back(ReadListedRunner(runner));
    }
    if (!Contains(reply.headers.Get("link"), R"(rel="next")")) co_return runners;
  }
}

Task<Status> RestClient::RemoveRunner(RunnerScope scope, std::int64_t id) {
  ARCSIM_CO_ASSIGN(const std::string path, RunnersPathOf(scope));
  co_return (co_await Call("DELETE", fmt::format("{}/{}", path, id)))
      .status()
      .WithContext("failed to remove runner");
}

Task<Result<Response>> RestClient::Call(std::string method, std::string path, Params query) {
  ARCSIM_CO_ASSIGN(std::string bearer, co_await Bearer());
  co_return co_await Send(
      {.method = std::move(method), .path = std::move(path), .query = std::move(query)},
      std::move(bearer));
}

Task<Result<Response>> RestClient::Send(Request request, std::string bearer) {
  request.origin = api_origin_;
  request.path.insert(0, api_prefix_);
  request.headers = {{"authorization", "Bearer " + std::move(bearer)},
                     {"accept", "application/vnd.github.v3+json"},
                     {"user-agent", "go-github"}};
  request.dialing =
      std::make_shared<Dialing>(ProxySettings::FromEnvironment(process_.env).For(api_origin_), "");

  Result<Response> reply = co_await process_.network.Send(request);
  if (!reply.ok()) co_return AsUrlError(request, reply.status());
  if (Result<SharedJson> body = DecodeObject(*reply); body.ok()) reply->body = *std::move(body);
  if (reply->succeeded()) co_return reply;

  const bool limited = reply->code == 403 && reply->headers.Get("x-ratelimit-remaining") == "0";
  co_return Status(reply->code, std::string(limited ? kRateLimited : ""),
                   fmt::format("{} {}: {} {} []", request.method, UrlOf(request), reply->code,
                               Text(reply->json(), "message")));
}

Task<Result<std::string>> RestClient::Bearer() {
  if (!credentials_.token.empty()) co_return credentials_.token;
  if (installation_token_.expires <= process_.clock.Now() + 1min) {
    ARCSIM_CO_ASSIGN(
        std::string jwt,
        SignAppJwt(credentials_, process_.clock.Now()).WithContext("could not parse private key"));
    const std::int64_t id = credentials_.installation_id;
    Request request{.method = "POST",
                    .path = fmt::format("/app/installations/{}/access_tokens", id)};
    ARCSIM_CO_ASSIGN(
        const Response reply,
        (co_await Send(std::move(request), std::move(jwt)))
            .WithContext(fmt::format("could not refresh installation id {}'s token", id)));
    installation_token_ = ReadExpiringToken(reply.json());
  }
  co_return installation_token_.token;
}

}  // namespace arcsim::actions
