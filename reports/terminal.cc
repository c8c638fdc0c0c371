#include "reports/terminal.h"

#include <cstdlib>

#include <fmt/format.h>
#include <unistd.h>

#include "reports/escape.h"

namespace arcsim::reports {
namespace {

std::string Badge(Verdict verdict, bool colour) {
  const std::string_view word = verdict == Verdict::kPassed   ? "PASS"
                                : verdict == Verdict::kFailed ? "FAIL"
                                                              : "INVALID";
  if (!colour) return fmt::format("{:<7}", word);
  const int code = verdict == Verdict::kPassed ? 32 : verdict == Verdict::kFailed ? 31 : 33;
  return fmt::format("\x1b[1;{}m{:<7}\x1b[0m", code, word);
}

std::string Section(std::string_view heading, const Strings& lines) {
  std::string text = lines.empty() ? "" : fmt::format("    {}:\n", heading);
  for (const std::string& line : lines) text += fmt::format("      {}\n", Printable(line));
  return text;
}

}  // namespace

bool WantsColour(int descriptor) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in arcsim changes the environment.
  const char* forbidden = std::getenv("NO_COLOR");
  return isatty(descriptor) != 0 && (forbidden == nullptr || *forbidden == '\0');
}

std::string ShowFailure(const Failure& failure) {
  const std::string where = failure.location.ToString();
  const std::string when =
      failure.step.empty()
          ? ""
          : fmt::format("{}, at {} of virtual time: ", failure.step, FormatDuration(failure.time));
  std::string text = fmt::format(
      "  {}\n", Printable((where.empty() ? "" : where + ": ") + when + failure.message));
  if (!failure.expected.empty()) {
    text += fmt::format("    expected: {}\n    found:    {}\n", Printable(failure.expected),
                        Printable(failure.found));
  }
  return text + Section("closest records", failure.closest) +
         Section("last errors logged", failure.last_errors);
}

std::string ShowFindings(const std::vector<Finding>& findings) {
  Strings lines;
  for (const Finding& finding : findings) {
    lines.push_back(finding.Heading() + '\n' + finding.Message());
  }
  return Section("findings", lines);
}

std::string ShowRemarks(const ScenarioResult& result) {
  std::string text;
  for (const std::string& reason : result.known_failures) {
    text += fmt::format("  known failure: {}\n", Printable(reason));
  }
  for (const std::string& note : result.notes) text += fmt::format("  note: {}\n", Printable(note));
  if (result.recorded_waits) text += fmt::format("  {}\n", Show(*result.recorded_waits));
  for (const Warning& warning : result.warnings) {
    const std::string where = warning.location.ToString();
    text += fmt::format("  warning: {}\n",
                        Printable((where.empty() ? "" : where + ": ") + warning.Text()));
  }
  return text;
}

std::string ShowRealParts(const RealParts& real) {
  std::string text;
  for (const std::string& line : real.Lines()) text += Printable(line) + '\n';
  return text;
}

std::string ShowResult(const ScenarioResult& result, bool colour) {
  std::string text = fmt::format("{} {}", Badge(result.verdict, colour), Printable(result.Title()));
  if (result.played) {
    text += fmt::format(
        "  ({}, seed {}, {} virtual in {} wall)", Printable(result.Subject()), result.seed,
        FormatDuration(std::chrono::round<std::chrono::seconds>(result.virtual_time)),
        FormatDuration(result.wall_time));
  }
  text += '\n' + ShowRemarks(result);
  for (const Failure& failure : result.failures) text += ShowFailure(failure);
  return result.verdict == Verdict::kFailed ? text + ShowFindings(result.findings) : text;
}

std::string ShowReleaseTable(const std::vector<ScenarioResult>& results, const Strings& releases,
                             bool colour) {
  std::string table;
  for (const std::string& release : releases) table += fmt::format("{:<7} ", release);
  table += "scenario\n";
  for (auto row = results.begin(); row != results.end();) {
    const auto end = std::find_if(row, results.end(), [&](const ScenarioResult& other) {
      return other.file != row->file || other.variant != row->variant;
    });
    for (const std::string& release : releases) {
      const auto cell = std::ranges::find(row, end, release, &ScenarioResult::arc);
      table += cell != end ? Badge(cell->verdict, colour) + " " : "-       ";
    }
    table += Printable(row->Title()) + '\n';
    row = end;
  }
  return table;
}

std::string ShowSummary(const SuiteResults& suite) {
  std::string text = fmt::format("{} passed, {} failed", suite.Count(Verdict::kPassed),
                                 suite.Count(Verdict::kFailed));
  if (const auto invalid = suite.Count(Verdict::kInvalid); invalid > 0)
    text += fmt::format(", {} invalid", invalid);
  if (!suite.unfinished.empty())
    text += fmt::format("; interrupted with {} unfinished", suite.unfinished.size());
  if (suite.shard)
    text += fmt::format("; this is shard {} of {} scenarios", suite.shard->ToString(),
                        suite.shard->total);
  RealParts real;
  for (const ScenarioResult& result : suite.results) real.Add(result.real);
  return text + '\n' + ShowRealParts(real);
}

}  // namespace arcsim::reports
