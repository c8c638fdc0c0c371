#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/status.h"
#include "core/base/time.h"

namespace arcsim::actions {

struct Statistics {
  std::int64_t available_jobs = 0;
  std::int64_t acquired_jobs = 0;
  std::int64_t assigned_jobs = 0;
  std::int64_t running_jobs = 0;
  std::int64_t registered_runners = 0;
  std::int64_t busy_runners = 0;
  std::int64_t idle_runners = 0;

  // Nothing unless `json` is an object.
  static std::optional<Statistics> Read(const Json& json);
  // As JSON text, for logs.
  std::string ToString() const;
};

// What GitHub says of one job.
class JobMessage {
 public:
  static constexpr std::string_view kAvailable = "JobAvailable";
  static constexpr std::string_view kAssigned = "JobAssigned";
  static constexpr std::string_view kStarted = "JobStarted";
  static constexpr std::string_view kCompleted = "JobCompleted";

  explicit JobMessage(Json json) : json_(std::move(json)) {}

  const std::string& type() const { return Text(json_, "messageType"); }
  std::int64_t request_id() const { return Int(json_, "runnerRequestId"); }
  const std::string& job_id() const { return Text(json_, "jobId"); }
  const std::string& owner() const { return Text(json_, "ownerName"); }
  const std::string& repository() const { return Text(json_, "repositoryName"); }
  const std::string& workflow_ref() const { return Text(json_, "jobWorkflowRef"); }
  std::int64_t workflow_run_id() const { return Int(json_, "workflowRunId"); }
  const std::string& display_name() const { return Text(json_, "jobDisplayName"); }
  const std::string& event_name() const { return Text(json_, "eventName"); }
  std::int64_t runner_id() const { return Int(json_, "runnerId"); }
  const std::string& runner_name() const { return Text(json_, "runnerName"); }
  const std::string& result() const { return Text(json_, "result"); }

  // In Unix seconds. A time that is absent is kNever, which is Go's zero time.
  static constexpr std::int64_t kNever = -62135596800;
  std::int64_t assigned_at() const { return SecondsOf("scaleSetAssignTime"); }
  std::int64_t started_at() const { return SecondsOf("runnerAssignTime"); }
  std::int64_t finished_at() const { return SecondsOf("finishTime"); }

 private:
  std::int64_t SecondsOf(std::string_view field) const;

  Json json_;
};

// One reply to a poll.
struct Message {
  std::int64_t id = 0;
  std::optional<Statistics> statistics;
  std::vector<JobMessage> jobs;

  static Result<Message> Read(const Json& envelope);
};

}  // namespace arcsim::actions
