#include "fakes/apiserver/verbs/removal.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/kube/finalizers.h"
#include "core/kube/object.h"
#include "fakes/apiserver/call.h"
#include "fakes/apiserver/kinds/crd_controller.h"

namespace arcsim::apiserver {
namespace {

// The finalizer that tells the garbage collector what to do with dependents, or "".
std::string_view CollectorFinalizer(const Kind& kind, const kube::Object& object,
                                    const Deletion& deletion) {
  if (kind.resource.kind == "Event" && !kind.custom) return "";
  if (deletion.propagation == "Background") return "";
  if (deletion.propagation == "Orphan") return kube::kOrphanFinalizer;
  if (deletion.propagation == "Foreground") return kube::kForegroundFinalizer;
  if (object.HasFinalizer(kube::kOrphanFinalizer)) return kube::kOrphanFinalizer;
  if (object.HasFinalizer(kube::kForegroundFinalizer)) return kube::kForegroundFinalizer;
  return kind.Has(kOrphansByDefault) ? kube::kOrphanFinalizer : "";
}

// Whether the object will have any finalizer after the garbage collector's is set to `wanted`.
bool WillHaveFinalizers(const kube::Object& object, std::string_view wanted) {
  return !wanted.empty() || std::ranges::any_of(AsItems(object.finalizers()), [](const Json& name) {
    return AsText(name) != kube::kOrphanFinalizer && AsText(name) != kube::kForegroundFinalizer;
  });
}

void SetCollectorFinalizer(Json& object, std::string_view wanted) {
  for (const std::string_view finalizer : {kube::kOrphanFinalizer, kube::kForegroundFinalizer}) {
    if (finalizer != wanted) {
      RemoveFinalizer(object, finalizer);
    } else if (!ContainsText(At(object, "metadata", "finalizers"), wanted)) {
      object["metadata"]["finalizers"].push_back(wanted);
    }
  }
}

struct Grace {
  Time deadline;
  std::int64_t seconds = 0;
};

Duration GraceDuration(std::int64_t seconds) { return FromSeconds(static_cast<double>(seconds)); }

Grace InitialGrace(const kube::Object& pod, const Deletion& deletion) {
  const std::string& phase = Text(pod.status(), "phase");
  if (Text(pod.spec(), "nodeName").empty() || phase == "Succeeded" || phase == "Failed") {
    return {deletion.now, 0};
  }
  std::int64_t seconds =
      deletion.grace_seconds.value_or(Int(pod.spec(), "terminationGracePeriodSeconds"));
  if (seconds < 0) seconds = 1;
  return {deletion.now + GraceDuration(seconds), seconds};
}

// The new period counts from when the first one began.
Grace ShortenedGrace(const kube::Object& pod, std::int64_t seconds, Time now) {
  const Time deadline = ParseTime(Text(pod.metadata(), "deletionTimestamp")).value_or(now) -
                        GraceDuration(Int(pod.metadata(), "deletionGracePeriodSeconds")) +
                        GraceDuration(seconds);
  if (deadline < now) return {now, std::min<std::int64_t>(seconds, 1)};
  return {deadline, seconds};
}

void MarkDeleted(Json& object, const Grace& grace) {
  Json& metadata = object["metadata"];
  const std::optional<Time> earlier = ParseTime(Text(metadata, "deletionTimestamp"));
  const std::int64_t generation = Int(metadata, "generation");
  if (!earlier && generation > 0 && generation < INT64_MAX) metadata["generation"] = generation + 1;
  if (!earlier || grace.deadline < *earlier) {
    metadata["deletionTimestamp"] = FormatTime(grace.deadline);
  }
  metadata["deletionGracePeriodSeconds"] = grace.seconds;
}

SharedJson PutUnlessDryRun(const Kind& kind, Json object, const Deletion& deletion) {
  return deletion.dry_run ? Share(std::move(object))
                          : kind.table->Put(std::move(object), deletion.user);
}

// Namespaces and CRDs hold other objects, which a controller must delete first.
SharedJson StartTermination(const Kind& kind, const kube::Object& container,
                            const Deletion& deletion) {
  Json object = container.json();
  object["metadata"]["deletionTimestamp"] = FormatTime(deletion.now);
  if (kind.name == kCrdName) {
    CrdController::MarkTerminating(object, deletion.now);
  } else {
    object["status"]["phase"] = "Terminating";
    SetCollectorFinalizer(object, CollectorFinalizer(kind, container, deletion));
  }
  return PutUnlessDryRun(kind, std::move(object), deletion);
}

bool HoldsObjects(const Kind& kind) { return kind.name == "namespaces" || kind.name == kCrdName; }

bool AwaitsNamespaceController(const Kind& kind, const Json& object) {
  return kind.name == "namespaces" && !Items(object, "spec", "finalizers").empty();
}

}  // namespace

Result<Deletion> Deletion::FromOptions(const Json& options, std::string user, Time now) {
  Deletion deletion{.user = std::move(user),
                    .now = now,
                    .propagation = Text(options, "propagationPolicy"),
                    .dry_run = !Items(options, "dryRun").empty()};
  schema::FieldErrors errors;
  if (Has(options, "propagationPolicy")) {
    const Json& policy = At(options, "propagationPolicy");
    if (Has(options, "orphanDependents")) {
      errors.push_back(schema::FieldError::Invalid(
          "propagationPolicy", policy,
          "orphanDependents and deletionPropagation cannot be both set"));
    }
    if (policy != "Foreground" && policy != "Background" && policy != "Orphan") {
      errors.push_back(schema::FieldError::NotSupported(
          "propagationPolicy", policy, {"Foreground", "Background", "Orphan", "nil"}));
    }
  } else if (Has(options, "orphanDependents")) {
    deletion.propagation = Flag(options, "orphanDependents") ? "Orphan" : "Background";
  }
  CheckDryRun(ToStrings(At(options, "dryRun")), errors);
  ARCSIM_TRY(schema::ToStatus(errors, "meta.k8s.io", "DeleteOptions", ""));

  if (Has(options, "gracePeriodSeconds")) {
    const std::int64_t seconds = Int(options, "gracePeriodSeconds");
    deletion.grace_seconds = seconds < 0 ? 1 : seconds;
  }
  const Json& preconditions = At(options, "preconditions");
  if (Has(preconditions, "uid")) deletion.uid = Text(preconditions, "uid");
  if (Has(preconditions, "resourceVersion")) {
    deletion.resource_version = Text(preconditions, "resourceVersion");
  }
  return deletion;
}

Status CheckPreconditions(const Kind& kind, const Json& stored, const Deletion& deletion) {
  const Json& metadata = At(stored, "metadata");
  const auto check = [&](std::string_view what, const std::optional<std::string>& wanted,
                         const std::string& found, std::string_view guess) -> Status {
    if (!wanted || *wanted == found) return {};
    if (HoldsObjects(kind)) {
      return Conflict(kind.Named(Text(metadata, "name")), FailedPrecondition(what, *wanted, found));
    }
    return Conflict(
        kind.NamedByKind(Text(metadata, "name")),
        fmt::format("the {0} in the precondition ({1}) does not match the {0} in record "
                    "({2}). The object might have been {3}",
                    what, *wanted, found, guess));
  };
  ARCSIM_TRY(check("UID", deletion.uid, Text(metadata, "uid"), "deleted and then recreated"));
  return check("ResourceVersion", deletion.resource_version, Text(metadata, "resourceVersion"),
               "modified");
}

Result<Removal> RemoveObject(const Kind& kind, const SharedJson& stored, const Deletion& deletion) {
  ARCSIM_TRY(CheckPreconditions(kind, *stored, deletion));
  const kube::Object object(stored);
  if (HoldsObjects(kind) && !object.IsBeingDeleted()) {
    return Removal{StartTermination(kind, object, deletion)};
  }
  if (AwaitsNamespaceController(kind, *stored)) return Removal{stored};

  std::optional<Grace> grace;
  if (kind.name == "pods") {
    const std::int64_t running = Int(object.metadata(), "deletionGracePeriodSeconds");
    if (!object.IsBeingDeleted()) {
      grace = InitialGrace(object, deletion);
    } else if (running > 0) {
      if (deletion.grace_seconds.value_or(running) >= running) return Removal{stored};
      grace = ShortenedGrace(object, *deletion.grace_seconds, deletion.now);
    }
  }

  const std::string_view finalizer = CollectorFinalizer(kind, object, deletion);
  const bool held = WillHaveFinalizers(object, finalizer);
  Removal removal{stored, !held && (!grace || grace->seconds == 0)};
  if (held || grace) {
    Json marked = *stored;
    SetCollectorFinalizer(marked, finalizer);
    MarkDeleted(marked, grace.value_or(Grace{deletion.now, 0}));
    removal.object = PutUnlessDryRun(kind, std::move(marked), deletion);
  }
  if (removal.gone && !deletion.dry_run) {
    kind.table->Remove(object.ns(), object.name(), deletion.user);
  }
  return removal;
}

bool CompletesDeletion(const Kind& kind, const Json& updated, const Json& old) {
  return Has(old, "metadata", "deletionTimestamp") &&
         Int(old, "metadata", "deletionGracePeriodSeconds") == 0 &&
         Items(updated, "metadata", "finalizers").empty() &&
         !AwaitsNamespaceController(kind, updated);
}

void RemoveFinalizer(Json& object, std::string_view finalizer) {
  Json& metadata = object["metadata"];
  if (!ContainsText(At(metadata, "finalizers"), finalizer)) return;
  auto& finalizers = metadata["finalizers"].MutableItems();
  std::erase_if(finalizers, [&](const Json& name) { return AsText(name) == finalizer; });
  if (finalizers.empty()) metadata.erase("finalizers");
}

}  // namespace arcsim::apiserver
