#include "controller/github/client_wording.h"

#include <fmt/format.h>

#include "controller/github/errors.h"
#include "core/base/text.h"

namespace arcsim::actions {
namespace {

struct KnownException {
  std::string_view reason;
  int code;
  std::string_view summary;
};

constexpr KnownException kKnownExceptions[] = {
    {kRunnerExists, 409, "runner exists"},
    {kRunnerNotFound, 404, "runner not found"},
    {kJobStillRunning, 400, "job still running"},
};

// The body of an error response, parsed if it is JSON.
struct ErrorBody {
  explicit ErrorBody(const Response& response) : body(BodyText(response)) {
    if (body.empty() || Contains(response.headers.Get("content-type"), "text/plain")) return;
    const Result<SharedJson> decoded = DecodeObject(response);
    unreadable = decoded.status();
    if (!decoded.ok()) return;
    structured = true;
    type = Text(**decoded, "typeName");
    message = Text(**decoded, "message");
    for (const KnownException& exception : kKnownExceptions) {
      if (Contains(type, exception.reason)) known = &exception;
    }
  }

  std::string ToString() const { return structured ? type + ": " + message : body; }

  std::string body;
  Status unreadable;
  bool structured = false;
  std::string type;
  std::string message;
  const KnownException* known = nullptr;
};

// The client in ARC's own tree, up to 0.13.1.
class InTreeWording : public ClientWording {
 public:
  using ClientWording::ClientWording;

  std::string UserAgent(const Identity& identity) const override {
    return fmt::format("actions-runner-controller/{} (NA; {}) ScaleSetID/{} (Proxy/{})",
                       identity.version, identity.subsystem,
                       identity.scale_set_id > 0 ? std::to_string(identity.scale_set_id) : "NA",
                       identity.proxied ? "enabled" : "disabled");
  }

  Status NoResponse(const Request& /*request*/, const Status& cause) const override {
    return WrapError("failed to issue the request: client request failed", cause);
  }

  Status UnexpectedStatus(CallKind kind, const Exchange& exchange) const override {
    const Response& reply = exchange.response;
    const ErrorBody error_body(reply);
    if (kind == CallKind::kAppToken) {
      return ApiError(reply, fmt::format("failed to get access token for GitHub App auth ({}): {}",
                                         StatusLine(reply.code), error_body.body));
    }
    if (kind == CallKind::kRegistrationToken || kind == CallKind::kAdminToken) {
      return ApiError(reply, error_body.body);
    }
    if (kind == CallKind::kQueue && reply.code == 401) {
      return {reply.code, std::string(kQueueTokenExpired),
              fmt::format("MessageQueueTokenExpiredError: AcivityId {}, StatusCode 401: {}",
                          Quote(reply.headers.Get("activityid")), error_body.body)};
    }
    if (kind == CallKind::kGroup || (kind == CallKind::kSession && reply.code / 100 != 4)) {
      return ActionsError(reply, error_body.body).WithContext("unexpected status code");
    }
    if (error_body.body.empty()) return ActionsError(reply, "unknown exception");
    if (!error_body.unreadable.ok()) return ActionsError(reply, error_body.unreadable.message());
    const bool known = error_body.known != nullptr && error_body.known->code == reply.code;
    return ActionsError(reply, error_body.ToString(), known ? error_body.known->reason : "");
  }

  Status InvalidBody(const Exchange& exchange, std::string_view problem) const override {
    return ActionsError(exchange.response, problem);
  }

  Status UndecodableBody(const Exchange& exchange, std::string_view /*what*/,
                         const Status& cause) const override {
    return InvalidBody(exchange, cause.message());
  }

 private:
  static Status ApiError(const Response& reply, std::string_view text) {
    return {reply.code, "",
            fmt::format("github api error: StatusCode {}, RequestID {}: {}", reply.code,
                        Quote(reply.headers.Get("x-github-request-id")), text)};
  }

  // "AcivityId" is how ARC spells it.
  static Status ActionsError(const Response& reply, std::string_view text,
                             std::string_view reason = "") {
    return {reply.code, std::string(reason),
            fmt::format("actions error: StatusCode {}, AcivityId {}: {}", reply.code,
                        Quote(reply.headers.Get("activityid")), text)};
  }
};

// The same client in 0.9.0, before its errors had request ids.
class PlainInTreeWording final : public InTreeWording {
 public:
  using InTreeWording::InTreeWording;

  Status UnexpectedStatus(CallKind kind, const Exchange& exchange) const override {
    const Status later = InTreeWording::UnexpectedStatus(kind, exchange);
    return {later.code(), later.reason(), Describe(kind, exchange.response)};
  }

  Status InvalidBody(const Exchange& /*exchange*/, std::string_view problem) const override {
    return Status::Error(ReplaceAll(problem, "\"", "'"));
  }

