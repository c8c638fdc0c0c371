#include "sim/scenario/known_names.h"

#include <utility>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {

KnownNames::KnownNames(World& world, const std::vector<Json>& helm_inputs)
    : subscription_(world.trace().Subscribe(
          [this](Time /*now*/, const event::Any& happened) { Observe(happened); })) {
  AddFixedNames();
  for (const kube::Resource& resource : world.api_server().Resources()) AddResource(resource);
  for (const auto& [kind, objects] : world.state().objects_by_kind()) {
    for (const auto& [key, object] : objects.sorted()) AddObject(object);
  }
  for (const Json& input : helm_inputs) {
    Add(NameKind::kNamespace, Text(input, "namespace"));
    if (Has(input, "values", "githubConfigUrl")) AddScaleSet(Text(input, "name"));
    AddNamesWithin(At(input, "values"));
  }
}

void KnownNames::Add(NameKind kind, std::string_view name) {
  auto& names = names_[kind];
  if (!name.empty() && !names.contains(name)) names.emplace(name);
}

Strings KnownNames::Of(NameKind kind) const {
  const auto found = names_.find(kind);
  return found == names_.end() ? Strings() : Strings(found->second.begin(), found->second.end());
}

// A scrape cannot tell of these metrics, because one that has no series yet is not written out.
void KnownNames::AddFixedNames() {
  for (const char* name :
       {"assigned_jobs", "running_jobs", "registered_runners", "busy_runners", "idle_runners",
        "min_runners", "max_runners", "desired_runners", "started_jobs_total",
        "completed_jobs_total", "controller_running_listeners"}) {
    Add(NameKind::kMetric, fmt::format("gha_{}", name));
  }
  for (const char* phase : {"pending", "running", "failed", "succeeded", "outdated"})
    Add(NameKind::kMetric, fmt::format("gha_controller_{}_ephemeral_runners", phase));
  for (const char* span : {"startup", "execution"}) {
    for (const char* part : {"bucket", "sum", "count"})
      Add(NameKind::kMetric, fmt::format("gha_job_{}_duration_seconds_{}", span, part));
  }
  for (const char* label :
       {"enterprise", "organization", "repository", "name", "namespace", "job_name", "event_name",
        "job_result", "job_workflow_ref", "job_workflow_name", "job_workflow_target", "runner_id",
        "runner_name", "le"}) {
    Add(NameKind::kMetricLabel, label);
  }
  for (const std::string_view label :
       {names::kScaleSetNameLabel, names::kScaleSetNamespaceLabel, names::kEnterpriseLabel,
        names::kOrganizationLabel, names::kRepositoryLabel, names::kWatchedNamespaceLabel,
        names::kRunnerPodLabel, names::kLinkedRunnerLabel}) {
    Add(NameKind::kLabelKey, label);
  }
  for (const std::string_view container :
       {names::kControllerContainer, names::kListenerContainer, names::kRunnerContainer}) {
    Add(NameKind::kContainer, container);
  }
}

void KnownNames::AddMetrics(const std::vector<Json>& samples) {
  const Json* previous = nullptr;
  for (const Json& sample : samples) {
    // The buckets of a histogram share their name, and the names of their labels.
    const Json* name = &At(sample, "name");
    if (std::exchange(previous, name) == name) continue;
    Add(NameKind::kMetric, Text(sample, "name"));
    for (const auto& [key, value] : Entries(sample, "labels")) Add(NameKind::kMetricLabel, key);
  }
}

void KnownNames::Observe(const event::Any& happened) {
  if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
    Add(NameKind::kUser, request->user);
    // What was served is known already, but a refused request may name something that is not.
    if (request->code / 100 == 2) return;
    Add(NameKind::kNamespace, request->ns);
    Add(NameKind::kApiGroup, request->group);
    Add(NameKind::kResource, request->resource);
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->after == nullptr) return;
    const auto differs = [&](const auto&... path) {
      return At(*change->before, path...) != At(*change->after, path...);
    };
    if (change->before == nullptr || differs("metadata", "labels") || differs("spec"))
      AddObject(kube::Object(change->after));
  } else if (const auto* job = std::get_if<event::Job>(&happened)) {
    for (const std::string& label : job->runs_on) Add(NameKind::kRunsOn, label);
  } else if (const auto* scale_set = std::get_if<event::ScaleSet>(&happened)) {
    AddScaleSet(scale_set->name);
    for (const std::string& label : scale_set->labels) Add(NameKind::kRunsOn, label);
  }
}

void KnownNames::AddObject(const kube::Object& object) {
  for (const auto& [key, value] : AsEntries(object.labels())) Add(NameKind::kLabelKey, key);
  const std::string& kind = object.kind();
  const Json& spec = object.spec();
  if (kind == kube::kCustomResourceDefinitions.kind) {
    for (const Json& version : Items(spec, "versions"))
      AddResource({Text(spec, "group"), Text(version, "name"), Text(spec, "names", "plural")});
    return;
  }
  // Each of these repeats the template of its runner set, and there is one for every job.
  if (kind != names::kRunners.kind) AddNamesWithin(spec);
  if (kind == names::kScaleSets.kind) AddScaleSet(object.name());
  if (kind == kube::kNamespaces.kind) Add(NameKind::kNamespace, object.name());
  if (kind == kube::kServiceAccounts.kind) {
    Add(NameKind::kServiceAccount, object.name());
    Add(NameKind::kUser, UserNameOf(object.key()));
  }
}

void KnownNames::AddNamesWithin(const Json& value) {
  for (const Json& item : AsItems(value)) AddNamesWithin(item);
  for (const auto& [name, part] : AsEntries(value)) {
    const std::string_view key = name;
    if (key == "runnerScaleSetName") AddScaleSet(AsText(part));
    if (key == "labels" || key.ends_with("Labels")) {
      // Kubernetes' labels are a map, and GitHub's are a list.
      for (const auto& [label, text] : AsEntries(part)) Add(NameKind::kLabelKey, label);
      for (const Json& label : AsItems(part)) Add(NameKind::kRunsOn, AsText(label));
    } else if (key == "containers" || key.ends_with("Containers")) {
      for (const Json& container : AsItems(part))
        Add(NameKind::kContainer, Text(container, "name"));
    } else if (part.is_structured()) {
      AddNamesWithin(part);
    }
  }
}

void KnownNames::AddScaleSet(std::string_view name) {
  Add(NameKind::kScaleSet, name);
  Add(NameKind::kRunsOn, name);
}

void KnownNames::AddResource(const kube::Resource& resource) {
  Add(NameKind::kApiGroup, resource.group);
  Add(NameKind::kApiVersion, resource.api_version());
  Add(NameKind::kResource, resource.plural);
}

}  // namespace arcsim::sim
