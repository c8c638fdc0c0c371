#include "core/base/json_disposer.h"

#include <gtest/gtest.h>

namespace arcsim {
namespace {

void RunToTheEnd(JsonDisposer& disposer) {
  for (int level = 0; level < 20; ++level) disposer.Add(nullptr);
}

TEST(JsonDisposerTest, LeavesAloneWhatOthersHold) {
  const std::string text = R"({"list":[{"a":"x"},[1]],"map":{"inner":{"b":"y"}},"version":1})";
  const SharedJson first = Share(Json::parse(text));
  Json second = *first;
  second["version"] = 2;
  second["list"].push_back("z");
  second["map"]["other"] = Json::array({"w"});
  second.Seal();
  const Json part = At(second, "map", "other");

  JsonDisposer disposer;
  disposer.Add(first);
  disposer.Add(Share(*first));
  disposer.Add(Share(std::move(second)));
  RunToTheEnd(disposer);
  EXPECT_EQ(Dump(*first), text);
  EXPECT_EQ(Dump(part), R"(["w"])");
  EXPECT_EQ(first.use_count(), 1);
}

TEST(JsonDisposerTest, LetsGoOfEveryLevel) {
  Json inner = Json::array({1});
  inner.Seal();
  const Json::array_t* items = inner.get_if<Json::array_t>();

  JsonDisposer disposer;
  disposer.Add(Share({{"a", Json::array({Json::object({{"b", inner}})})}}));
  RunToTheEnd(disposer);
  // Only the last owner of an array can write to it without making a copy.
  EXPECT_EQ(&inner.MutableItems(), items);
}

}  // namespace
}  // namespace arcsim
