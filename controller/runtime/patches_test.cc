#include "controller/runtime/patches.h"

#include <gmock/gmock.h>

#include "core/base/yaml.h"

namespace arcsim::runtime {
namespace {

kube::Object Patchable() {
  return kube::Object(Share(ParseYamlValue(R"(
    metadata: {finalizers: [a], annotations: {kept: x, dropped: x}}
    status: {phase: Running, count: 2, reason: Evicted})")));
}

TEST(PatchesTest, FinalizersAreReplacedAsAWhole) {
  EXPECT_EQ(Dump(AddingFinalizers(Patchable(), {"a", "b"})),
            R"({"metadata":{"finalizers":["a","b"]}})");
  EXPECT_EQ(Dump(RemovingFinalizer(Patchable(), "a")), R"({"metadata":{"finalizers":null}})");
}

TEST(PatchesTest, NoChangeIsAnEmptyPatch) {
  EXPECT_EQ(Dump(AddingFinalizers(Patchable(), {"a"})), "{}");
  EXPECT_EQ(Dump(RemovingFinalizer(Patchable(), "b")), "{}");
  EXPECT_EQ(Dump(SettingMetadata(Patchable(), "labels", ParseYamlValue("{absent: null}"))), "{}");
  EXPECT_EQ(Dump(SettingFields(Patchable(), "status", ParseYamlValue("{count: 2}"))), "{}");
}

TEST(PatchesTest, MetadataPatchHoldsOnlyWhatDiffers) {
  const Json entries = ParseYamlValue("{kept: x, dropped: null, empty: ''}");
  EXPECT_EQ(Dump(SettingMetadata(Patchable(), "annotations", entries)),
            R"({"metadata":{"annotations":{"dropped":null,"empty":""}}})");
}

TEST(PatchesTest, AZeroIsSentOnlyOverAnotherValue) {
  Json fields = ParseYamlValue("{phase: Running, count: 0, failed: 0, ready: false}");
  fields["reason"] = OmitEmpty("");
  EXPECT_EQ(Dump(SettingFields(Patchable(), "status", fields)),
            R"({"status":{"count":0,"reason":null}})");
}

}  // namespace
}  // namespace arcsim::runtime
