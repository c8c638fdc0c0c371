#pragma once

#include "fakes/schema/field.h"

namespace arcsim::schema {

// Checks that a schema is structural: that it gives every field one type, outside of allOf, anyOf,
// oneOf and not, so that it can prune.
void CheckStructural(Field schema);

// Checks that each default of a structural schema is pruned and valid.
void CheckDefaults(Field schema);

}  // namespace arcsim::schema
