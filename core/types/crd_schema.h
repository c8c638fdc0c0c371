#pragma once

#include "core/base/json.h"
#include "core/types/type.h"

namespace arcsim::types {

struct CrdSchemaOptions {
  // controller-gen's generateEmbeddedObjectMeta: a nested `metadata` keeps its name, namespace,
  // labels, annotations and finalizers. Without it that is a bare object, and is pruned empty.
  bool embedded_metadata = true;
};

// The structural schema that controller-gen writes for a field of this type, without descriptions:
// properties, required, formats, defaults, int-or-string, and list and map types. `type` must not be
// recursive, as only a CRD's own schema is. To walk a type in another way, see Type::fields.
Json CrdSchema(const Type& type, const CrdSchemaOptions& options = {});

// The parts that any OpenAPI schema shares with that one: the schema of a shape that is one JSON type
// and has no parts (otherwise null), and a field's default and list and map types.
Json ScalarSchema(Shape shape);
void AddFieldMarkers(const Field& field, Json& schema);

}  // namespace arcsim::types
