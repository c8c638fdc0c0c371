#pragma once

#include <set>
#include <string>
#include <vector>

#include "sim/findings/coverage.h"

namespace arcsim::dump {

// What one `kubectl get` printed.
struct Listing {
  // Those of the kinds that checkers read.
  std::vector<kube::Object> objects;
  // The kinds that it has, or that its own kind names, as PodList does.
  std::set<std::string> kinds;
  // Of all its objects, whatever their kind.
  std::set<std::string> namespaces;
  // If not, it is the objects that a file has outside any List, which may be of many commands.
  bool is_list = true;
};

// HasJobOrStaysUp out which kinds were asked for in which namespaces, since kubectl does not print
// that.
sim::Coverage CoverageOf(const std::vector<Listing>& listings, const Strings& kubectl_errors);

}  // namespace arcsim::dump
