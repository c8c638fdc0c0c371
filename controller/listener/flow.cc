#include "controller/listener/flow.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/runtime/await.h"

namespace arcsim::listener {
namespace {

using actions::JobMessage;
using actions::Message;

// As a Go call whose context the stop signal cancels.
template <class Outcome>
Task<Outcome> UntilStopped(Latch& stop, Task<Outcome> task) {
  Finished<Outcome> outcome = co_await Unless(stop, std::move(task));
  if (!outcome) co_return Status::Error("context canceled");
  co_return *std::move(outcome);
}

int CountOf(const Message& message, std::string_view type) {
  return static_cast<int>(std::ranges::count(message.jobs, type, &JobMessage::type));
}

// ARC's own, up to 0.13.1. It acquires jobs before it acknowledges their message.
class InTreeFlow final : public Flow {
 public:
  using Flow::Flow;

 private:
  Task<Status> Open() override {
    log().Info("Starting listener");
    // ARC means to retry a 409 here, but tests for an error that its client never returns.
    ARCSIM_CO_TRY((co_await tools().session.Open(tools().process.hostname))
                      .WithContext("createSession failed: failed to create session"));
    if (const auto& statistics = tools().session.statistics()) {
      log().Info("Current runner scale set statistics. statistics=" + statistics->ToString());
    }
    co_return Status();
  }

  Task<Status> Close() override {
    log().Info("Deleting message session");
    const auto closed = co_await WithTimeout(tools().process.clock, 30s, tools().session.Close());
    co_return closed.value_or(Status::Error("context deadline exceeded"))
        .WithContext("failed to delete message session");
  }

  Task<Status> Receive(const Message& message) override {
    Narrate(message);
    if (const std::vector<std::int64_t> ids = Available(message); !ids.empty()) {
      log().Info(
          fmt::format("Acquiring jobs count={} requestIds=[{}]", ids.size(), fmt::join(ids, " ")));
      ARCSIM_CO_ASSIGN(
          const auto acquired,
          (co_await tools().session.Acquire(ids)).WithContext("failed to acquire jobs"));
      log().Info(fmt::format("Jobs are acquired count={} requestIds=[{}]", acquired.size(),
                             fmt::join(acquired, " ")));
    }
    RecordCompletions(message);
    log().Info(fmt::format("Deleting last message lastMessageID={}", message.id));
    ARCSIM_CO_TRY(co_await Acknowledge(message));
    co_return co_await RecordStarts(message);
  }

