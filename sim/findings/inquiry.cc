#include "sim/findings/inquiry.h"

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::sim {
namespace {

bool IsLegacy(const kube::Object& object) {
  return object.api_version().starts_with("actions.summerwind.dev");
}

}  // namespace

bool Inquiry::HasPassed(Duration duration, Time since) const {
  if (now_ - since >= duration) return true;
  if (duration < valid_until_ - since) valid_until_ = since + duration;
  return false;
}

bool Inquiry::IsCurrent(const Trouble* trouble) const {
  return trouble != nullptr && !HasPassed(kLongestRetry, trouble->last);
}

std::vector<kube::Object> Inquiry::OwnedBy(const kube::Object& owner, std::string_view kind) const {
  std::vector<kube::Object> owned;
  for (const auto& [key, object] : state_.objects(kind)) {
    if (Text(object.controller(), "uid") == owner.uid()) owned.push_back(object);
  }
  return owned;
}

const kube::Object* Inquiry::ListenerOf(const kube::Object& scale_set) const {
  const kube::Object* newest = nullptr;
  for (const auto& [key, listener] : state_.objects("AutoscalingListener")) {
    if (ScaleSetOf(listener) != scale_set.key()) continue;
    if (newest == nullptr || listener.created() > newest->created()) newest = &listener;
  }
  return newest;
}

const std::vector<kube::Object>& Inquiry::ControllersFor(const kube::Object& object) const {
  const auto [pods, first_asked] = controllers_.try_emplace(IsLegacy(object));
  if (first_asked) {
    for (const auto& [key, pod] : state_.objects("Pod")) {
      if (RunsControllerFor(pod.spec(), object)) pods->second.push_back(pod);
    }
  }
  return pods->second;
}

const std::string& ScaleSetName(const kube::Object& scale_set) {
  const std::string& name = Text(scale_set.spec(), "runnerScaleSetName");
  return name.empty() ? scale_set.name() : name;
}

kube::Key ScaleSetOf(const kube::Object& listener) {
  return {Text(listener.spec(), "autoscalingRunnerSetNamespace"),
          Text(listener.spec(), "autoscalingRunnerSetName")};
}

bool RunsControllerFor(const Json& pod_spec, const kube::Object& object) {
  return std::ranges::any_of(Items(pod_spec, "containers"), [&](const Json& container) {
    return IsLegacy(object) ? Contains(Text(container, "image"), "actions-runner-controller")
                            : ContainsText(At(container, "args"), "--auto-scaling-runner-set-only");
  });
}

std::string FlagOf(const kube::Object& pod, std::string_view name) {
  const std::string prefix = fmt::format("--{}=", name);
  for (const Json& container : Items(pod.spec(), "containers")) {
    for (const Json& argument : Items(container, "args")) {
      if (AsText(argument).starts_with(prefix)) return AsText(argument).substr(prefix.size());
    }
  }
  return "";
}

}  // namespace arcsim::sim
