#include "fakes/openapi/openapi.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/kube/testing.h"
#include "core/types/protobuf_wire.h"

namespace arcsim::openapi {
namespace {

using kube::Yaml;

Response Get(std::string path, std::string accept = "application/json") {
  const std::vector<ServedKind> kinds = {
      {kube::kPods, nullptr, true},
      {kube::kCustomResourceDefinitions},
      {{"example.com", "v1", "sprockets", "Sprocket"}, Share(Yaml(R"(
         type: object
         required: [size]
         properties: {size: {type: integer, nullable: true}})"))}};
  return Serve(
      {.method = "GET", .path = std::move(path), .headers = {{"accept", std::move(accept)}}},
      kinds);
}

void ExpectReferencesResolve(const Json& document, const Json& part) {
  if (const std::string& reference = Text(part, "$ref"); !reference.empty()) {
    const Json* target = &document;
    for (const std::string& key : Split(reference.substr(2), '/')) target = &At(*target, key);
    EXPECT_TRUE(target->is_object()) << reference;
  }
  for (const Json& inner : part) ExpectReferencesResolve(document, inner);
}

TEST(OpenApiTest, TheIndexLeadsToSelfContainedDocuments) {
  const Response index = Get("/openapi/v3");
  ASSERT_EQ(At(index.json(), "paths").size(), 3);
  for (const auto& [path, entry] : Entries(index.json(), "paths")) {
    const Response document = Get(Text(entry, "serverRelativeURL"));
    ASSERT_EQ(document.code, 200) << path;
    ExpectReferencesResolve(document.json(), document.json());
  }
  EXPECT_EQ(Get("/openapi/v3/apis/absent/v1").code, 404);
}

TEST(OpenApiTest, TellsKubectlHowToValidateAndPatch) {
  const Response core = Get("/openapi/v3/api/v1");
  const Json& patch =
      At(core.json(), "paths", "/api/v1/namespaces/{namespace}/pods/{name}", "patch");
  EXPECT_EQ(At(patch, "x-kubernetes-group-version-kind"),
            Yaml("{group: '', version: v1, kind: Pod}"));
  EXPECT_FALSE(FindItem(At(patch, "parameters"), "name", "fieldValidation").is_null());
  EXPECT_TRUE(Has(patch, "requestBody", "content", "application/strategic-merge-patch+json"));
  const Json& volumes = At(core.json(), "components", "schemas", "io.k8s.api.core.v1.PodSpec",
                           "properties", "volumes");
  EXPECT_EQ(Text(volumes, "x-kubernetes-patch-strategy"), "merge,retainKeys");
  EXPECT_EQ(Text(volumes, "x-kubernetes-patch-merge-key"), "name");
}

TEST(OpenApiTest, ACustomResourceGainsMetadataAndTakesNoStrategicPatch) {
  const Response group = Get("/openapi/v3/apis/example.com/v1");
  EXPECT_TRUE(Has(group.json(), "components", "schemas", "com.example.v1.Sprocket", "properties",
                  "metadata"));
  EXPECT_THAT(Dump(At(group.json(), "paths")), ::testing::Not(::testing::HasSubstr("strategic")));
}

TEST(OpenApiTest, Version2LoosensWhatItCannotExpress) {
  const Response all = Get("/openapi/v2");
  ExpectReferencesResolve(all.json(), all.json());
  const Json& sprocket = At(all.json(), "definitions", "com.example.v1.Sprocket");
  EXPECT_EQ(At(sprocket, "properties", "size"), Json::object());
  EXPECT_EQ(At(sprocket, "required"), Json::array());
}

TEST(OpenApiTest, Version2ComesAsProtobufToo) {
  const Response all =
      Get("/openapi/v2", "application/com.github.proto-openapi.spec.v2@v1.0+protobuf");
  types::ProtobufReader document(all.text);
  ASSERT_TRUE(document.Next(9));
  std::size_t count = 0;
  for (types::ProtobufReader definitions(document.Bytes()); definitions.Next(1);) ++count;
  EXPECT_EQ(count, At(Get("/openapi/v2").json(), "definitions").size());
}

}  // namespace
}  // namespace arcsim::openapi
