#include "sim/world/gateway.h"

#include <fmt/format.h>

#include "core/kube/api_status.h"
#include "core/runtime/sync.h"

namespace arcsim::sim {
namespace {

constexpr std::string_view kInjected = "injected by a fault";
// kube-apiserver gives up on a request after this long; GitHub's client has a limit of its own.
constexpr Duration kApiRequestTimeout = 1min;

std::string ReasonOf(int code) {
  static const std::map<int, std::string> reasons = {{400, "BadRequest"},
                                                     {401, "Unauthorized"},
                                                     {403, "Forbidden"},
                                                     {404, "NotFound"},
                                                     {405, "MethodNotAllowed"},
                                                     {409, "Conflict"},
                                                     {410, "Expired"},
                                                     {422, "Invalid"},
                                                     {429, "TooManyRequests"},
                                                     {500, "InternalError"},
                                                     {503, "ServiceUnavailable"},
                                                     {504, "Timeout"}};
  const auto found = reasons.find(code);
  return found != reasons.end() ? found->second : "";
}

Response InjectedRefusal(const event::ApiRequest& /*request*/, int code) {
  const std::string reason = ReasonOf(code);
  return kube::ToResponse(
      {code, reason,
       fmt::format("{} ({}): {}", reason.empty() ? "Error" : reason, code, kInjected)});
}

Response InjectedRefusal(const event::GitHubCall& /*call*/, int code) {
  return {.code = code, .body = Share({{"message", kInjected}})};
}

}  // namespace

template <class Call>
Task<Result<Response>> Gateway<Call>::Send(Request request) {
  std::optional<Call> call = describe_(request);
  if (call) call->pod = request.pod;
  const RequestFault fault = call && fault_source_ ? fault_source_(*call) : RequestFault{};
  // Even with no delay, other work gets a turn, so that a spinning caller is noticed.
  co_await clock_.Sleep(fault.delay);
  if (!call) co_return co_await server_.Send(std::move(request));

  Result<Response> reply = Response{};
  if (fault.hang && std::is_same_v<Call, event::GitHubCall>) {
    call->message = "never answered: " + std::string(kInjected);
    trace_.Emit(*call);
    co_await Latch(clock_).Wait();
  } else if (fault.hang) {
    co_await clock_.Sleep(kApiRequestTimeout);
    reply = kube::ToResponse(
        {504, "Timeout", "Timeout: request did not complete within the allotted timeout"});
  } else if (fault.code != 0) {
    reply = InjectedRefusal(*call, fault.code);
    if (fault.retry_after)
      reply->headers.Add("retry-after", std::to_string(*fault.retry_after / 1s));
  } else {
    reply = co_await server_.Send(std::move(request));
  }

  if (!reply.ok()) {
    call->message = reply.status().message();
  } else {
    call->code = reply->code;
    if (!reply->succeeded()) call->message = Text(reply->json(), "message");
  }
  trace_.Emit(*std::move(call));
  if (fault.lose_reply) co_return Status::Error("read: connection reset by peer");
  co_return reply;
}

template class Gateway<event::ApiRequest>;
template class Gateway<event::GitHubCall>;

}  // namespace arcsim::sim
