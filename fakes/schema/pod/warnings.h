#pragma once

#include <string_view>

#include "fakes/schema/field.h"

namespace arcsim::schema {

// Warns of what is valid in a pod or a pod template but probably not meant.
void WarnOfPod(Field pod);

// Warns unless the object's name is a DNS label. `use` says what the name ends up in.
void WarnOfHostname(Field object, std::string_view use);

// For a kind whose spec.template is a pod template.
void WarnOfPodHolder(Field object, const Json& old);

void WarnOfFractionalBytes(Field amount);

}  // namespace arcsim::schema
