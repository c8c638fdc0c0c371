#include "reports/github_actions.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "reports/escape.h"
#include "reports/terminal.h"

namespace arcsim::reports {
namespace {

// The summary has two parts, and a step may run arcsim more than once.
constexpr std::size_t kMaxSummaryPartBytes = std::size_t{200} << 10;

std::string CommandMessage(std::string_view text) {
  return ReplaceAll(ReplaceAll(Trim(CleanText(text)), "%", "%25"), "\n", "%0A");
}

std::string CommandProperty(std::string_view text) {
  return ReplaceAll(ReplaceAll(CommandMessage(ReplaceAll(text, "##[", "## [")), ":", "%3A"), ",",
                    "%2C");
}

std::string PathFrom(const std::filesystem::path& workspace, const std::string& file) {
  if (workspace.empty()) return file;
  std::error_code unknown;
  const std::filesystem::path within = std::filesystem::relative(file, workspace, unknown);
  return within.empty() || *within.begin() == ".." ? file : within.string();
}

// `level` is "error" or "warning".
std::string Annotation(std::string_view level, const Location& location, std::string_view title,
                       std::string_view message, const std::filesystem::path& workspace) {
  std::string place;
  if (!location.file.empty()) {
    place = fmt::format("file={},", CommandProperty(PathFrom(workspace, location.file)));
    if (location.line > 0) place += fmt::format("line={},", location.line);
  }
  return fmt::format("::{} {}title={}::{}\n", level, place, CommandProperty(title),
                     CommandMessage(message));
}

std::string TableCell(std::string_view text) {
  static const RE2 markup(R"([\\`*_\[\]|~$])");
  std::string cell = ReplaceAll(EscapeHtml(text), "\n", " ");
  RE2::GlobalReplace(&cell, markup, R"(\\\0)");
  return cell;
}

std::string TableRow(const ScenarioResult& result) {
  Strings findings;
  for (const Finding& finding : result.findings) {
    if (std::ranges::count(findings, finding.id) == 0) findings.push_back(finding.id);
  }
  const std::string_view icon = result.verdict == Verdict::kPassed   ? "✅"
                                : result.verdict == Verdict::kFailed ? "❌"
                                                                     : "⚠️";
  return fmt::format("| {} {} | {} | {} | {} | {} | {} |\n", icon, Name(result.verdict),
                     TableCell(result.Title()), TableCell(result.file),
                     TableCell(result.legacy_chart.empty() ? result.arc : result.Subject()),
                     result.latency.count > 0 ? FormatDuration(result.latency.p95) : "",
                     Join(findings, ", "));
}

// Markdown leaves all that is in a <pre> alone, blank lines included.
std::string Explanation(const ScenarioResult& result) {
  if (result.verdict == Verdict::kPassed && result.warnings.empty()) return "";
  return fmt::format("<pre>\n{}</pre>\n\n", EscapeHtml(ShowResult(result, false)));
}

std::string AsManyAsFit(const std::vector<const ScenarioResult*>& results,
                        std::string (*show)(const ScenarioResult&)) {
  std::string text;
  int left_out = 0;
  for (const ScenarioResult* result : results) {
    const std::string shown = show(*result);
    if (text.size() + shown.size() <= kMaxSummaryPartBytes) {
      text += shown;
    } else {
      ++left_out;
    }
  }
  return left_out == 0 ? text
                       : fmt::format("{}\n{} more did not fit; see the log.\n\n", text, left_out);
}

}  // namespace

std::string Annotations(const ScenarioResult& result, const std::filesystem::path& workspace) {
  std::string commands;
  for (const Warning& warning : result.warnings) {
    commands +=
        Annotation("warning", warning.location, warning.finding ? warning.finding->id : "arcsim",
                   Printable(warning.Text()), workspace);
  }
  if (result.verdict == Verdict::kPassed) return commands;
  const std::string title = result.arc.empty()
                                ? result.Title()
                                : fmt::format("{} on {}", result.Title(), result.Subject());
  for (const Failure& failure : result.failures) {
    commands += Annotation("error", failure.location, title,
                           ShowFailure(failure) + ShowFindings(result.findings), workspace);
  }
  if (!result.failures.empty()) return commands;
  for (const Finding& finding : result.findings) {
    commands +=
        Annotation("error", {result.file}, fmt::format("{}: {}", finding.id, finding.object),
                   Printable(finding.Message()), workspace);
  }
  return commands;
}

std::string StepSummary(const SuiteResults& suite) {
  std::vector<const ScenarioResult*> results;
  results.reserve(suite.results.size());
  for (const ScenarioResult& result : suite.results) results.push_back(&result);
  std::ranges::stable_partition(
      results, [](const auto* result) { return result->verdict != Verdict::kPassed; });
  return fmt::format(
      "\n### arcsim: {}\n{}"
      "| result | scenario | file | ARC | simulated p95 wait | findings |\n"
      "| --- | --- | --- | --- | --- | --- |\n{}\n",
      ShowSummary(suite), AsManyAsFit(results, Explanation), AsManyAsFit(results, TableRow));
}

}  // namespace arcsim::reports
