#pragma once

#include <memory>

#include "core/base/json.h"
#include "fakes/schema/custom/node.h"

namespace arcsim::schema {

// All that there is to know about a CRD's openAPIV3Schema.
struct CompiledSchema {
  Node root;
  bool valid = false;  // If not, CheckSchema says why.
  bool has_cel_rules = false;
  Strings unknown_formats;
};

// Schemas that differ only in the wording of descriptions share one result in the process.
std::shared_ptr<const CompiledSchema> CompileSchema(const Json& schema);

}  // namespace arcsim::schema
