#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/runtime/events.h"
#include "sim/match/terms.h"

// Compares the fields that a scenario names with the schemas of CRDs.
namespace arcsim::sim {

// In these, `crds` holds every version of the kind's CRD that the run has stored.

// Says so if the term asks for a value of a type that the field cannot have.
std::optional<std::string> ExplainWrongFieldType(const std::string& kind, const Term& term,
                                                 const std::vector<SharedJson>& crds);

// Says so if the field is in none of `crds`, nor in the CRD of any release of ARC. A field that
// only some releases have is a thing to test.
std::optional<std::string> ExplainFieldOfNoCrd(const std::string& kind, const Strings& path,
                                               const std::vector<SharedJson>& crds);

// The same for a field that the API server dropped from one of ARC's objects.
std::optional<std::string> ExplainFieldOfNoCrd(const event::FieldPruned& pruned);

}  // namespace arcsim::sim
