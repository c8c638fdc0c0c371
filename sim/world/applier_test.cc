#include "sim/world/applier.h"

#include <gmock/gmock.h>

#include "sim/world/testing.h"

namespace arcsim::sim {
namespace {

class ApplierTest : public testing::WorldTest {
 protected:
  static SharedJson ConfigMap(const std::string& data) {
    return Manifest("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: " + data + "}");
  }

  static SharedJson Widget(const std::string& spec) {
    return Manifest(
        "{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: " + spec + "}");
  }

  void InstallWidgets() {
    ASSERT_EQ(ErrorOf(applier.Apply(admin, Manifest(R"(
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}})"))),
              "");
  }

  void EditByHand(const SharedJson& manifest, const std::string& patch) {
    const kube::Resource resource = applier.Place(*manifest)->resource;
    ASSERT_TRUE(RunToCompletion(clock, admin.Patch(resource, key, ParseYamlValue(patch))).ok());
  }

  Applier& applier = world.applier();
  const kube::Key key{"default", "a"};
};

TEST_F(ApplierTest, OnlyANamespacedObjectGetsTheDefaultNamespace) {
  const auto key_of = [&](const std::string& yaml) {
    return applier.Place(*Manifest(yaml), "release")->key.ToString();
  };
  EXPECT_EQ(key_of("{apiVersion: v1, kind: Secret, metadata: {name: a}}"), "release/a");
  EXPECT_EQ(key_of("{apiVersion: v1, kind: Secret, metadata: {name: a, namespace: own}}"), "own/a");
  EXPECT_EQ(key_of("{apiVersion: v1, kind: Namespace, metadata: {name: a, namespace: own}}"), "a");
}

TEST_F(ApplierTest, AKindThatIsNotServedCannotBeAppliedAndNeedsNoRemoving) {
  EXPECT_THAT(ErrorOf(applier.Apply(admin, Widget("{}"))),
              ::testing::StartsWith(R"(no matches for kind "Widget" in version "example.com/v1")"));
  EXPECT_EQ(ErrorOf(applier.Remove(admin, Widget("{}"))), "");
}

TEST_F(ApplierTest, ApplyDropsItsOwnOldFieldsUndoesEditsToThemAndKeepsOthers) {
  ASSERT_EQ(ErrorOf(applier.Apply(admin, ConfigMap("{old: x, kept: x}"))), "");
  EditByHand(ConfigMap("{}"), "data: {kept: edited, added: x}");
  ASSERT_EQ(ErrorOf(applier.Apply(admin, ConfigMap("{kept: x}"))), "");
  EXPECT_EQ(At(Stored("ConfigMap", key), "data"), ParseYamlValue("{kept: x, added: x}"));
}

TEST_F(ApplierTest, ApplyingTheSameManifestAgainWritesNothing) {
  Strings verbs;
  const auto subscription = trace.On<event::ApiRequest>([&](Time, const event::ApiRequest& sent) {
    if (sent.resource == "configmaps" && sent.user == "admin") verbs.push_back(sent.verb);
  });
  for (int i = 0; i < 2; ++i) ASSERT_EQ(ErrorOf(applier.Apply(admin, ConfigMap("{k: x}"))), "");
  EXPECT_THAT(verbs, ::testing::ElementsAre("get", "create", "get"));
}

TEST_F(ApplierTest, HelmLeavesAnEditToACustomResourceThatKubectlWouldUndo) {
  InstallWidgets();
  ASSERT_EQ(ErrorOf(applier.ApplyAsHelm(admin, Widget("{size: 1, weight: 1}"))), "");
  EditByHand(Widget("{}"), "spec: {size: 9}");
  ASSERT_EQ(ErrorOf(applier.ApplyAsHelm(admin, Widget("{size: 1, weight: 2}"))), "");
  EXPECT_EQ(At(Stored("Widget", key), "spec"), ParseYamlValue("{size: 9, weight: 2}"));
  ASSERT_EQ(ErrorOf(applier.Apply(admin, Widget("{size: 1, weight: 2}"))), "");
  EXPECT_EQ(Int(Stored("Widget", key), "spec", "size"), 1);
}

TEST_F(ApplierTest, CreateIfAbsentLeavesAnObjectThatExists) {
  ASSERT_EQ(ErrorOf(applier.CreateIfAbsent(admin, ConfigMap("{k: first}"))), "");
  ASSERT_EQ(ErrorOf(applier.CreateIfAbsent(admin, ConfigMap("{k: second}"))), "");
  EXPECT_EQ(Text(Stored("ConfigMap", key), "data", "k"), "first");
}

TEST_F(ApplierTest, AGeneratedNameMakesANewObjectEachTime) {
  const SharedJson manifest =
      Manifest("{apiVersion: v1, kind: Secret, metadata: {generateName: a-}}");
  const std::size_t before = world.state().objects("Secret").size();
  for (int i = 0; i < 2; ++i) ASSERT_EQ(ErrorOf(applier.Apply(admin, manifest)), "");
  EXPECT_EQ(world.state().objects("Secret").size(), before + 2);
}

TEST_F(ApplierTest, AnObjectIsDeclaredFromApplyToRemove) {
  EXPECT_FALSE(applier.IsDeclared("ConfigMap", key));
  ASSERT_EQ(ErrorOf(applier.Apply(admin, ConfigMap("{}"))), "");
  EXPECT_TRUE(applier.IsDeclared("ConfigMap", key));
  for (int i = 0; i < 2; ++i) EXPECT_EQ(ErrorOf(applier.Remove(admin, ConfigMap("{}"))), "");
  EXPECT_FALSE(applier.IsDeclared("ConfigMap", key));
  EXPECT_TRUE(Stored("ConfigMap", key).is_null());
}

TEST_F(ApplierTest, ItHasOnlyTheRightsOfItsClient) {
  kube::Client stranger = world.ClientAs("stranger");
  EXPECT_THAT(ErrorOf(applier.Apply(stranger, ConfigMap("{}"))),
              ::testing::HasSubstr(R"(User "stranger" cannot get resource "configmaps")"));
  EXPECT_FALSE(applier.IsDeclared("ConfigMap", key));
}

}  // namespace
}  // namespace arcsim::sim
