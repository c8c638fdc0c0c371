#include "core/base/json_interner.h"

#include <gmock/gmock.h>

namespace arcsim {
namespace {

TEST(JsonInternerTest, EqualPartsOfTwoValuesAreShared) {
  JsonInterner interner;
  const Json a = interner.Intern(Json::parse(R"({"name": "a", "spec": {"x": [1, "y"]}})"), {});
  const Json b = interner.Intern(Json::parse(R"({"name": "b", "spec": {"x": [1, "y"]}})"), {});
  EXPECT_TRUE(At(a, "spec").IsSharedWith(At(b, "spec")));
  EXPECT_EQ(Dump(b), R"({"name":"b","spec":{"x":[1,"y"]}})");
}

TEST(JsonInternerTest, AChangedCopyLeavesTheOthersAlone) {
  JsonInterner interner;
  const Json a = interner.Intern({{"spec", {{"x", 1}}}}, {});
  Json b = interner.Intern({{"spec", {{"x", 1}}}}, {});
  b["spec"]["x"] = 2;
  EXPECT_EQ(Dump(interner.Intern(b, a)), R"({"spec":{"x":2}})");
  EXPECT_EQ(Dump(a), R"({"spec":{"x":1}})");
}

// There are more values than places, and many are alike but for a key, a type or an order.
TEST(JsonInternerTest, NoValueChanges) {
  JsonInterner interner;
  Json earlier;
  for (int i = 0; i < 20'000; ++i) {
    const std::string key = "a-long-common-start-" + std::to_string(i % 7);
    const std::vector<Json> scalars = {i % 3, (i % 3) * 1.0, i % 2 == 0, nullptr,
                                       std::to_string(i)};
    Json value = earlier;
    value[key] = Json::array({scalars.at(i % 5), scalars.at(i / 5 % 5)});
    value["other"][key] = i % 2 == 0 ? Json::object() : scalars.at(i % 5);
    earlier = interner.Intern(value, earlier);
    ASSERT_EQ(Dump(earlier), Dump(value));
  }
}

}  // namespace
}  // namespace arcsim
