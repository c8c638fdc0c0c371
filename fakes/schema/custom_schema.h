#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/kube/resource.h"
#include "fakes/schema/field_error.h"

namespace arcsim::schema {

struct Node;

// A field that the schema does not have.
struct PrunedField {
  std::string path;     // Such as "spec.initContainers[0].name".
  std::string nearest;  // The name of a field beside it that may have been meant, or "".

  bool operator==(const PrunedField&) const = default;
};

// One version of a CustomResourceDefinition, ready to validate custom resources. It is immutable
// and cheap to copy. Equal schemas are compiled once in a process, whatever world or thread asks.
class CustomSchema {
 public:
  // Reads the whole schema to recognise it, so keep the result until the CRD's spec changes.
  CustomSchema(const Json& crd, std::string_view version);

  // What decoding does to every object that is written, before admission: drops unknown fields
  // and nulls that are not allowed, puts metadata (the object's own and that of embedded
  // resources) through its typed round trip, and fills in defaults. Returns the unknown fields in
  // the order that the server reports them. Fails, with the text that follows "cannot be handled
  // as a Kind: ", if some metadata, kind or apiVersion has the wrong type. What the object shares
  // with `earlier`, a version of it that has been decoded, is left as it is.
  Result<std::vector<PrunedField>> Decode(Json& object, const Json& earlier = {}) const;
  // The same without dropping fields or nulls, as after a server-side apply or a webhook's patch.
  Status Default(Json& object) const;
  // Only drops fields and nulls, as a conversion to this version does.
  void Prune(Json& object) const;

  // Validates a decoded object as it would be stored, kind and metadata included. `old` is the
  // stored object in an update, and nullptr in a create. Values that an update leaves unchanged are
  // not checked (validation ratcheting).
  FieldErrors Validate(const Json& object, const Json* old) const;
  // Validates a write to the status subresource.
  FieldErrors ValidateStatus(const Json& object, const Json& old) const;

  // The texts of the Warning headers that a valid create or update earns.
  static Strings Warnings(const Json& object, const Json* old);

  // Whether the two prune and default alike, so that what one stored the other serves unchanged.
  bool SameShapeAs(const CustomSchema& other) const { return root_ == other.root_; }

 private:
  kube::Resource resource_;
  Json scale_;  // The scale subresource's paths, or null.
  std::shared_ptr<const Node> root_;
};

}  // namespace arcsim::schema
