#pragma once

#include "core/base/json.h"
#include "core/base/status.h"
#include "fakes/apply/schema.h"

namespace arcsim::apply {

// Checks what merging depends on: types, declared fields, and list keys that are present and
// unique.
Status CheckFits(const Schema& schema, const Json& value);

}  // namespace arcsim::apply
