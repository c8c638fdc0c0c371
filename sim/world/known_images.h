#pragma once

#include <optional>
#include <string>

#include "fakes/cluster/cluster.h"

// What GitHub's runner image and Docker's dind image need in order to work. Nothing of the sort is
// assumed of any other image, even a copy of these under another name.
namespace arcsim::sim {

bool IsOfficialRunnerImage(std::string_view image);
bool IsDockerInDockerImage(std::string_view image);

// The user that the image runs as, or "" if it is not one of the two.
std::string UserOfImage(const std::string& image);

// How a container ends as soon as it has started.
struct EarlyExit {
  int code = 0;
  // Its last output, if it has any.
  std::string error;
};

std::optional<EarlyExit> EarlyExitOf(const cluster::Launch& launch);

// The name of the pod's container that has the dind image, or "".
std::string DockerContainerOf(const kube::Object& pod);

}  // namespace arcsim::sim
