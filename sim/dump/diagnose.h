#pragma once

#include "reports/dump_report.h"
#include "sim/dump/cluster_dump.h"
#include "sim/findings/thresholds.h"

namespace arcsim::dump {

struct DiagnoseOptions {
  // Ages count from this.
  Time now;
  // Whether the dump is known to show the cluster as it was at `now`. If not, it shows it as it was
  // at its own newest timestamp, and an error that was recurring then is taken to go on.
  bool taken_now = false;
  sim::Thresholds thresholds;
};

// Runs the checkers over a dump, and works out what more would let them say more.
reports::DumpReport Diagnose(const ClusterDump& dump, const DiagnoseOptions& options);

}  // namespace arcsim::dump
