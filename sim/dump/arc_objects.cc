#include "sim/dump/arc_objects.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"

namespace arcsim::dump {

const Json& PodSpecOf(const kube::Object& pod_or_deployment) {
  const Json& spec = pod_or_deployment.spec();
  return pod_or_deployment.kind() == kube::kPods.kind ? spec : At(spec, "template", "spec");
}

bool IsController(const kube::Object& object) {
  return names::RunsController(PodSpecOf(object)) || names::RunsLegacyController(PodSpecOf(object));
}

bool BelongsToArc(const kube::Object& object) {
  return names::IsArcApi(object.api_version()) ||
         names::IsArcApi(Text(object.controller(), "apiVersion")) || IsController(object) ||
         object.HasFinalizer(names::kCleanupFinalizer) ||
         (object.kind() == kube::kCustomResourceDefinitions.kind &&
          names::IsArcApi(Text(object.spec(), "group")));
}

std::vector<kube::Object> ControllersOf(const ClusterDump& dump, const kube::Resource& resource) {
  std::vector<kube::Object> controllers;
  for (const auto& [key, object] : dump.Of(resource)) {
    if (names::RunsController(PodSpecOf(object))) controllers.push_back(object);
  }
  return controllers;
}

std::string VersionOf(const kube::Object& controller) {
  for (const Json& container : Items(PodSpecOf(controller), "containers")) {
    const auto program =
        names::IdentifyProgram(Text(container, "image"), ToStrings(At(container, "command")),
                               ToStrings(At(container, "args")));
    if (program) return program->version;
  }
  return "";
}

std::set<std::string> ControllerNamespaces(const ClusterDump& dump) {
  std::set<std::string> namespaces;
  for (const kube::Resource* kind : {&kube::kPods, &kube::kDeployments}) {
    for (const kube::Object& controller : ControllersOf(dump, *kind))
      namespaces.insert(controller.ns());
  }
  for (const auto& [key, listener] : dump.Of(names::kListeners)) namespaces.insert(key.ns);
  return namespaces;
}

std::set<std::string> ScaleSetNamespaces(const ClusterDump& dump) {
  std::set<std::string> namespaces;
  for (const kube::Resource* kind : {&names::kScaleSets, &names::kRunnerSets, &names::kRunners}) {
    for (const auto& [key, object] : dump.Of(*kind)) namespaces.insert(key.ns);
  }
  for (const auto& [key, listener] : dump.Of(names::kListeners))
    namespaces.insert(scaleset::Listener(listener).scale_set().ns);
  return namespaces;
}

const kube::Object* RunnerSetFor(const ClusterDump& dump, std::string_view runner_name) {
  const std::string_view set_name = runner_name.substr(0, runner_name.rfind("-runner-"));
  if (set_name.size() == runner_name.size()) return nullptr;
  for (const auto& [key, set] : dump.Of(names::kRunnerSets)) {
    if (key.name == set_name) return &set;
  }
  return nullptr;
}

std::vector<kube::Object> BindingsWithoutScaleSet(const ClusterDump& dump) {
  std::vector<kube::Object> bindings;
  for (const auto& [key, binding] : dump.Of(kube::kRoleBindings)) {
    if (binding.label(names::kComponentLabel) != names::kManagerBindingComponent ||
        binding.IsBeingDeleted() || !dump.coverage.Lists(names::kScaleSets, key.ns))
      continue;
    const auto is_its_own = [&](const auto& scale_set) {
      return scaleset::ScaleSetKeyOf(scale_set.second) == scaleset::ScaleSetKeyOf(binding);
    };
    if (std::ranges::none_of(dump.Of(names::kScaleSets), is_its_own)) bindings.push_back(binding);
  }
  return bindings;
}

bool HasAnyJob(const scaleset::Runner& runner) {
  return runner.HasJob(true) || runner.HasJob(false);
}

}  // namespace arcsim::dump
