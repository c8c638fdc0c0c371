#pragma once

#include <string_view>

#include "core/base/json.h"
#include "core/kube/resource.h"
#include "fakes/schema/field_error.h"

// How kube-apiserver defaults and validates objects of its built-in kinds, CustomResourceDefinition
// included. Every object given here must have been through the typed round trip of core/types.
// `old` is the stored object in an update, and nullptr in a create.
namespace arcsim::schema {

// What decoding adds, on every write and before admission: defaults, a Secret's stringData moved
// into data, a Namespace's name label. Defaulting twice changes nothing more.
void DefaultBuiltin(const kube::Resource& resource, Json& object);

// What the server changes after admission, just before it validates a create or an update: it drops
// the fields of features that are off by default, and completes a new pod's selectors and profiles.
void PrepareBuiltin(const kube::Resource& resource, Json& object, const Json* old);

// Validates a create or an update, metadata included. The object is as it would be stored: it has
// its name, namespace, uid and creationTimestamp, and in an update its resourceVersion.
// A kind with no rules of its own has only its metadata checked.
FieldErrors ValidateBuiltin(const kube::Resource& resource, const Json& object, const Json* old);

// Validates a write to the status subresource.
FieldErrors ValidateBuiltinStatus(const kube::Resource& resource, const Json& object,
                                  const Json& old);

// The texts of the Warning headers that a valid create or update earns.
Strings BuiltinWarnings(const kube::Resource& resource, const Json& object, const Json* old);

// "Guaranteed", "Burstable" or "BestEffort", for a defaulted pod's status.qosClass.
std::string_view QosClass(const Json& pod);

}  // namespace arcsim::schema
