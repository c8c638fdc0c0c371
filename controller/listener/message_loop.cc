#include "controller/listener/message_loop.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/runtime/await.h"

namespace arcsim::listener {
namespace {

using actions::JobMessage;
using actions::Message;

// Runs `task` until the process is asked to stop, as a Go call whose context is then cancelled.
template <class Outcome>
Task<Outcome> UntilStopped(Latch& stop, Task<Outcome> task) {
  Finished<Outcome> outcome = co_await Unless(stop, std::move(task));
  if (!outcome) co_return Status::Error("context canceled");
  co_return *std::move(outcome);
}

int CountOf(const Message& message, std::string_view type) {
  return static_cast<int>(std::ranges::count(message.jobs, type, &JobMessage::type));
}

// ARC's own listener, up to 0.13.1. It acquires jobs before it acknowledges their message.
class InTreeLoop final : public MessageLoop {
 public:
  using MessageLoop::MessageLoop;

 private:
  Task<Status> Open() override {
    log().Info("Starting listener");
    // ARC means to retry a 409 here, but tests for an error that its client never returns.
    ARCSIM_CO_TRY((co_await context().session.Open(context().process.hostname))
                      .WithContext("createSession failed: failed to create session"));
    if (const auto& statistics = context().session.statistics()) {
      log().Info("Current runner scale set statistics. statistics=" + statistics->ToString());
    }
    co_return Status();
  }

  Task<Status> Close() override {
    log().Info("Deleting message session");
    const auto closed =
        co_await WithTimeout(context().process.clock, 30s, context().session.Close());
    co_return closed.value_or(Status::Error("context deadline exceeded"))
        .WithContext("failed to delete message session");
  }

  Task<Status> Receive(const Message& message) override {
    LogMessage(message);
    if (const std::vector<std::int64_t> ids = AvailableJobIds(message); !ids.empty()) {
      log().Info(
          fmt::format("Acquiring jobs count={} requestIds=[{}]", ids.size(), fmt::join(ids, " ")));
      ARCSIM_CO_ASSIGN(
          const auto acquired,
          (co_await context().session.Acquire(ids)).WithContext("failed to acquire jobs"));
      log().Info(fmt::format("Jobs are acquired count={} requestIds=[{}]", acquired.size(),
                             fmt::join(acquired, " ")));
    }
    RecordCompletions(message);
    log().Info(fmt::format("Deleting last message lastMessageID={}", message.id));
    ARCSIM_CO_TRY(co_await Acknowledge(message));
    co_return co_await RecordStarts(message);
  }

  void LogMessage(const Message& message) const {
    log().Info(fmt::format("Processing message messageId={}", message.id));
    log().Info("New runner scale set statistics. statistics=" + message.statistics->ToString());
    for (const JobMessage& job : message.jobs) {
      const bool by_job_id = context().traits.reports_job_id;
      const std::string id = by_job_id ? job.job_id() : std::to_string(job.request_id());
      const std::string_view key = by_job_id ? "JobID" : "RequestId";
      if (job.type() == JobMessage::kAvailable) {
        log().Info("Job available message received jobId=" + id);
      } else if (job.type() == JobMessage::kAssigned) {
        log().Info("Job assigned message received jobId=" + id);
      } else if (job.type() == JobMessage::kStarted) {
        log().Info(fmt::format("Job started message received. {}={} RunnerId={}", key, id,
                               job.runner_id()));
      } else if (job.type() == JobMessage::kCompleted) {
        log().Info(
            fmt::format("Job completed message received. {}={} Result={} RunnerId={} RunnerName={}",
                        key, id, job.result(), job.runner_id(), job.runner_name()));
      } else {
        log().Info("unknown job message type. messageType=" + job.type());
      }
    }
  }
};

// The listener of actions/scaleset. It acknowledges a message first, so a crash loses whatever it
// had not yet done for that message.
class ScalesetLoop : public MessageLoop {
 public:
  using MessageLoop::MessageLoop;

 protected:
  Task<Status> Open() override {
    ARCSIM_CO_TRY((co_await context().session.Open(context().process.hostname))
                      .WithContext("failed to create actions message session client: failed to "
                                   "create message session"));
    log().Info("Starting listener");
    if (const auto& statistics = context().session.statistics()) {
      log().Info(fmt::format("Handling initial session statistics totalAssignedJobs={}",
                             statistics->assigned_jobs));
    }
    co_return Status();
  }

  Task<Status> Close() override {
    co_return (co_await context().session.Close()).WithContext("Failed to close session client");
  }

  Task<Status> Receive(const Message& message) override {
    ARCSIM_CO_TRY(co_await Acknowledge(message));
    co_return co_await AcquireAndRecord(message);
  }

