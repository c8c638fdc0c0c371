#pragma once

#include "sim/commands/common/command.h"

// The two programs that envtest starts.
namespace arcsim::envtest {

cli::Command EtcdProgram();
cli::Command KubeApiServerProgram();

}  // namespace arcsim::envtest
