#include "controller/scaleset/objects/desired_state.h"

#include <limits>

#include <fmt/format.h>

#include "controller/names/hashes.h"
#include "controller/names/keys.h"
#include "controller/names/programs.h"
#include "controller/scaleset/api/typed.h"
#include "controller/scaleset/api/version.h"
#include "controller/scaleset/objects/metadata.h"

namespace arcsim::scaleset {
namespace {

// Those of these fields that `spec` has.
Json PickFields(const Json& spec, std::initializer_list<std::string_view> fields) {
  Json picked = Json::object();
  for (const std::string_view field : fields) {
    if (Has(spec, field)) picked[field] = At(spec, field);
  }
  return picked;
}

// ARC's hash covers even the unset fields of its Go types, and every minor release has added some.
// So a controller of another minor release finds the listener and the runner set out of date.
std::string SpecHash(const Settings& settings, const Json& spec) {
  return names::ContentHash(Json::array({MinorVersionOf(settings.build_version), spec}));
}

// A scale set's fields, and what its listener calls them.
constexpr std::pair<std::string_view, std::string_view> kRenamedForListener[] = {
    {"listenerMetrics", "metrics"},
    {"listenerTemplate", "template"},
    {"listenerServiceAccountMetadata", "serviceAccountMetadata"},
    {"listenerRoleMetadata", "roleMetadata"},
    {"listenerRoleBindingMetadata", "roleBindingMetadata"},
    {"listenerConfigSecretMetadata", "configSecretMetadata"},
};

}  // namespace

kube::Key ListenerKeyOf(const Settings& settings, const ScaleSet& scale_set) {
  std::string hashed = scale_set.ns();
  if (settings.traits.listener_name_hashes_url) {
    hashed += fmt::format("@{}@{}", scale_set.group(), scale_set.github().url());
  }
  return {settings.own_namespace, fmt::format("{}-{}{}", scale_set.name(), names::NameHash(hashed),
                                              names::kListenerSuffix)};
}

Result<DesiredState> DesiredState::Of(const Settings& settings, const ScaleSet& scale_set) {
  ARCSIM_ASSIGN(Json spec, TypedScaleSetSpec(scale_set.spec(), settings));
  return DesiredState(settings, scale_set, std::move(spec));
}

DesiredState::DesiredState(const Settings& settings, ScaleSet source, Json spec)
    : settings_(&settings),
      source_(std::move(source)),
      spec_(std::move(spec)),
      change_hash_(SpecHash(settings, Json::array({spec_, source_.labels()}))),
      listener_hash_(SpecHash(settings, spec_)),
      runner_set_hash_(SpecHash(
          settings,
          PickFields(spec_, {"githubConfigUrl", "githubConfigSecret", "runnerGroup",
                             "runnerScaleSetName", "proxy", "githubServerTLS", "template"}))),
      listener_key_(ListenerKeyOf(settings, source_)) {}

bool DesiredState::IsCurrentFor(const ScaleSet& scale_set) const {
  return scale_set.spec() == source_.spec() && scale_set.labels() == source_.labels();
}

Result<Json> DesiredState::NewRunnerSet(const ScaleSet& scale_set) const {
  const bool in_place = settings_->traits.updates_in_place;
  Json runner_set = in_place ? NewObject(scale_set.key(), scale_set)
                             : NewGeneratedObject(scale_set.name() + "-", scale_set);
  Json& metadata = runner_set["metadata"];
  ARCSIM_ASSIGN(metadata["labels"], ComponentLabels(*settings_, scale_set, "runner-set"));
  metadata["annotations"] = {
      {names::kGroupNameAnnotation, scale_set.annotation(names::kGroupNameAnnotation)},
      {names::kScaleSetNameAnnotation, scale_set.annotation(names::kScaleSetNameAnnotation)}};
  if (in_place) {
    metadata["annotations"][names::kGenerationAnnotation] = std::to_string(scale_set.generation());
  } else {
    metadata["annotations"][names::kSpecHashAnnotation] = runner_set_hash_;
  }
  ApplyResourceMeta(*settings_, At(scale_set.spec(), "ephemeralRunnerSetMetadata"), runner_set);

  Json runner_spec =
      PickFields(spec_, {"githubConfigUrl", "githubConfigSecret", "proxy", "vaultConfig",
                         "githubServerTLS", "ephemeralRunnerConfigSecretMetadata"});
  runner_spec["runnerScaleSetId"] = scale_set.id().value_or(0);
  runner_spec["metadata"] = Entries(spec_, "template", "metadata");
  runner_spec["spec"] = Entries(spec_, "template", "spec");

  Json& spec = runner_set["spec"] = PickFields(spec_, {"ephemeralRunnerMetadata"});
  spec["patchID"] = 0;
  spec["ephemeralRunnerSpec"] = std::move(runner_spec);
  return runner_set;
}

Result<Json> DesiredState::NewListener(const ScaleSet& scale_set,
                                       const RunnerSet& runner_set) const {
  Json listener = NewObject(listener_key_);
  Json& metadata = listener["metadata"];
  ARCSIM_ASSIGN(metadata["labels"],
                ComponentLabels(*settings_, scale_set, "runner-scale-set-listener"));
  if (!settings_->traits.updates_in_place) {
    metadata["annotations"] = {
        {names::kSpecHashAnnotation, listener_hash_},
        {names::kValuesHashAnnotation, scale_set.annotation(names::kValuesHashAnnotation)}};
  }
  ApplyResourceMeta(*settings_, At(scale_set.spec(), "autoscalingListener"), listener);

  Json& spec = listener["spec"] =
      PickFields(spec_, {"githubConfigUrl", "githubConfigSecret", "proxy", "githubServerTLS",
                         "vaultConfig", "listenerConfig"});
  for (const auto& [field, renamed] : kRenamedForListener) {
    if (Has(spec_, field)) spec[renamed] = At(spec_, field);
  }
  spec["runnerScaleSetId"] = scale_set.id().value_or(0);
  spec["autoscalingRunnerSetNamespace"] = scale_set.ns();
  spec["autoscalingRunnerSetName"] = scale_set.name();
  spec["ephemeralRunnerSetName"] = runner_set.name();
  spec["image"] = settings_->listener_image;
  for (const std::string& name : settings_->listener_pull_secrets) {
    spec["imagePullSecrets"].push_back(Json::object({{"name", name}}));
  }
  const std::int64_t min = Int(spec_, "minRunners");
  const std::int64_t max = Has(spec_, "maxRunners") ? Int(spec_, "maxRunners")
                                                    : std::numeric_limits<std::int32_t>::max();
  if (min != 0) spec["minRunners"] = min;
  if (max != 0) spec["maxRunners"] = max;
  return listener;
}

Result<const DesiredState*> DesiredStateCache::Get(const ScaleSet& scale_set) {
  const auto kept = states_.find(scale_set.key());
  if (kept != states_.end() && kept->second.IsCurrentFor(scale_set)) return &kept->second;
  ARCSIM_ASSIGN(DesiredState state, DesiredState::Of(settings_, scale_set));
  return &states_.insert_or_assign(scale_set.key(), std::move(state)).first->second;
}

}  // namespace arcsim::scaleset
