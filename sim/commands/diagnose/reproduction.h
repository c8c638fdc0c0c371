#pragma once

#include <string>

#include "reports/dump_report.h"
#include "sim/dump/cluster_dump.h"

namespace arcsim::diagnose {

struct Reproduction {
  std::string yaml;
  reports::DumpReport::Scenario outcome;
};

// Writes a scenario that installs what the dump has and fails if it has findings, and plays it.
// Throws InputError if a chart refuses the values that were recovered.
Reproduction Reproduce(const dump::ClusterDump& dump, const reports::DumpReport& report,
                       const std::string& file);

}  // namespace arcsim::diagnose
