#include "sim/commands/check/refused_manifests.h"

#include <set>

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "core/runtime/await.h"
#include "core/runtime/clock.h"
#include "sim/findings/explanation.h"
#include "sim/history/redact.h"
#include "sim/setup/scenario_text.h"

namespace arcsim::check {
namespace {

bool IsArcManifest(const SharedJson& manifest) {
  const kube::Object object(manifest);
  return setup::BelongsToScaleSet(manifest) || names::IsControllerDeployment(object) ||
         names::IsScaleSetApi(object.api_version()) ||
         object.label(names::kPartOfLabel).starts_with("gha-rs") ||
         (object.kind() == kube::kCustomResourceDefinitions.kind &&
          Text(object.spec(), "group") == names::kGroup);
}

// The names by which the scale sets, the controllers and their pods refer to other objects.
class NamesInUse {
 public:
  explicit NamesInUse(const setup::Setup& setup) {
    for (const kube::Object& object : setup::ObjectsOf(setup)) {
      if (!setup::IsScaleSet(object) && !names::IsControllerDeployment(object)) continue;
      namespaces_.insert(object.ns());
      Collect(object.spec());
    }
  }

  bool Include(const kube::Object& object, bool namespaced) const {
    if (object.kind() == kube::kNamespaces.kind) return namespaces_.contains(object.name());
    return IsOneOf(object.kind(),
                   {"ConfigMap", "PersistentVolumeClaim", "PriorityClass", "RuntimeClass", "Secret",
                    "SecretProviderClass", "ServiceAccount", "StorageClass"}) &&
           names_.contains(object.name()) && (!namespaced || namespaces_.contains(object.ns()));
  }

 private:
  void Collect(const Json& value) {
    if (value.is_string()) names_.insert(AsText(value));
    for (const Json& item : AsItems(value)) Collect(item);
    for (const auto& [key, member] : AsEntries(value)) Collect(member);
  }

  std::set<std::string> namespaces_;
  std::set<std::string> names_;
};

class TrialCluster {
 public:
  explicit TrialCluster(const sim::WorldOptions& options) : world_(clock_, trace_, options) {
    // If it cannot start, the check itself will say so.
    static_cast<void>(RunToCompletion(clock_, world_.Start()));
  }

  Result<sim::Placement> Place(const SharedJson& manifest) {
    return world_.applier().Place(*manifest);
  }

  Status Apply(const SharedJson& manifest) {
    ARCSIM_ASSIGN(const sim::Placement place, Place(manifest));
    if (!place.key.ns.empty()) {
      const Json ns = setup::NamespaceManifest(place.key.ns);
      ARCSIM_TRY(
          RunToCompletion(clock_, world_.applier().CreateIfAbsent(world_.admin(), Share(ns))));
    }
    Status applied = RunToCompletion(clock_, world_.applier().Apply(world_.admin(), manifest));
    clock_.Settle();
    return applied;
  }

 private:
  VirtualClock clock_;
  Trace trace_{clock_};
  sim::World world_;
};

}  // namespace

void LeaveOutRefusedManifests(setup::Setup& setup) {
  if (std::ranges::all_of(setup.manifests, IsArcManifest)) return;
  const NamesInUse in_use(setup);
  TrialCluster cluster(setup.world);
  std::vector<SharedJson> refused;
  for (const SharedJson& manifest : std::exchange(setup.manifests, {})) {
    (IsArcManifest(manifest) || cluster.Apply(manifest).ok() ? setup.manifests : refused)
        .push_back(manifest);
  }
  for (const SharedJson& manifest : refused) {
    const kube::Object object(manifest);
    const Result<sim::Placement> place = cluster.Place(manifest);
    const Status again = cluster.Apply(manifest);
    if (!place.ok()) {
      setup.notes.push_back(fmt::format("{0} {1} is skipped: arcsim does not model {0} of {2}",
                                        object.kind(), object.name(), object.api_version()));
    } else if (again.ok() || in_use.Include(object, place->resource.namespaced)) {
      setup.manifests.push_back(manifest);
    } else {
      setup.notes.push_back(
          fmt::format("{} is skipped: ARC does not use it, and the API server refuses it: {}",
                      sim::KindAndName(object), sim::RedactText(again.message())));
    }
  }
}

}  // namespace arcsim::check
