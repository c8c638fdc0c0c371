#include "core/yaml_writer/yaml_writer.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <yaml-cpp/emitter.h>

#include "core/base/text.h"
#include "core/base/yaml.h"

namespace arcsim {
namespace {

// Text that a careless writer would turn into another value, or into broken YAML.
Strings AwkwardTexts() {
  Strings texts = Split(
      "yes y No on OFF true ~ null NULL 0644 0o17 0x1F 0b1 1e3 1_000 089 +3 -0.5 .5 1. .inf .nan "
      "1:30 2026-01-01 0.14.2 90s - --- ... ? : , # << = *a &a !a !!str | > % @ ` ' \" \\ [ ] { }",
      ' ');
  texts.insert(texts.end(), {"", " ", " a", "a ", "a: b", "a #b", "- a", "a\nb", "a\n", "\n\n a",
                             "a\r\nb", "a\n---\nb", "\t", "é", "日本語", "😀"});
  // Control characters, and those that YAML takes for line breaks or a byte order mark.
  texts.insert(texts.end(), {std::string(1, '\0'), "\x01", "\b", "\f", "\x1b", "\x7f", "\u0080",
                             "\u0085", "\u00a0", " \u2028 ", " \u2029 ", "\ufeff", "\x7f😀"});
  // Around the lengths at which a key needs a "?" before it.
  for (const std::size_t length : {160, 161, 200, 1024, 1025}) {
    texts.emplace_back(length, 'a');
    texts.emplace_back(length, '\x01');
  }
  return texts;
}

int AnyBelow(int count) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count)); }

std::string AnyText() {
  static const Strings awkward = AwkwardTexts();
  std::string text;
  for (int parts = 1 + AnyBelow(3); parts > 0; --parts) {
    text += AnyBelow(3) > 0 ? awkward[AnyBelow(static_cast<int>(awkward.size()))]
                            : std::string(1, static_cast<char>(AnyBelow(128)));
  }
  return text;
}

Json AnyValue(int depth) {
  Json value;
  switch (AnyBelow(depth > 0 ? 10 : 6)) {
    case 0:
      return nullptr;
    case 1:
      return *rc::gen::arbitrary<bool>();
    case 2:
      return *rc::gen::arbitrary<std::int64_t>();
    case 3:
      return *rc::gen::arbitrary<double>();
    case 4:
    case 5:
      return AnyText();
    case 6:
    case 7:
      value = Json::array();
      for (int i = AnyBelow(4); i > 0; --i) value.push_back(AnyValue(depth - 1));
      return value;
    default:
      value = Json::object();
      for (int i = AnyBelow(4); i > 0; --i) {
        const std::string key = AnyText();
        value[key] = AnyValue(depth - 1);
      }
      return value;
  }
}

std::string OneEntryPerLine(const Json& map) {
  YAML::Emitter out;
  out << YAML::BeginMap;
  for (const auto& [key, value] : AsEntries(map)) WriteYamlEntry(out, key, value);
  out << YAML::EndMap;
  return out.c_str();
}

TEST(YamlWriterTest, AwkwardTextReadsBackAsAValueAndAsAKey) {
  for (const std::string& text : AwkwardTexts()) {
    const Json map = {{text, text}, {"list", Json::array({text})}, {"map", {{text, text}}}};
    EXPECT_EQ(ParseYamlValue(FormatYaml(text)), Json(text));
    EXPECT_EQ(ParseYamlValue(FormatYaml(map)), map);
    EXPECT_EQ(ParseYamlValue(OneEntryPerLine(map)), map);
  }
}

TEST(YamlWriterTest, AnyValueReadsBack) {
  EXPECT_TRUE(rc::check([] {
    const Json value = AnyValue(4);
    RC_ASSERT(ParseYamlValue(FormatYaml(value)) == value);
    const Json map = {{AnyText(), value}};
    RC_ASSERT(ParseYamlValue(OneEntryPerLine(map)) == map);
  }));
}

// Our reader keeps every key as text and knows no dates, so a round trip cannot show this.
TEST(YamlWriterTest, QuotesWhatKubectlAndHelmWouldNotReadAsText) {
  EXPECT_EQ(FormatYaml({{"0644", "2026-01-01"}, {"a", "90s"}, {"yes", "0xFFFFFFFFFFFFFFFF"}}),
            "\"0644\": \"2026-01-01\"\na: 90s\n\"yes\": \"0xFFFFFFFFFFFFFFFF\"\n");
  EXPECT_EQ(FormatYaml("1e-999"), "\"1e-999\"\n");
}

TEST(YamlWriterTest, ReplacesInvalidUtf8AndNoncharacters) {
  EXPECT_EQ(ParseYamlValue(FormatYaml("caf\xe9 \uffff")), Json("caf\ufffd \ufffd"));
}

TEST(YamlWriterTest, AMessageIsOneCompactLine) {
  const auto shown = [](const char* json) { return FormatYamlForMessage(Json::parse(json)); };
  EXPECT_EQ(shown(R"({"$gt": 0.1, "a/b": [null, true, -2, 1e20], "on": "a b", "d": "2026-01-01"})"),
            R"({$gt: 0.1, a/b: [null, true, -2, 1e+20], d: 2026-01-01, "on": "a b"})");
  EXPECT_EQ(shown(R"([{}, [[[[1]]]], {"a": {"b": {"c": [], "d": {}}}}])"),
            "[{}, [[[[1]]]], {a: {b: {c: [], d: {}}}}]");
  EXPECT_EQ(shown(R"(["", "a\n\u0001", "é\u00a0", 18446744073709551615])"),
            "[\"\", \"a\\n\\u0001\", \"é\u00a0\", 18446744073709551615]");
}

}  // namespace
}  // namespace arcsim
