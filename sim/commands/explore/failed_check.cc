#include "sim/commands/explore/failed_check.h"

#include <re2/re2.h>

#include "sim/commands/explore/baseline.h"
#include "sim/findings/explanation.h"

namespace arcsim::explore {
namespace {

// Evidence has generated names and counts, also inside the errors of ARC and Kubernetes.
std::string MaskNamesAndNumbers(std::string value) {
  static const RE2 names_and_numbers(R"("[^"]*"|[\w.:/"-]*[\d/][\w.:/"-]*|[\w-]+-\w{5}\b|\(\w+\))");
  RE2::GlobalReplace(&value, names_and_numbers, "_");
  return value;
}

// Only the root cause counts, since the chain that leads to it differs from run to run.
Signature SignatureOf(const reports::Finding& finding) {
  Signature signature = {finding.id};
  const auto add = [&](std::string_view code, const Strings& values) {
    signature.emplace_back(code);
    std::ranges::transform(values, std::back_inserter(signature), MaskNamesAndNumbers);
  };
  reports::Cause root = finding.causes.back();
  // ARC's mistake is the same whether the pod was evicted or refused, and however the job ended.
  for (const char* incidental : {"podReason", "jobResult"}) root.evidence.erase(incidental);
  add(root.code.name(), sim::ValuesOf(root));
  for (const reports::Remedy& step : finding.remedy) add(step.code.name(), sim::ValuesOf(step));
  return signature;
}

}  // namespace

std::optional<FailedCheck> FailedCheckOf(const reports::ScenarioResult& result) {
  if (result.verdict != reports::Verdict::kFailed) return std::nullopt;
  const reports::Failure& failure = result.failures.front();
  if (!failure.step.starts_with(Baseline::kCheck)) return std::nullopt;
  // The step can also fail for a reason of its own, such as a program that spins while it waits.
  if (!failure.selection) return FailedCheck{.failure = failure, .signature = {failure.step}};

  const reports::Selection& selection = *failure.selection;
  if (selection.subject == "findings") {
    const auto finding =
        std::ranges::find(result.findings, Text(selection.filter, "id"), &reports::Finding::id);
    if (finding != result.findings.end()) return {{failure, *finding, SignatureOf(*finding)}};
  }
  const bool more = selection.found > AsInt(selection.expected_count);
  return FailedCheck{.failure = failure, .signature = {failure.step, more ? "more" : "fewer"}};
}

}  // namespace arcsim::explore
