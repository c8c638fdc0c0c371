#include "controller/scaleset/reconcilers/scale_set_registration.h"

#include <algorithm>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/runtime/patches.h"
#include "controller/scaleset/objects/metadata.h"
#include "core/base/text.h"

namespace arcsim::scaleset {
namespace {

constexpr std::string_view kNoClientForUpdate =
    "Failed to initialize Actions service client for updating a existing runner scale set";

// Whether an annotation is missing, or differs from a spec field that is set.
bool IsStaleAnnotation(const ScaleSet& scale_set, std::string_view annotation,
                       std::string_view wanted) {
  return !Has(scale_set.annotations(), annotation) ||
         (!wanted.empty() && !EqualIgnoringCase(scale_set.annotation(annotation), wanted));
}

Json NameAnnotations(const actions::ScaleSet& registered) {
  return Json::object({{names::kScaleSetNameAnnotation, registered.name},
                       {names::kGroupNameAnnotation, registered.group_name}});
}

Task<Status> Annotate(Context& context, ScaleSet& scale_set, const Json& annotations) {
  return context.Patch(names::kScaleSets, scale_set,
                       runtime::SettingMetadata(scale_set, "annotations", annotations));
}

Task<Result<std::int64_t>> FindGroupId(Context& context, actions::Client& github,
                                       const ScaleSet& scale_set) {
  if (scale_set.group().empty()) co_return actions::kDefaultGroupId;
  ARCSIM_CO_ASSIGN(const actions::RunnerGroup group,
                   context.LogIfFailed("Failed to get runner group by name",
                                       co_await github.FindGroup(scale_set.group())));
  co_return group.id;
}

Task<Result<actions::ScaleSet>> FindOrCreateAtGitHub(Context& context, actions::Client& github,
                                                     const ScaleSet& scale_set) {
  actions::ScaleSet wanted{.name = scale_set.github_name()};
  ARCSIM_CO_ASSIGN(wanted.group_id, co_await FindGroupId(context, github, scale_set));
  ARCSIM_CO_ASSIGN(const std::optional<actions::ScaleSet> found,
                   context.LogIfFailed("Failed to get runner scale set from Actions service",
                                       co_await github.FindScaleSet(wanted.group_id, wanted.name)));
  if (found) co_return *found;

  wanted.labels = {wanted.name};
  if (context.traits.registers_extra_labels) {
    for (const std::string& label : scale_set.extra_labels()) {
      if (std::ranges::count(wanted.labels, label) == 0) wanted.labels.push_back(label);
    }
  }
  co_return context.LogIfFailed("Failed to create a new runner scale set on Actions service",
                                co_await github.CreateScaleSet(std::move(wanted)));
}

Task<Result<actions::ScaleSet>> UpdateAtGitHub(Context& context, actions::Client& github,
                                               std::int64_t id, actions::ScaleSet change) {
  co_return context.LogIfFailed("Failed to update runner scale set",
                                co_await github.UpdateScaleSet(id, std::move(change)));
}

// Creates the scale set at GitHub, or adopts one of the same name and runner group.
Task<Status> RegisterScaleSet(Context& context, ScaleSet& scale_set) {
  context.log.Info("Creating a new runner scale set");
  ARCSIM_CO_ASSIGN(
      const GitHubClient github,
      context.LogIfFailed(
          "Failed to initialize Actions service client for creating a new runner scale set",
          co_await context.github.ClientFor(scale_set.github())));
  ARCSIM_CO_ASSIGN(const actions::ScaleSet registered,
                   co_await FindOrCreateAtGitHub(context, *github, scale_set));
  github->SetScaleSetId(registered.id);
  context.log.Info("Created/Reused a runner scale set");

  Json annotations = NameAnnotations(registered);
  annotations[names::kScaleSetIdAnnotation] = std::to_string(registered.id);
  ARCSIM_CO_ASSIGN(const Json labels, UrlLabels(context.settings, scale_set.github().url()));
  Json patch = runtime::SettingMetadata(scale_set, "annotations", annotations);
  patch.update(runtime::SettingMetadata(scale_set, "labels", labels), /*merge_objects=*/true);
  if (context.traits.writes_scale_set_name && scale_set.wanted_name().empty()) {
    patch["spec"]["runnerScaleSetName"] = scale_set.name();
  }
  co_return context.LogIfFailed(
      "Failed to add runner scale set ID, name and runner group name as an annotation",
      co_await context.Patch(names::kScaleSets, scale_set, std::move(patch)));
}

Task<Status> ChangeRunnerGroup(Context& context, ScaleSet& scale_set) {
  context.log.Info("AutoScalingRunnerSet runner group changed. Updating the runner scale set.");
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   context.LogIfFailed(kNoClientForUpdate,
                                       co_await context.github.ClientFor(scale_set.github())));
  ARCSIM_CO_ASSIGN(const std::int64_t group, co_await FindGroupId(context, *github, scale_set));
  ARCSIM_CO_ASSIGN(const actions::ScaleSet registered,
                   co_await UpdateAtGitHub(context, *github, *scale_set.id(), {.group_id = group}));
  co_return context.LogIfFailed("Failed to update runner group name annotation",
                                co_await Annotate(context, scale_set, NameAnnotations(registered)));
}

Task<Status> RenameScaleSet(Context& context, ScaleSet& scale_set) {
  if (scale_set.wanted_name().empty()) {
    context.log.Info("Runner scale set name is not specified, skipping");
    co_return Status();
  }
  context.log.Info(
      "AutoScalingRunnerSet runner scale set name changed. Updating the runner scale set.");
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   context.LogIfFailed(kNoClientForUpdate,
                                       co_await context.github.ClientFor(scale_set.github())));
  ARCSIM_CO_ASSIGN(const actions::ScaleSet registered,
                   co_await UpdateAtGitHub(context, *github, *scale_set.id(),
                                           {.name = scale_set.wanted_name()}));
  const Json name = Json::object({{names::kScaleSetNameAnnotation, registered.name}});
  co_return context.LogIfFailed("Failed to update runner scale set name annotation",
                                co_await Annotate(context, scale_set, name));
}

}  // namespace

