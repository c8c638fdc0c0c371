#include "sim/history/state.h"

#include "controller/names/programs.h"
#include "core/kube/resource.h"

namespace arcsim::sim {
namespace {

template <class Held>
void KeepUnlessRemoved(std::map<std::int64_t, Held>& held, const Held& latest) {
  if (latest.removed) {
    held.erase(latest.id);
  } else {
    held[latest.id] = latest;
  }
}

}  // namespace

kube::Object Latest(const event::ObjectChanged& change) {
  return kube::Object(change.after != nullptr ? change.after : change.before);
}

State::State(Trace& trace)
    : subscription_(trace.Subscribe([this](Time /*now*/, const event::Any& happened) {
        if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
          Note(*change);
        } else if (const auto* job = std::get_if<event::Job>(&happened)) {
          jobs_.Put(*job);
        } else if (const auto* runner = std::get_if<event::Runner>(&happened)) {
          KeepUnlessRemoved(runners_, *runner);
        } else if (const auto* scale_set = std::get_if<event::ScaleSet>(&happened)) {
          KeepUnlessRemoved(scale_sets_, *scale_set);
        }
      })) {}

const kube::ObjectSet& State::OfKind(std::string_view kind) const {
  static const kube::ObjectSet none;
  const auto found = objects_.find(kind);
  return found != objects_.end() ? found->second : none;
}

void State::NotePod(const kube::Object& pod, const event::ObjectChanged& change) {
  const kube::Key key = pod.key();
  const bool was = controller_pods_.erase(key) > 0;
  if (change.after == nullptr) return;
  const bool same =
      change.before != nullptr &&
      At(*change.before, "spec", "containers").IsSharedWith(At(pod.spec(), "containers"));
  if (same ? was : names::RunsController(pod.spec()) || names::RunsLegacyController(pod.spec()))
    controller_pods_.emplace(key, pod);
}

void State::Note(const event::ObjectChanged& change) {
  const kube::Object object = Latest(change);
  const std::string& kind = object.kind();
  if (kind == kube::kPods.kind) NotePod(object, change);
  if (change.after == nullptr) {
    objects_[kind].Remove(object);
    return;
  }
  objects_[kind].Put(object);
  if (kind == kube::kCustomResourceDefinitions.kind) {
    custom_kinds_[Text(object.spec(), "names", "kind")] = Text(object.spec(), "names", "plural");
  }
}

}  // namespace arcsim::sim
