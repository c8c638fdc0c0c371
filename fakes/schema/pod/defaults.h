#pragma once

#include "core/base/json.h"

namespace arcsim::schema {

void DefaultPod(Json& pod);
// The part of DefaultPod that applies to the status.
void DefaultPodStatus(Json& pod);
// For the template under the key "template" of `holder`.
void DefaultPodTemplate(Json& holder);

// Drops the fields of features that are off by default.
void DropDisabledPodFields(Json* spec);
// Also does what the server does once to a new pod.
void PreparePod(Json& pod, const Json& old);

}  // namespace arcsim::schema
