#include "fakes/apiserver/kinds/strategy.h"

#include <algorithm>

#include "core/types/round_trip.h"
#include "fakes/apiserver/kinds/conditions.h"
#include "fakes/schema/builtin.h"

namespace arcsim::apiserver {
namespace {

// Makes one field of `object` as it is in `old`.
void Restore(Json& object, const Json& old, std::string_view field) {
  const Json* wanted = old.Find(field);
  if (wanted == nullptr) {
    object.erase(field);
  } else if (wanted->is_null() || !wanted->IsSameAs(At(object, field))) {
    object[field] = *wanted;
  }
}

// The fields that a write may have changed, other than these. The rest are shared by both objects.
Strings TouchedFields(const Json& a, const Json& b,
                      std::initializer_list<std::string_view> except) {
  Strings fields;
  const auto add = [&](const std::string& field) {
    if (std::ranges::find(except, field) == except.end()) fields.push_back(field);
  };
  auto other = AsEntries(b).begin();
  const auto end = AsEntries(b).end();
  for (const auto& entry : AsEntries(a)) {
    for (; other != end && &*other != &entry && other->first < entry.first; ++other) {
      add(other->first);
    }
    const bool in_both = other != end && (&*other == &entry || other->first == entry.first);
    if (!in_both || !entry.second.IsSameAs((other++)->second)) add(entry.first);
  }
  for (; other != end; ++other) add(other->first);
  return fields;
}

void ClearStatus(const Kind& kind, Json& object) {
  if (kind.custom) {
    object.erase("status");
    return;
  }
  Json& status = object["status"] = Json::object();
  ARCSIM_CHECK(types::RoundTrip(*kind.type().Find("status")->type, status).ok());
}

void PreparePod(Json& pod, Time now) {
  pod["status"]["phase"] = "Pending";
  pod["status"]["qosClass"] = schema::QosClass(pod);
  if (Has(pod, "spec", "schedulingGates")) {
    SetPodCondition(pod,
                    {"PodScheduled", false, "SchedulingGated",
                     "Scheduling is blocked due to non-empty scheduling gates"},
                    now);
  }
}

void PrepareJob(const Kind& kind, Json& job) {
  if (Flag(job, "spec", "manualSelector")) return;
  const std::string name = Text(job, "metadata", "name");
  const std::string uid = Text(job, "metadata", "uid");
  Json& labels = job["spec"]["template"]["metadata"]["labels"];
  for (const std::string prefix : {"", "batch.kubernetes.io/"}) {
    labels.emplace(prefix + "job-name", name);
    labels.emplace(prefix + "controller-uid", uid);
  }
  job["spec"]["selector"]["matchLabels"].emplace("batch.kubernetes.io/controller-uid", uid);
  schema::DefaultBuiltin(kind.resource, job);
}

void NoteStorageVersion(Json& crd) {
  for (const Json& version : Items(crd, "spec", "versions")) {
    if (!Flag(version, "storage")) continue;
    Json& stored = crd["status"]["storedVersions"];
    if (!ContainsText(stored, Text(version, "name"))) stored.push_back(At(version, "name"));
    return;
  }
}

// A real server stores protobuf, in which an empty list and none are the same.
void NullEmptyRules(const Kind& kind, Json& object) {
  if (kind.resource.group != kRbacGroup || !kind.resource.kind.ends_with("Role")) return;
  if (Items(object, "rules").empty()) object["rules"] = nullptr;
}

bool ChangesGeneration(const Kind& kind, const Json& object, const Json& old) {
  const auto differs = [&](const auto&... path) { return At(object, path...) != At(old, path...); };
  if (kind.name == kPriorityClassName) return false;
  // A Deployment hands its annotations down to its ReplicaSets.
  if (kind.name == "deployments.apps" && differs("metadata", "annotations")) return true;
  if (!kind.Has(kHasStatus) && differs("status")) return true;
  return std::ranges::any_of(TouchedFields(object, old, {"metadata", "status"}), differs);
}

void PrepareStatusUpdate(const Kind& kind, Json& object, const Json& old) {
  for (const std::string& field : TouchedFields(object, old, {"metadata", "status"})) {
    Restore(object, old, field);
  }
  Json& metadata = object["metadata"];
  const Json& old_metadata = At(old, "metadata");
  if (kind.custom || kind.name == kCrdName) {
    for (const std::string& field : TouchedFields(metadata, old_metadata, {"managedFields"})) {
      Restore(metadata, old_metadata, field);
    }
  } else if (kind.name == "deployments.apps") {
    Restore(metadata, old_metadata, "labels");
  } else if (kind.name == "pods") {
    Restore(metadata, old_metadata, "ownerReferences");
    Restore(metadata, old_metadata, "deletionTimestamp");
    if (!Has(object, "status", "qosClass"))
      Restore(object["status"], At(old, "status"), "qosClass");
  }
}

void KeepServerMetadata(Json& metadata, const Json& old) {
  // Most writes are of the status, and leave nothing to restore.
  if (metadata == old) return;
  Restore(metadata, old, "generation");
  Restore(metadata, old, "creationTimestamp");
  if (Has(old, "deletionTimestamp")) Restore(metadata, old, "deletionTimestamp");
  for (const char* field : {"uid", "deletionGracePeriodSeconds"}) {
    if (!Has(metadata, field)) Restore(metadata, old, field);
  }
  metadata.erase("selfLink");
}

}  // namespace

Status PrepareForCreate(Backend& backend, const Call& call, Json& object) {
  const Kind& kind = *call.kind;
  if (!kind.custom) schema::PrepareBuiltin(kind.resource, object, nullptr);
  NullEmptyRules(kind, object);
  if (kind.Has(kHasGeneration)) object["metadata"]["generation"] = 1;
  if (kind.Has(kHasStatus) && kind.name != "nodes") ClearStatus(kind, object);
  if (kind.name == "pods") {
    PreparePod(object, backend.clock.Now());
  } else if (kind.name == "namespaces") {
    object["status"]["phase"] = "Active";
    Json& finalizers = object["spec"]["finalizers"];
    if (!ContainsText(finalizers, "kubernetes")) finalizers.push_back("kubernetes");
    // The label that repeats the name, which may only just have been generated.
    schema::DefaultBuiltin(kind.resource, object);
  } else if (kind.name.starts_with("persistentvolume") && !kind.custom) {
    object["status"]["phase"] = "Pending";
    if (kind.name == "persistentvolumes") {
      object["status"]["lastPhaseTransitionTime"] = FormatTime(backend.clock.Now());
    }
  } else if (kind.name == "jobs.batch") {
    PrepareJob(kind, object);
  } else if (kind.name == kCrdName) {
    NoteStorageVersion(object);
  } else if (kind.name == kSigningRequestName) {
    RecordRequester(*call.user, object);
  } else if (kind.name == "services") {
    return AllocateForService(backend, object, Json());
  }
  return {};
}

Status PrepareForUpdate(Backend& backend, const Call& call, Json& object, const Json& old) {
  const Kind& kind = *call.kind;
  KeepServerMetadata(object["metadata"], At(old, "metadata"));
  if (kind.name == kSigningRequestName) {
    PrepareSigningRequestUpdate(call.info.subresource, backend.clock.Now(), object, old);
    return {};
  }
  if (call.info.subresource == "status") {
    PrepareStatusUpdate(kind, object, old);
    return {};
  }
  if (kind.Has(kHasStatus)) Restore(object, old, "status");
  if (!kind.custom) schema::PrepareBuiltin(kind.resource, object, &old);
  NullEmptyRules(kind, object);
  if (kind.Has(kHasGeneration) && ChangesGeneration(kind, object, old)) {
    object["metadata"]["generation"] = Int(old, "metadata", "generation") + 1;
  }
  if (kind.name == "namespaces" && call.info.subresource != "finalize")
    Restore(object, old, "spec");
  if (kind.name == kCrdName) NoteStorageVersion(object);
  return kind.name == "services" ? AllocateForService(backend, object, old) : Status();
}

}  // namespace arcsim::apiserver
