#pragma once

#include <vector>

#include "controller/charts/charts.h"
#include "reports/finding.h"

namespace arcsim::sim {

struct WhyIgnored {
  std::vector<reports::Cause> causes;
  reports::Remedy remedy;
};

// What was probably meant by a key that the installation's chart does not have.
WhyIgnored ExplainUnknownKey(const charts::UnreadValue& unread,
                             const charts::Installation& installation);

}  // namespace arcsim::sim
