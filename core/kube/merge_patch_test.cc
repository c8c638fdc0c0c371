#include "core/kube/merge_patch.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/kube/testing.h"

namespace arcsim::kube {
namespace {

Json Merged(Json target, const Json& patch) {
  ApplyMergePatch(target, patch);
  return target;
}

TEST(MergePatchTest, MergesMapsRemovesNullsAndReplacesLists) {
  EXPECT_EQ(Merged(Yaml("{a: {b: 1, c: 2}, d: [1, 2]}"), Yaml("{a: {b: null, e: 3}, d: [3]}")),
            Yaml("{a: {c: 2, e: 3}, d: [3]}"));
}

TEST(MergePatchTest, DropsNullFieldsInsideNewValues) {
  EXPECT_EQ(Merged(Yaml("{a: 1}"), Yaml("{a: {b: null}, c: [{d: null, e: 1}]}")),
            Yaml("{a: {}, c: [{e: 1}]}"));
}

TEST(MergePatchTest, AMadePatchLeadsToItsTargetAndRepeatsHarmlessly) {
  EXPECT_TRUE(rc::check([] {
    const Json before = PickObject(3);
    const Json after = PickObject(3);
    const Json patch = MakeMergePatch(before, after);
    RC_ASSERT(Merged(before, patch) == after);
    RC_ASSERT(Merged(after, patch) == after);
    RC_ASSERT(patch.empty() == (before == after));
  }));
}

TEST(MergePatchTest, AgreesWithAnotherImplementation) {
  EXPECT_TRUE(rc::check([] {
    const Json target = PickObject(3);
    const Json before = PickObject(3);
    const Json patch = MakeMergePatch(before, PickObject(3));
    auto expected = nlohmann::json::parse(Dump(target));
    expected.merge_patch(nlohmann::json::parse(Dump(patch)));
    RC_ASSERT(Dump(Merged(target, patch)) == expected.dump());
  }));
}

}  // namespace
}  // namespace arcsim::kube
