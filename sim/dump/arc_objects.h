#pragma once

#include <set>
#include <string>
#include <vector>

#include "controller/scaleset/views/views.h"
#include "sim/dump/cluster_dump.h"

// Tells ARC's objects from the rest of a cluster's.
namespace arcsim::dump {

// Whether this is a pod or a Deployment that runs ARC's controller, in either of its modes.
bool IsController(const kube::Object& object);
// Whether it is of one of ARC's kinds, was made by ARC, or is held by one of ARC's finalizers.
bool BelongsToArc(const kube::Object& object);

std::vector<kube::Object> ControllersOf(const ClusterDump& dump, const kube::Resource& resource);
// The tag of the image that a controller's pod or Deployment runs.
std::string VersionOf(const kube::Object& controller);
const Json& PodSpecOf(const kube::Object& pod_or_deployment);

std::set<std::string> ControllerNamespaces(const ClusterDump& dump);
std::set<std::string> ScaleSetNamespaces(const ClusterDump& dump);

// The EphemeralRunnerSet that a runner or a pod of this name is of, going by the name alone. Null
// if the dump has none.
const kube::Object* RunnerSetFor(const ClusterDump& dump, std::string_view runner_name);

// The RoleBindings of scale-set releases whose AutoscalingRunnerSet is known not to exist.
std::vector<kube::Object> BindingsWithoutScaleSet(const ClusterDump& dump);

// Whether its status names a job, in the field of any release.
bool HasAnyJob(const scaleset::Runner& runner);

}  // namespace arcsim::dump
