#pragma once

#include <string>

#include "core/base/json.h"
#include "core/types/type.h"

// The API server validates objects in internal Go structs that have no JSON tags, so a message
// that quotes a struct shows every field, under its Go name: {"APIGroup":"","Kind":"Role",...}.
namespace arcsim::schema {

std::string InternalForm(const types::Type& type, const Json& value);

// A unified diff between the indented internal forms of two values.
std::string InternalDiff(const types::Type& type, const Json& before, const Json& after);

}  // namespace arcsim::schema
