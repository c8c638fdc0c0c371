// Reads and diagnoses a dump of 5,000 runners, with their pods and Events.

#include <benchmark/benchmark.h>

#include "core/yaml_writer/yaml_writer.h"
#include "sim/dump/diagnose.h"
#include "sim/dump/read.h"
#include "sim/dump/testing.h"

namespace arcsim::dump {
namespace {

enum class Trouble { kNone, kUnschedulable, kControllerGone };

// With dind, a runner and its pod are as large as they are in most real clusters.
Json DumpOfRunners(Trouble trouble) {
  const char* selector = trouble == Trouble::kUnschedulable ? "{pool: absent}" : "{}";
  const std::string values = fmt::format(
      "minRunners: 5000, containerMode: {{type: dind}}, template: {{spec: {{nodeSelector: {}}}}}",
      selector);
  const char* ending = trouble == Trouble::kControllerGone
                           ? ", uninstall: {name: arc}, wait: 1m, delete: {objects: {kind: "
                             "Namespace, name: arc-runners}}, wait: 15m"
                           : "";
  return testing::ListOf(testing::ItemsAfter(testing::Installing(values) + ", wait: 50m" + ending));
}

void DiagnoseFiveThousandRunners(benchmark::State& state, Trouble trouble,
                                 std::string (*print)(const Json&)) {
  const std::string text = print(DumpOfRunners(trouble));
  for ([[maybe_unused]] auto iteration : state) {
    const reports::DumpReport report =
        Diagnose(ReadDump({{"dump", text}}), {VirtualClock::kEpoch + 2h});
    benchmark::DoNotOptimize(reports::ShowDumpReport(report));
    if (report.scale_sets.at(0).runners != 5000 ||
        report.findings.empty() != (trouble == Trouble::kNone))
      state.SkipWithError("the dump is not of the cluster that was meant");
    state.counters["objects"] = static_cast<double>(report.objects);
  }
  state.counters["megabytes"] = static_cast<double>(text.size()) / 1e6;
}

BENCHMARK_CAPTURE(DiagnoseFiveThousandRunners, healthy_yaml, Trouble::kNone, FormatYaml)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(DiagnoseFiveThousandRunners, healthy_json, Trouble::kNone, DumpIndented)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(DiagnoseFiveThousandRunners, pending_yaml, Trouble::kUnschedulable, FormatYaml)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(DiagnoseFiveThousandRunners, terminating_yaml, Trouble::kControllerGone,
                  FormatYaml)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace arcsim::dump
