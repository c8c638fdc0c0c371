#include "sim/match/filter.h"

#include "reports/finding.h"
#include "sim/findings/finding_table.h"
#include "sim/history/event_fields.h"

namespace arcsim::sim {
namespace {

// An entity is a job, a runner or a scale set, whose events each carry the whole of it.
Record RecordOfEntity(const auto& entity) { return {{entity.id}, Share(ToRecord(entity))}; }

template <class Entity>
std::optional<Record> ChangedEntity(const event::Any& happened) {
  const Entity* entity = std::get_if<Entity>(&happened);
  if (entity == nullptr) return std::nullopt;
  if constexpr (requires { entity->removed; }) {
    if (entity->removed) return Record{{entity->id}, nullptr};
  }
  return RecordOfEntity(*entity);
}

template <class Event>
std::optional<Record> HistoryRecord(Duration elapsed, const event::Any& happened) {
  if (!std::holds_alternative<Event>(happened)) return std::nullopt;
  Json record = ToRecord(happened);
  record["time"] = ToSeconds(elapsed);
  return Record{.json = Share(std::move(record))};
}

}  // namespace

const Strings& SubjectNames() {
  static const Strings names = {"objects", "jobs", "runners", "scaleSets", "requests",
                                "calls",   "logs", "metrics", "findings"};
  return names;
}

const std::string& Name(Subject subject) {
  return SubjectNames().at(static_cast<std::size_t>(subject));
}

bool IsHistory(Subject subject) {
  return subject == Subject::kRequests || subject == Subject::kCalls || subject == Subject::kLogs;
}

Shape ShapeOf(Subject subject, const std::string& kind) {
  const Shape text{Shape::Kind::kText};
  const Shape number{Shape::Kind::kNumber};
  const Shape duration{Shape::Kind::kDuration};
  const Shape flag{Shape::Kind::kFlag};
  const Shape labels{Shape::Kind::kLabels};
  const auto record = [&](std::vector<Shape::Field> fields) {
    return Shape::Record(Name(subject), std::move(fields));
  };
  // clang-format off
  switch (subject) {
    case Subject::kJobs:
      return record({{"id", number}, {"runsOn", labels},
                     {"state", Shape::Choice({kJobStates.begin(), kJobStates.end()})},
                     {"result", Shape::Choice({"succeeded", "failed", "canceled"})},
                     {"cause", text}, {"scaleSet", text}, {"runner", text}, {"wait", duration}});
    case Subject::kRunners:
      return record({{"id", number}, {"name", text}, {"scaleSet", text}, {"online", flag},
                     {"busy", flag}});
    case Subject::kScaleSets:
      return record({{"id", number}, {"name", text}, {"group", text}, {"labels", labels},
                     {"session", flag}});
    case Subject::kRequests:
      return record({{"time", duration}, {"user", text},
                     {"verb", Shape::Choice({"get", "list", "watch", "create", "update", "patch",
                                             "delete", "deletecollection"})},
                     {"group", text}, {"resource", text},
                     {"subresource", Shape::Choice({"", "status", "scale", "finalize", "finalizers",
                                                    "binding", "eviction", "token", "log", "exec"})},
                     {"namespace", text}, {"name", text}, {"code", number}, {"message", text},
                     {"pod", text}});
    case Subject::kCalls:
      return record({{"time", duration}, {"pod", text}, {"scaleSet", text}, {"code", number},
                     {"message", text},
                     {"operation", Shape::Choice({
                         "appToken", "registrationToken", "adminToken", "findGroup", "findScaleSet",
                         "getScaleSet", "createScaleSet", "updateScaleSet", "deleteScaleSet",
                         "jitConfig", "getRunner", "findRunner", "listRunners", "removeRunner",
                         "openSession", "refreshSession", "closeSession", "poll", "acknowledge",
                         "acquireJobs"})}});
    case Subject::kLogs:
      return record({{"time", duration}, {"namespace", text}, {"pod", text}, {"container", text},
                     {"level", Shape::Choice({"debug", "info", "warn", "error"})},
                     {"message", text}});
    case Subject::kMetrics:
      return record({{"name", text}, {"labels", ObjectShape("Pod").FindField("labels")->shape},
                     {"value", number}, {"pod", text}});
    case Subject::kFindings:
      return record({{"id", Shape::Choice(FindingIds())},
                     {"object", text}, {"message", text}, {"count", number},
                     {"causes", {Shape::Kind::kLabels, reports::CauseCode::AllNames()}},
                     {"remedy", {Shape::Kind::kLabels, reports::RemedyCode::AllNames()}}});
    case Subject::kObjects:
      break;
  }
  // clang-format on
  return ObjectShape(kind);
}

Filter Filter::Parse(const Node& entry, const Strings& saved) {
  const auto subject =
      static_cast<Subject>(std::ranges::find(SubjectNames(), entry.key()) - SubjectNames().begin());
  if (!entry.json().is_object()) entry.FailAsNot("a map of fields, or {} for all");
  if (subject == Subject::kObjects)
    return ParseObjects(entry, entry.Require("kind").ToText(), saved);
  return {subject, "", Pattern::Parse(entry, ShapeOf(subject), saved), entry.location()};
}

Filter Filter::ParseObjects(const Node& node, const std::string& kind, const Strings& saved) {
  return {Subject::kObjects, kind, Pattern::Parse(node, ObjectShape(kind), saved), node.location()};
}

std::vector<Record> PresentRecords(const Filter& filter, const State& state) {
  std::vector<Record> records;
  const auto add_all = [&](const auto& entities) {
    for (const auto& [id, entity] : entities) records.push_back(RecordOfEntity(entity));
  };
  if (filter.subject == Subject::kJobs) {
    for (const event::Job& job : state.jobs().All()) records.push_back(RecordOfEntity(job));
  }
  if (filter.subject == Subject::kRunners) add_all(state.runners());
  if (filter.subject == Subject::kScaleSets) add_all(state.scale_sets());
  for (const auto& [key, object] : state.objects(filter.kind)) {
    records.push_back({{.key = key}, object.shared()});
  }
  return records;
}

std::vector<Record> Select(const Filter& filter, const State& state, const Saved& saved) {
  std::vector<Record> records = PresentRecords(filter, state);
  std::erase_if(records,
                [&](const Record& record) { return !filter.pattern.Matches(*record.json, saved); });
  return records;
}

std::optional<Record> ChangedRecord(const Filter& filter, Duration elapsed,
                                    const event::Any& happened) {
  switch (filter.subject) {
    case Subject::kObjects: {
      const auto* change = std::get_if<event::ObjectChanged>(&happened);
      if (change == nullptr || Latest(*change).kind() != filter.kind) return std::nullopt;
      return Record{{.key = Latest(*change).key()}, change->after};
    }
    case Subject::kJobs:
      return ChangedEntity<event::Job>(happened);
    case Subject::kRunners:
      return ChangedEntity<event::Runner>(happened);
    case Subject::kScaleSets:
      return ChangedEntity<event::ScaleSet>(happened);
    case Subject::kRequests:
      return HistoryRecord<event::ApiRequest>(elapsed, happened);
    case Subject::kCalls:
      return HistoryRecord<event::GitHubCall>(elapsed, happened);
    case Subject::kLogs:
      return HistoryRecord<event::LogLine>(elapsed, happened);
    default:
      return std::nullopt;
  }
}

}  // namespace arcsim::sim
