#include "controller/github/dialect.h"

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

// What the body of a refusal says.
struct Complaint {
  explicit Complaint(const Response& response) : body(BodyText(response)) {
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
class InTreeDialect final : public Dialect {
 public:
  using Dialect::Dialect;

  std::string UserAgent(const Identity& identity) const override {
    return fmt::format("actions-runner-controller/{} (NA; {}) ScaleSetID/{} (Proxy/{})",
                       identity.version, identity.subsystem,
                       identity.scale_set_id > 0 ? std::to_string(identity.scale_set_id) : "NA",
                       identity.proxied ? "enabled" : "disabled");
  }

  Status Unanswered(const Request& /*request*/, const Status& cause) const override {
    return InStep("failed to issue the request: client request failed", cause);
  }

  Status Refused(CallKind kind, const Exchange& exchange) const override {
    const Response& reply = exchange.response;
    const Complaint complaint(reply);
    if (kind == CallKind::kAppToken) {
      return ApiError(reply, fmt::format("failed to get access token for GitHub App auth ({}): {}",
                                         StatusLine(reply.code), complaint.body));
    }
    if (kind == CallKind::kRegistrationToken || kind == CallKind::kAdminToken) {
      return ApiError(reply, complaint.body);
    }
    if (kind == CallKind::kQueue && reply.code == 401) {
      return {reply.code, std::string(kQueueTokenExpired),
              fmt::format("MessageQueueTokenExpiredError: AcivityId {}, StatusCode 401: {}",
                          Quote(reply.headers.Get("activityid")), complaint.body)};
    }
    if (kind == CallKind::kGroup || (kind == CallKind::kSession && reply.code / 100 != 4)) {
      return ActionsError(reply, complaint.body).WithContext("unexpected status code");
    }
    if (complaint.body.empty()) return ActionsError(reply, "unknown exception");
    if (!complaint.unreadable.ok()) return ActionsError(reply, complaint.unreadable.message());
    const bool known = complaint.known != nullptr && complaint.known->code == reply.code;
    return ActionsError(reply, complaint.ToString(), known ? complaint.known->reason : "");
  }

  Status Unusable(const Exchange& exchange, std::string_view problem) const override {
    return ActionsError(exchange.response, problem);
  }

  Status Undecodable(const Exchange& exchange, std::string_view /*what*/,
                     const Status& cause) const override {
    return Unusable(exchange, cause.message());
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

// github.com/actions/scaleset.
class ScalesetDialect final : public Dialect {
 public:
  using Dialect::Dialect;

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

  Status Unanswered(const Request& request, const Status& cause) const override {
    return InStep("failed to issue the request",
                  cause.WithContext(Failed(request) + ": failed to send request"));
  }

  Status Refused(CallKind kind, const Exchange& exchange) const override {
    const int code = exchange.response.code;
    if (kind == CallKind::kQueue && code == 401) {
      const std::string body = BodyText(exchange.response);
      return Failure(exchange, "message queue token expired", body.empty() ? "unknown error" : body,
                     kQueueTokenExpired);
    }
    const Complaint complaint(exchange.response);
    if (complaint.known != nullptr) {
      return Failure(exchange, complaint.known->summary, complaint.message,
                     complaint.known->reason);
    }
    std::string detail = complaint.body.empty() ? "unknown error" : complaint.ToString();
    if (!complaint.unreadable.ok()) {
      detail = "failed to unmarshal error response body: " + Quote(complaint.body);
    }
    return Failure(exchange, Headline(kind, code), detail);
  }

  Status Unusable(const Exchange& exchange, std::string_view problem) const override {
    return Failure(exchange, problem, "unknown error");
  }

  Status Undecodable(const Exchange& exchange, std::string_view what,
                     const Status& cause) const override {
    return Unusable(exchange, fmt::format("failed to decode {}: {}", what, cause.message()));
  }

 private:
  static std::string Failed(const Request& request) {
    return fmt::format("request {} {} failed", request.method, UrlOf(request));
  }

  static std::string Headline(CallKind kind, int code) {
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

  static Status Failure(const Exchange& exchange, std::string_view headline,
                        std::string_view detail, std::string_view reason = "") {
    const Response& reply = exchange.response;
    std::string facts = "status=" + Quote(StatusLine(reply.code));
    if (reply.headers.Has("activityid")) {
      facts += ", activity_id=" + Quote(reply.headers.Get("activityid"));
    }
    if (reply.headers.Has("x-github-request-id")) {
      facts += ", github_request_id=" + Quote(reply.headers.Get("x-github-request-id"));
    }
    return {reply.code, std::string(reason),
            fmt::format("{}({}): {}: {}", Failed(exchange.request), facts, headline, detail)};
  }
};

}  // namespace

std::unique_ptr<const Dialect> Dialect::Of(const releases::ClientTraits& traits) {
  if (traits.scaleset_client) return std::make_unique<ScalesetDialect>(traits.wraps_client_errors);
  return std::make_unique<InTreeDialect>(traits.wraps_client_errors);
}

}  // namespace arcsim::actions
