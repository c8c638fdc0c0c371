#pragma once

#include <string_view>

// The labels, annotations, finalizers, phases and container names that ARC's objects carry.
namespace arcsim::names {

// Kubernetes' recommended labels.
inline constexpr std::string_view kNameLabel = "app.kubernetes.io/name";
inline constexpr std::string_view kInstanceLabel = "app.kubernetes.io/instance";
inline constexpr std::string_view kManagedByLabel = "app.kubernetes.io/managed-by";
inline constexpr std::string_view kPartOfLabel = "app.kubernetes.io/part-of";
inline constexpr std::string_view kComponentLabel = "app.kubernetes.io/component";
inline constexpr std::string_view kVersionLabel = "app.kubernetes.io/version";

// The kPartOfLabel of the controller chart's objects.
inline constexpr std::string_view kControllerApp = "gha-rs-controller";
// The kComponentLabel of the RoleBinding that gives the controller a scale set's namespace.
inline constexpr std::string_view kManagerBindingComponent = "manager-role-binding";

// The scale-set chart reads these labels on the controller's Deployment.
inline constexpr std::string_view kAccountNameLabel =
    "actions.github.com/controller-service-account-name";
inline constexpr std::string_view kAccountNamespaceLabel =
    "actions.github.com/controller-service-account-namespace";
inline constexpr std::string_view kWatchedNamespaceLabel =
    "actions.github.com/controller-watch-single-namespace";

// Labels on a scale set and on what is made for it.
inline constexpr std::string_view kScaleSetNameLabel = "actions.github.com/scale-set-name";
inline constexpr std::string_view kScaleSetNamespaceLabel =
    "actions.github.com/scale-set-namespace";
inline constexpr std::string_view kEnterpriseLabel = "actions.github.com/enterprise";
inline constexpr std::string_view kOrganizationLabel = "actions.github.com/organization";
inline constexpr std::string_view kRepositoryLabel = "actions.github.com/repository";
inline constexpr std::string_view kListenerNameLabel = "auto-scaling-listener-name";
inline constexpr std::string_view kListenerNamespaceLabel = "auto-scaling-listener-namespace";
inline constexpr std::string_view kRulesHashLabel = "role-policy-rules-hash";
inline constexpr std::string_view kRoleRefHashLabel = "role-binding-role-ref-hash";
inline constexpr std::string_view kSubjectHashLabel = "role-binding-subject-hash";
inline constexpr std::string_view kSecretHashLabel = "secret-data-hash";
inline constexpr std::string_view kRunnerPodLabel = "actions-ephemeral-runner";
// Legacy runner pods have this one too.
inline constexpr std::string_view kPodHashLabel = "pod-template-hash";
// Container hooks put this label on the pods and Secrets that they make for a runner.
inline constexpr std::string_view kLinkedRunnerLabel = "runner-pod";

inline constexpr std::string_view kScaleSetIdAnnotation = "runner-scale-set-id";
inline constexpr std::string_view kScaleSetNameAnnotation =
    "actions.github.com/runner-scale-set-name";
inline constexpr std::string_view kGroupNameAnnotation = "actions.github.com/runner-group-name";
inline constexpr std::string_view kSpecHashAnnotation = "actions.github.com/runner-spec-hash";
inline constexpr std::string_view kValuesHashAnnotation = "actions.github.com/values-hash";
inline constexpr std::string_view kChangeHashAnnotation = "actions.github.com/change-hash";
inline constexpr std::string_view kPatchIdAnnotation = "actions.github.com/patch-id";
inline constexpr std::string_view kRevisionAnnotation = "actions.github.com/actionable-revision";
inline constexpr std::string_view kGenerationAnnotation =
    "actions.github.com/autoscaling-runner-set-generation";
inline constexpr std::string_view kConfigVersionAnnotation =
    "actions.github.com/listener-config-resource-version";
// Each of a scale set's annotations with this prefix names an object that has kCleanupFinalizer.
inline constexpr std::string_view kCleanupAnnotationPrefix = "actions.github.com/cleanup-";

inline constexpr std::string_view kScaleSetFinalizer =
    "autoscalingrunnerset.actions.github.com/finalizer";
inline constexpr std::string_view kListenerFinalizer =
    "autoscalinglistener.actions.github.com/finalizer";
inline constexpr std::string_view kRunnerSetFinalizer =
    "ephemeralrunnerset.actions.github.com/finalizer";
// Before 0.15.0, EphemeralRunnerSets have this one in place of kRunnerSetFinalizer.
inline constexpr std::string_view kRunnerFinalizer = "ephemeralrunner.actions.github.com/finalizer";
inline constexpr std::string_view kRegistrationFinalizer =
    "ephemeralrunner.actions.github.com/runner-registration-finalizer";
// Keeps the chart's Secret, Roles and so on until the controller has deleted the scale set.
inline constexpr std::string_view kCleanupFinalizer = "actions.github.com/cleanup-protection";

inline constexpr std::string_view kLegacyRunnerFinalizer = "runner.actions.summerwind.dev";
inline constexpr std::string_view kLegacyTemplateHashLabel = "runner-template-hash";
inline constexpr std::string_view kLegacyDeploymentLabel = "runner-deployment-name";
inline constexpr std::string_view kRegistrationOnlyAnnotation =
    "actions-runner-controller/registration-only";

// Values of `status.phase`. All but the last are a pod's too.
inline constexpr std::string_view kPending = "Pending";
inline constexpr std::string_view kRunning = "Running";
inline constexpr std::string_view kSucceeded = "Succeeded";
inline constexpr std::string_view kFailed = "Failed";
inline constexpr std::string_view kOutdated = "Outdated";
// The `spec.phase` of a listener that is to have no pod.
inline constexpr std::string_view kStopped = "Stopped";

inline constexpr std::string_view kControllerContainer = "manager";
inline constexpr std::string_view kListenerContainer = "listener";
inline constexpr std::string_view kRunnerContainer = "runner";

}  // namespace arcsim::names
