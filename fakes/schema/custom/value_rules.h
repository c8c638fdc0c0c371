#pragma once

#include "fakes/schema/custom/node.h"
#include "fakes/schema/field.h"

namespace arcsim::schema {

// Checks a value against the OpenAPI rules of its schema: types, bounds, patterns and the like.
// Whatever is as it was in `before`, if that is given, is not looked at. The texts of the errors
// name fields from `value` down, as the server's do.
void CheckValue(const Node& schema, Field value, const Json* before = nullptr);

}  // namespace arcsim::schema
