#include "sim/match/pattern.h"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/runtime/random.h"
#include "sim/match/filter.h"

namespace arcsim::sim {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Pattern PatternOf(const std::string& yaml, const Shape& shape = {}) {
  const Node root(ParseYaml("pattern: " + yaml, "p.yaml").front(), "p.yaml");
  return Pattern::Parse(root.Require("pattern"), shape, {"kept"});
}

bool Matches(const std::string& pattern, const std::string& value, const Shape& shape = {}) {
  return PatternOf(pattern, shape).Matches(ParseYamlValue(value), {{"kept", 5}});
}

std::string PatternError(const std::string& pattern, const Shape& shape = {}) {
  try {
    PatternOf(pattern, shape);
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

// Few keys and values, so that two of them often have much in common.
Json SmallJson(Random& random, int depth) {
  const std::uint64_t form = random.Below(depth == 0 ? 2 : 4);
  if (form == 0) return random.Below(2);
  if (form == 1) return std::string(1, static_cast<char>('a' + random.Below(2)));
  Json value;
  for (std::uint64_t parts = 1 + random.Below(3); parts > 0; --parts) {
    Json part = SmallJson(random, depth - 1);
    if (form == 2) {
      value.push_back(std::move(part));
    } else if (form == 3) {
      value[std::string(1, static_cast<char>('p' + random.Below(3)))] = std::move(part);
    }
  }
  return value;
}

// Drops some keys and items, and reverses the lists.
Json PartOf(const Json& value, Random& random) {
  if (!value.is_structured()) return value;
  Json part;
  const auto keeps = [&] { return part.is_null() || random.Below(2) != 0; };
  for (const auto& [key, member] : AsEntries(value)) {
    if (keeps()) part[key] = PartOf(member, random);
  }
  for (const Json& item : AsItems(value)) {
    if (keeps()) part.push_back(PartOf(item, random));
  }
  if (part.is_array()) std::ranges::reverse(part.MutableItems());
  return part;
}

TEST(PatternTest, EachItemOfAListNeedsAnItemOfItsOwn) {
  EXPECT_TRUE(Matches("[b, a]", "[a, b, c]"));
  EXPECT_FALSE(Matches("[a, a]", "[a, b]"));
  // Taking the first item that fits would leave the second pattern with none.
  EXPECT_TRUE(Matches("[{p: 1}, {p: 1, q: 2}]", "[{p: 1, q: 2}, {p: 1}]"));
}

TEST(PatternTest, AnAbsentFieldMatchesOnlyWhatAcceptsAbsence) {
  for (const char* accepts : {"{$exists: false}", "{$not: 1}", "{q: {$exists: false}}", "{}"}) {
    EXPECT_TRUE(Matches(fmt::format("{{p: {}}}", accepts), "{}")) << accepts;
  }
  for (const char* refuses :
       {"null", "0", "''", "{$lt: 1}", "{$regex: '.*'}", "{$exactly: {}}", "[1]",
        "{$not: {$exists: false}}", "{q: 1}", "{$in: [{$exists: false}]}"}) {
    EXPECT_FALSE(Matches(fmt::format("{{p: {}}}", refuses), "{}")) << refuses;
  }
}

TEST(PatternTest, OperatorsCompare) {
  EXPECT_TRUE(Matches("{$gt: 1, $lte: 2}", "2"));
  EXPECT_FALSE(Matches("{$gt: 1, $lt: 2}", "2"));
  EXPECT_TRUE(Matches("{$lt: 1m}", "59.5"));
  EXPECT_TRUE(Matches("{$gte: 1m}", "90s"));
  EXPECT_FALSE(Matches("{$lt: 5}", "four"));
  EXPECT_TRUE(Matches("{$regex: 'b+'}", "abbc"));
  EXPECT_FALSE(Matches("{$contains: b}", "[b]"));
  EXPECT_TRUE(Matches("{$in: [4, {$saved: kept}]}", "5"));
  EXPECT_FALSE(Matches("{$exactly: [a, b]}", "[b, a]"));
  EXPECT_FALSE(Matches("'1'", "1"));
}

TEST(PatternTest, OneLabelMatchesAJobThatHasIt) {
  const Shape jobs = ShapeOf(Subject::kJobs);
  for (const char* runs_on :
       {"linux", "[x64, linux]", "{$regex: ^lin}", "{$in: [mac, linux]}", "{$not: mac}"}) {
    EXPECT_TRUE(Matches(fmt::format("{{runsOn: {}}}", runs_on), "{runsOn: [linux, x64]}", jobs))
        << runs_on;
  }
  EXPECT_FALSE(Matches("{runsOn: {$not: x64}}", "{runsOn: [linux, x64]}", jobs));
}

TEST(PatternTest, ExplainsByTheNearestItemOfAList) {
  const auto mismatches =
      PatternOf("{c: [{name: b, image: new}]}")
          .Explain(ParseYamlValue("{c: [{name: a}, {name: b, image: old}]}"), {});
  ASSERT_EQ(mismatches.size(), 1);
  EXPECT_THAT(mismatches[0].path, ElementsAre("c", "1", "image"));
  EXPECT_EQ(mismatches[0].wanted, "new");
}

TEST(PatternTest, RefusesWhatTheShapeRulesOut) {
  const Shape jobs = ShapeOf(Subject::kJobs);
  EXPECT_EQ(PatternError("{stat: running}", jobs),
            R"(p.yaml:1: unknown field "stat" of jobs; did you mean "state"?)");
  EXPECT_THAT(PatternError("{result: {$not: cancelled}}", jobs),
              HasSubstr(R"(did you mean "canceled"?)"));
  EXPECT_THAT(PatternError("{state: {$regex: done}}", jobs), HasSubstr("matches none of"));
  EXPECT_THAT(PatternError("{id: '1'}", jobs), HasSubstr("must be a number"));
  EXPECT_THAT(PatternError("{wait: {lt: 5s}}", jobs), HasSubstr(R"(did you mean "$lt"?)"));
  EXPECT_THAT(PatternError("{status: {phase: Runing}}", ObjectShape("Pod")), HasSubstr("Running"));
  EXPECT_THAT(PatternError("{metadata: {label: {}}}", ObjectShape("Widget")), HasSubstr("labels"));
  EXPECT_EQ(PatternError("{spec: {anything: 1}}", ObjectShape("Widget")), "accepted");
}

TEST(PatternTest, ADottedPathMayHaveDotsInItsKeys) {
  const Json value = ParseYamlValue("{labels: {a.io/b: x}, items: [{n1: 7}]}");
  EXPECT_EQ(*FollowDotted(value, "labels.a.io/b"), "x");
  EXPECT_EQ(*FollowDotted(value, "items.0.n1"), 7);
  EXPECT_EQ(FollowDotted(value, "items.1.n1"), nullptr);
}

TEST(PatternProperties, AnyPartOfAValueInAnyOrderMatchesIt) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Json value = SmallJson(random, 3);
    RC_ASSERT(PatternOf(Dump(PartOf(value, random))).Matches(value));
  }));
}

TEST(PatternProperties, NegationExactnessAndExplanationAllAgreeWithMatching) {
  EXPECT_TRUE(rc::check([](std::uint64_t seed) {
    Random random(seed);
    const Json written = SmallJson(random, 2);
    const Pattern pattern = PatternOf(Dump(written));
    const Pattern negated = PatternOf(Dump({{"$not", written}}));
    const Pattern exact = PatternOf(Dump({{"$exactly", written}}));
    for (int i = 0; i < 20; ++i) {
      const Json value = SmallJson(random, 2);
      RC_ASSERT(negated.Matches(value) != pattern.Matches(value));
      RC_ASSERT(exact.Matches(value) == (value == written));
      RC_ASSERT(pattern.Explain(value, {}).empty() == pattern.Matches(value));
      RC_ASSERT(std::ssize(pattern.Explain(value, {})) == pattern.Distance(value, {}));
    }
  }));
}

}  // namespace
}  // namespace arcsim::sim
