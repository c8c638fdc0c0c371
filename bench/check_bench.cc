#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "core/base/files.h"
#include "core/net/real/scratch_folder.h"
#include "sim/commands/check/check_scenario.h"
#include "sim/scenario/formats.h"
#include "sim/scenario/simulate.h"
#include "sim/setup/inventory.h"

namespace arcsim::bench {
namespace {

constexpr int kApplications = 1'000;
constexpr int kScaleSets = 50;

constexpr std::string_view kHelmRelease = R"(apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {{name: {0}}}
spec:
  chart: {{spec: {{chart: {1}, version: 0.14.2}}}}
  values:
{2})";

constexpr std::string_view kScaleSetValues = R"(    githubConfigUrl: https://github.com/${ORG}
    githubConfigSecret: credentials
    minRunners: 1
    maxRunners: 20
    containerMode: {type: dind}
)";

// Each application of this Flux repository has five files, of about 4 KiB together.
void WriteFluxRepository(const std::filesystem::path& top) {
  std::string other_values;
  for (int i = 0; i < 40; ++i)
    other_values += fmt::format("    setting{0}: {{enabled: true, size: {0}}}\n", i);
  for (int i = 0; i < kApplications; ++i) {
    const std::string name = fmt::format("app-{}", i);
    const std::filesystem::path folder = top / "apps" / name;
    std::filesystem::create_directories(folder / "app");
    WriteFile(
        folder / "ks.yaml",
        fmt::format("apiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\n"
                    "metadata: {{name: {0}}}\nspec: {{path: apps/{0}/app, targetNamespace: {0},"
                    " postBuild: {{substitute: {{ORG: acme}}}}}}\n",
                    name));
    WriteFile(folder / "app/kustomization.yaml",
              "resources: [release.yaml, ns.yaml, config.yaml]\n");
    WriteFile(folder / "app/release.yaml",
              i < kScaleSets
                  ? fmt::format(kHelmRelease, name, "gha-runner-scale-set", kScaleSetValues)
                  : fmt::format(kHelmRelease, name, "other", other_values));
    WriteFile(folder / "app/ns.yaml",
              fmt::format("{{apiVersion: v1, kind: Namespace, metadata: {{name: {}}}}}\n", name));
    WriteFile(folder / "app/config.yaml",
              "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: config}\ndata:\n  all: |\n" +
                  other_values);
  }
}

// All that `arcsim check` does for a repository of 5,000 files with 50 scale sets.
void CheckRepository(benchmark::State& state) {
  const net::ScratchFolder folder;
  WriteFluxRepository(folder.path());
  setup::InventoryOptions options = {.paths = {folder.path()}};
  sim::ApplyFormat(sim::kLatestFormat, options.world);
  while (state.KeepRunning()) {
    setup::Inventory inventory = setup::TakeInventory(options);
    ARCSIM_CHECK(inventory.clusters.size() == 1 &&
                 inventory.list.installs.size() == kScaleSets + 1);
    check::CheckScenario scenario(std::move(inventory.clusters.front().setup), {});
    sim::Outcome outcome = sim::Simulate(scenario.ToScenario("repository"), {.keep_digest = false});
    scenario.AddFindingsAndNotes(outcome.result);
    ARCSIM_CHECK(outcome.result.verdict == reports::Verdict::kPassed);
  }
}
BENCHMARK(CheckRepository)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace arcsim::bench
