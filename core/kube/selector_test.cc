#include "core/kube/selector.h"

#include <gtest/gtest.h>

#include "core/kube/testing.h"

namespace arcsim::kube {
namespace {

TEST(LabelSelectorTest, MatchesEachOperator) {
  const Json labels = Yaml("{tier: web, version: '10'}");
  for (const char* text : {"", "tier=web", "tier==web", "env!=prod", "tier in (db, web)",
                           "env notin (prod)", " tier , !env ", "version>9", "version<11"}) {
    EXPECT_TRUE(LabelSelector::Parse(text)->Matches(labels)) << text;
  }
  for (const char* text : {"tier=", "tier!=web", "tier in ()", "tier,env", "!tier", "tier>1"}) {
    EXPECT_FALSE(LabelSelector::Parse(text)->Matches(labels)) << text;
  }
}

TEST(LabelSelectorTest, FailsInTheServersWords) {
  const std::string requirement = "unable to parse requirement: ";
  const StringMap messages = {
      {"a in (b", requirement + "found '', expected: ',' or ')'"},
      {"a in b", requirement + "found 'b' expected: '('"},
      {"a in (b,,)", requirement + "found ')', expected: ',', or identifier"},
      {"a b", requirement + "found 'b', expected: in, notin, =, ==, !=, gt, lt"},
      {"a>b", requirement + "values[0]: Invalid value: \"b\": for 'Gt', 'Lt' operators, the value "
                            "must be an integer"},
      {"a=b,", "found '', expected: identifier after ','"},
      {"!a=b", "found '=', expected: ',' or 'end of string'"},
      {"=a", "found '=', expected: !, identifier, or 'end of string'"}};
  for (const auto& [text, message] : messages) {
    EXPECT_EQ(LabelSelector::Parse(text).status().message(), message);
  }
}

TEST(LabelSelectorTest, ANullObjectSelectsNothingAndAnEmptyOneEverything) {
  EXPECT_FALSE(LabelSelector::FromObject(nullptr)->Matches(nullptr));
  EXPECT_TRUE(LabelSelector::FromObject(Json::object())->Matches(nullptr));
  EXPECT_FALSE(LabelSelector::FromObject(Yaml("matchExpressions: [{key: a, operator: In}]")).ok());
  EXPECT_FALSE(LabelSelector::FromObject(Yaml("matchExpressions: [{key: a, operator: Is}]")).ok());
}

TEST(LabelSelectorTest, AnObjectAndItsTextBothMatchAsAPlainModelDoes) {
  EXPECT_TRUE(rc::check([] {
    Json labels = Json::object();
    for (const std::string& key : PickSome({"a", "b", "in"}))
      labels[key] = PickText({"", "x", "y"});
    Json object = Json::object();
    bool expected = true;
    for (const std::string& key : PickSome({"a", "b", "in"})) {
      const std::string op = PickText({"In", "NotIn", "Exists", "DoesNotExist"});
      Json expression = {{"key", key}, {"operator", op}};
      bool found = labels.contains(key);
      if (op.ends_with("In")) {
        expression["values"] = Json::array({PickText({"", "x"}), "z"});
        found = found && ContainsText(expression["values"], Text(labels, key));
      }
      expected = expected && found == (op == "In" || op == "Exists");
      object["matchExpressions"].push_back(expression);
    }
    const LabelSelector selector = *LabelSelector::FromObject(object);
    RC_ASSERT(selector.Matches(labels) == expected);
    RC_ASSERT(LabelSelector::Parse(selector.ToString())->Matches(labels) == expected);
  }));
}

TEST(LabelSelectorTest, AnyTextIsRefusedOrSurvivesBeingWrittenOut) {
  EXPECT_TRUE(rc::check([] {
    std::string text;
    for (int i = PickBelow(7); i > 0; --i) {
      text += PickText({"a", "1", " in ", "(", ")", ",", "=", "!", ">", " "});
    }
    const Result<LabelSelector> parsed = LabelSelector::Parse(text);
    if (!parsed.ok()) {
      RC_ASSERT(parsed.status().code() == 400);
    } else {
      RC_ASSERT(LabelSelector::Parse(parsed->ToString())->requirements() == parsed->requirements());
    }
  }));
}

TEST(FieldSelectorTest, ComparesFieldsAsText) {
  const Json pod = Yaml("{metadata: {name: 'a,b'}, spec: {hostNetwork: true}}");
  for (const char* text :
       {"", R"(metadata.name=a\,b)", "spec.nodeName=,spec.hostNetwork==true", "status.phase!=x"}) {
    EXPECT_TRUE(FieldSelector::Parse(text)->Matches(pod)) << text;
  }
  EXPECT_FALSE(FieldSelector::Parse("metadata.name=a")->Matches(pod));
}

TEST(FieldSelectorTest, FailsInTheServersWords) {
  const StringMap messages = {{"a=b,c", "invalid selector: 'a=b,c'; can't understand 'c'"},
                              {"a=b=c", "invalid field selector: unescaped character in value: 61"},
                              {"a=b\\", "invalid field selector: invalid escape sequence: \\"}};
  for (const auto& [text, message] : messages) {
    EXPECT_EQ(FieldSelector::Parse(text).status().message(), message);
  }
}

}  // namespace
}  // namespace arcsim::kube
