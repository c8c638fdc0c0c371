#include "reports/junit_report.h"

#include <gmock/gmock.h>
#include <pugixml.hpp>
#include <rapidcheck.h>

#include "reports/escape.h"
#include "reports/testing.h"

namespace arcsim::reports {
namespace {

class JunitReportTest : public ::testing::Test {
 protected:
  void Load(const SuiteResults& suite) {
    ASSERT_TRUE(document_.load_string(JunitReport(suite).c_str()));
  }
  std::string Query(const char* path) const {
    return pugi::xpath_query(path).evaluate_string(document_);
  }

 private:
  pugi::xml_document document_;
};

TEST_F(JunitReportTest, TellsFailuresFromErrorsAndCountsThem) {
  const std::vector<Finding> findings = {testing::FindingOf("dead-slot", "Pod a", "it is offline")};
  Load(
      {.results =
           {{.file = "a.yaml", .name = "passes", .wall_time = 1500ms, .findings = findings},
            {.file = "a.yaml",
             .name = "fails",
             .verdict = Verdict::kFailed,
             .failures = {{.location = {"a.yaml", 4}, .message = "no match"}},
             .findings = findings},
            {.file = "b.yaml", .name = "refused", .verdict = Verdict::kInvalid},
            {.file = "c.yaml", .name = "bug", .verdict = Verdict::kFailed, .internal_error = true}},
       .unfinished = {{.file = "a.yaml", .name = "stopped"}}});
  EXPECT_EQ(Query("concat(/*/@tests, /*/@failures, /*/@errors, ' ', /*/@time)"), "512 1.500");
  EXPECT_EQ(Query("concat(/*/*[1]/@name, /*/*[1]/@tests, /*/*[1]/@skipped)"), "a.yaml31");
  EXPECT_EQ(Query("name(//*[@name='passes']/*)"), "system-out");
  EXPECT_THAT(Query("//*[@name='passes']/system-out"), ::testing::HasSubstr("dead-slot: Pod a"));
  EXPECT_EQ(Query("//*[@name='fails']/failure/@message"), "no match");
  EXPECT_THAT(Query("//failure"), ::testing::ContainsRegex("a.yaml:4.*it is offline"));
  EXPECT_EQ(Query("//*[@name='refused']/error/@type"), "invalid");
  EXPECT_EQ(Query("//*[@name='bug']/error/@type"), "internal");
  EXPECT_EQ(Query("//skipped/../@name"), "stopped");
}

TEST_F(JunitReportTest, NamesTheReleaseOnlyWhereItTellsCasesApart) {
  Load({.results = {{.name = "a", .arc = "0.13.1"},
                    {.name = "a", .arc = "0.14.2"},
                    {.name = "a", .variant = "old", .arc = "0.10.0"}}});
  EXPECT_EQ(Query("//testcase[2]/@name"), "a on 0.14.2");
  EXPECT_EQ(Query("//testcase[3]/@name"), "a [old]");
}

TEST_F(JunitReportTest, AnyBytesStayText) {
  EXPECT_TRUE(rc::check([this](const std::string& bytes) {
    const std::string text = "]]></failure>&\"" + bytes;
    const SuiteResults suite{.results = {testing::FailedWith(text)}};
    // pugixml reads more than XML allows, so the characters are checked apart.
    RC_ASSERT(CleanText(JunitReport(suite)) == JunitReport(suite));
    Load(suite);
    RC_ASSERT(Query("//failure/@message") == CleanText(text));
  }));
}

}  // namespace
}  // namespace arcsim::reports
