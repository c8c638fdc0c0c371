#include "fakes/apiserver/kinds/kind.h"

#include <algorithm>
#include <array>

#include "core/types/round_trip.h"

namespace arcsim::apiserver {
namespace {

struct Renaming {
  std::string_view core;
  std::string_view newer;
};

// Events are one resource in two groups, which name some fields differently.
constexpr std::array<Renaming, 7> kEventFields{{
    {"involvedObject", "regarding"},
    {"message", "note"},
    {"reportingComponent", "reportingController"},
    {"source", "deprecatedSource"},
    {"firstTimestamp", "deprecatedFirstTimestamp"},
    {"lastTimestamp", "deprecatedLastTimestamp"},
    {"count", "deprecatedCount"},
}};

void ConvertEvent(const Kind& target, Json& event) {
  const bool to_core = target.resource.group.empty();
  for (const auto& [core, newer] : kEventFields) {
    const std::string_view from = to_core ? newer : core;
    if (!event.contains(from)) continue;
    Json value = std::move(event[from]);
    event.erase(from);
    event[to_core ? core : newer] = std::move(value);
  }
  ARCSIM_CHECK(types::RoundTrip(target.type(), event).ok());
}

// The first autoscaling version knows one metric, the use of CPU.
void ConvertAutoscaler(const Kind& target, Json& autoscaler) {
  Json& spec = autoscaler["spec"];
  if (target.resource.version == "v1") {
    for (const Json& metric : Items(spec, "metrics")) {
      const Json& percentage = At(metric, "resource", "target", "averageUtilization");
      if (Text(metric, "resource", "name") == "cpu") {
        spec["targetCPUUtilizationPercentage"] = percentage;
      }
    }
  } else {
    constexpr int kDefaultPercentage = 80;
    const Json* target = spec.Find("targetCPUUtilizationPercentage");
    const Json goal = {
        {"type", "Utilization"},
        {"averageUtilization", target != nullptr ? AsInt(*target) : kDefaultPercentage}};
    spec["metrics"].push_back(
        {{"type", "Resource"}, {"resource", {{"name", "cpu"}, {"target", goal}}}});
  }
  ARCSIM_CHECK(types::RoundTrip(target.type(), autoscaler).ok());
}

void ConvertBuiltin(const Kind& target, Json& object) {
  object["apiVersion"] = target.api_version;
  if (target.resource.kind == "Event") {
    ConvertEvent(target, object);
  } else {
    ConvertAutoscaler(target, object);
  }
}

}  // namespace

const Subresource* Kind::FindSubresource(std::string_view part) const {
  const auto found = std::ranges::find(subresources, part, &Subresource::name);
  return found == subresources.end() ? nullptr : &*found;
}

const types::Type& Kind::type() const {
  const types::Type* found = types::FindKind(api_version, resource.kind);
  ARCSIM_CHECK(found != nullptr);
  return *found;
}

apply::FieldManager Kind::field_manager() const {
  return custom ? apply::FieldManager::ForCustomResource(custom->open_api_schema)
                : apply::FieldManager::ForBuiltIn(type());
}

std::string GoPackageOf(const Kind& kind) {
  const std::string& group = kind.resource.group;
  return group.empty() ? "core" : group.substr(0, group.find('.'));
}

SharedJson InVersionOf(const Kind& kind, SharedJson stored) {
  if (!stored || !kind.stored_as) return stored;
  Json object = *stored;
  if (kind.custom) {
    // Only the storage version's defaults show on a read.
    object["apiVersion"] = kind.api_version;
    kind.custom->schema.Prune(object);
  } else {
    ConvertBuiltin(kind, object);
  }
  return Share(std::move(object));
}

void ToStorageVersion(const Kind& kind, Json& object) {
  if (!kind.stored_as) return;
  if (kind.custom) {
    DecodeStored(*kind.stored_as, object);
  } else {
    ConvertBuiltin(*kind.stored_as, object);
  }
}

void DecodeStored(const Kind& kind, Json& object) {
  object["apiVersion"] = kind.api_version;
  object["kind"] = kind.resource.kind;
  // Only embedded metadata that a newer schema finds malformed can fail, and reads tolerate that.
  std::ignore = kind.custom->schema.Decode(object);
}

}  // namespace arcsim::apiserver
