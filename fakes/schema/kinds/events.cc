#include <fmt/format.h>

#include "fakes/schema/kinds/kinds.h"

// Both groups serve the same events, and the server names fields as the core group does.
namespace arcsim::schema {
namespace {

void CheckShortText(Field text, std::size_t most) {
  if (text.text().size() > most)
    text.Invalid("", fmt::format("can have at most {} characters", most));
}

void CheckEventParts(Field event, Field subject, Field reporter, Field message) {
  const std::string& ns = Text(event.json(), "metadata", "namespace");
  const Field about = event["involvedObject"].With(subject)["namespace"];
  const bool is_new_style = event["eventTime"].present();
  const bool fits = about.empty() ? ns == "default" || (is_new_style && ns == "kube-system")
                                  : is_new_style || about.text() == ns;
  if (!fits) about.Invalid("does not match event.namespace");
  if (!is_new_style) return;
  reporter.Require();
  reporter.Check(kube::CheckQualifiedName);
  for (const Field text : {event["reportingInstance"], event["action"], event["reason"]}) {
    text.Require();
    CheckShortText(text, 128);
  }
  CheckShortText(event["message"].With(message), 1024);
}

void CheckCoreEvent(Field event, const Json& /*old*/) {
  CheckEventParts(event, event["involvedObject"], event["reportingComponent"], event["message"]);
}

void CheckSeries(Field series) {
  if (!series.present()) return;
  if (series["count"].integer() < 2) series["count"].Invalid("", "should be at least 2");
  series["lastObservedTime"].Require();
}

void CheckStrictEvent(Field event, const Json& old) {
  CheckEventParts(event, event["regarding"], event["reportingController"], event["note"]);
  if (event["series"].json() != At(old, "series")) CheckSeries(event["series"]);
  if (!old.is_null()) return;
  event["eventTime"].Require();
  if (const Field type = event["type"]; !IsOneOf(type.text(), {"Normal", "Warning"})) {
    type.Invalid("", "has invalid value: " + type.text());
  }
  for (const auto& [name, written] : {std::pair{"firstTimestamp", "deprecatedFirstTimestamp"},
                                      {"lastTimestamp", "deprecatedLastTimestamp"},
                                      {"count", "deprecatedCount"},
                                      {"source", "deprecatedSource"}}) {
    if (!event[written].empty()) event[name].Invalid("", "needs to be unset");
  }
}

void CheckStrictEventChange(Field event, const Json& old) {
  event["involvedObject"].With(event["regarding"]).CheckUnchanged(At(old, "regarding"));
  event["message"].With(event["note"]).CheckUnchanged(At(old, "note"));
  for (const std::string_view key : {"reason", "type", "eventTime", "action", "related",
                                     "reportingController", "reportingInstance"}) {
    event[key].CheckUnchanged(At(old, key));
  }
}

}  // namespace

std::vector<KindRules> EventKinds() {
  return {{.kind = "Event", .metadata = kBareMetadata, .check = CheckCoreEvent},
          {.group = "events.k8s.io",
           .kind = "Event",
           .check = CheckStrictEvent,
           .check_change = CheckStrictEventChange}};
}

}  // namespace arcsim::schema
