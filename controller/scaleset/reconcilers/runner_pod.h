#pragma once

#include "controller/scaleset/reconcilers/context.h"

namespace arcsim::scaleset {

// A runner gets another pod until it has had more failures than this.
inline constexpr std::size_t kMaxPodFailures = 5;

// Creates a runner's pod, and deals with a refusal.
Task<Step> CreateRunnerPod(Context& context, Runner& runner, const kube::Object& jit_secret);

// Carries the state of a runner's pod over to the runner, and acts on the pod's end.
Task<Status> FollowRunnerPod(Context& context, Runner& runner, const Pod& pod);

}  // namespace arcsim::scaleset
