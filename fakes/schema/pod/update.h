#pragma once

#include "fakes/schema/field.h"

namespace arcsim::schema {

// Checks that an update changes only the little that may change in a pod.
void CheckPodChange(Field pod, const Json& old);
void CheckPodStatus(Field pod, const Json& old);

}  // namespace arcsim::schema
