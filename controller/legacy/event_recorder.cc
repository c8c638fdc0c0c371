#include "controller/legacy/event_recorder.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::legacy {
namespace {

constexpr std::size_t kRememberedEvents = 4096;

}  // namespace

void EventRecorder::Record(const kube::Object& subject, std::string_view type,
                           std::string_view reason, std::string_view message) {
  if (recent_.size() >= kRememberedEvents) recent_.clear();
  const Time now = client_.clock().Now();
  Json& event = recent_[fmt::format("{} {} {}", subject.uid(), reason, message)];
  if (event.is_null()) {
    last_stamp_ = std::max(last_stamp_ + 1, now.time_since_epoch().count());
    event = {{"type", type}, {"reason", reason}, {"message", message}};
    event["metadata"] = {{"namespace", subject.ns()},
                         {"name", fmt::format("{}.{:x}", subject.name(), last_stamp_)}};
    event["involvedObject"] = {{"apiVersion", subject.api_version()},
                               {"kind", subject.kind()},
                               {"namespace", subject.ns()},
                               {"name", subject.name()},
                               {"uid", subject.uid()}};
    event["source"]["component"] = Lower(subject.kind()) + "-controller";
    event["firstTimestamp"] = FormatTime(now);
  }
  event["count"] = Int(event, "count") + 1;
  event["lastTimestamp"] = FormatTime(now);
  writes_.Spawn(Write(event));
}

Task<> EventRecorder::Write(Json event) {
  Status written;
  if (Int(event, "count") > 1) {
    const kube::Key key = {Text(event, "metadata", "namespace"), Text(event, "metadata", "name")};
    Json patch = {{"count", At(event, "count")}, {"lastTimestamp", At(event, "lastTimestamp")}};
    written = (co_await client_.Patch(kube::kEvents, key, std::move(patch))).status();
  }
  if (Int(event, "count") == 1 || written.Is(kube::kNotFound)) {
    written = (co_await client_.Create(kube::kEvents, std::move(event))).status();
  }
  if (!written.ok()) log_.Error("Server rejected event (will not retry!)", written);
}

}  // namespace arcsim::legacy
