#pragma once

#include "fakes/schema/custom/node.h"
#include "fakes/schema/field.h"

// What Kubernetes' own extensions to OpenAPI ask of a value.
namespace arcsim::schema {

// Each embedded resource has an apiVersion and a kind, and valid metadata if any.
void CheckEmbeddedResources(const Node& schema, Field value);

// No list of type set or map repeats an item or a key.
void CheckUniqueLists(const Node& schema, Field value);

}  // namespace arcsim::schema
