#pragma once

#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "fakes/schema/custom/node.h"
#include "fakes/schema/custom_schema.h"

namespace arcsim::schema {

// Drops what the schema does not know and the nulls that it does not allow, and fills in its
// defaults. Returns the unknown fields, sorted. A resource's apiVersion, kind and metadata stay.
// Here and below, what the value shares with `earlier`, which has been decoded, is left as it is.
std::vector<PrunedField> PruneAndDefault(const Node& schema, Json& value, bool is_resource,
                                         const Json& earlier = {});

// Drops the same from a resource, and fills in nothing.
void PruneOnly(const Node& schema, Json& resource);
// Fills in the defaults, and drops nothing.
void DefaultOnly(const Node& schema, Json& value);

// Puts the metadata of one resource through its typed round trip, and adds what that drops to
// `pruned`, under `path`.
Status NormalizeMetadata(Json& metadata, std::string_view path, std::vector<PrunedField>& pruned,
                         const Json& earlier = {});

// Does the same for every embedded resource in `value`.
Status NormalizeEmbedded(const Node& schema, Json& value, const std::string& path,
                         std::vector<PrunedField>& pruned);

}  // namespace arcsim::schema