Task<Step> EnsureRegistered(Context& context, ScaleSet& scale_set) {
  if (scale_set.id().value_or(0) <= 0) co_return co_await RegisterScaleSet(context, scale_set);
  if (IsStaleAnnotation(scale_set, names::kGroupNameAnnotation, scale_set.group())) {
    co_return co_await ChangeRunnerGroup(context, scale_set);
  }
  if (IsStaleAnnotation(scale_set, names::kScaleSetNameAnnotation, scale_set.wanted_name())) {
    co_return co_await RenameScaleSet(context, scale_set);
  }
  co_return Step::Continue();
}

Task<Step> RegisterAgainIfMissing(Context& context, ScaleSet& scale_set) {
  constexpr std::string_view kCheckFailed =
      "Failed to confirm the runner scale set exists before creating the listener";
  ARCSIM_CO_ASSIGN(
      const GitHubClient github,
      context.LogIfFailed(kCheckFailed, co_await context.github.ClientFor(scale_set.github())));
  const Status found = (co_await github->GetScaleSet(*scale_set.id())).status();
  if (found.ok()) co_return Step::Continue();
  if (found.code() != 404) co_return context.LogIfFailed(kCheckFailed, found);
  context.log.Info(
      "Recorded runner scale set no longer exists on the Actions service. Registering it again "
      "before creating the listener");
  co_return co_await RegisterScaleSet(context, scale_set);
}

Task<Status> UnregisterScaleSet(Context& context, ScaleSet& scale_set) {
  const std::optional<std::int64_t> id = scale_set.id();
  if (!id) co_return Status();
  context.log.Info("Deleting the runner scale set from Actions service");
  ARCSIM_CO_ASSIGN(const GitHubClient github,
                   context.LogIfFailed(kNoClientForUpdate,
                                       co_await context.github.ClientFor(scale_set.github())));
  const Status deleted = co_await github->DeleteScaleSet(*id);
  if (!deleted.ok() &&
      (deleted.code() != 404 || !context.traits.ignores_missing_scale_set_on_delete)) {
    co_return deleted;
  }
  const Json forgotten = Json::object({{names::kScaleSetIdAnnotation, nullptr}});
  co_return context.LogIfFailed("Failed to patch autoscaling runner set with annotation removed",
                                co_await Annotate(context, scale_set, forgotten));
}

}  // namespace arcsim::scaleset
