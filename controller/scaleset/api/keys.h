#pragma once

#include <string_view>

// The labels, annotations, finalizers and phases that ARC's objects carry.
namespace arcsim::scaleset {

inline constexpr std::string_view kPartOfLabel = "app.kubernetes.io/part-of";
inline constexpr std::string_view kComponentLabel = "app.kubernetes.io/component";
inline constexpr std::string_view kVersionLabel = "app.kubernetes.io/version";
inline constexpr std::string_view kScaleSetNameLabel = "actions.github.com/scale-set-name";
inline constexpr std::string_view kScaleSetNamespaceLabel =
    "actions.github.com/scale-set-namespace";
inline constexpr std::string_view kListenerNameLabel = "auto-scaling-listener-name";
inline constexpr std::string_view kListenerNamespaceLabel = "auto-scaling-listener-namespace";
inline constexpr std::string_view kRulesHashLabel = "role-policy-rules-hash";
inline constexpr std::string_view kSecretHashLabel = "secret-data-hash";
// Container hooks put it on the pods and Secrets that they make for a runner.
inline constexpr std::string_view kLinkedRunnerLabel = "runner-pod";

inline constexpr std::string_view kScaleSetIdAnnotation = "runner-scale-set-id";
inline constexpr std::string_view kScaleSetNameAnnotation =
    "actions.github.com/runner-scale-set-name";
inline constexpr std::string_view kGroupNameAnnotation = "actions.github.com/runner-group-name";
inline constexpr std::string_view kSpecHashAnnotation = "actions.github.com/runner-spec-hash";
inline constexpr std::string_view kValuesHashAnnotation = "actions.github.com/values-hash";
inline constexpr std::string_view kChangeHashAnnotation = "actions.github.com/change-hash";
inline constexpr std::string_view kPatchIdAnnotation = "actions.github.com/patch-id";

inline constexpr std::string_view kScaleSetFinalizer =
    "autoscalingrunnerset.actions.github.com/finalizer";
inline constexpr std::string_view kListenerFinalizer =
    "autoscalinglistener.actions.github.com/finalizer";
// On runner sets too.
inline constexpr std::string_view kRunnerFinalizer = "ephemeralrunner.actions.github.com/finalizer";
inline constexpr std::string_view kRegistrationFinalizer =
    "ephemeralrunner.actions.github.com/runner-registration-finalizer";
// On the chart's objects that teardown still needs.
inline constexpr std::string_view kCleanupFinalizer = "actions.github.com/cleanup-protection";

inline constexpr std::string_view kPending = "Pending";
inline constexpr std::string_view kRunning = "Running";
inline constexpr std::string_view kSucceeded = "Succeeded";
inline constexpr std::string_view kFailed = "Failed";
inline constexpr std::string_view kOutdated = "Outdated";

inline constexpr std::string_view kRunnerContainer = "runner";
inline constexpr std::string_view kListenerContainer = "listener";

}  // namespace arcsim::scaleset
