#pragma once

#include "core/base/json.h"

namespace arcsim::kube {

// Removes the null fields of every object in `value`.
void DropNullFields(Json& value);

// RFC 7386: maps merge, null removes, and anything else replaces. As on the API server, null fields
// are dropped inside a replacing list too.
void ApplyMergePatch(Json& target, const Json& patch);

// The smallest merge patch that turns the object `before` into `after`; {} if they are equal.
Json MakeMergePatch(const Json& before, const Json& after);

}  // namespace arcsim::kube
