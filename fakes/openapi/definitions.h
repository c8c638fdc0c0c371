#pragma once

#include <string>

#include "core/base/json.h"
#include "core/types/type.h"
#include "fakes/openapi/openapi.h"

namespace arcsim::openapi {

enum class Version { kV2, kV3 };

// The value of x-kubernetes-group-version-kind.
Json GroupVersionKind(const kube::Resource& resource);

// Collects the named schemas of one document.
class Definitions {
 public:
  explicit Definitions(Version version) : version_(version) {}

  // Defines a kind and all that it uses, and gives a reference to it.
  Json Add(const ServedKind& kind);
  Json Take() && { return std::move(schemas_); }

 private:
  Json Reference(const std::string& name) const;
  Json SchemaOf(const types::Type& type);
  Json Define(const types::Type& type);
  Json SchemaOf(const types::Field& field);
  void Publish(Json& custom_schema, bool is_resource);

  Version version_;
  Json schemas_ = Json::object();
};

}  // namespace arcsim::openapi
