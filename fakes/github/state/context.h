#pragma once

#include "core/runtime/timings.h"
#include "core/runtime/trace.h"
#include "fakes/github/parameters.h"

namespace arcsim::github {

// What every part of the service is given.
struct Context {
  Clock& clock;
  Random random;
  Trace& trace;
  Timings timings;
  Parameters parameters;
};

}  // namespace arcsim::github
