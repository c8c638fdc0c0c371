#include <gmock/gmock.h>

#include "fakes/schema/testing.h"

namespace arcsim::schema {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

TEST(MetadataTest, NameRulesDifferByKind) {
  EXPECT_THAT(Subject(kube::kConfigMaps, "{}").Create("metadata: {name: a.b}"), IsEmpty());
  EXPECT_THAT(Subject(kube::kRoles, "{}").Create("metadata: {name: 'A:b'}"), IsEmpty());
  EXPECT_THAT(Subject(kube::kNamespaces, "{}").Create("metadata: {name: a.b}"),
              ElementsAre(R"(metadata.name: Invalid value: "a.b": must not contain dots)"));
  EXPECT_THAT(Subject(kube::kConfigMaps, "{}").Create("metadata: {name: null}"),
              ElementsAre("metadata.name: Required value: name or generateName is required"));
}

TEST(MetadataTest, APrefixMayEndInADash) {
  const Subject config(kube::kConfigMaps, "{}");
  EXPECT_THAT(config.Create("metadata: {generateName: runner-}"), IsEmpty());
  EXPECT_THAT(config.Create("metadata: {generateName: Runner-}"),
              ElementsAre(StartsWith("metadata.generateName: Invalid")));
}

TEST(MetadataTest, AnnotationsHaveATotalSize) {
  const Subject config(kube::kConfigMaps, "{}");
  const auto of_size = [](std::size_t bytes) {
    return "metadata: {annotations: {A: " + std::string(bytes - 1, 'x') + "}}";
  };
  EXPECT_THAT(config.Create(of_size(262144)), IsEmpty());
  EXPECT_THAT(config.Create(of_size(262145)),
              ElementsAre("metadata.annotations: Too long: may not be more than 262144 bytes"));
}

TEST(MetadataTest, OnlyOneOwnerIsTheController) {
  EXPECT_THAT(Subject(kube::kConfigMaps, "{}").Create(R"(metadata: {ownerReferences: [
                {apiVersion: v1, kind: Pod, name: p, uid: p, controller: true},
                {apiVersion: v1, kind: Pod, name: q, uid: q, controller: true}]})"),
              ElementsAre(HasSubstr(R"(Found "true" in references for Pod/p and Pod/q)")));
}

TEST(MetadataTest, ADeletedObjectTakesNoNewFinalizer) {
  const Subject deleted(kube::kConfigMaps,
                        "metadata: {deletionTimestamp: '2024-01-01T00:00:00Z', finalizers: [x/a]}");
  EXPECT_THAT(deleted.Update("metadata: {finalizers: null}"), IsEmpty());
  EXPECT_THAT(deleted.Update("metadata: {finalizers: [x/a, x/b]}"),
              testing::Contains(HasSubstr(R"(found new finalizers []string{"x/b"})")));
}

TEST(MetadataTest, AnUpdateReportsAFaultOnceForEachCheckThatMeetsIt) {
  constexpr std::string_view kBadLabel = "metadata: {labels: {a: b c}}";
  const Strings errors = Subject(kube::kConfigMaps, "{}").Update(kBadLabel);
  EXPECT_THAT(errors, SizeIs(4));
  EXPECT_THAT(errors, Each(StartsWith(R"(metadata.labels: Invalid value: "b c")")));
  EXPECT_THAT(Subject(kube::kLeases, "{}").Update(kBadLabel), SizeIs(3));
  EXPECT_THAT(Subject(kube::kRoles, "{}").Update(kBadLabel), SizeIs(5));
}

}  // namespace
}  // namespace arcsim::schema
