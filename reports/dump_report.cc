#include "reports/dump_report.h"

#include <map>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/counted.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

constexpr int kDumpReportFormat = 1;

std::string FirstFewOf(Strings names) {
  constexpr std::size_t kMostNames = 3;
  if (names.size() <= kMostNames) return Join(names, ", ");
  const std::size_t others = names.size() - kMostNames;
  names.resize(kMostNames);
  return fmt::format("{} and {} more", Join(names, ", "), others);
}

std::string DumpSection(std::string_view heading, const Strings& lines) {
  std::string text = lines.empty() ? "" : fmt::format("\n{}:\n", heading);
  for (const std::string& line : lines) text += fmt::format("  {}\n", Printable(line));
  return text;
}

// Thousands of runners can be stuck alike, each with an error of its own.
Strings FindingLines(const std::vector<Finding>& findings) {
  constexpr int kMostAlike = 3;
  std::map<Strings, int> alike;
  std::int64_t left_out = 0;
  Strings lines;
  for (const Finding& finding : findings) {
    Strings codes = {finding.id, finding.object.substr(0, finding.object.find('/'))};
    for (const Cause& cause : finding.causes) codes.emplace_back(cause.code.name());
    for (const Remedy& step : finding.remedy) codes.emplace_back(step.code.name());
    if (++alike[codes] > kMostAlike) {
      ++left_out;
      continue;
    }
    lines.push_back(finding.Heading());
    lines.push_back(finding.Message());
  }
  if (left_out > 0)
    lines.push_back(fmt::format("and {} more like these, which --json lists", left_out));
  return lines;
}

Strings LackLines(const DumpReport::Lacks& lacks) {
  std::map<std::string, Strings> by_namespace;
  for (const auto& [plural, ns] : lacks.kinds) by_namespace[ns].push_back(plural);
  Strings lines;
  for (const auto& [ns, plurals] : by_namespace)
    lines.push_back(Join(plurals, ", ") + (ns.empty() ? "" : " in the namespace " + ns));
  if (lacks.controller_namespace) lines.emplace_back("the controller's namespace");
  if (lacks.controller_log) lines.emplace_back("the controller's log");
  if (!lacks.listener_logs.empty())
    lines.push_back("the log of " + FirstFewOf(lacks.listener_logs));
  lines.emplace_back(
      "what no dump has: GitHub's jobs, whether it sees a running runner as online, and past "
      "writes");
  return lines;
}

Strings DumpNotes(const DumpReport& report) {
  Strings notes;
  if (report.newest > report.now + 1min) {
    notes.push_back(fmt::format("the dump has times up to {}, which is later than now",
                                FormatTime(report.newest)));
  } else if (!report.now_was_given && report.now - report.newest > 10min) {
    notes.push_back(fmt::format(
        "the dump's newest timestamp is {}, and ages count from the present; if it was taken "
        "earlier, say when with --now",
        FormatTime(report.newest)));
  }
  for (const std::string& name : report.releases_without_scale_set) {
    notes.push_back(fmt::format(
        "the release of the scale set {} has no AutoscalingRunnerSet; someone deleted it, or an "
        "earlier controller of another version did, and installing it again brings it back",
        name));
  }
  for (const auto& [name, runners, wanted] : report.short_of_runners) {
    notes.push_back(
        fmt::format("the runner set {} has {} of the {} runners that it wants, which is normal for "
                    "a moment; if it "
                    "lasts, the controller's log says why",
                    name, runners, wanted));
  }
  for (const auto& [name, runners] : report.churning) {
    notes.push_back(
        fmt::format("{} runners of {} came and went in the last minutes, and none of those left "
                    "has a job; unless "
                    "jobs are that short, each exits as it starts, and its log says why",
                    runners, name));
  }
  if (report.has_legacy)
    notes.emplace_back(
        "of ARC's legacy mode, only deletions, restarts and logged errors are checked");
  for (const std::string& error : report.kubectl_errors) notes.push_back("kubectl said: " + error);
  for (const std::string& file : report.unattributed_logs) {
    notes.push_back(fmt::format(
        "{} was not used, as nothing says which pod's log it is; collect it with --prefix", file));
  }
  return notes;
}

Json FindingsJson(const std::vector<Finding>& findings) {
  Json list = Json::array();
  for (const Finding& finding : findings) list.push_back(finding.ToJson());
  return list;
}

