// Why a scale set has no listener that is polling GitHub.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/names/programs.h"
#include "core/base/text.h"
#include "sim/findings/causes/causes.h"
#include "sim/findings/controller_pods.h"

namespace arcsim::sim {
namespace {

Explanation ExplainOutdated(const Snapshot& snapshot, const scaleset::ScaleSet& scale_set) {
  const std::string object = KindAndName(scale_set);
  // From 0.15.0 it keeps its runner set, which has the scale set's own name.
  const bool parked = snapshot.FindRunnerSet(scale_set.key()).has_value();
  const Explanation too_old(
      {"runner-image-too-old", object, {{"image", scale_set.runner_image()}}},
      parked ? Remedy{"change-runner-template"} : Remedy{"update-outdated-image"});
  return too_old.LeadingTo(parked ? Cause{"scale-set-parked", object}
                                  : Cause{"scale-set-outdated", object});
}

Explanation ExplainNoListener(const Snapshot& snapshot, const scaleset::ScaleSet& scale_set) {
  Explanation why = ExplainNotReconciled(snapshot, scale_set);
  const auto drains = [](const kube::Object& pod) {
    return FlagOf(pod, "update-strategy") == "eventual";
  };
  if (!why.inconclusive || std::ranges::none_of(snapshot.ControllersFor(scale_set), drains))
    return why;
  for (const scaleset::RunnerSet& set : snapshot.RunnerSetsOf(scale_set)) {
    if (set.counts().pending + set.counts().running > 0) {
      return {{"update-waits-for-runners", KindAndName(set)}, {"drain-or-update-immediately"}};
    }
  }
  return why;
}

// Whether a scale set with no AutoscalingListener in sight is known to have none. A dump without
// that kind can still show that no listener's pod is beside the controller.
bool IsKnownToHaveNoListener(const Snapshot& snapshot, const scaleset::ScaleSet& scale_set) {
  const Coverage& coverage = snapshot.coverage();
  if (coverage.Lists(names::kListeners)) return true;
  const auto& controllers = snapshot.ControllersFor(scale_set);
  if (controllers.empty()) return false;
  if (coverage.Lists(names::kListeners, controllers.front().ns())) return true;
  return std::ranges::none_of(snapshot.state().objects(kube::kPods.kind), [&](const auto& pod) {
    return names::IsListenerPodName(pod.first.name) &&
           scaleset::ScaleSetKeyOf(pod.second) == scale_set.key();
  });
}

// While a listener restarts, its pod is missing or starting most of the time. So how the last pod
// ended says more than the present state does.
std::optional<Explanation> ExplainListenerRestarting(const Snapshot& snapshot,
                                                     const kube::Key& listener) {
  const Termination* last = snapshot.lifecycles().LastTermination(listener);
  if (last == nullptr || last->streak < 3) return std::nullopt;
  // However long ago a dump was taken, a pod that was starting then was the next in the streak.
  const auto pod = snapshot.FindPod(listener);
  const bool dumped_between_runs = snapshot.coverage().is_dump() && pod &&
                                   pod->phase() != names::kRunning &&
                                   pod->created() - last->time < kMaxNormalDelay;
  if (!dumped_between_runs && !snapshot.IsRecent(kMaxNormalDelay, last->time)) return std::nullopt;
  return ExplainTermination(snapshot, *last)
      .LeadingTo({"listener-restarting",
                  KindAndName(names::kListeners.kind, listener),
                  {{"listener", listener.name}}});
}

Explanation ExplainNoPollReply(const Snapshot& snapshot, const scaleset::Pod& pod,
                               const std::string& scale_set) {
  if (auto why = ExplainFailingCalls(snapshot, scale_set)) return *std::move(why);
  if (const RepeatedError* error = snapshot.errors().LastError(pod.key());
      snapshot.IsCurrent(error)) {
    if (const auto listener = snapshot.FindListener(pod.key());
        listener && Contains(error->message, "active session")) {
      return ExplainSessionConflict(snapshot, *listener)
          .LeadingTo({"program-error", KindAndName(pod), {{"error", error->message}}});
    }
    return ExplainError({"program-error", KindAndName(pod)}, *error);
  }
  if (snapshot.IsRecent(kMaxNormalDelay, RunningSince(pod)))
    return Inconclusive({"pod-starting", KindAndName(pod)}, {"wait-or-pre-pull-image"});
  return {{"listener-stopped-polling", KindAndName(pod)}, {"delete-listener-pod"}};
}

// Nothing if it is polling.
std::optional<Explanation> ExplainListener(const Snapshot& snapshot,
                                           const scaleset::Listener& listener,
                                           const std::string& scale_set) {
  if (auto why = ExplainListenerRestarting(snapshot, listener.key())) return why;
  const std::string object = KindAndName(listener);
  const auto pod = snapshot.FindPod(listener.key());
  if (!pod && !snapshot.coverage().Lists(kube::kPods, listener.ns())) return std::nullopt;
  if (!pod)
    return ExplainNotReconciled(snapshot, listener).LeadingTo({"listener-has-no-pod", object});
  if (const auto why = ExplainPodNotRunning(snapshot, *pod))
    return why->LeadingTo({"listener-not-running", object});

  const std::optional<Time>& answered = snapshot.errors().ActivityOf(scale_set).last_answer;
  if (answered && snapshot.IsRecent(kMaxNormalDelay, *answered)) return std::nullopt;
  return ExplainNoPollReply(snapshot, *pod, scale_set)
      .LeadingTo({"listener-gets-no-answer", object, {{"listener", listener.name()}}});
}

}  // namespace

std::optional<Explanation> ExplainListenerNotPolling(const Snapshot& snapshot,
                                                     const scaleset::ScaleSet& scale_set) {
  const std::string object = KindAndName(scale_set);
  const auto& deletions = snapshot.lifecycles().deletions();
  if (const auto* deletion = FindIn(deletions, {scale_set.kind(), scale_set.key()})) {
    return ExplainScaleSetDeleted(snapshot, *deletion).LeadingTo({"scale-set-terminating", object});
  }
  if (scale_set.phase() == names::kOutdated) return ExplainOutdated(snapshot, scale_set);
  if (scale_set.annotation(names::kScaleSetIdAnnotation).empty()) {
    return ExplainNotReconciled(snapshot, scale_set)
        .LeadingTo({"scale-set-not-registered", object});
  }
  if (const auto listener = snapshot.ListenerOf(scale_set)) {
    return ExplainListener(snapshot, *listener, scale_set.github_name());
  }
  // Some releases restart a listener by deleting the AutoscalingListener and creating it again.
  for (const auto& [id, deletion] : deletions) {
    if (scaleset::Listener(deletion.object).scale_set() != scale_set.key()) continue;
    if (auto why = ExplainListenerRestarting(snapshot, id.second)) return why;
  }
  if (!IsKnownToHaveNoListener(snapshot, scale_set)) return std::nullopt;
  return ExplainNoListener(snapshot, scale_set).LeadingTo({"no-listener", object});
}

std::optional<Explanation> ExplainListenerAbandoned(const Snapshot& snapshot,
                                                    const scaleset::Listener& listener,
                                                    const std::string& error) {
  const kube::Object* scale_set =
      snapshot.state().Find(names::kScaleSets.kind, listener.scale_set());
  const bool is_replaced =
      scale_set != nullptr ? snapshot.ListenerOf(*scale_set)->key() != listener.key()
                           : snapshot.coverage().Lists(names::kScaleSets, listener.scale_set().ns);
  const std::string& image = Text(listener.spec(), "image");
  const auto& controllers = snapshot.ControllersFor(listener);
  const auto runs_same_image = [&](const scaleset::Pod& controller) {
    return Has(FindItem(At(controller.spec(), "containers"), "image", image));
  };
  if (is_replaced && !controllers.empty() && std::ranges::none_of(controllers, runs_same_image)) {
    return Explanation({"listener-orphaned", KindAndName(listener), {{"image", image}}},
                       {"delete-older-listener", {{"listener", KindAndName(listener)}}});
  }
  if (!Contains(error, "No runner scale set found")) return std::nullopt;
  for (const auto& [id, deletion] : snapshot.lifecycles().deletions()) {
    if (id.first != names::kScaleSets.kind || id.second == listener.scale_set()) continue;
    const scaleset::ScaleSet other(deletion.object);
    if (other.id() == listener.scale_set_id() && other.github().url() == listener.github().url()) {
      return Explanation({"scale-set-deleted-by-other-install", KindAndName(other)},
                         {"reinstall-lost-scale-set"});
    }
  }
  return std::nullopt;
}

Explanation ExplainSessionConflict(const Snapshot& snapshot, const scaleset::Listener& listener) {
  for (const scaleset::Listener& other : snapshot.Listeners()) {
    if (other.key() == listener.key() || other.scale_set_id() != listener.scale_set_id() ||
        other.github().url() != listener.github().url()) {
      continue;
    }
    const std::string scale_set = KindAndName(names::kScaleSets.kind, other.scale_set());
    if (other.scale_set() != listener.scale_set())
      return {{"scale-set-claimed-twice", scale_set}, {"rename-scale-set"}};
    const scaleset::Listener& older = other.created() < listener.created() ? other : listener;
    return {{"two-listeners", scale_set},
            {"delete-older-listener", {{"listener", KindAndName(older)}}}};
  }
  const Explanation held({"session-held-elsewhere", KindAndName(listener)}, {"wait-for-session"});
  const Termination* last = snapshot.lifecycles().LastTermination(listener.key());
  return last != nullptr ? WithInterruption(snapshot, listener.key(), last->streak_began, held)
                         : held;
}

}  // namespace arcsim::sim
