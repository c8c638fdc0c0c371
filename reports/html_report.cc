#include "reports/html_report.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/json_report.h"
#include "reports/page/files.h"

namespace arcsim::reports {
namespace {

// The scripts share one scope, and the last starts the page.
std::string PageScript() {
  std::string script;
  for (const std::string_view part :
       {page::DomScript(), page::DiffScript(), page::HistoryScript(), page::LayoutScript(),
        page::PaintScript(), page::TimelineScript(), page::ScenarioScript(), page::SuiteScript()}) {
    script += part;
  }
  return script;
}

std::string PageData(const SuiteResults& suite) {
  // Without a "<", no text can end the element or open a comment.
  std::string data = fmt::format("<script type=\"application/json\" id=\"results\">{}</script>\n",
                                 ReplaceAll(Dump(ToJson(suite)), "<", "\\u003c"));
  for (std::size_t index = 0; index < suite.timelines.size(); ++index) {
    if (suite.timelines[index].empty()) continue;
    data += fmt::format("<script type=\"text/plain\" id=\"timeline-{}\">{}</script>\n", index,
                        suite.timelines[index]);
  }
  return data;
}

}  // namespace

std::string HtmlReport(const SuiteResults& suite) {
  return fmt::format(fmt::runtime(page::Html()), fmt::arg("style", page::Style()),
                     fmt::arg("data", PageData(suite)), fmt::arg("script", PageScript()));
}

}  // namespace arcsim::reports
