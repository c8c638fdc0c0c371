#include "fakes/cluster/event_recorder.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::cluster {
namespace {

constexpr std::int64_t kEventBurst = 25;
constexpr Duration kEventRefill = 5min;
// The API server keeps an Event for this long after its last write.
constexpr Duration kEventLifetime = 1h;
constexpr std::size_t kLongestEventPrefix = 236;

// An hour's Events are much of a large run's memory, so they share the fields that they can.
Json OnlyFields(Json object, std::initializer_list<std::string_view> fields) {
  object.MutableEntries().EraseIf(
      [&](const auto& entry) { return std::ranges::find(fields, entry.first) == fields.end(); });
  return object;
}

// Gives `last` if that is equal to `value`, which otherwise takes its place.
const Json& SharedIfEqual(Json value, Json& last) {
  if (value != last) {
    last = std::move(value);
    last.Seal();
  }
  return last;
}

Json InvolvedObject(const kube::Object& about, const std::string& field_path) {
  Json involved = OnlyFields(about.metadata(), {"name", "namespace", "resourceVersion", "uid"});
  involved["apiVersion"] = At(about.json(), "apiVersion");
  involved["kind"] = At(about.json(), "kind");
  if (!field_path.empty()) involved["fieldPath"] = field_path;
  return involved;
}

Json BlankEvent(const EventRecorder::Source& source) {
  Json event = {{"apiVersion", kube::kEvents.api_version()},
                {"kind", kube::kEvents.kind},
                {"source", {{"component", source.component}}},
                {"reportingComponent", source.component},
                {"reportingInstance", source.host},
                {"eventTime", nullptr},
                {"count", 1}};
  if (!source.host.empty()) event["source"]["host"] = source.host;
  return event;
}

}  // namespace

EventRecorder::EventRecorder(Clock& clock)
    : clock_(clock), last_cleanup_(clock.Now()), added_(clock), tasks_(clock) {
  tasks_.Spawn(Drain());
}

void EventRecorder::Record(Source& source, const kube::Object& about, std::string_view type,
                           const EventDetails& details) {
  ForgetOldSeries();
  const Time now = clock_.Now();
  const std::hash<std::string> hash;
  Series& series = series_[{
      hash(about.uid()), hash(Concatenate({details.field_path, details.reason, details.message}))}];
  if (++series.count == 1) {
    last_name_time_ = std::max(now, last_name_time_ + Duration(1));
    series.name_time = last_name_time_;
    series.first = now;
  }
  if (series.count > kEventBurst && now < series.written + kEventRefill) return;
  series.written = now;

  Json& event = source.last_events[details.reason];
  if (event.is_null()) event = BlankEvent(source);
  SetUnlessSame(event["metadata"], "namespace", about.ns().empty() ? "default" : about.ns());
  event["metadata"]["name"] =
      fmt::format("{}.{:x}", std::string_view(about.name()).substr(0, kLongestEventPrefix),
                  series.name_time.time_since_epoch().count());
  event["involvedObject"] = SharedIfEqual(InvolvedObject(about, details.field_path), involved_);
  SetUnlessSame(event, "type", type);
  SetUnlessSame(event, "reason", details.reason);
  SetUnlessSame(event, "message", details.message);
  if (Int(event, "count") != series.count) event["count"] = series.count;
  event["firstTimestamp"] = SharedIfEqual(FormatTime(series.first), timestamp_);
  event["lastTimestamp"] = series.count == 1 ? At(event, "firstTimestamp") : Json(FormatTime(now));
  event.Seal();
  writes_.push_back({&source.client, event});
  added_.NotifyOne();
}

void EventRecorder::ForgetOldSeries() {
  const Time now = clock_.Now();
  if (now < last_cleanup_ + kEventLifetime) return;
  last_cleanup_ = now;
  std::erase_if(series_,
                [now](const auto& entry) { return entry.second.written + kEventLifetime < now; });
}

Task<> EventRecorder::Drain() {
  while (true) {
    while (writes_.empty()) co_await added_.Wait();
    auto [client, event] = std::move(writes_.front());
    writes_.pop_front();
    if (Int(event, "count") > 1) {
      const kube::Key key{Text(event, "metadata", "namespace"), Text(event, "metadata", "name")};
      const Json patch = {{"count", event["count"]}, {"lastTimestamp", event["lastTimestamp"]}};
      if (!(co_await client->Patch(kube::kEvents, key, patch)).Is(kube::kNotFound)) continue;
    }
    // An Event that is refused, as in a terminating namespace, is dropped.
    std::ignore = co_await client->Create(kube::kEvents, std::move(event));
  }
}

}  // namespace arcsim::cluster
