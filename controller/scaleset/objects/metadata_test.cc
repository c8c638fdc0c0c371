#include "controller/scaleset/objects/metadata.h"

#include <gmock/gmock.h>

#include "controller/runtime/panic.h"
#include "core/base/yaml.h"

namespace arcsim::scaleset {
namespace {

TEST(MetadataTest, ALongNameFromTheUrlIsCutToFitALabel) {
  const Json labels =
      *UrlLabels(Settings(releases::Release()), "https://github.com/acme/" + std::string(64, 'a'));
  EXPECT_EQ(Text(labels, "actions.github.com/repository"), std::string(58, 'a') + "-trim");
  EXPECT_EQ(*UrlLabels(Settings(releases::Release()), "https://github.com/enterprises/acme"),
            ParseYamlValue("{actions.github.com/enterprise: acme}"));
}

TEST(MetadataTest, ResourceMetaLosesToGeneratedKeysAndObeysExclusions) {
  Settings settings(releases::Release{});
  settings.excluded_label_prefixes = {"private/"};
  Json object = ParseYamlValue("metadata: {labels: {a: arc}, annotations: {a: arc}}");
  ApplyResourceMeta(
      settings, ParseYamlValue("{labels: &m {a: user, b: user, private/c: user}, annotations: *m}"),
      object);
  EXPECT_EQ(object, ParseYamlValue(R"(
    metadata: {labels: {a: arc, b: user}, annotations: {a: arc, b: user, private/c: user}})"));
}

TEST(MetadataTest, LabelsAlonePanicOnlyOverGeneratedAnnotations) {
  const Json labels_only = ParseYamlValue("labels: {a: b}");
  Json plain = NewObject({"ns", "plain"});
  ApplyResourceMeta(Settings(releases::Release()), labels_only, plain);
  EXPECT_EQ(Text(plain, "metadata", "labels", "a"), "b");
  Json annotated = ParseYamlValue("metadata: {annotations: {a: arc}}");
  EXPECT_THROW(ApplyResourceMeta(Settings(releases::Release()), labels_only, annotated),
               runtime::Panic);
}

}  // namespace
}  // namespace arcsim::scaleset
