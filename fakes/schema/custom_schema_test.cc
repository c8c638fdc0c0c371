#include "fakes/schema/custom_schema.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/kube/testing.h"
#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using kube::Yaml;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Both spec and status have this schema.
CustomSchema SchemaWith(const Json& part) {
  Json crd = Yaml(R"(spec: {group: example.com, scope: Cluster, names: {kind: Cog},
                            versions: [{name: v1, schema: {openAPIV3Schema: {type: object}}}]})");
  crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"] = {{"spec", part},
                                                                           {"status", part}};
  return {crd, "v1"};
}

Json Cog(const Json& spec) {
  Json cog =
      Yaml("{apiVersion: example.com/v1, kind: Cog, metadata: {name: a, resourceVersion: '1'}}");
  cog["spec"] = spec;
  return cog;
}

Json DecodedSpec(std::string_view schema, std::string_view spec) {
  Json cog = Cog(Yaml(spec));
  EXPECT_TRUE(SchemaWith(Yaml(schema)).Decode(cog).ok());
  return At(cog, "spec");
}

Strings Faults(std::string_view schema, std::string_view spec) {
  return Texts(SchemaWith(Yaml(schema)).Validate(Cog(Yaml(spec)), nullptr));
}

TEST(CustomSchemaTest, ReportsPrunedFieldsWithTheirLikelySpelling) {
  const CustomSchema schema =
      SchemaWith(Yaml("properties: {containers: {items: {properties: {image: {}}}}}"));
  Json cog = Patched(Cog(Yaml("containers: [{image: a}, {imagee: b}]")),
                     "{zebra: 1, metadata: {lables: {}}}");
  EXPECT_THAT(*schema.Decode(cog), ElementsAre(PrunedField{"metadata.lables", "labels"},
                                               PrunedField{"spec.containers[1].imagee", "image"},
                                               PrunedField{"zebra", ""}));
  EXPECT_EQ(cog, Cog(Yaml("containers: [{image: a}, {}]")));
}

TEST(CustomSchemaTest, PruningResumesUnderAPropertyOfAPreservedObject) {
  EXPECT_EQ(DecodedSpec("{x-kubernetes-preserve-unknown-fields: true, properties: {known: {}}}",
                        "{free: {a: null}, known: {a: 1}}"),
            Yaml("{free: {a: null}, known: {}}"));
}

TEST(CustomSchemaTest, NullIsDroppedDefaultedOrKept) {
  EXPECT_EQ(DecodedSpec("properties: {a: {}, b: {default: 1}, c: {default: 1, nullable: true}}",
                        "{a: null, b: null, c: null}"),
            Yaml("{b: 1, c: null}"));
}

TEST(CustomSchemaTest, PruningAloneAddsNothing) {
  Json cog = Cog(Yaml("{a: null, unknown: 1}"));
  SchemaWith(Yaml("properties: {a: {}, b: {default: 1}}")).Prune(cog);
  EXPECT_EQ(cog, Cog(Json::object()));
}

TEST(CustomSchemaTest, DefaultingAloneDropsNothing) {
  Json cog = Cog(Yaml("{a: null, unknown: 1}"));
  ASSERT_TRUE(SchemaWith(Yaml("properties: {a: {}, b: {default: 1}}")).Default(cog).ok());
  EXPECT_EQ(At(cog, "spec"), Yaml("{a: null, b: 1, unknown: 1}"));
}

TEST(CustomSchemaTest, AnEmbeddedResourceKeepsAndNeedsItsOwnFields) {
  constexpr std::string_view kSchema = "{x-kubernetes-embedded-resource: true}";
  EXPECT_EQ(DecodedSpec(kSchema, "{kind: K, metadata: {name: a, colour: red}, data: 1}"),
            Yaml("{kind: K, metadata: {name: a}}"));
  EXPECT_THAT(Faults(kSchema, "{kind: K}"), ElementsAre("spec.apiVersion: Required value"));
  Json cog = Cog(Yaml("{kind: 1}"));
  EXPECT_EQ(SchemaWith(Yaml(kSchema)).Decode(cog).status().message(),
            "spec.kind: Invalid value: 1: must be a string");
}

