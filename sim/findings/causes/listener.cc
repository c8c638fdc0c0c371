// Why a scale set hears of no jobs.

#include <fmt/format.h>

#include "controller/names/keys.h"
#include "sim/findings/causes/causes.h"

namespace arcsim::sim {
namespace {

Explanation WhyOutdated(const kube::Object& scale_set) {
  const Json& containers = At(scale_set.spec(), "template", "spec", "containers");
  return {{Mention(scale_set) + " is Outdated, and so has no listener",
           fmt::format("a runner exited with code 7, which says that GitHub finds {} too old",
                       Text(FindItem(containers, "name", "runner"), "image"))},
          "use a newer runner image; any change of the spec starts the scale set again"};
}

Explanation WhyNoListener(const Inquiry& inquiry, const kube::Object& scale_set) {
  Explanation why = WhyUnattended(inquiry, scale_set);
  const auto drains = [](const kube::Object& pod) {
    return FlagOf(pod, "update-strategy") == "eventual";
  };
  if (!why.tentative || std::ranges::none_of(inquiry.ControllersFor(scale_set), drains)) return why;
  for (const kube::Object& set : inquiry.OwnedBy(scale_set, "EphemeralRunnerSet")) {
    if (Int(set.status(), "pendingEphemeralRunners") +
            Int(set.status(), "runningEphemeralRunners") >
        0) {
      return {{fmt::format("the update strategy `eventual` waits until {} has no runners",
                           Mention(set))},
              "let its jobs end and delete its idle runners, or use the strategy `immediate`"};
    }
  }
  return why;
}

// Its pod is there and gone by turns, so its last ending tells more than its present state.
std::optional<Explanation> WhyRestarting(const Inquiry& inquiry, const kube::Key& pod) {
  const Ending* ending = inquiry.lives().LastEnding(pod);
  if (ending == nullptr || ending->streak < 3 || inquiry.HasPassed(kLongestQuiet, ending->time)) {
    return std::nullopt;
  }
  return WhyEnded(inquiry, pod, *ending)
      .Behind(fmt::format("the listener {} keeps restarting", pod.name));
}

std::optional<Explanation> WhySilent(const Inquiry& inquiry, const kube::Object& listener,
                                     const std::string& scale_set) {
  if (auto why = WhyRestarting(inquiry, listener.key())) return why;
  const kube::Object* pod = inquiry.state().Find("Pod", listener.key());
  if (pod == nullptr)
    return WhyUnattended(inquiry, listener).Behind(Mention(listener) + " has no pod");
  if (const auto why = WhyNotRunning(inquiry, *pod))
    return why->Behind("the listener is not running");

  const std::optional<Time>& heard = inquiry.evidence().TrafficOf(scale_set).heard;
  if (heard && !inquiry.HasPassed(kLongestQuiet, *heard)) return std::nullopt;
  Explanation why{{"it has stopped polling"}, "delete the listener's pod"};
  if (auto failing = WhyCallsFail(inquiry, scale_set)) {
    why = *std::move(failing);
  } else if (const Trouble* error = inquiry.evidence().LastError(pod->key());
             inquiry.IsCurrent(error)) {
    why = FromError("it", *error);
  }
  return why.Behind(
      fmt::format("the listener {} is running, but hears nothing from GitHub", pod->name()));
}

}  // namespace

std::optional<Explanation> WhyDeaf(const Inquiry& inquiry, const kube::Object& scale_set) {
  if (const auto* deletion =
          FindIn(inquiry.lives().deletions(), {scale_set.kind(), scale_set.key()})) {
    return WhyDeleted(inquiry, *deletion).Behind("its scale set is Terminating");
  }
  if (Text(scale_set.status(), "phase") == "Outdated") return WhyOutdated(scale_set);
  if (scale_set.annotation(names::kScaleSetIdAnnotation).empty()) {
    return WhyUnattended(inquiry, scale_set)
        .Behind(Mention(scale_set) + " is not registered with GitHub");
  }
  if (const kube::Object* listener = inquiry.ListenerOf(scale_set)) {
    return WhySilent(inquiry, *listener, ScaleSetName(scale_set));
  }
  for (const auto& [id, deletion] : inquiry.lives().deletions()) {
    if (ScaleSetOf(deletion.object) != scale_set.key()) continue;
    if (auto why = WhyRestarting(inquiry, id.second)) return why;
  }
  return WhyNoListener(inquiry, scale_set).Behind(Mention(scale_set) + " has no listener");
}

Explanation WhoHoldsSession(const Inquiry& inquiry, const kube::Object& listener) {
  for (const auto& [key, other] : inquiry.state().objects("AutoscalingListener")) {
    const auto shares = [&](const char* field) {
      return At(other.spec(), field) == At(listener.spec(), field);
    };
    if (key == listener.key() || !shares("runnerScaleSetId") || !shares("githubConfigUrl"))
      continue;
    if (ScaleSetOf(other) == ScaleSetOf(listener)) {
      const kube::Object& older = other.created() < listener.created() ? other : listener;
      return {{"the scale set has two listeners, as ARC leaves the old one behind when runnerGroup "
               "or githubConfigUrl changes"},
              "delete " + Mention(older)};
    }
    return {
        {fmt::format(
            "AutoscalingRunnerSet {} claims the same scale set, and its listener has the session",
            ScaleSetOf(other).ToString())},
        "give each install its own runnerScaleSetName or runnerGroup"};
  }
  return {
      {"an earlier listener ended without closing its session, or one in another cluster has it"},
      "wait for GitHub to let the session lapse, and run one listener for each scale set"};
}

}  // namespace arcsim::sim
