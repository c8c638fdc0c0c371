#include "reports/json_report.h"

namespace arcsim::reports {
namespace {

constexpr int kResultsFormat = 1;

Json FailureJson(const Failure& failure) {
  return {{"file", failure.location.file},
          {"line", failure.location.line},
          {"step", failure.step},
          {"virtualSeconds", ToSeconds(failure.time)},
          {"message", failure.message},
          {"expected", failure.expected},
          {"found", failure.found},
          {"closest", failure.closest},
          {"lastErrors", failure.last_errors}};
}

Json WarningJson(const Warning& warning) {
  Json json = {{"file", warning.location.file},
               {"line", warning.location.line},
               {"message", warning.Text()}};
  if (warning.finding) json["finding"] = warning.finding->ToJson();
  return json;
}

Json LatencyJson(const Latency& latency) {
  Json stages = Json::object();
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    stages[kLatencyStages.at(stage)] = ToSeconds(latency.stage_means.at(stage));
  }
  return {{"count", latency.count},        {"p50", ToSeconds(latency.p50)},
          {"p95", ToSeconds(latency.p95)}, {"p99", ToSeconds(latency.p99)},
          {"max", ToSeconds(latency.max)}, {"stages", std::move(stages)}};
}

Json IdentityJson(const ScenarioResult& result) {
  return {{"file", result.file},
          {"name", result.name},
          {"variant", result.variant},
          {"arc", result.arc},
          {"seed", result.seed}};
}

}  // namespace

Json ToJson(const ScenarioResult& result) {
  Json json = {{"status", Name(result.verdict)},
               {"played", result.played},
               {"internalError", result.internal_error},
               {"digest", result.digest},
               {"virtualSeconds", ToSeconds(result.virtual_time)},
               {"wallSeconds", ToSeconds(result.wall_time)},
               {"failures", Json::array()},
               {"knownFailures", result.known_failures},
               {"notes", result.notes},
               {"findings", Json::array()},
               {"latency", LatencyJson(result.latency)}};
  json.update(IdentityJson(result));
  if (!result.legacy_chart.empty()) json["legacyChart"] = result.legacy_chart;
  if (result.recorded_waits) json["recordedWaits"] = ToJson(*result.recorded_waits);
  if (result.upgrade) {
    json["upgrade"] = {{"to", result.upgrade->to},
                       {"by", result.upgrade->by},
                       {"jobs", result.upgrade->jobs},
                       {"jobsLost", result.upgrade->jobs_lost},
                       {"longestWaitSeconds", ToSeconds(result.upgrade->longest_wait)}};
  }
  if (!result.real.empty()) json["real"] = result.real.ToJson();
  if (!result.installs.empty()) json["installs"] = ToJson(result.installs);
  json["warnings"] = Json::array();
  for (const Warning& warning : result.warnings) json["warnings"].push_back(WarningJson(warning));
  for (const Failure& failure : result.failures) json["failures"].push_back(FailureJson(failure));
  for (const Finding& finding : result.findings) json["findings"].push_back(finding.ToJson());
  json["findingHistory"] = Json::array();
  for (const SeenFinding& seen : result.finding_history) {
    Json entry = seen.finding.ToJson();
    entry.update({{"firstSeconds", ToSeconds(seen.first)},
                  {"lastSeconds", ToSeconds(seen.last)},
                  {"ended", seen.ended}});
    json["findingHistory"].push_back(std::move(entry));
  }
  return json;
}

Json ToJson(const SuiteResults& suite) {
  Json report = {
      {"format", kResultsFormat}, {"scenarios", Json::array()}, {"unfinished", Json::array()}};
  for (const ScenarioResult& result : suite.results) report["scenarios"].push_back(ToJson(result));
  for (const ScenarioResult& result : suite.unfinished)
    report["unfinished"].push_back(IdentityJson(result));
  if (suite.install_list) {
    report["installs"] = ToJson(suite.install_list->installs);
    report["skippedFiles"] = suite.install_list->skipped_files;
  }
  return report;
}

std::string JsonReport(const SuiteResults& suite) {
  Json report = ToJson(suite);
  if (suite.shard) {
    report["shard"] = suite.shard->ToJson();
    // `merge` needs these for the HTML page.
    for (std::size_t i = 0; i < suite.timelines.size(); ++i)
      report["scenarios"][i]["timeline"] = suite.timelines[i];
  }
  return DumpIndented(report) + '\n';
}

}  // namespace arcsim::reports