 private:
  static std::string Describe(CallKind kind, const Response& reply) {
    const ErrorBody error_body(reply);
    if (kind == CallKind::kRegistrationToken || kind == CallKind::kAdminToken) {
      return fmt::format("unexpected response from Actions service during registration {}: {} - {}",
                         kind == CallKind::kAdminToken ? "call" : "token call", reply.code,
                         error_body.body);
    }
    if (kind == CallKind::kQueue && reply.code == 401) return error_body.body;
    if (kind == CallKind::kGroup || (kind == CallKind::kSession && reply.code / 100 != 4)) {
      return fmt::format("unexpected status code: {} - body: {}", reply.code, error_body.body);
    }
    if (!error_body.unreadable.ok()) return error_body.unreadable.message();
    std::string detail = error_body.structured ? error_body.message : error_body.body;
    if (error_body.body.empty()) detail = "Request returned status: " + StatusLine(reply.code);
    return fmt::format("{} - had issue communicating with Actions backend: {}", reply.code, detail);
  }
};

// github.com/actions/scaleset.
class ScalesetWording final : public ClientWording {
 public:
  using ClientWording::ClientWording;

  std::string UserAgent(const Identity& identity) const override {
    return Dump({{"system", "actions-runner-controller"},
                 {"version", identity.version},
                 {"commit_sha", "NA"},
                 {"scale_set_id", identity.scale_set_id},
                 {"subsystem", identity.subsystem},
                 {"build_version", "unknown"},
                 {"build_commit_sha", "unknown"},
                 {"kind", "scaleset"}});
  }

  Status NoResponse(const Request& request, const Status& cause) const override {
    return WrapError("failed to issue the request",
                     cause.WithContext(Failed(request) + ": failed to send request"));
  }

  Status UnexpectedStatus(CallKind kind, const Exchange& exchange) const override {
    const int code = exchange.response.code;
    if (kind == CallKind::kQueue && code == 401) {
      const std::string body = BodyText(exchange.response);
      return Failure(exchange, "message queue token expired", body.empty() ? "unknown error" : body,
                     kQueueTokenExpired);
    }
    const ErrorBody error_body(exchange.response);
    if (error_body.known != nullptr) {
      return Failure(exchange, error_body.known->summary, error_body.message,
                     error_body.known->reason);
    }
    std::string detail = error_body.body.empty() ? "unknown error" : error_body.ToString();
    if (!error_body.unreadable.ok()) {
      detail = "failed to unmarshal error response body: " + Quote(error_body.body);
    }
    return Failure(exchange, Summary(kind, code), detail);
  }

  Status InvalidBody(const Exchange& exchange, std::string_view problem) const override {
    return Failure(exchange, problem, "unknown error");
  }

  Status UndecodableBody(const Exchange& exchange, std::string_view what,
                         const Status& cause) const override {
    return InvalidBody(exchange, fmt::format("failed to decode {}: {}", what, cause.message()));
  }

 private:
  static std::string Failed(const Request& request) {
    return fmt::format("request {} {} failed", request.method, UrlOf(request));
  }

  static std::string Summary(CallKind kind, int code) {
    switch (kind) {
      case CallKind::kAppToken:
        return fmt::format("failed to get access token for GitHub App auth ({})", StatusLine(code));
      case CallKind::kRegistrationToken:
        return fmt::format("failed to get runner registration token ({})", StatusLine(code));
      case CallKind::kSession:
      case CallKind::kQueue:
        return "unexpected status code " + StatusLine(code);
      default:
        return fmt::format("unexpected status code: {}", code);
    }
  }

  static Status Failure(const Exchange& exchange, std::string_view summary, std::string_view detail,
                        std::string_view reason = "") {
    const Response& reply = exchange.response;
    std::string facts = "status=" + Quote(StatusLine(reply.code));
    if (reply.headers.Has("activityid")) {
      facts += ", activity_id=" + Quote(reply.headers.Get("activityid"));
    }
    if (reply.headers.Has("x-github-request-id")) {
      facts += ", github_request_id=" + Quote(reply.headers.Get("x-github-request-id"));
    }
    return {reply.code, std::string(reason),
            fmt::format("{}({}): {}: {}", Failed(exchange.request), facts, summary, detail)};
  }
};

}  // namespace

std::unique_ptr<const ClientWording> ClientWording::Of(const releases::ClientTraits& traits) {
  if (traits.scaleset_client) return std::make_unique<ScalesetWording>(traits.wraps_client_errors);
  if (!traits.errors_carry_request_ids) {
    return std::make_unique<PlainInTreeWording>(traits.wraps_client_errors);
  }
  return std::make_unique<InTreeWording>(traits.wraps_client_errors);
}

}  // namespace arcsim::actions
