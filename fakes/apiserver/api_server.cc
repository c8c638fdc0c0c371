#include "fakes/apiserver/api_server.h"

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "fakes/apiserver/admission/plugins.h"
#include "fakes/apiserver/auth/impersonation.h"
#include "fakes/apiserver/bootstrap.h"
#include "fakes/apiserver/router.h"

namespace arcsim::apiserver {
namespace {

Status Identify(Backend& backend, Call& call) {
  SharedUser caller = backend.authenticator.Authenticate(BearerToken(call.request));
  if (!caller) return Unauthorized();
  ARCSIM_ASSIGN(call.user, ActingUser(backend.rbac, std::move(caller), call.request.headers));
  return backend.rbac.Authorize(*call.user, call.info);
}

Response RefusalReply(const Status& failure) {
  Response response = kube::ToResponse(failure);
  if (const std::int64_t seconds = Int(failure.details(), "retryAfterSeconds"); seconds > 0) {
    response.headers.Add("retry-after", std::to_string(seconds));
  }
  return response;
}

}  // namespace

const Strings& OptionalAdmissionPlugins() {
  static const Strings kPlugins = {std::string(kOwnerReferencesPlugin)};
  return kPlugins;
}

ApiServer::ApiServer(Clock& clock, Random random, Trace& trace, Options options)
    : backend_(std::make_unique<Backend>(clock, random, trace, std::move(options))) {
  Bootstrap(*backend_);
}

ApiServer::~ApiServer() = default;

Task<Result<Response>> ApiServer::Send(Request request) {
  Call call{request, ParseRequestInfo(request)};
  if (const Status allowed = Identify(*backend_, call); !allowed.ok())
    co_return RefusalReply(allowed);
  Result<Response> answer = co_await Route(*backend_, call);
  backend_->crd_controller.Reconcile();
  Response response = answer.ok() ? *std::move(answer) : RefusalReply(answer.status());
  for (const std::string& warning : call.warnings)
    response.headers.Add("warning", "299 - " + Quote(warning));
  co_return response;
}

event::ApiRequest ApiServer::Describe(const Request& request) const {
  RequestInfo info = ParseRequestInfo(request);
  std::string user = request.headers.Get("impersonate-user");
  if (user.empty()) user = backend_->authenticator.ClaimedName(BearerToken(request));
  if (info.name.empty() && request.body) info.name = Text(*request.body, "metadata", "name");
  if (info.resource == "namespaces") info.ns.clear();
  return {.user = std::move(user),
          .verb = std::move(info.verb),
          .group = std::move(info.group),
          .resource = std::move(info.resource),
          .subresource = std::move(info.subresource),
          .ns = std::move(info.ns),
          .name = std::move(info.path.empty() ? info.name : info.path),
          .pod = request.pod};
}

std::string ApiServer::IssueToken(std::string user, Strings groups) {
  return backend_->authenticator.IssueStatic({std::move(user), std::move(groups)});
}

std::vector<kube::Resource> ApiServer::Resources() const {
  std::vector<kube::Resource> resources;
  for (const SharedKind& kind : backend_->catalog.All()) {
    if (!kind->Has(kCreateOnly)) resources.push_back(kind->resource);
  }
  return resources;
}

void ApiServer::SetWebhookTransport(Transport& transport) {
  backend_->webhook_transport = &transport;
}

void ApiServer::SetLogSource(LogSource source) { backend_->log_source = std::move(source); }

}  // namespace arcsim::apiserver
