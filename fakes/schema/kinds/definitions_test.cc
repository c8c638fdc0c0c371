#include <fmt/format.h>
#include <gmock/gmock.h>

#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

Subject Definition() {
  return {kube::kCustomResourceDefinitions, R"({
    metadata: {name: cogs.example.com},
    spec: {group: example.com, scope: Namespaced, names: {plural: cogs, kind: Cog},
           versions: [{name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}}]},
    status: {conditions: [{type: Established, status: "True"}]}})"};
}

std::string WithProperty(std::string_view schema, std::string_view more = "") {
  return fmt::format(
      "spec: {{versions: [{{name: v1, storage: true, schema: {{openAPIV3Schema: "
      "{{type: object, properties: {{x: {}}}}}}}, {}}}]}}",
      schema, more);
}

TEST(DefinitionTest, GetsItsDefaults) {
  const Json crd = Definition().Stored();
  EXPECT_EQ(At(crd, "spec", "names"),
            ParseYamlValue("{plural: cogs, singular: cog, kind: Cog, listKind: CogList}"));
  EXPECT_EQ(Text(crd, "spec", "conversion", "strategy"), "None");
  EXPECT_THAT(Definition().Create("{}"), IsEmpty());
}

TEST(DefinitionTest, NamesAreBoundAndThenFixed) {
  EXPECT_THAT(Definition().Create("metadata: {name: cog.example.com}"),
              ElementsAre(HasSubstr("must be spec.names.plural")));
  EXPECT_THAT(Definition().Update("spec: {scope: Cluster}"),
              ElementsAre(R"(spec.scope: Invalid value: "Cluster": field is immutable)"));
}

TEST(DefinitionTest, RefusesFaultySchemas) {
  for (const auto& [schema, complaint] :
       std::initializer_list<std::pair<std::string_view, std::string>>{
           {"{}", "type: Required value: must not be empty for specified object fields"},
           {"{type: array}", "items: Required value: must be specified"},
           {"{$ref: a}", "$ref: Forbidden: $ref is not supported"},
           {"{type: string, anyOf: [{type: string}]}",
            "anyOf[0].type: Forbidden: must be empty to be structural"},
           {"{type: string, pattern: '(a'}",
            R"(pattern: Invalid value: "(a": must be a valid regular expression)"},
           {"{type: object, default: {a: 1}}",
            R"(default: Invalid value: {"a":1}: must not have unknown fields)"},
           {"{type: integer, default: 2, maximum: 1}",
            "default: Invalid value: 2:  in body should be less than"},
           {"{type: array, x-kubernetes-list-type: set, items: {type: object}}",
            "items.x-kubernetes-map-type: Invalid"},
       }) {
    EXPECT_THAT(
        Definition().Create(WithProperty(schema)),
        ElementsAre(StartsWith("spec.validation.openAPIV3Schema.properties[x]." + complaint)));
  }
}

TEST(DefinitionTest, AFaultInOneOfTwoSchemasIsReportedAtItsVersion) {
  EXPECT_THAT(Definition().Create(R"(spec: {versions: [
                {name: v1, storage: true, schema: {openAPIV3Schema: {type: object}}},
                {name: v2, schema: {openAPIV3Schema: {type: string}}}]})"),
              ElementsAre(StartsWith("spec.versions[1].schema.openAPIV3Schema.type: Invalid")));
}

TEST(DefinitionTest, ChecksWhatAVersionOffers) {
  const auto faults = [](std::string_view part) {
    return Definition().Create(WithProperty("{type: string}", part));
  };
  EXPECT_THAT(
      faults("selectableFields: [{jsonPath: .x}, {jsonPath: .z}]"),
      ElementsAre(HasSubstr(R"(".z": is an invalid path: does not refer to a valid field)")));
  EXPECT_THAT(faults("additionalPrinterColumns: [{name: a, type: string}]"),
              ElementsAre("spec.additionalPrinterColumns[0].JSONPath: Required value"));
  EXPECT_THAT(
      faults("subresources: {scale: {specReplicasPath: .a, statusReplicasPath: .status.a}}"),
      ElementsAre(HasSubstr("should be a json path under .spec")));
}

TEST(DefinitionTest, AcceptsCelRulesAndUnknownFormatsWithWarnings) {
  const std::string patch =
      WithProperty("{type: string, format: colour, x-kubernetes-validations: [{rule: 'true'}]}");
  EXPECT_THAT(Definition().Create(patch), IsEmpty());
  EXPECT_THAT(Definition().Warnings(patch), ElementsAre(R"(unrecognized format "colour")",
                                                        HasSubstr("does not check CEL rules")));
}

}  // namespace
}  // namespace arcsim::schema
