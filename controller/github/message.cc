#include "controller/github/message.h"

#include <fmt/format.h>

#include "core/base/json_parse.h"

namespace arcsim::actions {

std::optional<Statistics> Statistics::Read(const Json& json) {
  if (!json.is_object()) return std::nullopt;
  return Statistics{Int(json, "totalAvailableJobs"),     Int(json, "totalAcquiredJobs"),
                    Int(json, "totalAssignedJobs"),      Int(json, "totalRunningJobs"),
                    Int(json, "totalRegisteredRunners"), Int(json, "totalBusyRunners"),
                    Int(json, "totalIdleRunners")};
}

std::string Statistics::ToString() const {
  return fmt::format(R"({{"totalAvailableJobs":{},"totalAcquiredJobs":{},"totalAssignedJobs":{},)"
                     R"("totalRunningJobs":{},"totalRegisteredRunners":{},"totalBusyRunners":{},)"
                     R"("totalIdleRunners":{}}})",
                     available_jobs, acquired_jobs, assigned_jobs, running_jobs, registered_runners,
                     busy_runners, idle_runners);
}

std::int64_t JobMessage::SecondsOf(std::string_view field) const {
  const std::string& text = Text(json_, field);
  const std::optional<Time> time = text.starts_with("0001-") ? std::nullopt : ParseTime(text);
  return time ? UnixSeconds(*time) : kNever;
}

Result<Message> Message::Read(const Json& envelope) {
  if (const std::string& type = Text(envelope, "messageType");
      type != "RunnerScaleSetJobMessages") {
    return Status::Error("unsupported message type: " + type);
  }
  Message message{Int(envelope, "messageId"), Statistics::Read(At(envelope, "statistics"))};
  const std::string& body = Text(envelope, "body");
  if (body.empty()) return message;
  ARCSIM_ASSIGN(Json batch, ParseJson(body).WithContext("failed to unmarshal batched messages"));
  if (!batch.is_array()) return Status::Error("failed to unmarshal batched messages: not an array");
  for (Json& job : batch) message.jobs.emplace_back(std::move(job));
  return message;
}

}  // namespace arcsim::actions
