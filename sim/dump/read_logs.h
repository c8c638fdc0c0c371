#pragma once

#include <string>
#include <string_view>

#include "sim/dump/cluster_dump.h"

namespace arcsim::dump {

// Whether the text begins as the output of `kubectl logs` does.
bool LooksLikeLog(std::string_view text);

// Adds the output of `kubectl logs`, with or without --prefix and --timestamps, to a dump that
// already has its objects.
void ReadLogs(std::string_view text, const std::string& file, ClusterDump& dump);

}  // namespace arcsim::dump
