#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bench/chart.h"
#include "reports/bench/formats.h"
#include "reports/bench/plots.h"
#include "reports/bench/tables.h"
#include "reports/bench/warnings.h"
#include "reports/bench/wording.h"
#include "reports/escape.h"
#include "reports/page/files.h"

namespace arcsim::reports {
namespace {

// Each scale set's plots have a line for every setting, which would make the page too large.
constexpr std::size_t kMostScaleSetsPlotted = 20;

std::string CellHtml(const std::string& cell, bool is_verdict) {
  if (!is_verdict || cell.empty()) return EscapeHtml(cell);
  const std::string_view tone = cell == "missed"                     ? "failed"
                                : IsOneOf(cell, {"met", "cheapest"}) ? "passed"
                                                                     : "invalid";
  return fmt::format(R"(<span class="badge {}">{}</span>)", tone, cell);
}

std::string TableHtml(const BenchTable& table) {
  std::string html = R"(<div class="scrolls"><table>)";
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string_view tag = row == 0 ? "th" : "td";
    const std::optional<std::size_t>& setting = table.settings[row];
    html += fmt::format(R"(<tr class="{1}"><{0}>{2}</{0}>)", tag,
                        setting ? fmt::format("s{}", *setting) : "part",
                        setting ? SeriesKey(*setting) : "");
    for (std::size_t column = 0; column < table.rows[row].size(); ++column) {
      const bool is_label = column < table.label_columns;
      const bool is_verdict = row > 0 && !is_label && table.rows.front()[column] == "SLO";
      html += fmt::format("<{0}{1}>{2}</{0}>", tag, is_label ? "" : R"( class="number")",
                          CellHtml(table.rows[row][column], is_verdict));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string BenchCard(std::string_view title, std::string_view hint, std::string_view content) {
  return fmt::format(
      R"(<section class="card"><h2>{} <span class="muted">{}</span></h2>{}</section>{})", title,
      hint, content, '\n');
}

std::string TableCard(const BenchTable& table, const std::string& plot = "") {
  return table.rows.empty() ? "" : BenchCard(table.title, "", TableHtml(table) + plot);
}

std::string SummaryHtml(const BenchResults& results) {
  std::string html =
      fmt::format(R"(<h1>{}</h1><p class="muted"><code>{}</code>{}</p>)", EscapeHtml(results.name),
                  EscapeHtml(results.file), Preamble(results));
  if (!results.objectives.empty()) {
    html += fmt::format(R"html(<p class="notice verdict" style="--tone:var(--{})">{}</p>)html",
                        results.Cheapest() != nullptr ? "good" : "bad",
                        EscapeHtml(ObjectivesVerdict(results)));
  }
  for (const std::string& line : Warnings(results))
    html += fmt::format(R"(<p class="notice"><b>Warning: </b>{}</p>)", EscapeHtml(line));
  for (const std::string& line : Remarks(results))
    html += fmt::format(R"(<p class="hint">{}</p>)", EscapeHtml(line));
  for (const Setting& setting : results.settings) {
    if (const BenchRun* run = setting.FirstFailedRun()) {
      html += fmt::format(
          R"(<details class="card failure failed"><summary>{}</summary><pre>{}</pre></details>)",
          EscapeHtml(FailedRunHeadline(results, setting)), EscapeHtml(ShowFailedRun(*run)));
    }
  }
  return html + '\n';
}

std::string ScaleSetCards(const BenchResults& results) {
  std::string html;
  Strings scale_sets = results.SeveralScaleSets();
  if (scale_sets.size() > kMostScaleSetsPlotted) {
    scale_sets.resize(kMostScaleSetsPlotted);
    html = fmt::format(R"(<p class="hint">Only the first {} scale sets have plots.</p>)",
                       kMostScaleSetsPlotted);
  }
  for (const std::string& scale_set : scale_sets) {
    html += fmt::format(R"(<details class="card"><summary>Scale set {}</summary>{}{}</details>)",
                        EscapeHtml(scale_set), DistributionPlot(results, scale_set),
                        OverTimePlots(results, scale_set));
  }
  return html;
}

}  // namespace

std::string BenchHtml(const BenchResults& results) {
  const std::string cards =
      BenchCard("Cost against wait", "no other setting beats a ringed one on both",
                CostPlot(results)) +
      TableCard(WaitsTable(results), DistributionPlot(results, "")) +
      TableCard(RecordedTable(results)) +
      BenchCard("Waits and runners over time",
                "under the first seed; in a gap no job came, or some never started",
                OverTimePlots(results, "")) +
      ScaleSetCards(results) + TableCard(StagesTable(results), StagesPlot(results)) +
      TableCard(CostsTable(results));
  return fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{} - arcsim bench</title>
<style>
{}{}{}</style>
<body class="alone">
<header><span class="brand">arcsim</span><span class="muted">bench</span></header>
<main><article>
{}{}</article></main>
</body>
</html>
)",
                     EscapeHtml(results.name), page::Style(), page::BenchStyle(),
                     SeriesHighlightRules(results.settings.size()), SummaryHtml(results), cards);
}

}  // namespace arcsim::reports
