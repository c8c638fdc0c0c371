#pragma once

#include "fakes/schema/field.h"

// The server moves a part that all versions of a CRD have alike, such as the schema, up into the
// spec, and reports its errors there: at spec.validation, not at spec.versions[0].schema.
namespace arcsim::schema {

// Checks the list of versions, and the parts in which they differ.
void CheckVersions(Field spec);
// Checks the parts that they share.
void CheckSharedVersionParts(Field spec);

}  // namespace arcsim::schema
