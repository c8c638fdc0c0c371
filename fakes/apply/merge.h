#pragma once

#include "core/base/json.h"
#include "fakes/apply/field_set.h"
#include "fakes/apply/schema.h"

namespace arcsim::apply {

// Lays `config`, which must fit the schema, over `live`. A list's items take the config's order,
// while those that it does not mention stay where they are among them.
Json Merge(const Schema& schema, Json live, const Json& config);

// Removes from `merged` what an applier owned `before` and nobody, the applier included, has
// `owned` now. A map or list that this empties goes too, unless it has an owner of its own.
Json Prune(const Schema& schema, const Json& merged, const FieldSet& before, const FieldSet& owned);

}  // namespace arcsim::apply