  void Narrate(const Message& message) const {
    log().Info(fmt::format("Processing message messageId={}", message.id));
    log().Info("New runner scale set statistics. statistics=" + message.statistics->ToString());
    for (const JobMessage& job : message.jobs) {
      const bool by_job_id = tools().traits.reports_job_id;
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

// That of actions/scaleset. It acknowledges first, so a crash loses the rest of the message.
class ScalesetFlow final : public Flow {
 public:
  using Flow::Flow;

 private:
  Task<Status> Open() override {
    ARCSIM_CO_TRY((co_await tools().session.Open(tools().process.hostname))
                      .WithContext("failed to create actions message session client: failed to "
                                   "create message session"));
    log().Info("Starting listener");
    if (const auto& statistics = tools().session.statistics()) {
      log().Info(fmt::format("Handling initial session statistics totalAssignedJobs={}",
                             statistics->assigned_jobs));
    }
    co_return Status();
  }

  Task<Status> Close() override {
    co_return (co_await tools().session.Close()).WithContext("Failed to close session client");
  }

  Task<Status> Receive(const Message& message) override {
    ARCSIM_CO_TRY(co_await Acknowledge(message));
    if (const std::vector<std::int64_t> ids = Available(message); !ids.empty()) {
      log().Info(fmt::format("Acquiring jobs count={}", ids.size()));
      ARCSIM_CO_ASSIGN(const auto acquired,
                       (co_await tools().session.Acquire(ids))
                           .WithContext("failed to acquire available jobs: acquiring jobs"));
      log().Info(fmt::format("Jobs acquired count={}", acquired.size()));
    }
    ARCSIM_CO_TRY(co_await RecordStarts(message));
    RecordCompletions(message);
    co_return Status();
  }
};

}  // namespace

std::unique_ptr<Flow> Flow::For(Tools tools) {
  if (tools.traits.scaleset_listener) return std::make_unique<ScalesetFlow>(tools);
  return std::make_unique<InTreeFlow>(tools);
}

Task<Status> Flow::Run() {
  ARCSIM_CO_TRY(co_await UntilStopped(tools_.process.stop, Open()));
  Status ended = co_await Listen();
  if (const Status closed = co_await Close(); !closed.ok()) log().Error(closed.message());
  co_return ended;
}

Task<Status> Flow::Listen() {
  Latch& stop = tools_.process.stop;
  const std::optional<actions::Statistics> initial = tools_.session.statistics();
  if (!initial) co_return Status::Error("session statistics is nil");
  tools_.exporter.RecordStatistics(*initial);
  ARCSIM_CO_TRY((co_await UntilStopped(stop, Scale({initial->assigned_jobs})))
                    .WithContext("handling initial message failed"));

  std::int64_t last_message_id = 0;
  while (!stop.is_set()) {
    log().Info(fmt::format("Getting next message lastMessageID={}", last_message_id));
    ARCSIM_CO_ASSIGN(const std::optional<Message> message,
                     (co_await UntilStopped(
                          stop, tools_.session.Poll(last_message_id, tools_.config.limits.max)))
                         .WithContext("failed to get message"));
    if (message) {
      last_message_id = message->id;
      ARCSIM_CO_TRY((co_await Handle(*message)).WithContext("failed to handle message"));
    } else {
      ARCSIM_CO_TRY(
          (co_await UntilStopped(stop, Scale({}))).WithContext("handling nil message failed"));
    }
  }
  co_return Status::Error("context canceled");
}

Task<Status> Flow::Handle(const Message& message) {
  if (!message.statistics) {
    co_return Status::Error("failed to parse message: invalid message: statistics is nil");
  }
  tools_.exporter.RecordStatistics(*message.statistics);
  ARCSIM_CO_TRY(co_await Receive(message));
  const Batch batch{.assigned_jobs = message.statistics->assigned_jobs,
                    .started = CountOf(message, JobMessage::kStarted),
                    .completed = CountOf(message, JobMessage::kCompleted)};
  co_return (co_await Scale(batch)).WithContext("failed to handle desired runner count");
}

Task<Status> Flow::Scale(Batch batch) const {
  ARCSIM_CO_ASSIGN(const std::int64_t replicas, co_await tools_.scaler.Scale(batch));
  tools_.exporter.RecordDesiredRunners(replicas);
  co_return Status();
}

std::vector<std::int64_t> Flow::Available(const Message& message) const {
  std::vector<std::int64_t> ids;
  if (tools_.traits.ignores_available_jobs) return ids;
  for (const JobMessage& job : message.jobs) {
    if (job.type() == JobMessage::kAvailable) ids.push_back(job.request_id());
  }
  return ids;
}

Task<Status> Flow::Acknowledge(const Message& message) const {
  co_return (co_await tools_.session.Acknowledge(message.id))
      .WithContext("failed to delete message");
}

Task<Status> Flow::RecordStarts(const Message& message) const {
  for (const JobMessage& job : message.jobs) {
    if (job.type() != JobMessage::kStarted) continue;
    tools_.exporter.RecordStarted(job);
    ARCSIM_CO_TRY(
        (co_await tools_.scaler.RecordJob(job)).WithContext("failed to handle job started"));
  }
  co_return Status();
}

void Flow::RecordCompletions(const Message& message) const {
  for (const JobMessage& job : message.jobs) {
    if (job.type() == JobMessage::kCompleted) tools_.exporter.RecordCompleted(job);
  }
}

}  // namespace arcsim::listener
