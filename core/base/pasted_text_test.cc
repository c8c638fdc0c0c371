#include "core/base/pasted_text.h"

#include <gmock/gmock.h>

namespace arcsim {
namespace {

using ::testing::ContainsRegex;
using ::testing::StartsWith;

// The parser's error, or else the first that FindPastedText gives, or else "".
std::string FirstComplaint(const std::string& text) {
  try {
    const std::vector<InputError> found = FindPastedText(ParseYaml(text, "f").at(0), "f");
    return found.empty() ? "" : found.front().what();
  } catch (const InputError& error) {
    return error.what();
  }
}

TEST(PastedTextTest, AFenceIsNamed) {
  EXPECT_THAT(FirstComplaint("```yaml\na: 1\n```"), StartsWith("f:1: this line is a Markdown"));
  EXPECT_THAT(FirstComplaint("Try\n~~~\na: 1"), StartsWith("f:2: this line is a Markdown"));
  EXPECT_THAT(FirstComplaint("a: b\n```\n"), StartsWith("f:2: this line is a Markdown"));
}

TEST(PastedTextTest, ANonBreakingSpaceIsNamedWhetherOrNotItParses) {
  for (const char* text : {"a:\n\u00a0\u00a0b: 1", "a: 1\nb:\u00a02\nc: 3", "#\na:\u00a01\n\nb: 2",
                           "a: 1\nb: 5\u00a0", "a: 1\n\u00a0\nb: 2", "#\na:\n  -\u00a0b",
                           "a: {\n  b\u00a0c: 1}", "a:\n\u00a0b: 1\n\u00a0b: 2"}) {
    EXPECT_THAT(FirstComplaint(text),
                ContainsRegex("f:2: this (line|value) has a non-breaking space"))
        << text;
  }
  EXPECT_THAT(FirstComplaint("a:\n  b:\u00a0c"), StartsWith("f:1: this value has a non-breaking"));
}

TEST(PastedTextTest, ATypographicQuoteIsNamedWhetherOrNotItParses) {
  for (const char* text : {"#\na: \u201cb c\u201d", "#\na: \u201cb: c\u201d",
                           "#\na: [\u2018b\u2019]", "#\na: \"b\u201d\nc: 1\nd: 2\n"}) {
    EXPECT_THAT(FirstComplaint(text),
                ContainsRegex("f:2: this (line|value) has a typographic quote"))
        << text;
  }
}

TEST(PastedTextTest, ProseAndCommentsAreLeftAlone) {
  EXPECT_EQ(FirstComplaint("# \u201ca\u201d\u00a0\na: it\u2019s 5\u00a0GB, or \u201cbig\u201d\n"
                           "b: |\n  ```\n  \u00a0\u201cc\u201d\n"),
            "");
  EXPECT_THAT(FirstComplaint("a: |\n  ```\nb: [ # \u201cc\u201d"),
              ::testing::HasSubstr(": invalid"));
}

}  // namespace
}  // namespace arcsim
