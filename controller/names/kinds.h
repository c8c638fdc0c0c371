#pragma once

#include <string>
#include <string_view>

#include "core/kube/resource.h"

// ARC's API groups, and the kinds in them.
namespace arcsim::names {

inline constexpr std::string_view kGroup = "actions.github.com";
inline constexpr std::string_view kLegacyGroup = "actions.summerwind.dev";
// The only version of either group.
inline constexpr std::string_view kVersion = "v1alpha1";

inline kube::Resource ResourceIn(std::string_view group, std::string plural, std::string kind) {
  return {std::string(group), std::string(kVersion), std::move(plural), std::move(kind)};
}

inline const auto kScaleSets = ResourceIn(kGroup, "autoscalingrunnersets", "AutoscalingRunnerSet");
inline const auto kListeners = ResourceIn(kGroup, "autoscalinglisteners", "AutoscalingListener");
inline const auto kRunnerSets = ResourceIn(kGroup, "ephemeralrunnersets", "EphemeralRunnerSet");
inline const auto kRunners = ResourceIn(kGroup, "ephemeralrunners", "EphemeralRunner");

inline const auto kLegacyDeployments =
    ResourceIn(kLegacyGroup, "runnerdeployments", "RunnerDeployment");
inline const auto kLegacyReplicaSets =
    ResourceIn(kLegacyGroup, "runnerreplicasets", "RunnerReplicaSet");
inline const auto kLegacyRunners = ResourceIn(kLegacyGroup, "runners", "Runner");

// Whether an object's `apiVersion` is in kGroup, in kLegacyGroup, or in either.
bool IsScaleSetApi(std::string_view api_version);
bool IsLegacyApi(std::string_view api_version);
bool IsArcApi(std::string_view api_version);

// Whether this is the kind, or the plural name, of an EphemeralRunner or a legacy Runner.
bool IsRunnerKind(std::string_view kind);
bool IsRunnerResource(std::string_view plural);

// The path of a legacy admission webhook. `action` is "mutate" or "validate".
std::string LegacyWebhookPath(std::string_view action, const kube::Resource& resource);

}  // namespace arcsim::names
