#pragma once

#include <string>

#include "core/kube/object.h"
#include "sim/findings/trouble.h"

namespace arcsim::sim {

// A chain of causes, from the nearest down to the first error, and what would put that right.
struct Explanation {
  Strings causes;
  std::string remedy;
  // Nothing is known to be wrong: the thing may only be under way.
  bool tentative = false;

  // The same, with a nearer cause in front.
  Explanation Behind(std::string effect) const;
  std::string ToString() const;
};

// These two give the remedy that the wording points to.
Explanation FromReport(std::string report);
Explanation FromError(const std::string& who, const Trouble& error);

// "Kind namespace/name".
std::string Mention(const kube::Object& object);
// A length of time in whole seconds.
std::string Roughly(Duration duration);

}  // namespace arcsim::sim
