#include "sim/findings/snapshot.h"

#include "controller/names/kinds.h"
#include "sim/findings/controller_pods.h"
#include "sim/findings/rbac.h"

namespace arcsim::sim {
namespace {

template <class View>
std::optional<View> FindView(const State& state, const kube::Resource& resource,
                             const kube::Key& key) {
  const kube::Object* object = state.Find(resource.kind, key);
  return object != nullptr ? std::optional(View(*object)) : std::nullopt;
}

// With an `owner`, only the objects that it controls.
template <class View>
std::vector<View> ListViews(const State& state, const kube::Resource& resource,
                            const kube::Object* owner = nullptr) {
  std::vector<View> views;
  for (const auto& [key, object] : state.objects(resource.kind)) {
    if (owner == nullptr || Text(object.controller(), "uid") == owner->uid())
      views.emplace_back(object);
  }
  return views;
}

}  // namespace

bool Snapshot::HasPassed(Duration duration, Time since) const {
  if (now_ - since >= duration) return true;
  if (duration < valid_until_ - since) valid_until_ = since + duration;
  return false;
}

bool Snapshot::IsRecent(Duration duration, Time since) const {
  return coverage_.taken ? *coverage_.taken - since < duration : !HasPassed(duration, since);
}

bool Snapshot::IsCurrent(const Occurrences* error) const {
  return error != nullptr && IsRecent(std::max(kMaxRetryInterval, error->cooldown), error->last);
}

std::vector<scaleset::ScaleSet> Snapshot::ScaleSets() const {
  return ListViews<scaleset::ScaleSet>(state_, names::kScaleSets);
}

std::vector<scaleset::Listener> Snapshot::Listeners() const {
  return ListViews<scaleset::Listener>(state_, names::kListeners);
}

std::vector<scaleset::RunnerSet> Snapshot::RunnerSetsOf(const kube::Object& scale_set) const {
  return ListViews<scaleset::RunnerSet>(state_, names::kRunnerSets, &scale_set);
}

std::vector<scaleset::Runner> Snapshot::RunnersOf(const kube::Object& runner_set) const {
  return ListViews<scaleset::Runner>(state_, names::kRunners, &runner_set);
}

const std::vector<kube::Object>& Snapshot::ControlledBy(const kube::Object& owner) const {
  if (controlled_.empty()) {
    for (const auto& [kind, objects] : state_.objects_by_kind()) {
      for (const auto& [key, object] : objects.sorted()) {
        if (Has(object.controller(), "uid"))
          controlled_[Text(object.controller(), "uid")].push_back(object);
      }
    }
  }
  return controlled_[owner.uid()];
}

std::optional<scaleset::Listener> Snapshot::ListenerOf(const kube::Object& scale_set) const {
  std::optional<scaleset::Listener> newest;
  for (const scaleset::Listener& listener : Listeners()) {
    if (listener.scale_set() != scale_set.key()) continue;
    if (!newest || listener.created() > newest->created()) newest = listener;
  }
  return newest;
}

std::optional<scaleset::Listener> Snapshot::FindListener(const kube::Key& key) const {
  return FindView<scaleset::Listener>(state_, names::kListeners, key);
}

std::optional<scaleset::RunnerSet> Snapshot::FindRunnerSet(const kube::Key& key) const {
  return FindView<scaleset::RunnerSet>(state_, names::kRunnerSets, key);
}

std::optional<scaleset::Runner> Snapshot::FindRunner(const kube::Key& key) const {
  return FindView<scaleset::Runner>(state_, names::kRunners, key);
}

std::optional<scaleset::Pod> Snapshot::FindPod(const kube::Key& key) const {
  return FindView<scaleset::Pod>(state_, kube::kPods, key);
}

const std::vector<scaleset::Pod>& Snapshot::ControllersFor(const kube::Object& object) const {
  const auto [pods, first_use] = controllers_.try_emplace(names::IsLegacyApi(object.api_version()));
  if (first_use) {
    for (const auto& [key, pod] : state_.controller_pods()) {
      if (RunsControllerFor(pod.spec(), object)) pods->second.emplace_back(pod);
    }
  }
  return pods->second;
}

bool Snapshot::IsGranted(const event::ApiRequest& request) const {
  const auto [granted, first_use] = granted_.try_emplace(
      {request.user, request.verb, request.group, ResourceOf(request), request.ns, request.name});
  if (first_use) granted->second = RbacAllows(state_, request);
  return granted->second;
}

}  // namespace arcsim::sim
