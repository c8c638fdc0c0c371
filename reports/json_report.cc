#include "reports/json_report.h"

namespace arcsim::reports {
namespace {

constexpr int kResultsFormat = 1;

Json ToJson(const Failure& failure) {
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

Json ToJson(const Latency& latency) {
  Json stages = Json::object();
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage) {
    stages[kLatencyStages.at(stage)] = ToSeconds(latency.stage_means.at(stage));
  }
  return {{"count", latency.count},        {"p50", ToSeconds(latency.p50)},
          {"p95", ToSeconds(latency.p95)}, {"p99", ToSeconds(latency.p99)},
          {"max", ToSeconds(latency.max)}, {"stages", std::move(stages)}};
}

Json ToJson(const ScenarioResult& result) {
  Json json = {{"file", result.file},
               {"name", result.name},
               {"variant", result.variant},
               {"arc", result.arc},
               {"seed", result.seed},
               {"status", Name(result.verdict)},
               {"digest", result.digest},
               {"virtualSeconds", ToSeconds(result.virtual_time)},
               {"wallSeconds", ToSeconds(result.wall_time)},
               {"failures", Json::array()},
               {"knownFailures", result.known_failures},
               {"notes", result.notes},
               {"findings", Json::array()},
               {"latency", ToJson(result.latency)}};
  for (const Failure& failure : result.failures) json["failures"].push_back(ToJson(failure));
  for (const Finding& finding : result.findings) json["findings"].push_back(finding.ToJson());
  return json;
}

}  // namespace

std::string JsonReport(const std::vector<ScenarioResult>& results) {
  Json report = {{"format", kResultsFormat}, {"scenarios", Json::array()}};
  for (const ScenarioResult& result : results) report["scenarios"].push_back(ToJson(result));
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace arcsim::reports
