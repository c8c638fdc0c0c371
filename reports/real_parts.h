#pragma once

#include <string>
#include <vector>

#include "core/base/json.h"

namespace arcsim::reports {

// A user's own build of one of ARC's programs.
struct RealBinary {
  std::string program;  // "controller" or "listener".
  std::string path;
  std::string sha256;

  bool operator==(const RealBinary&) const = default;
};

// The parts of a run, or of several, that were not arcsim's own.
struct RealParts {
  bool empty() const { return binaries.empty() && charts.empty(); }
  // Takes in those of another run.
  void Add(const RealParts& other);

  // A line for each part.
  Strings Lines() const;
  Json ToJson() const;

  // Those that were started, in that order.
  std::vector<RealBinary> binaries;
  // The folder that the charts came from, if they were not the built-in ones.
  std::string charts;
  // Whether the run took real time instead of virtual time.
  bool wall_clock = false;
};

}  // namespace arcsim::reports
