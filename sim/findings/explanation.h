#pragma once

#include <string>
#include <vector>

#include "core/kube/object.h"
#include "reports/finding.h"

namespace arcsim::sim {

using reports::Cause;
using reports::CauseCode;
using reports::Remedy;
using reports::RemedyCode;

// A chain of causes that ends with the root cause, and the remedy for that.
struct Explanation {
  Explanation(Cause root, Remedy step) : causes{std::move(root)}, remedy{std::move(step)} {}

  // The same, with what its first cause leads to added at the front of the chain.
  Explanation LeadingTo(Cause effect) const;

  std::vector<Cause> causes;
  // As in reports::Finding.
  std::vector<Cause> origin;
  std::vector<Remedy> remedy;
  // Nothing is known to be wrong, and the work may only be in progress. Callers prefer any other
  // explanation that they can find.
  bool inconclusive = false;
};

Explanation Inconclusive(Cause root, Remedy step);

// What tells two causes, or two remedies, with one code apart: each piece of evidence as text, and
// the object if the cause names it.
Strings ValuesOf(const Cause& cause);
Strings ValuesOf(const Remedy& step);

// "Kind namespace/name", which is how findings and causes give their objects.
std::string KindAndName(const kube::Object& object);
std::string KindAndName(std::string_view kind, const kube::Key& key);

}  // namespace arcsim::sim
