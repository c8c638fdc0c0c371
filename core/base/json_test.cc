#include "core/base/json.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include "core/base/json_parse.h"
#include "core/base/yaml.h"

namespace arcsim {
namespace {

TEST(JsonTest, BracesMakeAnObjectOnlyOfKeysWithValues) {
  const std::string key = "b";
  EXPECT_EQ(Dump({{key, {1, "x"}}, {"a", {{"c", nullptr}}}}), R"({"a":{"c":null},"b":[1,"x"]})");
  EXPECT_EQ(Dump({{"a", 1}, 2.5, true}), R"([["a",1],2.5,true])");
  EXPECT_EQ(Dump(Json::array({{"a", 1}})), R"([["a",1]])");
  EXPECT_EQ(Dump({{"list", Strings{"a", "b"}}, {"map", StringMap{}}}),
            R"({"list":["a","b"],"map":{}})");
}

TEST(JsonTest, AWriteToACopyLeavesTheRestSharedAndTheOriginalAlone) {
  const SharedJson stored = Share({{"spec", {{"a", 1}}}, {"status", {{"ips", {"x"}}}}});
  Json next = *stored;
  next["status"]["ips"][0] = "y";
  EXPECT_TRUE(At(next, "spec").IsSharedWith(At(*stored, "spec")));
  EXPECT_EQ(Dump(*stored), R"({"spec":{"a":1},"status":{"ips":["x"]}})");
  EXPECT_EQ(Dump(next), R"({"spec":{"a":1},"status":{"ips":["y"]}})");
}

TEST(JsonTest, AWritableReferenceReachesNoLaterCopyAndOutlastsNewSiblings) {
  Json object = Json::parse(R"({"m": {"name": "a"}})");
  Json& name = object["m"]["name"];
  const Json copy = object;
  for (int i = 0; i < 100; ++i) object["m"][std::to_string(i)] = i;
  name = "b";
  EXPECT_EQ(Text(copy, "m", "name"), "a");
  EXPECT_EQ(Text(object, "m", "name"), "b");
}

// The sizes cross each change of layout.
TEST(JsonTest, AnObjectActsAsAMapWhateverItsSizeAndKeys) {
  int made = 0;
  for (std::size_t round = 0; round < 3'000; ++round) {
    std::map<std::string, int> model;
    Json object = Json::object();
    for (std::size_t i = 0; i < round % 40; ++i) {
      const std::string key =
          std::string(i * 37 % 150, 'k') + std::to_string(++made * 7919 % 100'003);
      object[key] = model[key] = made;
      if (i % 5 != 4) continue;
      ASSERT_TRUE(object.erase(model.begin()->first));
      ASSERT_FALSE(object.contains(model.begin()->first));
      model.erase(model.begin());
    }
    const Json copy = std::exchange(object, nullptr);
    ASSERT_EQ(Dump(copy), nlohmann::json(model).dump());
    ASSERT_EQ(Json(copy), Json::parse(Dump(copy)));
    for (const auto& [key, value] : model) ASSERT_EQ(Int(copy, key), value);
  }
}

TEST(JsonTest, NumbersCompareByValue) {
  EXPECT_EQ(Json(1), Json(1.0));
  EXPECT_EQ(Json(std::size_t{7}), Json(7));
  EXPECT_LT(Json(-1), Json::parse("18446744073709551615"));
  EXPECT_NE(Json(-1), Json::parse("18446744073709551615"));
  EXPECT_NE(Json(0), Json(false));
}

TEST(JsonTest, RefusesUseAsAnotherType) {
  Json text = "a";
  EXPECT_THROW(text["key"], std::invalid_argument);
  EXPECT_THROW(text.push_back(1), std::invalid_argument);
  EXPECT_THROW(text.get<double>(), std::invalid_argument);
}

TEST(JsonTest, ParsingStopsAtTheDeepestNesting) {
  const auto nested = [](int depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  EXPECT_TRUE(ParseJson(nested(kMaxNesting)).ok());
  EXPECT_THAT(ParseJson(nested(kMaxNesting + 1)).status().message(), testing::HasSubstr("nested"));
}

TEST(JsonTest, JsonAndYamlStopAtTheMostKeys) {
  std::string text = R"({"last": 0})";
  for (std::size_t key = 1; key < kMaxKeys; ++key)
    text.insert(1, fmt::format(R"("k{}": 0, )", kMaxKeys - key));
  EXPECT_EQ(Json::parse(text), ParseYamlValue(text));
  text.insert(1, R"("more": 0, )");
  EXPECT_THAT(ParseJson(text).status().message(), testing::HasSubstr("more than 10000 keys"));
  EXPECT_THROW(ParseYamlValue(text), InputError);
}

TEST(JsonTest, ReadsAndWritesTextAsTheLibraryDoes) {
  const std::string text =
      R"({"z": [], "k": 1, "k": {}, "é\n": [1.0, -2, 1e300, 18446744073709551615,
    {"a": "\"\u0001\u007f", "a\u0000": false}]})";
  EXPECT_EQ(Dump(Json::parse(text)), nlohmann::json::parse(text).dump());
  EXPECT_EQ(DumpIndented(Json::parse(text)), nlohmann::json::parse(text).dump(2));
}

// Each value is held beside the library's, whose copies share nothing.
TEST(JsonTest, CopiesNeverSeeEachOthersWrites) {
  EXPECT_TRUE(rc::check([] {
    std::vector<std::pair<Json, nlohmann::json>> values(3);
    const auto any_value = [&]() -> auto& { return values[*rc::gen::inRange(0, 3)]; };
    const auto any_key = rc::gen::element<std::string>("", "a", "ab", "abcdefgh", "abcdefghi",
                                                       "abcdefghj", "é", std::string("a\0", 2));
    for (int step = 0; step < 40; ++step) {
      auto [source, source_model] = any_value();
      auto& [root, root_model] = any_value();
      Json* place = &root;
      nlohmann::json* model = &root_model;
      for (int depth = *rc::gen::inRange(0, 3); depth > 0 && !place->is_number(); --depth) {
        const std::string key = *any_key;
        place = &(*place)[key];
        model = &(*model)[key];
      }
      const int action = *rc::gen::inRange(0, 4);
      if (action == 0 && place->is_object()) {
        const std::string key = *any_key;
        RC_ASSERT(place->erase(key) == (model->erase(key) == 1));
      } else if (action == 1 && Dump(source).size() < 500) {
        *place = source;
        *model = source_model;
      } else if (action == 2 && place != &root) {
        *place = step;
        *model = step;
      } else {
        root.Seal();
      }
      for (const auto& [value, expected] : values) RC_ASSERT(Dump(value) == expected.dump());
      RC_ASSERT((root == source) == (root_model == source_model));
    }
  }));
}

}  // namespace
}  // namespace arcsim
