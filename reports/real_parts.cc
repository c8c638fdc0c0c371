#include "reports/real_parts.h"

#include <algorithm>

#include <fmt/format.h>

namespace arcsim::reports {

void RealParts::Add(const RealParts& other) {
  for (const RealBinary& binary : other.binaries) {
    if (std::ranges::count(binaries, binary) == 0) binaries.push_back(binary);
  }
  if (charts.empty()) charts = other.charts;
  wall_clock = wall_clock || other.wall_clock;
}

Strings RealParts::Lines() const {
  Strings lines;
  for (const RealBinary& binary : binaries) {
    lines.push_back(fmt::format("real {}: {} (sha256 {:.12}, in {} time)", binary.program,
                                binary.path, binary.sha256, wall_clock ? "real" : "virtual"));
  }
  if (!charts.empty()) lines.push_back("real charts: " + charts);
  return lines;
}

Json RealParts::ToJson() const {
  Json json = {{"binaries", Json::array()}, {"clock", wall_clock ? "real" : "virtual"}};
  for (const RealBinary& binary : binaries) {
    json["binaries"].push_back(
        {{"program", binary.program}, {"path", binary.path}, {"sha256", binary.sha256}});
  }
  if (!charts.empty()) json["charts"] = charts;
  return json;
}

}  // namespace arcsim::reports
