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

const State::Objects& State::objects(std::string_view kind) const {
  static const Objects none;
  if (kind == kube::kEvents.kind) SortEvents();
  const auto found = objects_.find(kind);
  return found != objects_.end() ? found->second : none;
}

const std::map<std::string, State::Objects, TextLess>& State::objects_by_kind() const {
  SortEvents();
  return objects_;
}

void State::SortEvents() const {
  if (unsorted_events_.empty()) return;
  Objects& sorted = objects_.at(kube::kEvents.kind);
  for (const auto& [key, event] : std::exchange(unsorted_events_, {})) {
    sorted.insert_or_assign(event.key(), event);
  }
}

const kube::Object* State::Find(std::string_view kind, const kube::Key& key) const {
  const Objects& of_kind = objects(kind);
  const auto found = of_kind.find(key);
  return found != of_kind.end() ? &found->second : nullptr;
}

void State::NotePod(const kube::Key& key, const event::ObjectChanged& change) {
  const kube::Object pod = Latest(change);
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
  Objects& of_kind = objects_[kind];
  if (kind == kube::kEvents.kind) {
    unsorted_events_.erase(object);
    if (change.after != nullptr) {
      unsorted_events_.emplace(object, object);
      return;
    }
  }
  kube::Key key = object.key();
  if (kind == kube::kPods.kind) NotePod(key, change);
  if (change.after == nullptr) {
    of_kind.erase(key);
    return;
  }
  of_kind.insert_or_assign(std::move(key), object);
  if (kind == kube::kCustomResourceDefinitions.kind) {
    custom_kinds_[Text(object.spec(), "names", "kind")] = Text(object.spec(), "names", "plural");
  }
}

}  // namespace arcsim::sim
