#include "fakes/apply/field_manager.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/kube/api_status.h"
#include "core/types/round_trip.h"
#include "core/types/three_way.h"
#include "fakes/apply/compare.h"
#include "fakes/apply/merge.h"
#include "fakes/apply/owners.h"
#include "fakes/apply/schema.h"
#include "fakes/apply/validate.h"

namespace arcsim::apply {
namespace {

constexpr std::size_t kLongestManager = 128;

const Json& ManagedFields(const Json& object) { return At(object, "metadata", "managedFields"); }

Owner Identify(const Writer& writer, bool applies, std::string_view api_version) {
  return {writer.manager.empty() ? "unknown" : writer.manager, applies, std::string(api_version),
          writer.subresource};
}

// Removes the fields that the endpoint will put back as they were, whatever the writer sent.
void DropResetFields(const Writer& writer, const types::Type* kind, FieldSet& fields) {
  if (writer.subresource != "status") {
    if (writer.separate_status) fields.RemoveBranch({"status"});
    return;
  }
  fields.RemoveBranch({"spec"});
  const std::string_view name = kind == nullptr ? "" : kind->name();
  if (name == "Deployment") fields.RemoveBranch({"metadata", "labels"});
  if (name == "Pod") {
    fields.RemoveBranch({"metadata", "deletionTimestamp"});
    fields.RemoveBranch({"metadata", "ownerReferences"});
  }
}

// Removes the fields that name the object, or that only the server writes.
void DropUnownableFields(FieldSet& fields) {
  static const FieldSet unownable = [] {
    FieldSet metadata;
    for (const char* name : {"name", "namespace", "creationTimestamp", "selfLink", "uid",
                             "generation", "managedFields", "resourceVersion"}) {
      metadata.Put(FieldStep(name), true);
    }
    FieldSet all;
    all.Put(FieldStep("apiVersion"), true);
    all.Put(FieldStep("kind"), true);
    all.Put(FieldStep("metadata"), true, std::move(metadata));
    return all;
  }();
  fields.Remove(unownable);
}

Difference OwnableChanges(const Schema& schema, const types::Type* kind, const Json& before,
                          const Json& after, const Writer& writer) {
  Difference difference = Compare(schema, before, after);
  for (FieldSet* fields : {&difference.written, &difference.removed}) {
    DropResetFields(writer, kind, *fields);
    DropUnownableFields(*fields);
  }
  return difference;
}

// What a new object is compared with: Go's zero value, which has its structs already.
Json ZeroObject(const types::Type* kind) {
  Json object = Json::object();
  if (kind != nullptr) ARCSIM_CHECK(types::RoundTrip(*kind, object).ok());
  return object;
}

// Takes the managedFields out of `updated`. They count only if they are well-formed, and were sent
// to the main resource. A single empty entry clears them.
Owners TakeOwners(const Json& live, Json& updated, const Writer& writer) {
  Json sent;
  if (Has(updated, "metadata", "managedFields")) {
    sent = std::move(updated["metadata"]["managedFields"]);
  }
  const Json& stored = ManagedFields(live);
  if (sent == stored) return Owners::FromStored(std::move(sent));
  if (writer.subresource.empty()) {
    if (AsItems(sent).size() == 1 && sent[0].empty()) return {};
    if (auto parsed = Owners::Parse(sent); parsed && !parsed->empty()) return *std::move(parsed);
  }
  return Owners::FromStored(stored);
}

void RecordUpdate(Owners& owners, const Owner& updater, const Difference& difference, Time now) {
  owners.Disown(difference);
  if (!difference.written.empty()) {
    Owner& entry = owners.EntryFor(updater);
    entry.fields.Add(difference.written);
    entry.time = FormatTime(now);
  }
  owners.LimitUpdaters();
}

Status CheckConfig(const Schema& schema, const Json& config, std::string_view api_version,
                   std::string_view kind) {
  const std::string& version = Text(config, "apiVersion");
  const std::string type = fmt::format("{}{}, Kind={}", Contains(version, "/") ? "" : "/", version,
                                       Text(config, "kind"));
  if (version != api_version || Text(config, "kind") != kind) {
    return kube::BadRequest("invalid object type: " + type);
  }
  if (ManagedFields(config).is_array()) {
    return kube::BadRequest("metadata.managedFields must be nil");
  }
  const Status fits = CheckFits(schema, config);
  if (fits.ok()) return {};
  return {500, "",
          fmt::format("failed to create typed patch object ({}/{}; {}): {}",
                      Text(config, "metadata", "namespace"), Text(config, "metadata", "name"), type,
                      fits.message())};
}

// What client-side `kubectl apply` set and nobody has changed since. The server-side one may take
// those fields over without force.
FieldSet FieldsOfClientSideApply(const Schema& schema, const Json& live,
                                 std::string_view api_version) {
  const Json last = types::LastApplied(live);
  if (Text(last, "apiVersion") != api_version || !CheckFits(schema, last).ok()) return {};
  FieldSet fields = FieldsOf(schema, last);
  const Difference since = Compare(schema, last, live);
  fields.Remove(since.written);
  fields.Remove(since.removed);
  return fields;
}

// Keeps the annotation current, so that going back to client-side apply works.
void RefreshLastApplied(const Json& config, Json& merged) {
  if (Text(merged, "metadata", "annotations", types::kLastAppliedAnnotation).empty()) return;
  merged["metadata"]["annotations"][types::kLastAppliedAnnotation] = types::LastAppliedText(config);
}

}  // namespace

std::string ManagerFromUserAgent(std::string_view user_agent) {
  std::string manager(user_agent.substr(0, user_agent.find('/')));
  std::erase_if(manager, [](char c) { return c < ' ' || c > '~'; });
  return manager.substr(0, kLongestManager);
}

FieldManager FieldManager::ForBuiltIn(const types::Type& kind) {
  return FieldManager(&kind, nullptr);
}

FieldManager FieldManager::ForCustomResource(SharedJson schema) {
  return FieldManager(nullptr, std::move(schema));
}

Schema FieldManager::Root() const {
  return kind_ != nullptr ? Schema(*kind_) : Schema::OfCustomResource(*custom_);
}

void FieldManager::TrackUpdate(const Json& live, Json& updated, const Writer& writer) const {
  const bool creates = live.is_null();
  if (!creates && ManagedFields(live).is_null() && ManagedFields(updated).is_null()) return;
  Owners owners = TakeOwners(live, updated, writer);
  if (creates || !owners.empty()) {
    const Json zero = creates ? ZeroObject(kind_) : Json();
    RecordUpdate(owners, Identify(writer, false, Text(updated, "apiVersion")),
                 OwnableChanges(Root(), kind_, creates ? zero : live, updated, writer), writer.now);
  }
  std::move(owners).WriteTo(updated);
}

Result<Json> FieldManager::Apply(const Json& live, const Json& config, std::string_view api_version,
                                 std::string_view kind, const Writer& writer, bool force) const {
  const Schema schema = Root();
  ARCSIM_TRY(CheckConfig(schema, config, api_version, kind));
  const Json zero = ZeroObject(kind_);
  const Json& base = live.is_null() ? zero : live;
  Owners owners = Owners::FromStored(ManagedFields(live));
  owners.FitTo(schema);
  if (owners.empty()) {
    RecordUpdate(owners,
                 {"before-first-apply", false, std::string(api_version), writer.subresource},
                 OwnableChanges(schema, kind_, zero, base, writer), writer.now);
  }

  const Owner applier = Identify(writer, true, api_version);
  FieldSet applied = FieldsOf(schema, config);
  DropResetFields(writer, kind_, applied);
  const FieldSet applied_before = std::exchange(owners.EntryFor(applier).fields, applied);
  Json merged = Merge(schema, base, config);
  if (!applied_before.empty()) merged = Prune(schema, merged, applied_before, owners.AllFields());

  const Difference difference = OwnableChanges(schema, kind_, base, merged, writer);
  const bool from_kubectl = writer.manager == "kubectl";
  if (!force) {
    FieldSet contested = difference.written;
    if (from_kubectl) contested.Remove(FieldsOfClientSideApply(schema, live, api_version));
    ARCSIM_TRY(owners.CheckConflicts(applier, contested));
  }
  owners.Disown(difference);
  DropUnownableFields(applied);
  Owner& entry = owners.EntryFor(applier);
  entry.api_version = api_version;
  entry.fields = std::move(applied);
  if (merged != base) entry.time = FormatTime(writer.now);
  if (from_kubectl) RefreshLastApplied(config, merged);
  std::move(owners).WriteTo(merged);
  return merged;
}

void KeepTimesIfUnchanged(const Json& live, Json& updated) {
  const Json::array_t& before = AsItems(ManagedFields(live));
  const Json::array_t& after = AsItems(ManagedFields(updated));
  const auto same_time = [](const Json& a, const Json& b) {
    return At(a, "time") == At(b, "time");
  };
  if (before.size() != after.size() || std::ranges::equal(before, after, same_time)) return;

  Json& entries = updated["metadata"]["managedFields"];
  const auto set_time = [&](std::size_t i, const Json& time) {
    if (Has(entries[i], "time") && !time.is_null()) entries[i]["time"] = time;
  };
  Json::array_t new_times;
  for (std::size_t i = 0; i < before.size(); ++i) {
    new_times.push_back(At(entries[i], "time"));
    set_time(i, At(before[i], "time"));
  }
  if (updated == live) return;
  for (std::size_t i = 0; i < before.size(); ++i) set_time(i, new_times[i]);
}

Status TrackScale(const Json& live, Json& updated, std::string_view replicas_path,
                  const Writer& writer, bool applied, bool force) {
  Owners owners = Owners::FromStored(ManagedFields(live));
  if (owners.empty()) return {};
  const Strings names = Split(Trim(replicas_path, "."), '.');
  const Json* before = &live;
  const Json* after = &updated;
  for (const std::string& name : names) {
    before = &At(*before, name);
    after = &At(*after, name);
  }
  FieldSet replicas;
  for (auto name = names.rbegin(); name != names.rend(); ++name) {
    FieldSet below = std::exchange(replicas, {});
    replicas.Put(FieldStep(*name), name == names.rbegin(), std::move(below));
  }

  const Owner scaler = Identify(writer, applied, Text(live, "apiVersion"));
  const bool changed = *before != *after;
  if (changed && applied && !force) {
    ARCSIM_TRY(owners.CheckConflicts(scaler, replicas, "autoscaling/v1"));
  }
  if (changed) owners.Disown({.written = replicas});
  // The real server loses this entry's time on the way from the Scale to its parent.
  if (changed || applied) owners.EntryFor(scaler).fields.Add(replicas);
  std::move(owners).WriteTo(updated);
  return {};
}

}  // namespace arcsim::apply