  Task<Status> AcquireAndRecord(const Message& message) {
    if (const std::vector<std::int64_t> ids = AvailableJobIds(message); !ids.empty()) {
      log().Info(fmt::format("Acquiring jobs count={}", ids.size()));
      ARCSIM_CO_ASSIGN(const auto acquired,
                       (co_await context().session.Acquire(ids))
                           .WithContext("failed to acquire available jobs: acquiring jobs"));
      log().Info(fmt::format("Jobs acquired count={}", acquired.size()));
    }
    ARCSIM_CO_TRY(co_await RecordStarts(message));
    RecordCompletions(message);
    co_return Status();
  }
};

// The same listener from 0.15.1. An error or a stop leaves its message unacknowledged, so that the
// next session receives it again.
class AcknowledgingLastLoop final : public ScalesetLoop {
 public:
  using ScalesetLoop::ScalesetLoop;

 private:
  Task<Status> Receive(const Message& message) override { return AcquireAndRecord(message); }

  Task<Status> Handle(const Message& message) override {
    if (!message.statistics) co_return Status::Error("message statistics are required");
    ARCSIM_CO_TRY(co_await UntilStopped(context().process.stop, ScalesetLoop::Handle(message)));
    co_return co_await Acknowledge(message);
  }
};

}  // namespace

std::unique_ptr<MessageLoop> MessageLoop::For(Context context) {
  if (context.traits.acknowledges_last) return std::make_unique<AcknowledgingLastLoop>(context);
  if (context.traits.scaleset_listener) return std::make_unique<ScalesetLoop>(context);
  return std::make_unique<InTreeLoop>(context);
}

Task<Status> MessageLoop::Run() {
  ARCSIM_CO_TRY(co_await UntilStopped(context_.process.stop, Open()));
  Status ended = co_await Listen();
  if (const Status closed = co_await Close(); !closed.ok()) log().Error(closed.message());
  co_return ended;
}

Task<Status> MessageLoop::Listen() {
  Latch& stop = context_.process.stop;
  const std::optional<actions::Statistics> initial = context_.session.statistics();
  if (!initial) co_return Status::Error("session statistics is nil");
  context_.exporter.RecordStatistics(*initial);
  ARCSIM_CO_TRY((co_await UntilStopped(stop, Scale({initial->assigned_jobs})))
                    .WithContext("handling initial message failed"));

  std::int64_t last_message_id = 0;
  while (!stop.is_set()) {
    log().Info(fmt::format("Getting next message lastMessageID={}", last_message_id));
    ARCSIM_CO_ASSIGN(const std::optional<Message> message,
                     (co_await UntilStopped(
                          stop, context_.session.Poll(last_message_id, context_.config.limits.max)))
                         .WithContext("failed to get message"));
    if (message) {
      last_message_id = message->id;
      ARCSIM_CO_TRY((co_await Handle(*message)).WithContext("failed to handle message"));
    } else {
      ARCSIM_CO_TRY((co_await UntilStopped(stop, ScaleAfterEmptyPoll()))
                        .WithContext("handling nil message failed"));
    }
  }
  co_return Status::Error("context canceled");
}

Task<Status> MessageLoop::Handle(const Message& message) {
  if (!message.statistics) {
    co_return Status::Error("failed to parse message: invalid message: statistics is nil");
  }
  context_.exporter.RecordStatistics(*message.statistics);
  ARCSIM_CO_TRY(co_await Receive(message));
  const PollResult poll{.assigned_jobs = message.statistics->assigned_jobs,
                        .started = CountOf(message, JobMessage::kStarted),
                        .completed = CountOf(message, JobMessage::kCompleted)};
  co_return (co_await Scale(poll)).WithContext("failed to handle desired runner count");
}

Task<Status> MessageLoop::Scale(PollResult poll) const {
  ARCSIM_CO_ASSIGN(const auto replicas, co_await context_.scaler.Scale(poll));
  if (replicas) context_.exporter.RecordDesiredRunners(*replicas);
  co_return Status();
}

// No release updates the gauge of desired runners here.
Task<Status> MessageLoop::ScaleAfterEmptyPoll() const {
  co_return (co_await context_.scaler.Scale({})).status();
}

std::vector<std::int64_t> MessageLoop::AvailableJobIds(const Message& message) const {
  std::vector<std::int64_t> ids;
  if (context_.traits.ignores_available_jobs) return ids;
  for (const JobMessage& job : message.jobs) {
    if (job.type() == JobMessage::kAvailable) ids.push_back(job.request_id());
  }
  return ids;
}

Task<Status> MessageLoop::Acknowledge(const Message& message) const {
  co_return (co_await context_.session.Acknowledge(message.id))
      .WithContext("failed to delete message");
}

Task<Status> MessageLoop::RecordStarts(const Message& message) const {
  for (const JobMessage& job : message.jobs) {
    if (job.type() != JobMessage::kStarted) continue;
    context_.exporter.RecordStarted(job);
    ARCSIM_CO_TRY(
        (co_await context_.scaler.RecordJob(job)).WithContext("failed to handle job started"));
  }
  co_return Status();
}

void MessageLoop::RecordCompletions(const Message& message) const {
  for (const JobMessage& job : message.jobs) {
    if (job.type() == JobMessage::kCompleted) context_.exporter.RecordCompleted(job);
  }
}

}  // namespace arcsim::listener
