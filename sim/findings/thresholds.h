#pragma once

#include "core/base/time.h"

namespace arcsim::sim {

// When a delay or a repetition becomes a finding. The defaults belong to scenario format 1.
struct Thresholds {
  Duration stuck_finalizer = 10min;
  Duration job_waiting = 10min;
  Duration dead_slot = 10min;
  Duration leaked_registration = 1min;
  // A loop is this many restarts within the window.
  int restarts = 5;
  Duration restart_window = 10min;
};

}  // namespace arcsim::sim
