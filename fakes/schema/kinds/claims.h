#pragma once

#include "fakes/schema/field.h"

// The spec of a PersistentVolumeClaim, which pods and StatefulSets have too.
namespace arcsim::schema {

void DefaultClaimSpec(Json* spec);
void CheckClaimSpec(Field spec);

}  // namespace arcsim::schema
