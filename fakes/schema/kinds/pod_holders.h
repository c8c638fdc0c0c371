#pragma once

#include "fakes/schema/field.h"

// What the kinds that have spec.selector and spec.template share.
namespace arcsim::schema {

void PreparePodHolder(Json& holder, const Json& old);

// Checks that the selector selects the template. False if the selector cannot be read.
bool CheckSelectsTemplate(Field spec);

}  // namespace arcsim::schema
