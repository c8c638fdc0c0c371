#include "controller/charts/testing.h"

namespace arcsim::charts {
namespace {

TEST(MetadataValuesTest, BadMetadataIsRefusedWithItsPlace) {
  const std::string long_name(64, 'x');
  const std::pair<std::string, std::string> cases[] = {
      {"labels: {a/b/c: x}", R"(.Values.labels: invalid label key "a/b/c": a qualified name)"},
      {"annotations: {A.io/b: x}", R"(invalid annotation key "A.io/b": the prefix "A.io" must)"},
      {"labels: {/b: x}", R"(the prefix "" must be a DNS subdomain, so)"},
      {"labels: {" + long_name + ".io/b: x}", "the prefix segment"},
      {"labels: {" + std::string(254, 'x') + "/b: x}", "of no more than 253 characters"},
      {"labels: {a.io/: x}", "the name part must be"},
      {"labels: {" + long_name + ": x}", "the name part must be"},
      {"labels: {a: " + long_name + "}", "a label value must be no more than 63 characters"},
      {"labels: {a: -1}", R"(invalid value "-1" for label "a": a valid label value must be)"},
      {"annotations: {a: -9007199254740992}", "outside the IEEE 754 safe range"},
      {"template: {metadata: {labels: {a: [b]}}}",
       R"(.Values.template.metadata.labels: invalid value for label "a": must be a scalar, got slice)"},
      {"listenerTemplate: {metadata: {annotations: {a: null}}}", "must be a scalar, got invalid"},
      {"listenerTemplate: {metadata: text}",
       ".Values.listenerTemplate.metadata: must be a mapping, got string"},
      {"resourceMeta: {unread: {labels: {a: b c}}}",
       ".Values.resourceMeta.unread.labels: invalid"}};
  for (const auto& [values, message] : cases) {
    EXPECT_THAT(RefusalOf(ScaleSetWith(values, "0.15.0")), testing::HasSubstr(message));
    EXPECT_EQ(RefusalOf(ScaleSetWith(values, "0.14.2")), "accepted") << values;
  }
}

TEST(MetadataValuesTest, ScalarsBecomeStringsOnEveryObject) {
  const Json objects = RenderByName(ScaleSetWith(R"(
    annotations: {id: 9007199254740991, note: any text at all}
    template: {metadata: {labels: {spot: true, empty: ""}}}
    listenerTemplate: {metadata: {name: kept, annotations: {ratio: 0.5}}}
    resourceMeta: {managerRole: {labels: {id: 12345678}}, ephemeralRunner: {labels: {tier: 0}}})",
                                                 "0.15.0"));
  const Json& role = At(objects, "Role/linux-gha-rs-manager", "metadata");
  EXPECT_EQ(Text(role, "labels", "id"), "12345678");
  EXPECT_EQ(Text(role, "annotations", "id"), "9007199254740991");
  const Json& spec = At(objects, "AutoscalingRunnerSet/linux", "spec");
  EXPECT_EQ(At(spec, "template", "metadata"), Yaml("labels: {spot: 'true', empty: ''}"));
  EXPECT_EQ(At(spec, "listenerTemplate"),
            Yaml("metadata: {name: kept, annotations: {ratio: '0.5'}}"));
  EXPECT_EQ(At(spec, "ephemeralRunnerMetadata"), Yaml("labels: {tier: '0'}"));
}

}  // namespace
}  // namespace arcsim::charts
