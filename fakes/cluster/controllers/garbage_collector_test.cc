#include <fmt/format.h>

#include "fakes/cluster/test_cluster.h"

namespace arcsim::cluster {
namespace {

class GarbageCollectorTest : public ClusterTest {
 protected:
  GarbageCollectorTest() { Start(); }

  kube::Object CreateOwned(const std::string& name, const std::vector<kube::Object>& owners,
                           const std::string& metadata = "{}") {
    Json object = {{"kind", "ConfigMap"}, {"metadata", ParseYamlValue(metadata)}};
    object["metadata"]["name"] = name;
    for (const kube::Object& owner : owners) {
      Json reference = kube::ControllerReference(owner);
      reference.erase("controller");
      object["metadata"]["ownerReferences"].push_back(std::move(reference));
    }
    return CreateObject(std::move(object));
  }

  void DefineWidgets() {
    Create(R"(
      kind: CustomResourceDefinition
      metadata: {name: widgets.example.com}
      spec:
        group: example.com
        scope: Namespaced
        names: {plural: widgets, kind: Widget}
        versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}])");
  }
};

TEST_F(GarbageCollectorTest, CollectsDescendantsOnceEveryOwnerIsGone) {
  const kube::Object child = CreateOwned("child", {CreateOwned("a", {}), CreateOwned("b", {})});
  CreateOwned("grandchild", {child});

  Delete("ConfigMap", "a");
  EXPECT_THAT(Get("ConfigMap", "child").owners(), testing::SizeIs(1));

  Delete("ConfigMap", "b");
  EXPECT_THAT(List("ConfigMap"), testing::IsEmpty());
}

TEST_F(GarbageCollectorTest, ForegroundDeletionWaitsForABlockingGrandchild) {
  CreateOwned("held", {CreateOwned("child", {CreateOwned("top", {})})},
              "{finalizers: [example.com/hold]}");

  Delete("ConfigMap", "top", "{propagationPolicy: Foreground}");
  clock.RunFor(1h);
  EXPECT_TRUE(Get("ConfigMap", "held").IsBeingDeleted());
  EXPECT_TRUE(Exists("ConfigMap", "top"));

  Patch("ConfigMap", "held", "{metadata: {finalizers: null}}");
  EXPECT_THAT(List("ConfigMap"), testing::IsEmpty());
}

TEST_F(GarbageCollectorTest, ForegroundDeletionBreaksACycle) {
  const kube::Object second = CreateOwned("second", {CreateOwned("first", {})});
  Patch("ConfigMap", "first",
        fmt::format("{{metadata: {{ownerReferences: [{}]}}}}",
                    Dump(kube::ControllerReference(second))));

  Delete("ConfigMap", "first", "{propagationPolicy: Foreground}");
  clock.RunFor(1s);
  EXPECT_THAT(List("ConfigMap"), testing::IsEmpty());
}

TEST_F(GarbageCollectorTest, OrphansOutliveTheirOwner) {
  CreateOwned("child", {CreateOwned("owner", {})});
  Delete("ConfigMap", "owner", "{propagationPolicy: Orphan}");
  clock.RunFor(1min);
  EXPECT_FALSE(Exists("ConfigMap", "owner"));
  EXPECT_THAT(Get("ConfigMap", "child").owners(), testing::IsEmpty());
}

TEST_F(GarbageCollectorTest, AnOwnerInAnotherNamespaceCountsAsMissing) {
  CreateOwned("child", {CreateOwned("owner", {}, "{namespace: kube-system}")});
  EXPECT_FALSE(Exists("ConfigMap", "child"));
  EXPECT_THAT(EventMessages("OwnerRefInvalidNamespace"), testing::SizeIs(1));
}

TEST_F(GarbageCollectorTest, JudgesAnOwnerOfAnUnknownKindOnlyOnceThatIsServed) {
  Create(R"({kind: ConfigMap, metadata: {name: child, ownerReferences: [
      {apiVersion: example.com/v1, kind: Widget, name: ghost, uid: "1"}]}})");
  clock.RunFor(1h);
  EXPECT_TRUE(Exists("ConfigMap", "child"));

  DefineWidgets();
  clock.RunFor(1s);
  EXPECT_FALSE(Exists("ConfigMap", "child"));
}

TEST_F(GarbageCollectorTest, DeletingADefinitionCollectsWhatItsObjectsOwned) {
  for (int round = 0; round < 2; ++round) {
    DefineWidgets();
    CreateOwned("child", {Create("{kind: Widget, metadata: {name: w}}")});
    EXPECT_TRUE(Exists("ConfigMap", "child"));
    Delete("CustomResourceDefinition", "widgets.example.com");
    clock.RunFor(1min);
    EXPECT_FALSE(Exists("ConfigMap", "child"));
  }
}

}  // namespace
}  // namespace arcsim::cluster