Json InstalledJson(const std::vector<DumpReport::Installed>& installed) {
  Json list = Json::array();
  for (const auto& [name, version, runners] : installed) {
    Json& entry = list.push_back({{"name", name}, {"version", version}});
    if (runners) entry["runners"] = *runners;
  }
  return list;
}

}  // namespace

std::string ShowDumpReport(const DumpReport& report) {
  std::string text =
      fmt::format("Read {} and {}. Ages count from {}.\n", Counted(report.objects, "object"),
                  Counted(std::ssize(report.logs), "log"), FormatTime(report.now));
  const auto list = [&](std::string_view what, const std::vector<DumpReport::Installed>& all) {
    for (const auto& [name, version, runners] : all) {
      text += fmt::format("  {} {} {}{}\n", what, Printable(name), Printable(version),
                          runners ? ", " + Counted(*runners, "runner") : "");
    }
  };
  list("controller", report.controllers);
  list("scale set", report.scale_sets);
  text += report.findings.empty() ? "\nNo findings.\n"
                                  : DumpSection("Findings", FindingLines(report.findings));
  text += DumpSection("Too new to be findings, so look again in ten minutes",
                      FindingLines(report.too_new));
  text += DumpSection("Not in the dump, and so not checked", LackLines(report.lacks));
  return text + DumpSection("Notes", DumpNotes(report));
}

std::string ShowWrittenScenario(const DumpReport& report) {
  const DumpReport::Scenario& scenario = *report.scenario;
  const auto shown = std::ranges::count(scenario.shown, true);
  std::string verdict = fmt::format("It shows {} of the dump's {}.", shown,
                                    Counted(std::ssize(scenario.shown), "finding"));
  if (shown == std::ssize(scenario.shown)) verdict = "It shows the same causes.";
  if (shown == 0) verdict = "It does not show the same causes.";
  if (report.findings.empty())
    verdict = scenario.findings.empty() ? "It shows no findings either."
                                        : "It shows findings that the dump does not.";
  if (!scenario.error.empty()) verdict = "It stops early: " + scenario.error;
  std::string text = fmt::format("\nWrote {}. {}\n", Printable(scenario.file), Printable(verdict));
  for (const std::string& note : scenario.notes)
    text += fmt::format("  note: {}\n", Printable(note));
  Strings not_shown;
  for (std::size_t i = 0; i < scenario.shown.size(); ++i) {
    if (!scenario.shown[i])
      not_shown.push_back(report.findings[i].id + ": " + report.findings[i].object);
  }
  if (!not_shown.empty())
    text += fmt::format("  not shown: {}\n", Printable(FirstFewOf(not_shown)));
  if (not_shown.empty() && !report.findings.empty()) return text;
  return text + DumpSection("The scenario's findings", FindingLines(scenario.findings));
}

Json ToJson(const DumpReport& report) {
  Json kinds = Json::array();
  for (const auto& [plural, ns] : report.lacks.kinds)
    kinds.push_back({{"resource", plural}, {"namespace", ns}});
  Json json = {{"format", kDumpReportFormat},
               {"now", FormatTime(report.now)},
               {"newestTimestamp", FormatTime(report.newest)},
               {"objects", report.objects},
               {"logs", report.logs},
               {"controllers", InstalledJson(report.controllers)},
               {"scaleSets", InstalledJson(report.scale_sets)},
               {"findings", FindingsJson(report.findings)},
               {"tooNew", FindingsJson(report.too_new)},
               {"lacks",
                {{"kinds", std::move(kinds)},
                 {"controllerNamespace", report.lacks.controller_namespace},
                 {"controllerLog", report.lacks.controller_log},
                 {"listenerLogs", report.lacks.listener_logs}}},
               {"notes", DumpNotes(report)}};
  if (const auto& scenario = report.scenario) {
    const bool same = scenario->error.empty() && std::ranges::count(scenario->shown, false) == 0 &&
                      report.findings.empty() == scenario->findings.empty();
    json["scenario"] = {{"file", scenario->file},
                        {"sameFindings", same},
                        {"findings", FindingsJson(scenario->findings)},
                        {"notes", scenario->notes},
                        {"error", scenario->error}};
  }
  return json;
}

}  // namespace arcsim::reports
