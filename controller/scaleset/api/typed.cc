#include "controller/scaleset/api/typed.h"

#include "core/types/round_trip.h"

namespace arcsim::scaleset {
namespace {

bool HoldsResourceMeta(std::string_view field) {
  return field.ends_with("Metadata") || field == "autoscalingListener";
}

bool IsKnownField(std::string_view field, const Settings& settings) {
  if (HoldsResourceMeta(field)) return settings.traits.applies_resource_meta;
  if (field == "vaultConfig") return settings.traits.secret_resolver;
  if (field == "runnerScaleSetLabels") return settings.traits.registers_extra_labels;
  if (field == "listenerConfig") return settings.traits.updates_in_place;
  if (field == "listenerMetrics") return settings.config_keys != ConfigKeys::kCamelCase;
  return true;
}

bool IsEmptyTextOrList(const Json& value) {
  return value.is_string() ? AsText(value).empty() : value.is_array() && value.empty();
}

// For nested structs whose strings and lists are all `omitempty`.
Json WithoutEmptyFields(const Json& value) {
  if (!value.is_object()) return value;
  Json kept = Json::object();
  for (const auto& [key, field] : AsEntries(value)) {
    if (!IsEmptyTextOrList(field)) kept[key] = WithoutEmptyFields(field);
  }
  return kept;
}

// For a struct of `omitempty` maps.
Json WithoutEmptyMaps(const Json& value) {
  Json kept = Json::object();
  for (const auto& [key, map] : AsEntries(value)) {
    if (!map.empty()) kept[key] = map;
  }
  return kept;
}

// Leaves pod templates as they are.
Json TypedFields(const Json& spec, const Settings& settings) {
  Json typed = Json::object();
  for (const auto& [field, value] : AsEntries(spec)) {
    if (!IsKnownField(field, settings) || IsEmptyTextOrList(value)) continue;
    if (HoldsResourceMeta(field) || field == "listenerMetrics") {
      typed[field] = WithoutEmptyMaps(value);
    } else if (field == "proxy" || field == "vaultConfig" || field == "githubServerTLS") {
      typed[field] = WithoutEmptyFields(value);
    } else {
      typed[field] = value;
    }
  }
  return typed;
}

Status RoundTripTemplate(Json& pod_template) {
  if (pod_template.is_null()) pod_template = Json::object();
  static const types::Type& type = types::Named("core.v1.PodTemplateSpec");
  return types::RoundTrip(type, pod_template);
}

}  // namespace

Result<Json> TypedScaleSetSpec(const Json& spec, const Settings& settings) {
  Json typed = TypedFields(spec, settings);
  ARCSIM_TRY(RoundTripTemplate(typed["template"]));
  if (Has(typed, "listenerTemplate")) ARCSIM_TRY(RoundTripTemplate(typed["listenerTemplate"]));
  return typed;
}

Result<Json> TypedRunnerSpec(const Json& spec, const Settings& settings) {
  Json typed = TypedFields(spec, settings);
  Json pod_template = Json::object();
  for (const std::string_view part : {"metadata", "spec"}) {
    pod_template[part] = std::move(typed[part]);
  }
  ARCSIM_TRY(RoundTripTemplate(pod_template));
  for (const std::string_view part : {"metadata", "spec"}) {
    typed[part] = Has(pod_template, part) ? std::move(pod_template[part]) : Json::object();
  }
  return typed;
}

}  // namespace arcsim::scaleset
