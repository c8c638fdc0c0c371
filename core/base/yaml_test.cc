#include "core/base/yaml.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/json_parse.h"

namespace arcsim {
namespace {

using ::testing::HasSubstr;

std::string YamlError(std::string_view text) {
  try {
    ParseYaml(text, "in.yaml");
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

std::string Utf16(std::string_view ascii, bool little_endian) {
  std::string text = little_endian ? "\xff\xfe" : "\xfe\xff";
  for (const char c : ascii) text += little_endian ? std::string{c, '\0'} : std::string{'\0', c};
  return text;
}

TEST(YamlTest, ScalarsGetTheTypesThatKubectlGivesThem) {
  const Json read = ParseYamlValue(
      R"(["1", 1, yes, "yes", Off, 0644, 0o17, 0x1F, 1e3, 1_000, -0.5, 0.10.0, 089, ~, 2026-01-01, 1:30, !!str 7, +3, -, .inf])");
  EXPECT_EQ(
      Dump(read),
      R"(["1",1,true,"yes",false,420,15,31,1000,1000,-0.5,"0.10.0",89,null,"2026-01-01","1:30","7",3,"-",".inf"])");
}

TEST(YamlTest, FilesAsPeopleSaveThemReadTheSame) {
  const Json expected = {{"a", {1, 2}}, {"b", "x\ny\n"}};
  const std::string plain = "a: [1, 2]\nb: |\n  x\n  y\n";
  EXPECT_EQ(ParseYamlValue(plain), expected);
  EXPECT_EQ(ParseYamlValue("\xef\xbb\xbf" + plain), expected);
  EXPECT_EQ(ParseYamlValue("a: [1, 2]\r\nb: |\r\n  x\r\n  y\r\n"), expected);
  EXPECT_EQ(ParseYamlValue(Utf16(plain, true)), expected);
  EXPECT_EQ(ParseYamlValue(Utf16(plain, false)), expected);
  EXPECT_EQ(ParseYamlValue("---\n# nothing\n---\n" + plain + "---\n"), expected);
  EXPECT_EQ(ParseYamlValue("{\n\t\"a\": [1, 2],\n\t\"b\": \"x\\ny\\n\"\n}"), expected);
}

TEST(YamlTest, OwnKeysWinOverMergedOnesAndEarlierSourcesOverLater) {
  const Json read =
      ParseYamlValue("p: &p {a: 1, b: 1}\nq: &q {b: 2, c: 2}\nr: {a: 0, <<: [*p, *q]}");
  EXPECT_EQ(At(read, "r"), Json({{"a", 0}, {"b", 1}, {"c", 2}}));
}

TEST(YamlTest, KeepsTheLineAndOrderOfEachPart) {
  const LineTree lines = ParseYaml("z: 1\n\na:\n  - x\n  - y\n", "").front().lines;
  ASSERT_EQ(lines.parts.size(), 2);
  EXPECT_EQ(lines.parts[0].key, "z");
  EXPECT_EQ(lines.parts[1].line, 3);
  EXPECT_EQ(lines.parts[1].parts[1].line, 5);
}

TEST(YamlTest, MistakesAreReportedWithFileAndLine) {
  EXPECT_EQ(YamlError("a: 1\nb: 2\na: 3\n"), R"(in.yaml:3: duplicate key "a", first on line 1)");
  EXPECT_EQ(YamlError("a:\n\tb: 1\n"), "in.yaml:2: YAML must be indented with spaces, not tabs");
  EXPECT_THAT(YamlError("a: 1\nb: *gone\n"), HasSubstr("in.yaml:2: the alias *gone has no anchor"));
  EXPECT_THAT(YamlError("a: [1\nb: 2\n"), HasSubstr("in.yaml:2: invalid YAML"));
  EXPECT_THAT(YamlError("a: 1\nb: caf\xe9\n\n"), HasSubstr("in.yaml:2: this is not UTF-8"));
}

TEST(YamlTest, ACallerMayLetTheLastOfARepeatedKeyWin) {
  std::vector<LineTree> repeats;
  EXPECT_EQ(ParseYaml("a: 1\na: 2\n", "", &repeats).front().value, Json({{"a", 2}}));
  ASSERT_EQ(repeats.size(), 1);
  EXPECT_EQ(repeats[0].line, 2);
}

TEST(YamlTest, RefusesWhatWouldExhaustMemoryOrTheStack) {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  std::string tower = "a0: &a0 [x]\n";
  for (int i = 1; i < 300; ++i) {
    bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}]\n", i, i - 1);
    tower += fmt::format("a{0}: &a{0} [*a{1}]\n", i, i - 1);
  }
  EXPECT_THAT(YamlError(bomb), HasSubstr("aliases expand to more than"));
  EXPECT_THAT(YamlError(tower), HasSubstr("levels deep"));
  EXPECT_THAT(YamlError(std::string(100'000, '[')), HasSubstr("levels deep"));
  EXPECT_THAT(ParseJson(std::string(100'000, '[')).status().message(), HasSubstr("levels deep"));
  EXPECT_TRUE(ParseJson('"' + std::string(1000, '[') + '"').ok());
}

}  // namespace
}  // namespace arcsim
