#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/base/status.h"
#include "core/types/type.h"

namespace arcsim::apply {

// What server-side apply needs to know of one place in an object. It is a view of a built-in type
// or of part of a CRD's schema. The default one takes anything, merges maps and replaces lists.
class Schema {
 public:
  enum class Takes { kAnything, kScalar, kString, kNumber, kBoolean, kList, kMap };

  Schema() = default;
  explicit Schema(const types::Type& type, const types::Field* field = nullptr)
      : type_(&type), field_(field) {}
  static Schema OfCustomResource(const Json& schema);

  Takes takes() const;
  // Whether `value` is a map or list whose entries or items have owners of their own.
  bool IsGranular(const Json& value) const;

  // For a map: whether the key is a field with a schema of its own, and the schema of what is under
  // a key, unless that key is not allowed.
  bool Declares(std::string_view key) const;
  std::optional<Schema> Find(std::string_view key) const;
  Schema Under(std::string_view key) const { return Find(key).value_or(Schema()); }

  // For a list: the schema of its items, and, if it is granular, the step that leads to this one.
  Schema Items() const;
  Result<std::string> StepTo(const Json& item) const;

  // The schema of what one step of a FieldSet leads to.
  Schema Follow(std::string_view step) const {
    return step.starts_with("f:") ? Under(step.substr(2)) : Items();
  }

 private:
  Schema Nested(const Json& schema) const;
  types::ListType list_type() const;
  Strings ListKeys() const;
  Json DefaultOf(std::string_view key) const;

  const types::Type* type_ = nullptr;
  const types::Field* field_ = nullptr;
  const Json* custom_ = nullptr;
  bool is_resource_ = false;        // It has apiVersion, kind and metadata without saying so.
  bool preserves_unknown_ = false;  // Here or anywhere above.
};

}  // namespace arcsim::apply