TEST(CustomSchemaTest, EachRulePassesOneValueAndRefusesAnother) {
  struct Example {
    std::string_view schema, good, bad, complaint;
  };
  for (const auto& [schema, good, bad, complaint] : std::initializer_list<Example>{
           {"type: integer", "2.0", "2.5", R"(spec in body must be of type integer: "number")"},
           {"x-kubernetes-int-or-string: true", "a", "true", "must be of type integer,string"},
           {"{minimum: 1, exclusiveMinimum: true}", "2", "1", "should be greater than 1"},
           {"maximum: 1.5", "1.5", "1.6", "should be less than or equal to 1.5"},
           {"multipleOf: 0.1", "0.3", "0.35", "should be a multiple of 0.1"},
           {"maxLength: 2", "éé", "abc", "Too long: may not be more than 2 bytes"},
           {"pattern: b+", "abc", "ac", "should match 'b+'"},
           {"enum: [a, 1]", "1", "b", R"(Unsupported value: "b": supported values: "a", "1")"},
           {"maxItems: 1", "[1]", "[1, 2]", "Too many: 2: must have at most 1 item"},
           {"minProperties: 1", "{a: 1}", "{}", "should have at least 1 properties"},
           {"required: [a]", "{a: 1}", "{}", "spec.a: Required value"},
           {"not: {enum: [a]}", "b", "a", R"("spec" must not validate the schema)"},
           {"oneOf: [{required: [a]}, {required: [b]}]", "{a: 1}", "{a: 1, b: 1}",
            "Found 2 valid alternatives"},
           {"x-kubernetes-list-type: set", "[1, 2]", "[1, 1, 1]", "spec[1]: Duplicate value: 1"},
           {"{x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k]}", "[{k: 1}, {k: 2}]",
            "[{k: 1, v: 1}, {k: 1, v: 2}]", R"(spec[1]: Duplicate value: {"k":1})"},
       }) {
    EXPECT_THAT(Faults(schema, good), IsEmpty()) << schema;
    EXPECT_THAT(Faults(schema, bad), ElementsAre(HasSubstr(std::string(complaint)))) << schema;
  }
}

TEST(CustomSchemaTest, ChecksFormats) {
  for (const auto& [format, good, bad] : std::initializer_list<std::array<std::string_view, 3>>{
           {"byte", "YQ==", "YQ"},
           {"cidr", "10.0.0.0/8", "10.0.0.0/33"},
           {"creditcard", "4111 1111 1111 1111", "4111 1111 1111 1112"},
           {"date", "2024-02-29", "2023-02-29"},
           {"date-time", "2024-05-06T07:08:09+02:00", "2024-05-06T24:00:00Z"},
           {"duration", "3 days", "3"},
           {"email", "a@example.com", "a"},
           {"hostname", "ci.example.com", "-a"},
           {"ipv4", "10.0.0.1", "::1"},
           {"ipv6", "::1", "10.0.0.1"},
           {"isbn", "978-0321751041", "978-0321751042"},
           {"mac", "00:11:22:33:44:55", "00:11"},
           {"uri", "https://example.com/a", "a"},
           {"uuid4", "01234567-89ab-4def-8123-456789abcdef",
            "01234567-89ab-3def-8123-456789abcdef"},
       }) {
    const std::string schema = fmt::format("format: {}", format);
    EXPECT_THAT(Faults(schema, fmt::format("'{}'", good)), IsEmpty()) << format;
    EXPECT_THAT(Faults(schema, fmt::format("'{}'", bad)), ElementsAre(HasSubstr("must be of type")))
        << format;
  }
}

TEST(CustomSchemaTest, FailedAlternativesReportTheClosestOne) {
  EXPECT_THAT(
      Faults("anyOf: [{required: [a]}, {properties: {b: {minLength: 2}}}]", "{b: x}"),
      ElementsAre(R"(<nil>: Invalid value: "": "spec" must validate at least one schema (anyOf))",
                  HasSubstr("spec.b in body should be at least 2 chars long")));
}

TEST(CustomSchemaTest, AnUpdateAnswersOnlyForWhatItChanges) {
  const CustomSchema schema = SchemaWith(Yaml(R"(properties: {
      atomic: {items: {maximum: 1}},
      keyed: {x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [k], items: {properties: {v: {maximum: 1}}}}})"));
  const Json old = Cog(Yaml("{atomic: [9], keyed: [{k: a, v: 9}]}"));
  EXPECT_THAT(schema.Validate(Patched(old, "spec: {keyed: [{k: b}, {k: a, v: 9}]}"), &old),
              IsEmpty());
  EXPECT_THAT(Texts(schema.Validate(Patched(old, "spec: {keyed: [{k: b, v: 9}]}"), &old)),
              ElementsAre(HasSubstr("spec.keyed[0].v")));
  EXPECT_THAT(Texts(schema.Validate(Patched(old, "spec: {atomic: [9, 0]}"), &old)),
              ElementsAre(HasSubstr("spec.atomic[0]")));
}

