#include "sim/history/object_recorder.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/history/event_fields.h"
#include "sim/history/redact.h"
#include "sim/history/state.h"

namespace arcsim::sim {
namespace {

// Redacted, and without the bookkeeping that changes with every write.
Json Presentable(const SharedJson& object) {
  Json shown = Redact(*WithoutSchemas(object));
  for (const char* field : {"managedFields", "resourceVersion"}) {
    if (Has(shown, "metadata", field)) shown["metadata"].erase(field);
  }
  return shown;
}

std::string PathTo(const std::string& parent, const std::string& key) {
  if (Contains(key, ".")) return fmt::format("{}[{}]", parent, Quote(key));
  return parent.empty() ? key : parent + "." + key;
}

// A list whose length has changed is given whole, as its items may have moved.
void AddDifferences(const std::string& path, const Json& before, const Json& after,
                    Json& differences) {
  if (before == after) return;
  if (before.is_object() && after.is_object()) {
    for (const auto& [key, member] : AsEntries(before)) {
      AddDifferences(PathTo(path, key), member, At(after, key), differences);
    }
    for (const auto& [key, member] : AsEntries(after)) {
      if (!before.contains(key)) AddDifferences(PathTo(path, key), nullptr, member, differences);
    }
  } else if (before.is_array() && after.is_array() && before.size() == after.size()) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      AddDifferences(fmt::format("{}[{}]", path, i), before[i], after[i], differences);
    }
  } else {
    Json& difference = differences.push_back(Json::object({{"path", path}}));
    if (!before.is_null()) difference["before"] = before;
    if (!after.is_null()) difference["after"] = after;
  }
}

std::string DetailOf(const event::ObjectChanged& change) {
  if (change.after == nullptr) return "";
  if (change.before == nullptr) return Dump(Presentable(change.after));
  Json differences = Json::array();
  AddDifferences("", Presentable(change.before), Presentable(change.after), differences);
  return Dump(differences);
}

}  // namespace

void ObjectRecorder::Note(Time now, const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  const auto [live, is_new] =
      live_by_uid_.try_emplace(object.uid(), Live{timeline_.objects.size()});
  if (is_new) timeline_.objects.push_back({object.kind(), object.ns(), object.name()});
  live->second.latest = change.after;

  reports::ObjectHistory& history = timeline_.objects[live->second.index];
  history.revisions.push_back(
      {now, change.user, Text(ToRecord(change), "change"), DetailOf(change)});
  bytes_ += history.revisions.back().detail.size();
  if (history.revisions.size() > 3 * limits_.writes) {
    LeaveOut(history, limits_.writes, history.revisions.size() - limits_.writes);
  }
  if (change.after == nullptr) {
    removed_.push_back(live->second.index);
    live_by_uid_.erase(live);
  }
  KeepWithinBytes();
}

void ObjectRecorder::Finish() {
  for (const auto& [uid, live] : live_by_uid_) {
    reports::ObjectHistory& history = timeline_.objects[live.index];
    if (history.revisions.size() > 1) history.latest = Dump(Presentable(live.latest));
  }
}

void ObjectRecorder::LeaveOut(reports::ObjectHistory& history, std::size_t from, std::size_t to) {
  std::vector<reports::Revision>& revisions = history.revisions;
  if (from >= to) return;
  for (std::size_t i = from; i < to; ++i) {
    revisions[to].left_out += 1 + revisions[i].left_out;
    bytes_ -= revisions[i].detail.size();
  }
  revisions.erase(revisions.begin() + static_cast<std::ptrdiff_t>(from),
                  revisions.begin() + static_cast<std::ptrdiff_t>(to));
  revisions.shrink_to_fit();
}

void ObjectRecorder::KeepWithinBytes() {
  for (; bytes_ > limits_.bytes && !removed_.empty(); removed_.pop_front()) {
    reports::ObjectHistory& history = timeline_.objects[removed_.front()];
    LeaveOut(history, 1, history.revisions.size() - 1);
    bytes_ -= std::exchange(history.revisions.front().detail, {}).size();
    ++timeline_.abridged_objects;
  }
}

}  // namespace arcsim::sim
