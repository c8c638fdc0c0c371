#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/kube/object.h"
#include "core/net/process.h"
#include "core/runtime/timings.h"
#include "fakes/github/job_spec.h"
#include "fakes/github/runner_protocol.h"

namespace arcsim::github {

// GitHub's own image, without a tag.
inline constexpr std::string_view kRunnerImage = "ghcr.io/actions/actions-runner";
// On what the container hook makes. Its value is the name of the runner's pod.
inline constexpr std::string_view kRunnerPodLabel = "runner-pod";
inline constexpr std::string_view kUseSchedulerVariable = "ACTIONS_RUNNER_USE_KUBE_SCHEDULER";
// From this runner on, the image has hook 0.7.0. When that is told to use the scheduler, it still
// ties the workflow pod to the runner's node, by affinity.
inline constexpr RunnerVersion kFirstThatPinsScheduledPods = {2, 324, 0};

// What a runner can reach on its node without the network.
struct RunnerHost {
  // If this is false, a job's container is ignored, and no workflow pod is made.
  bool runs_job_containers = false;
  // Gives what is set when a container ends, or null if that is not running. It stands for the
  // hook's `exec` into the container.
  std::function<std::shared_ptr<Latch>(const kube::Key& pod, std::string_view container)>
      container_end;
  // It is not set if nothing is known of a Docker daemon beside the runner.
  std::function<bool()> is_docker_running;
};

// The version in an image's tag, if the tag is one.
std::optional<RunnerVersion> RunnerVersionOf(std::string_view image);

// Whether a container would start GitHub's runner. It must have a JIT config, or a legacy runner's
// name and token. Then it does unless its command plainly does something else.
bool IsRunner(const Strings& command, const Strings& args, const StringMap& env);

// GitHub's runner: it connects, takes one job and exits. (A legacy runner that is not ephemeral
// takes job after job.) Its version is the tag of `image`, or the latest if that is not a version.
Task<int> RunRunner(Process& process, Timings timings, std::string image, RunnerHost host = {});

}  // namespace arcsim::github
