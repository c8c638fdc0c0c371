#include "core/kube/json_patch.h"

#include <gtest/gtest.h>

#include "core/kube/testing.h"

namespace arcsim::kube {
namespace {

// The result, or else the status code.
Json AfterJsonPatch(Json target, const Json& patch) {
  const Status applied = ApplyJsonPatch(target, patch);
  return applied.ok() ? target : Json(applied.code());
}

Json AfterOperation(std::string_view operation) {
  return AfterJsonPatch(Yaml("{m: {k: v}, l: [a, b]}"), Json::array({Yaml(operation)}));
}

TEST(JsonPatchTest, MovesCopiesAndTests) {
  EXPECT_EQ(AfterOperation("{op: move, from: /m/k, path: /l/1}"), Yaml("{m: {}, l: [a, v, b]}"));
  EXPECT_EQ(AfterOperation("{op: copy, from: /l, path: /m/a~1b}")["m"],
            Yaml("{k: v, a/b: [a, b]}"));
  EXPECT_TRUE(AfterOperation("{op: test, path: /m, value: {k: v}}").is_object());
  EXPECT_EQ(AfterOperation("{op: test, path: /m/k, value: w}"), 422);
}

TEST(JsonPatchTest, IsAsLenientAsTheRealServer) {
  EXPECT_EQ(AfterOperation("{op: replace, path: /m/new, value: 1}")["m"], Yaml("{k: v, new: 1}"));
  EXPECT_EQ(AfterOperation("{op: remove, path: /l/-1}")["l"], Yaml("[a]"));
  EXPECT_EQ(AfterOperation("{op: add, path: /l/-1, value: c}")["l"], Yaml("[a, b, c]"));
  EXPECT_EQ(AfterOperation("{op: replace, path: /l/-2, value: c}")["l"], Yaml("[c, b]"));
  EXPECT_TRUE(AfterOperation("{op: test, path: /m/absent, value: null}").is_object());
}

TEST(JsonPatchTest, RefusesWhatIsNotThere) {
  for (const char* operation :
       {"{op: remove, path: /m/absent}", "{op: add, path: /absent/k, value: 1}",
        "{op: add, path: /l/3, value: 1}", "{op: replace, path: /l/-, value: 1}",
        "{op: add, path: /m/k/deeper, value: 1}", "{op: move, from: /m, path: /m/inside}",
        "{op: add, path: '', value: {}}", "{op: zap, path: /m}", "{op: add}"}) {
    EXPECT_EQ(AfterOperation(operation), 422) << operation;
  }
}

TEST(JsonPatchTest, SaysWhyOnlyToWhoAsks) {
  Json target = Json::object();
  std::string why;
  EXPECT_EQ(ApplyJsonPatch(target, Yaml("[{op: remove, path: /a}]"), &why).message(),
            "the server rejected our request due to an error in our request");
  EXPECT_EQ(why, "remove /a: there is nothing at \"a\"");
}

TEST(JsonPatchTest, RefusesMalformedAndOversizedPatches) {
  EXPECT_EQ(AfterJsonPatch(Json::object(), Json::object()), 400);
  EXPECT_EQ(AfterOperation("{op: 1}"), 400);
  EXPECT_EQ(AfterJsonPatch(Json::object(), Json::array_t(10'001, Json::object())), 413);
}

TEST(JsonPatchTest, BoundsWhatCopyingCanBuild) {
  const Json doubling = Json::array_t(40, Yaml("{op: copy, from: /l, path: /l/-}"));
  EXPECT_EQ(AfterJsonPatch(Json::object({{"l", Json::array({std::string(9999, 'x')})}}), doubling),
            422);
  Json nesting;
  for (int i = 0; i < 300; ++i) {
    nesting.push_back(Yaml("{op: add, path: /b, value: {}}"));
    nesting.push_back(Yaml("{op: move, from: /a, path: /b/a}"));
    nesting.push_back(Yaml("{op: move, from: /b, path: /a}"));
  }
  EXPECT_EQ(AfterJsonPatch(Yaml("{a: 1}"), nesting), 422);
}

TEST(JsonPatchTest, FollowsAnotherImplementationsDiff) {
  EXPECT_TRUE(rc::check([] {
    const Json before = PickObject(3);
    const Json after = PickObject(3);
    RC_ASSERT(AfterJsonPatch(before, MakeJsonPatch(before, after)) == after);
  }));
}

}  // namespace
}  // namespace arcsim::kube
