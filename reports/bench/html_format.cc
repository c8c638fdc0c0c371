#include <fmt/format.h>

#include "reports/bench/formats.h"
#include "reports/bench/plots.h"
#include "reports/bench/wording.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

constexpr std::string_view kBenchStyle = R"(
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
body { max-width: 1280px; margin: 2em auto; padding: 0 1em; }
h2 { margin-top: 2em; font-size: 1.15em; }
.table, pre { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; font-size: 14px; }
th, td { padding: 3px 8px; border-bottom: 1px solid #8884; text-align: right; }
td { white-space: nowrap; }
.label { text-align: left; }
th.label { max-width: 10em; overflow-wrap: break-word; }
svg { width: 100%; max-width: 960px; margin-top: 1em; font-size: 12px; }
text { fill: currentColor; }
polyline { fill: none; stroke-width: 2; }
.grid { stroke: #8884; }
.limit { stroke: currentColor; stroke-dasharray: 5 4; }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2em; margin: 0; padding: 0; font-size: 13px; list-style: none; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; }
)";

std::string TableHtml(const BenchTable& table) {
  std::string html = fmt::format("<h2>{}</h2>\n<div class=\"table\"><table>\n", table.title);
  for (const Strings& row : table.rows) {
    html += "<tr>";
    for (std::size_t column = 0; column < row.size(); ++column) {
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == table.rows.data() ? "th" : "td",
                          column < table.label_columns ? R"( class="label")" : "",
                          EscapeHtml(row[column]));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

}  // namespace

std::string BenchHtml(const BenchResults& results) {
  std::string html = fmt::format(
      "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width\">\n"
      "<title>{0} - arcsim bench</title>\n<style>{1}</style>\n<h1>{0}</h1>\n<p>{2}</p>\n<ul>\n",
      EscapeHtml(results.name), kBenchStyle, Preamble(results));
  for (const std::string& line : Conclusions(results))
    html += fmt::format("<li>{}</li>\n", EscapeHtml(line));
  html += "</ul>\n";
  for (const Setting& setting : results.settings) {
    if (const BenchRun* run = setting.FirstTroubledRun()) {
      html +=
          fmt::format("<details><summary>{}</summary><pre>{}</pre></details>\n",
                      EscapeHtml(TroubleHeadline(results, setting)), EscapeHtml(ShowTrouble(*run)));
    }
  }
  const std::vector<BenchTable> tables = BenchTables(results);
  const std::array plots = {DistributionPlot(results), StagesPlot(results), CostPlot(results)};
  for (std::size_t i = 0; i < plots.size(); ++i) html += TableHtml(tables.at(i)) + plots.at(i);
  return html + "</html>\n";
}

}  // namespace arcsim::reports
