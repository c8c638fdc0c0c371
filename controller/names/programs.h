#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/kube/object.h"

// ARC's charts, images and executables, and how to recognise the controller and the listener.
namespace arcsim::names {

inline constexpr std::string_view kControllerChart = "gha-runner-scale-set-controller";
inline constexpr std::string_view kScaleSetChart = "gha-runner-scale-set";
inline constexpr std::string_view kLegacyChart = "actions-runner-controller";

// The listener is in the controller's image.
inline constexpr std::string_view kControllerImage =
    "ghcr.io/actions/gha-runner-scale-set-controller";
inline constexpr std::string_view kRunnerImage = "ghcr.io/actions/actions-runner:latest";
inline constexpr std::string_view kLegacyControllerImage = "summerwind/actions-runner-controller";
inline constexpr std::string_view kLegacyRunnerImage = "summerwind/actions-runner:latest";

inline constexpr std::string_view kControllerExecutable = "/manager";
inline constexpr std::string_view kListenerExecutable = "/ghalistener";

// Without this flag, ARC's manager runs in its legacy mode.
inline constexpr std::string_view kScaleSetModeFlag = "--auto-scaling-runner-set-only";

// The name of an AutoscalingListener, and so of its pod, ends with this.
inline constexpr std::string_view kListenerSuffix = "-listener";

enum class Program { kController, kListener, kLegacyController };

struct VersionedProgram {
  Program program;
  // The image's tag or "latest", without the legacy controller's "v". It need not be a release.
  std::string version;

  bool operator==(const VersionedProgram&) const = default;
};

// Which of ARC's programs a container starts, if any. The image may be in any registry, and one
// that has been renamed is recognised by its command and flags.
std::optional<VersionedProgram> IdentifyProgram(std::string_view image, const Strings& command,
                                                const Strings& args);

// Whether a pod with this spec reconciles scale sets. That is narrower than IdentifyProgram: a
// controller without kScaleSetModeFlag starts, but does not reconcile them.
bool RunsController(const Json& pod_spec);
bool RunsLegacyController(const Json& pod_spec);

// Whether `object` is a Deployment whose pods RunsController.
bool IsControllerDeployment(const kube::Object& object);

// Whether the scale-set chart's `lookup` takes this Deployment for the controller. It reads only
// the label, so it misses a controller that was installed without the chart.
bool HasControllerLabel(const kube::Object& deployment);

// For traces, which give only a pod's name.
bool IsListenerPodName(std::string_view name);

}  // namespace arcsim::names
