#include "sim/commands/common/reporter.h"

#include <cstdlib>
#include <fstream>

#include "reports/escape.h"
#include "reports/github_actions.h"
#include "reports/html_report.h"
#include "reports/json_report.h"
#include "reports/junit_report.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/output.h"

namespace arcsim::cli {
namespace {

std::string Environment(const char* name) {
  // NOLINTNEXTLINE(concurrency-mt-unsafe): nothing in arcsim changes the environment.
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void TellGitHubActions(const reports::SuiteResults& suite) {
  for (const reports::ScenarioResult& result : suite.results) {
    Print("{}", reports::Annotations(result, Environment("GITHUB_WORKSPACE")));
  }
  const std::string path = Environment("GITHUB_STEP_SUMMARY");
  if (path.empty()) return;
  // Nobody asked for this file, so a container that cannot reach it does not fail the run.
  if (!(std::ofstream(path, std::ios::app) << reports::StepSummary(suite) << std::flush)) {
    PrintError("arcsim: the step summary cannot be written to {}\n", reports::Printable(path));
  }
}

int ExitStatusOf(const reports::SuiteResults& suite) {
  if (!suite.unfinished.empty()) return kExitInterrupted;
  if (std::ranges::any_of(suite.results, &reports::ScenarioResult::internal_error))
    return kExitInternalError;
  if (suite.Count(reports::Verdict::kInvalid) > 0) return kExitBadInput;
  return suite.Count(reports::Verdict::kFailed) > 0 ? kExitFailed : kExitPassed;
}

}  // namespace

std::vector<Option> ReportFlags::After(std::vector<Option> options) {
  options.push_back({"--json", "FILE", "Write the results as JSON", &json});
  options.push_back({"--junit", "FILE", "Write the results as JUnit XML", &junit});
  options.push_back(
      {"--html", "FILE", "Write a page with timelines and each object's history", &html});
  options.push_back({"--trace", "FILE", "Write everything that happened, as JSON lines", &trace});
  return options;
}

Reporter::Reporter(const ReportFlags& flags, const Strings& inputs) {
  RequireDistinctFiles({flags.json, flags.junit, flags.html, flags.trace}, inputs);
  json_ = OpenIfNamed(flags.json);
  junit_ = OpenIfNamed(flags.junit);
  html_ = OpenIfNamed(flags.html);
  trace_ = OpenIfNamed(flags.trace);
  simulate_options_ = {.keep_digest = json_ != nullptr,
                       .keep_trace = trace_ != nullptr,
                       .keep_timeline = html_ != nullptr,
                       .keep_finding_history = json_ != nullptr || html_ != nullptr,
                       .interrupted = &CatchCtrlC()};
}

void Reporter::SetShard(reports::Shard shard) {
  suite_.shard = std::move(shard);
  if (json_ != nullptr) simulate_options_.keep_timeline = true;
}

void Reporter::Add(std::size_t index, sim::Outcome outcome) {
  early_.emplace(index, std::move(outcome));
  for (; early_.contains(next_index_); ++next_index_)
    Append(std::move(early_.extract(next_index_).mapped()));
}

void Reporter::Append(sim::Outcome outcome) {
  if (trace_ != nullptr) trace_->Write(outcome.trace);
  if (!outcome.finished) return suite_.unfinished.push_back(std::move(outcome.result));
  suite_.results.push_back(std::move(outcome.result));
  suite_.timelines.push_back(std::move(outcome.timeline));
}

int Reporter::Finish() {
  if (Environment("GITHUB_ACTIONS") == "true") TellGitHubActions(suite_);
  if (json_ != nullptr) json_->Write(reports::JsonReport(suite_));
  if (junit_ != nullptr) junit_->Write(reports::JunitReport(suite_));
  if (html_ != nullptr) html_->Write(reports::HtmlReport(suite_));
  for (OutputFile* file : {json_.get(), junit_.get(), html_.get(), trace_.get()}) {
    if (file != nullptr) file->Commit();
  }
  return ExitStatusOf(suite_);
}

}  // namespace arcsim::cli
