#pragma once

#include "core/base/json.h"
#include "fakes/apply/field_set.h"
#include "fakes/apply/schema.h"

namespace arcsim::apply {

// What applying `value` would own: its leaves, list items and map keys, but not the declared fields
// that only lead to those.
FieldSet FieldsOf(const Schema& schema, const Json& value);

struct Difference {
  FieldSet written;  // Added or modified.
  FieldSet removed;
};

// Beyond one plain comparison of the two, this costs in proportion to what differs.
Difference Compare(const Schema& schema, const Json& before, const Json& after);

}  // namespace arcsim::apply
