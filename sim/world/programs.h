#pragma once

#include <optional>
#include <string>

#include "controller/releases/release.h"
#include "fakes/cluster/cluster.h"
#include "fakes/github/runner.h"

namespace arcsim::sim {

// One of the two programs in ARC's image.
struct ArcBinary {
  bool listener = false;
  std::string tag;
};

// Which of them a container starts, if either. A mirrored or renamed image is known by its flags.
std::optional<ArcBinary> FindArcBinary(const cluster::Launch& launch);

// ARC's controller or listener, the legacy controller or a runner. Throws InputError if ARC's image
// has a tag that is not a release that arcsim models. `timings` must outlive the program.
std::optional<Program> FindProgram(const cluster::Launch& launch, const releases::Overrides& traits,
                                   const Timings& timings, const github::RunnerHost& host = {});

}  // namespace arcsim::sim
