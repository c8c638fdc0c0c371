#include "reports/html_report.h"

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "reports/json_report.h"
#include "reports/testing.h"

namespace arcsim::reports {
namespace {

// What a browser makes of the page is tested by page/browser_test.
TEST(HtmlReportTest, HoldsTheResultsWhateverTheirText) {
  const SuiteResults suite{.results = {testing::FailedWith("</script><!--{style}")},
                           .timelines = {"cGFja2Vk"}};
  const std::string page = HtmlReport(suite);
  const std::size_t start = page.find('>', page.find(R"(id="results")")) + 1;
  EXPECT_EQ(Json::parse(page.substr(start, page.find('<', start) - start)), ToJson(suite));
  EXPECT_TRUE(Contains(page, R"(id="timeline-0">cGFja2Vk<)"));
}

}  // namespace
}  // namespace arcsim::reports
