#pragma once

#include <functional>

#include "core/base/json.h"
#include "core/types/type.h"

namespace arcsim::types {

struct CrdSchemaOptions {
  // controller-gen's generateEmbeddedObjectMeta: a nested `metadata` keeps its name, namespace,
  // labels, annotations and finalizers. Without it that is a bare object, and is pruned empty.
  bool embedded_metadata = true;
};

// The structural schema that controller-gen writes for a field of this type, without descriptions:
// properties, required, formats, defaults, int-or-string, and list and map types. `type` must not
// be recursive, as only a CRD's own schema is. To walk a type in another way, see Type::fields.
Json CrdSchema(const Type& type, const CrdSchemaOptions& options = {});

// The parts that any OpenAPI schema shares with that one. The first is null unless the shape is one
// JSON type without parts. The second adds required, defaults, and list and map types.
Json ScalarSchema(Shape shape);
Json StructSchema(const Type& type, const std::function<Json(const Field&)>& field_schema);

}  // namespace arcsim::types
