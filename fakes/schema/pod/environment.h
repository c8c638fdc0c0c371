#pragma once

#include "fakes/schema/field.h"

namespace arcsim::schema {

// Checks a container's env and envFrom.
void CheckEnvironment(Field container);

// Where the downward API delivers a value.
enum class DownwardTarget { kEnvironment, kVolume };

void CheckFieldRef(Field reference, DownwardTarget target);
void CheckResourceFieldRef(Field reference, DownwardTarget target);

}  // namespace arcsim::schema
