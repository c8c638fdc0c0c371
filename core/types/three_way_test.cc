#include "core/types/three_way.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/kube/merge_patch.h"
#include "core/types/strategic_patch.h"
#include "core/types/testing.h"

namespace arcsim::types {
namespace {

using kube::Yaml;

Json PodWith(std::string_view spec) {
  return Yaml(fmt::format("{{apiVersion: v1, kind: Pod, spec: {}}}", spec));
}

TEST(ThreeWayTest, RemovesOnlyWhatWasAppliedBefore) {
  const Result<Patch> patch = MakeThreeWayPatch(
      PodWith("{hostname: h, containers: [{name: a}, {name: b}]}"),
      PodWith("{containers: [{name: a, image: new}]}"),
      PodWith("{hostname: h, nodeName: node, containers: [{name: a}, {name: b}, {name: other}]}"));
  EXPECT_EQ(patch->content_type, "application/strategic-merge-patch+json");
  EXPECT_EQ(patch->body, Yaml("spec: {hostname: null, $setElementOrder/containers: [{name: a}],"
                              " containers: [{name: a, image: new}, {name: b, $patch: delete}]}"));
}

TEST(ThreeWayTest, DisplacesADefaultedMemberOfAUnion) {
  const Result<Patch> patch = MakeThreeWayPatch(PodWith("{volumes: [{name: v}]}"),
                                                PodWith("{volumes: [{name: v, nfs: {}}]}"),
                                                PodWith("{volumes: [{name: v, emptyDir: {}}]}"));
  EXPECT_EQ(At(patch->body, "spec", "volumes"),
            Yaml("[{name: v, nfs: {}, $retainKeys: [name, nfs]}]"));
}

TEST(ThreeWayTest, ACustomResourceGetsAMergePatch) {
  const Result<Patch> patch =
      MakeThreeWayPatch(Yaml("{a: 1, b: {c: 1}}"), Yaml("{b: {d: 1}, l: [1]}"),
                        Yaml("{a: 1, b: {c: 1, e: 1}, l: [1, 2]}"));
  EXPECT_EQ(patch->content_type, "application/merge-patch+json");
  EXPECT_EQ(patch->body, Yaml("{a: null, b: {c: null, d: 1}, l: [1]}"));
}

TEST(ThreeWayTest, TheAnnotationRecordsTheObjectWithoutItself) {
  const Json annotated = WithLastApplied(Yaml("{metadata: {name: a}, data: {k: <v>}}"));
  EXPECT_EQ(
      Text(annotated, "metadata", "annotations", kLastAppliedAnnotation),
      "{\"data\":{\"k\":\"\\u003cv\\u003e\"},\"metadata\":{\"annotations\":{},\"name\":\"a\"}}\n");
  EXPECT_EQ(WithLastApplied(annotated), annotated);
  EXPECT_EQ(Text(LastApplied(annotated), "data", "k"), "<v>");
}

TEST(ThreeWayTest, AStrategicPatchTakesAnUntouchedObjectToWhatIsDesired) {
  EXPECT_TRUE(rc::check([] {
    Json live = PickPod();
    const Json desired = PickPod();
    const Json patch = MakeThreeWayPatch(live, desired, live)->body;
    RC_ASSERT(ApplyStrategicPatch(Named("core.v1.Pod"), live, patch).ok());
    RC_ASSERT(live == desired);
    RC_ASSERT(MakeThreeWayPatch(desired, desired, live)->body.empty());
  }));
}

TEST(ThreeWayTest, AMergePatchDoesToo) {
  EXPECT_TRUE(rc::check([] {
    Json live = kube::PickObject(3);
    const Json desired = kube::PickObject(3);
    kube::ApplyMergePatch(live, MakeThreeWayPatch(live, desired, live)->body);
    RC_ASSERT(live == desired);
  }));
}

}  // namespace
}  // namespace arcsim::types
