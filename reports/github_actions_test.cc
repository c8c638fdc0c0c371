#include "reports/github_actions.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "reports/terminal.h"
#include "reports/testing.h"

namespace arcsim::reports {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

ScenarioResult FailedAt(Location location) {
  return {.name = "a, b: 100%",
          .verdict = Verdict::kFailed,
          .failures = {{.location = std::move(location), .message = "5%", .closest = {"x"}}}};
}

TEST(GitHubActionsTest, AnAnnotationIsOneEscapedLine) {
  EXPECT_EQ(Annotations(FailedAt({"a,b.yaml", 7}), ""),
            "::error file=a%2Cb.yaml,line=7,title=a%2C b%3A 100%25::"
            "a,b.yaml:7: 5%25%0A    closest records:%0A      x\n");
  EXPECT_EQ(
      Annotations({.name = "passes", .findings = {testing::FindingOf("panic", "a", "x")}}, ""), "");
}

TEST(GitHubActionsTest, PathsStartAtTheWorkspaceIfTheyAreInIt) {
  EXPECT_THAT(Annotations(FailedAt({"/repo/ci/a.yaml"}), "/repo"),
              HasSubstr(" file=ci/a.yaml,title="));
  EXPECT_THAT(Annotations(FailedAt({"/other/a.yaml"}), "/repo"), HasSubstr(" file=/other/a.yaml,"));
}

TEST(GitHubActionsTest, AResultThatFailsOnFindingsAloneAnnotatesEach) {
  EXPECT_EQ(Annotations({.verdict = Verdict::kFailed,
                         .findings = {testing::FindingOf("panic", "a", "x"),
                                      testing::FindingOf("dead-slot", "b", "y")}},
                        ""),
            "::error title=panic%3A a::Its program panics: x. Remedy: delete the pod.\n"
            "::error title=dead-slot%3A b::Its program panics: y. Remedy: delete the pod.\n");
}

TEST(GitHubActionsTest, UsersTextIssuesNoWorkflowCommand) {
  const ScenarioResult result =
      testing::FailedWith("::notice::a\n::notice::b\r::notice::c ##[notice]d");
  const std::string log = ShowResult(result, false) +
                          ShowReleaseTable({result}, {"0.14.2"}, false) + Annotations(result, "");
  EXPECT_THAT(log, Not(HasSubstr("##[")));
  EXPECT_THAT(log, Not(HasSubstr("\r")));
  Strings commands = Split(log, '\n');
  std::erase_if(commands, [](const std::string& line) { return !Trim(line).starts_with("::"); });
  EXPECT_THAT(commands, ::testing::ElementsAre(::testing::StartsWith("::error file=")));
}

TEST(GitHubActionsTest, TheSummaryPutsFailuresFirstAndKeepsTextText) {
  const std::string summary =
      StepSummary({.results = {{.name = "fine"}, testing::FailedWith("</pre>|[a](b)\n# c")}});
  EXPECT_THAT(summary, HasSubstr("### arcsim: 1 passed, 1 failed\n"));
  EXPECT_THAT(summary, HasSubstr(R"(failed | &lt;/pre&gt;\|\[a\](b) # c )"));
  EXPECT_EQ(summary.find("</pre>"), summary.rfind("</pre>"));
  EXPECT_LT(summary.find("failed |"), summary.find("passed | fine"));
}

TEST(GitHubActionsTest, TheSummaryOfAHugeSuiteFitsAndSaysWhatItLeftOut) {
  const std::string summary =
      StepSummary({.results = std::vector(150, testing::FailedWith(std::string(600, 'x')))});
  EXPECT_LT(summary.size(), 512 << 10);
  EXPECT_THAT(summary, HasSubstr(" more did not fit"));
}

}  // namespace
}  // namespace arcsim::reports
