#include "controller/github/session.h"

#include <functional>

#include <fmt/format.h>

#include "controller/github/connection.h"

namespace arcsim::actions {

// A call that carries the queue's token.
struct Session::QueueCall {
  // This is called again for the retry, since refreshing the session changes the queue's URL.
  std::function<Request()> request;
  int code = 200;
  bool may_be_empty = false;
  std::string_view reply;
  std::string_view failure;
  // Only the in-tree client words a second failure differently from the first.
  std::string_view failure_after_refresh;
  bool refreshes_session = true;
  RetryPolicy retries;
};

Session::Session(Client& client, std::int64_t scale_set_id)
    : connection_(client.connection()),
      scale_set_path_(fmt::format("{}/{}", kScaleSetsPath, scale_set_id)) {}

Task<Status> Session::Open(std::string owner) {
  Json body = {{"ownerName", std::move(owner)}};
  if (connection_.traits().scaleset_client) {
    body["sessionId"] = "00000000-0000-0000-0000-000000000000";
  }
  return CreateOrRefresh("POST", scale_set_path_ + "/sessions", std::move(body));
}

Task<Status> Session::Close() {
  co_return (co_await connection_.Call(
                 {.method = "DELETE", .path = session_path_, .kind = CallKind::kSession}))
      .status();
}

Task<Status> Session::CreateOrRefresh(std::string method, std::string path, Json body) {
  const Result<Exchange> exchange = co_await connection_.Call({.method = std::move(method),
                                                               .path = std::move(path),
                                                               .body = std::move(body),
                                                               .reply = "session",
                                                               .kind = CallKind::kSession});
  ARCSIM_CO_TRY(
      connection_.wording().WrapError("failed to do the session request", exchange.status()));
  const Json& session = exchange->response.json();
  session_path_ = fmt::format("{}/sessions/{}", scale_set_path_, Text(session, "sessionId"));
  queue_ = ParseUrl(Text(session, "messageQueueUrl")).value_or(Url());
  queue_token_ = Text(session, "messageQueueAccessToken");
  statistics_ = Statistics::Read(At(session, "statistics"));
  co_return Status();
}

Task<Result<std::optional<Message>>> Session::Poll(std::int64_t last_message_id,
                                                   std::int64_t capacity) {
  const auto request = [&] {
    Request poll = QueueRequest("GET");
    if (last_message_id > 0) poll.query.Set("lastMessageId", std::to_string(last_message_id));
    poll.headers.Set("accept", "application/json; api-version=6.0-preview");
    if (connection_.traits().reports_max_capacity) {
      poll.headers.Set("x-scalesetmaxcapacity", std::to_string(capacity));
    }
    return poll;
  };
  QueueCall call{
      .request = request,
      .may_be_empty = true,
      .reply = "runner scale set message response",
      .failure = "failed to get next message",
      .failure_after_refresh = "failed to get next message after message session refresh"};
  if (connection_.traits().short_poll_timeout) call.retries.attempt_timeout = 2min;
  ARCSIM_CO_ASSIGN(const Exchange exchange, co_await CallQueue(call));
  if (exchange.response.code == 202) co_return std::nullopt;
  ARCSIM_CO_ASSIGN(Message message,
                   Message::Read(exchange.response.json()).WithContext("failed to parse message"));
  co_return std::move(message);
}

Task<Status> Session::Acknowledge(std::int64_t message_id) {
  const auto request = [&] {
    Request removal = QueueRequest("DELETE");
    removal.path += fmt::format("/{}", message_id);
    removal.headers.Set("content-type", "application/json");
    return removal;
  };
  const bool refreshes = connection_.traits().refreshes_session_to_acknowledge;
  const QueueCall call{
      .request = request,
      .code = 204,
      .failure = connection_.traits().scaleset_client || !refreshes
                     ? "failed to delete message"
                     : "failed to delete last message",
      .failure_after_refresh = "failed to delete last message after message session refresh",
      .refreshes_session = refreshes};
  co_return (co_await CallQueue(call)).status();
}

Task<Result<std::vector<std::int64_t>>> Session::Acquire(std::vector<std::int64_t> request_ids) {
  if (connection_.traits().acquisition_renews_sign_in) {
    ARCSIM_CO_TRY(
        (co_await connection_.RenewAdminToken())
            .WithContext("failed to acquire jobs: failed to create acquire jobs request"));
  }
  const auto request = [&] {
    return connection_.ServiceRequest(
        {.method = "POST", .path = scale_set_path_ + "/acquirejobs", .body = request_ids});
  };
  const QueueCall call{.request = request,
                       .reply = "acquire jobs response",
                       .failure = "failed to acquire jobs",
                       .failure_after_refresh = "failed to acquire jobs after session refresh"};
  ARCSIM_CO_ASSIGN(const Exchange exchange, co_await CallQueue(call));
  std::vector<std::int64_t> acquired;
  for (const Json& id : Items(exchange.response.json(), "value")) acquired.push_back(AsInt(id));
  co_return acquired;
}

Task<Result<Exchange>> Session::CallQueue(const QueueCall& call) {
  Result<Exchange> outcome = co_await CallQueueOnce(call);
  if (!outcome.Is(kQueueTokenExpired) || !call.refreshes_session) {
    co_return std::move(outcome).WithContext(call.failure);
  }

  const bool in_tree = !connection_.traits().scaleset_client;
  if (in_tree) {
    connection_.log().Info("Message queue token is expired during GetNextMessage, refreshing...");
  }
  if (const Status refreshed = co_await CreateOrRefresh("PATCH", session_path_, nullptr);
      !refreshed.ok()) {
    co_return in_tree ? Status::Error("refresh message session failed. " + refreshed.message())
                      : refreshed.WithContext("failed to refresh message session");
  }
  outcome = co_await CallQueueOnce(call);
  if (in_tree) co_return std::move(outcome).WithContext(call.failure_after_refresh);
  co_return outcome;
}

Task<Result<Exchange>> Session::CallQueueOnce(const QueueCall& call) {
  Request request = call.request();
  request.headers.Set("authorization", "Bearer " + queue_token_);
  ARCSIM_CO_ASSIGN(Exchange exchange, co_await connection_.Send(std::move(request), call.retries));
  if (call.may_be_empty && exchange.response.code == 202) co_return exchange;
  co_return connection_.Expect(std::move(exchange), CallKind::kQueue, call.code, call.reply);
}

Request Session::QueueRequest(std::string method) const {
  return {.method = std::move(method),
          .origin = queue_.origin(),
          .path = queue_.path,
          .query = queue_.query};
}

}  // namespace arcsim::actions
