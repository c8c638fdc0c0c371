#include "core/types/crd_schema.h"

#include <gtest/gtest.h>

#include "core/kube/testing.h"

namespace arcsim::types {
namespace {

TEST(CrdSchemaTest, CarriesMarkersAndDefaults) {
  EXPECT_EQ(At(CrdSchema(Named("core.v1.Container")), "properties", "ports"), kube::Yaml(R"(
    type: array
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [containerPort, protocol]
    items:
      type: object
      required: [containerPort]
      properties:
        containerPort: {type: integer, format: int32}
        hostPort: {type: integer, format: int32}
        hostIP: {type: string}
        name: {type: string}
        protocol: {type: string, default: TCP})"));
}

TEST(CrdSchemaTest, NestedMetadataHasFieldsOnlyIfAskedFor) {
  const Type& type = Named("core.v1.PodTemplateSpec");
  EXPECT_TRUE(Has(CrdSchema(type), "properties", "metadata", "properties", "labels"));
  EXPECT_EQ(At(CrdSchema(type, {.embedded_metadata = false}), "properties", "metadata"),
            kube::Yaml("type: object"));
}

}  // namespace
}  // namespace arcsim::types
