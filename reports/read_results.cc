#include "reports/read_results.h"

#include "core/base/text.h"

namespace arcsim::reports {
namespace {

template <class CodeType>
CodeType CodeOf(const Json& statement) {
  const std::optional<CodeType> code = CodeType::Named(Text(statement, "code"));
  if (!code) throw InputError("a finding has the unknown code " + Quote(Text(statement, "code")));
  return *code;
}

std::vector<Cause> CausesOf(const Json& chain) {
  std::vector<Cause> causes;
  for (const Json& cause : AsItems(chain))
    causes.push_back({CodeOf<CauseCode>(cause), Text(cause, "object"), At(cause, "evidence")});
  return causes;
}

Finding FindingOf(const Json& json) {
  Finding finding{
      .id = Text(json, "id"),
      .object = Text(json, "object"),
      .symptom = {CodeOf<SymptomCode>(At(json, "symptom")), At(json, "symptom", "evidence")},
      .causes = CausesOf(At(json, "causes")),
      .count = Int(json, "count"),
      .origin = CausesOf(At(json, "origin"))};
  for (const Json& step : Items(json, "remedy", "steps"))
    finding.remedy.push_back({CodeOf<RemedyCode>(step), At(step, "evidence")});
  return finding;
}

Location LocationOf(const Json& json) {
  return {Text(json, "file"), static_cast<int>(Int(json, "line"))};
}

Failure FailureOf(const Json& json) {
  return {.location = LocationOf(json),
          .step = Text(json, "step"),
          .time = DurationOf(At(json, "virtualSeconds")),
          .message = Text(json, "message"),
          .expected = Text(json, "expected"),
          .found = Text(json, "found"),
          .closest = ToStrings(At(json, "closest")),
          .last_errors = ToStrings(At(json, "lastErrors"))};
}

Warning WarningOf(const Json& json) {
  if (!Has(json, "finding")) return {LocationOf(json), Text(json, "message")};
  return {.location = LocationOf(json), .finding = FindingOf(At(json, "finding"))};
}

Latency LatencyOf(const Json& json) {
  Latency latency{.count = static_cast<std::size_t>(Int(json, "count")),
                  .p50 = DurationOf(At(json, "p50")),
                  .p95 = DurationOf(At(json, "p95")),
                  .p99 = DurationOf(At(json, "p99")),
                  .max = DurationOf(At(json, "max"))};
  for (std::size_t stage = 0; stage < kLatencyStages.size(); ++stage)
    latency.stage_means.at(stage) = DurationOf(At(json, "stages", kLatencyStages.at(stage)));
  return latency;
}

RealParts RealPartsOf(const Json& json) {
  RealParts real{.charts = Text(json, "charts"), .wall_clock = Text(json, "clock") == "real"};
  for (const Json& binary : Items(json, "binaries"))
    real.binaries.push_back(
        {Text(binary, "program"), Text(binary, "path"), Text(binary, "sha256")});
  return real;
}

Verdict VerdictOf(const std::string& status) {
  for (const Verdict verdict : {Verdict::kPassed, Verdict::kFailed, Verdict::kInvalid}) {
    if (Name(verdict) == status) return verdict;
  }
  throw InputError("a result has the unknown status " + Quote(status));
}

}  // namespace

double NumberOf(const Json& value) { return value.is_number() ? value.get<double>() : 0; }

Duration DurationOf(const Json& seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(NumberOf(seconds)));
}

RecordedWaits RecordedWaitsFromJson(const Json& json) {
  const auto percentiles = [&](const char* name) -> RecordedWaits::Percentiles {
    return {NumberOf(At(json, name, "p50")), NumberOf(At(json, name, "p95"))};
  };
  return {static_cast<std::size_t>(Int(json, "jobs")), percentiles("recorded"),
          percentiles("simulated")};
}

ScenarioResult ResultFromJson(const Json& json) {
  ScenarioResult result{.file = Text(json, "file"),
                        .name = Text(json, "name"),
                        .variant = Text(json, "variant"),
                        .arc = Text(json, "arc"),
                        .seed = static_cast<std::uint64_t>(Int(json, "seed")),
                        .legacy_chart = Text(json, "legacyChart"),
                        .verdict = VerdictOf(Text(json, "status")),
                        .internal_error = Flag(json, "internalError"),
                        .played = Flag(json, "played"),
                        .digest = Text(json, "digest"),
                        .virtual_time = DurationOf(At(json, "virtualSeconds")),
                        .wall_time = DurationOf(At(json, "wallSeconds")),
                        .known_failures = ToStrings(At(json, "knownFailures")),
                        .notes = ToStrings(At(json, "notes")),
                        .latency = LatencyOf(At(json, "latency")),
                        .real = RealPartsOf(At(json, "real"))};
  for (const Json& failure : Items(json, "failures")) result.failures.push_back(FailureOf(failure));
  for (const Json& warning : Items(json, "warnings")) result.warnings.push_back(WarningOf(warning));
  for (const Json& finding : Items(json, "findings")) result.findings.push_back(FindingOf(finding));
  for (const Json& seen : Items(json, "findingHistory")) {
    result.finding_history.push_back({FindingOf(seen), DurationOf(At(seen, "firstSeconds")),
                                      DurationOf(At(seen, "lastSeconds")), Flag(seen, "ended")});
  }
  if (Has(json, "recordedWaits"))
    result.recorded_waits = RecordedWaitsFromJson(At(json, "recordedWaits"));
  return result;
}

}  // namespace arcsim::reports
