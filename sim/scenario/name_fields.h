#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/match/filter.h"
#include "sim/match/terms.h"
#include "sim/scenario/known_names.h"

namespace arcsim::sim {

// A place where a pattern gives a name that the run can be asked about.
struct NameUse {
  NameKind kind = NameKind::kNamespace;
  // It tests text. For a label's key, it is a test of equality with that key.
  Term term;
  // The check may mean that there is no such thing at all, as in "no pod has a dind container". So
  // only a near spelling of a known name shows a mistake.
  bool may_not_exist = false;
};

// The names in a term of a pattern for this filter's records.
std::vector<NameUse> NameUsesOf(const Filter& filter, const Term& term);

// Says what is wrong with the name, if anything is.
std::optional<std::string> ExplainUnknownName(const NameUse& use, const KnownNames& known,
                                              bool labels_ignore_case);

}  // namespace arcsim::sim
