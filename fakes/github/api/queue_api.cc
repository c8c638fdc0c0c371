#include <limits>

#include <fmt/format.h>

#include "core/base/text.h"
#include "fakes/github/api/handlers.h"

namespace arcsim::github {
namespace {

bool IsCurrentSession(const Call& call) {
  const std::shared_ptr<Session>& session = call.pool->scale_set->session;
  return session && EqualIgnoringCase(session->id(), call.path.name);
}

// Each reply carries a new message queue token.
Response SessionReply(Call& call) {
  const ScaleSet& scale_set = *call.pool->scale_set;
  const Session& session = *scale_set.session;
  Grant grant = call.grant;
  grant.kind = TokenKind::kQueue;
  grant.session = session.id();
  grant.expires = call.now() + call.parameters().queue_token_lifetime;
  return JsonReply(
      {{"sessionId", session.id()},
       {"ownerName", session.owner()},
       {"runnerScaleSet", DescribeScaleSet(call, *call.pool)},
       {"messageQueueUrl",
        fmt::format("{}/_apis/runtime/runnerscalesets/{}/messages?api-version=6.0-preview",
                    call.request.origin, scale_set.id)},
       {"messageQueueAccessToken", call.state.tokens.Issue(std::move(grant))},
       {"statistics", call.state.scale_sets.StatisticsOf(*call.pool)}});
}

Response MessageReply(const Call& call, QueueMessage batch) {
  Json message;
  message["messageId"] = batch.id;
  message["messageType"] = "RunnerScaleSetJobMessages";
  message["body"] = std::move(batch.body);
  message["statistics"] = call.state.scale_sets.StatisticsOf(*call.pool);
  return JsonReply(std::move(message));
}

}  // namespace

Response OpenSession(Call& call) {
  const ScaleSet& scale_set = *call.pool->scale_set;
  if (scale_set.has_listener()) {
    return ServiceError(409, "RunnerScaleSetSessionConflictException",
                        fmt::format("The actions runner scaleset {} already has an active session.",
                                    scale_set.name));
  }
  call.state.scale_sets.OpenSession(*call.pool, Text(*call.body, "ownerName"));
  return SessionReply(call);
}

Response RefreshSession(Call& call) {
  return IsCurrentSession(call) ? SessionReply(call) : SessionNotFound(call.path.name);
}

Response CloseSession(Call& call) {
  if (IsCurrentSession(call)) call.state.scale_sets.CloseSession(*call.pool);
  return EmptyReply();
}

Task<Response> Poll(Call& call) {
  ScaleSet& scale_set = *call.pool->scale_set;
  const std::shared_ptr<Session> session = scale_set.session;
  const Session::Poll keep_alive(session);
  scale_set.capacity = ParseInt(call.request.headers.Get("x-scalesetmaxcapacity"))
                           .value_or(std::numeric_limits<std::int32_t>::max());
  call.state.jobs.Fill(call.pool);

  const std::int64_t last_seen = ParseInt(call.request.query.Get("lastMessageId")).value_or(0);
  const Time deadline = call.now() + call.parameters().poll_timeout;
  while (scale_set.session == session) {
    if (std::optional<QueueMessage> batch = scale_set.message_queue.Take(last_seen)) {
      co_return MessageReply(call, *std::move(batch));
    }
    if (call.now() >= deadline) co_return EmptyReply(202);
    co_await scale_set.message_queue.Wait(deadline);
  }
  co_return scale_set.removed ? ScaleSetNotFound(scale_set.id) : SessionNotFound(session->id());
}

Response Acknowledge(Call& call) {
  if (call.pool->scale_set->message_queue.Acknowledge(call.path.id) ||
      !call.parameters().refuse_unknown_acknowledgements) {
    return EmptyReply();
  }
  return ServiceError(404, "MessageNotFoundException",
                      fmt::format("No message found with identifier {}.", call.path.id));
}

Response AcquireJobs(Call& call) {
  if (!call.body->is_array()) {
    return ServiceError(400, "ArgumentException", "The body must be an array of request ids.");
  }
  Json::array_t acquired;
  for (const Json& id : *call.body) {
    if (call.state.jobs.Acquire(call.pool, AsInt(id))) acquired.push_back(id);
  }
  return ListReply(std::move(acquired));
}

Response ListAcquirableJobs(Call& call) {
  Json::array_t jobs;
  for (const std::int64_t id : call.pool->offered_jobs) {
    jobs.push_back(JobMessage(*call.state.jobs.Find(id), "JobAvailable", "", call.now()));
  }
  return jobs.empty() ? EmptyReply() : ListReply(std::move(jobs));
}

}  // namespace arcsim::github
