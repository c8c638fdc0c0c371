#include "core/types/strategic_patch.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/types/testing.h"

namespace arcsim::types {
namespace {

using kube::Yaml;

// The result, or else the code and message.
Json AfterStrategic(std::string_view type, std::string_view target, std::string_view patch) {
  Json value = Yaml(target);
  const Status status = ApplyStrategicPatch(Named(type), value, Yaml(patch));
  return status.ok() ? value : Json(fmt::format("{} {}", status.code(), status.message()));
}

// What a patch does to the containers a, b and c, by their names.
std::string ContainersAfter(std::string_view patch) {
  const Json spec =
      AfterStrategic("core.v1.PodSpec", "containers: [{name: a}, {name: b}, {name: c}]", patch);
  std::string names = AsText(spec);
  for (const Json& container : Items(spec, "containers")) names += Text(container, "name");
  return names;
}

TEST(StrategicPatchTest, MergesItemsByKeyAndReplacesOtherLists) {
  EXPECT_EQ(
      AfterStrategic("core.v1.Container", "{args: [a], env: [{name: A, value: a}], tty: true}",
                     "{args: [b], env: [{name: A, value: b}], tty: null}"),
      Yaml("{args: [b], env: [{name: A, value: b}]}"));
}

TEST(StrategicPatchTest, OrdersItemsAsTheRealServerDoes) {
  EXPECT_EQ(ContainersAfter("containers: [{name: x}]"), "xabc");
  EXPECT_EQ(ContainersAfter("containers: [{name: c}, {name: a}]"), "bca");
  EXPECT_EQ(ContainersAfter("containers: [{name: b}, {name: x}]"), "abxc");
  EXPECT_EQ(ContainersAfter("$setElementOrder/containers: [{name: c}, {name: a}]"), "bca");
  EXPECT_EQ(ContainersAfter("{$setElementOrder/containers: [{name: x}, {name: c}],"
                            " containers: [{name: x}, {name: a, $patch: delete}]}"),
            "bxc");
}

TEST(StrategicPatchTest, FollowsDirectives) {
  EXPECT_EQ(ContainersAfter("containers: [{name: b, $patch: delete}]"), "ac");
  EXPECT_EQ(ContainersAfter("containers: [{name: x}, {$patch: replace}]"), "x");
  EXPECT_EQ(AfterStrategic("meta.v1.ObjectMeta", "{labels: {a: b}, finalizers: [a, b]}",
                           "{labels: {$patch: replace, c: d}, finalizers: [c],"
                           " $deleteFromPrimitiveList/finalizers: [a]}"),
            Yaml("{labels: {c: d}, finalizers: [c, b]}"));
  EXPECT_EQ(AfterStrategic("core.v1.Volume", "{name: v, emptyDir: {}}",
                           "{secret: {}, $retainKeys: [name, secret]}"),
            Yaml("{name: v, secret: {}}"));
}

TEST(StrategicPatchTest, FailsAsTheRealServerDoes) {
  EXPECT_EQ(ContainersAfter("containers: [{image: i}]"),
            "500 map: map[image:i] does not contain declared merge key: name");
  EXPECT_EQ(ContainersAfter("$patch: x"), "500 unknown patch type: x in map: map[$patch:x]");
  EXPECT_EQ(ContainersAfter("{$retainKeys: [containers], hostname: h}"),
            "400 invalid patch format of retainKeys");
  EXPECT_EQ(ContainersAfter("$setElementOrder: []"),
            "400 invalid patch format of setElementOrder list");
  EXPECT_EQ(ContainersAfter("{$setElementOrder/containers: [{name: a}], containers: [{name: b}]}"),
            "500 The order in patch list:\n[map[name:b]]\n doesn't match $setElementOrder "
            "list:\n[map[name:a]]\n");
}

TEST(StrategicPatchTest, APatchWithoutDirectivesLosesNoItemAndRepeatsHarmlessly) {
  EXPECT_TRUE(rc::check([] {
    const Json before = PickPod();
    const Json patch = PickPod();
    Json once = before;
    RC_ASSERT(ApplyStrategicPatch(Named("core.v1.Pod"), once, patch).ok());
    for (const Json& container : Items(before, "spec", "containers")) {
      const std::string& name = Text(container, "name");
      const Json& patched = FindItem(At(patch, "spec", "containers"), "name", name);
      RC_ASSERT(Text(FindItem(At(once, "spec", "containers"), "name", name), "image") ==
                Text(patched.is_null() ? container : patched, "image"));
    }
    Json twice = once;
    RC_ASSERT(ApplyStrategicPatch(Named("core.v1.Pod"), twice, patch).ok());
    RC_ASSERT(twice == once);
  }));
}

TEST(StrategicPatchTest, AnyPatchSucceedsOrGetsAnAnswer) {
  EXPECT_TRUE(rc::check([] {
    Json pod = PickPod();
    Json patch;
    for (const std::string& key :
         kube::PickSome({"containers", "$setElementOrder/containers",
                         "$deleteFromPrimitiveList/volumes", "$retainKeys"})) {
      patch["spec"][key] = kube::PickJson(2);
    }
    const Status status = ApplyStrategicPatch(Named("core.v1.Pod"), pod, patch);
    RC_ASSERT((status.ok() ? pod.is_object() : status.code() >= 400));
  }));
}

}  // namespace
}  // namespace arcsim::types