TEST(CustomSchemaTest, AStatusWriteAnswersOnlyForStatus) {
  const Json old = Cog(Yaml("size: 9"));
  EXPECT_THAT(
      Texts(SchemaWith(Yaml("properties: {size: {maximum: 1}}"))
                .ValidateStatus(Patched(old, "status: {size: 2}"), old)),
      ElementsAre("status.size: Invalid value: 2: size in body should be less than or equal to 1"));
}

TEST(CustomSchemaTest, SchemasAreSharedUnlessTheyDifferInMoreThanDescriptions) {
  const auto same = [](std::string_view a, std::string_view b) {
    return SchemaWith(Yaml(a)).SameShapeAs(SchemaWith(Yaml(b)));
  };
  EXPECT_TRUE(same("description: one", "description: other"));
  EXPECT_FALSE(same("default: {description: one}", "default: {description: other}"));
  EXPECT_FALSE(same("maximum: 1", "maximum: 2"));
}

// A schema over the keys that kube::PickObject uses.
Json PickSchema(int depth, bool with_defaults) {
  Json schema = Json::object();
  if (with_defaults && kube::PickBelow(3) == 0)
    schema["default"] = Yaml(kube::PickText({"7", "{}", "[]"}));
  if (kube::PickBelow(5) == 0) schema["x-kubernetes-preserve-unknown-fields"] = true;
  if (depth == 0) return schema;
  if (kube::PickBelow(2) == 0) schema["items"] = PickSchema(depth - 1, with_defaults);
  if (kube::PickBelow(4) == 0) {
    schema["additionalProperties"] = PickSchema(depth - 1, with_defaults);
    return schema;
  }
  for (const std::string& key : kube::PickSome({"a", "b", "c/d"})) {
    schema["properties"][key] = PickSchema(depth - 1, with_defaults);
  }
  return schema;
}

// Whether `whole` has all that `part` has, in the same places.
bool Includes(const Json& whole, const Json& part) {
  if (whole.type() != part.type() || !part.is_structured()) return whole == part;
  if (part.is_array()) return std::ranges::equal(AsItems(whole), AsItems(part), Includes);
  return std::ranges::all_of(AsEntries(part), [&whole](const auto& entry) {
    return Includes(At(whole, entry.first), entry.second);
  });
}

// The paths of the outermost fields that `after` lacks.
void FindLost(const Json& before, const Json& after, const std::string& path,
              std::set<std::string>& lost) {
  for (std::size_t i = 0; i < AsItems(before).size(); ++i)
    FindLost(before[i], after[i], fmt::format("{}[{}]", path, i), lost);
  for (const auto& [key, value] : AsEntries(before)) {
    const std::string below = fmt::format("{}.{}", path, key);
    if (after.contains(key)) {
      FindLost(value, At(after, key), below, lost);
    } else {
      lost.insert(below);
    }
  }
}

TEST(CustomSchemaPropertyTest, PruningOnlyRemovesAndReportsAllThatItRemoves) {
  EXPECT_TRUE(rc::check([] {
    const CustomSchema schema = SchemaWith(PickSchema(3, false));
    const Json spec = kube::PickObject(4);
    Json cog = Cog(spec);
    const std::vector<PrunedField> pruned = *schema.Decode(cog);
    RC_ASSERT(Includes(spec, At(cog, "spec")));
    std::set<std::string> lost;
    FindLost(spec, At(cog, "spec"), "spec", lost);
    RC_ASSERT(std::ranges::equal(pruned, lost, {}, &PrunedField::path));
  }));
}

TEST(CustomSchemaPropertyTest, DefaultingOnlyAdds) {
  EXPECT_TRUE(rc::check([] {
    const Json schema = PickSchema(3, true);
    const Json spec = kube::PickObject(4);
    Json cog = Cog(spec);
    RC_ASSERT(SchemaWith(schema).Default(cog).ok());
    RC_ASSERT(Includes(At(cog, "spec"), spec));
    for (const auto& [key, property] : Entries(schema, "properties")) {
      RC_ASSERT(Has(cog, "spec", key) == (Has(spec, key) || Has(property, "default")));
    }
  }));
}

TEST(CustomSchemaPropertyTest, DecodingTwiceChangesNothingMore) {
  EXPECT_TRUE(rc::check([] {
    const CustomSchema schema = SchemaWith(PickSchema(3, true));
    Json once = Cog(kube::PickObject(4));
    RC_ASSERT(schema.Decode(once).ok());
    Json twice = once;
    RC_ASSERT(schema.Decode(twice)->empty());
    RC_ASSERT(Dump(twice) == Dump(once));
  }));
}

}  // namespace
}  // namespace arcsim::schema
