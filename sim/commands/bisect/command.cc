#include "sim/commands/bisect/command.h"

#include <fmt/format.h>

#include "controller/releases/release_name.h"
#include "core/base/text.h"
#include "reports/terminal.h"
#include "sim/commands/bisect/bisector.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/output.h"
#include "sim/commands/common/parallel_flag.h"

namespace arcsim::cli {
namespace {

constexpr int kMostSeeds = 1000;

struct BisectFlags {
  Strings paths;
  sim::Selection selection;
  LoadFlags load;
  std::string from;
  std::string to;
  int seeds = 3;
  int parallel = CoreCount();
  std::string json;
  exec::Options exec;
};

// Only modelled releases are in an order, so no other can end a range, even with real binaries.
Strings::const_iterator FindRangeEnd(const std::string& flag, const std::string& name) {
  const Strings& all = releases::Versions();
  const auto found = std::ranges::find(all, releases::ResolveLatest(name));
  if (found != all.end()) return found;
  const std::string nearest = releases::NearestRelease(name);
  throw InputError({flag},
                   fmt::format("a range ends at a modelled release, such as {}, and not at {}",
                               nearest.empty() ? all.back() : nearest, Quote(name)));
}

Strings ReleaseRange(const BisectFlags& flags) {
  const auto first =
      FindRangeEnd("--from", flags.from.empty() ? releases::Versions().front() : flags.from);
  const auto last = FindRangeEnd("--to", flags.to.empty() ? releases::Versions().back() : flags.to);
  if (first >= last) {
    throw InputError(
        fmt::format("--from must be older than --to, and {} is not older than {}", *first, *last));
  }
  return {first, last + 1};
}

void CheckBisectFlags(const BisectFlags& flags) {
  CheckParallelFlag(flags.parallel);
  if (flags.seeds < 1 || flags.seeds > kMostSeeds) {
    throw InputError(fmt::format("--seeds must be from 1 to {}", kMostSeeds));
  }
  for (const auto& [flag, path] : {std::pair("--exec-controller", flags.exec.controller),
                                   {"--exec-listener", flags.exec.listener},
                                   {"--charts", flags.exec.charts}}) {
    if (path.empty() || Contains(path, "{version}")) continue;
    throw InputError({flag},
                     "to bisect, the path needs {version} in it, so that each release has its own");
  }
}

int BisectionStatus(const reports::Bisection& bisection) {
  if (std::ranges::count(bisection.releases, reports::ReleaseVerdict::kInternalError,
                         &reports::ReleaseRuns::Verdict) > 0) {
    return kExitInternalError;
  }
  return std::ranges::count_if(bisection.releases, &reports::ReleaseRuns::IsJudged) < 2
             ? kExitBadInput
             : kExitPassed;
}

int BisectScenarios(const BisectFlags& flags) {
  CheckBisectFlags(flags);
  const Strings range = ReleaseRange(flags);
  const exec::TestedArc arc(flags.exec);
  PrintFallbackNote(arc);
  const bisect::Plan plan = bisect::LoadPlan(flags.paths, flags.selection,
                                             flags.load.LaidOver(arc.Adjust({.releases = range})));
  RequireDistinctFiles({flags.json}, plan.inputs);
  RequireDistinctFiles({flags.json}, FilesOf(flags.exec));
  const std::unique_ptr<OutputFile> json = OpenIfNamed(flags.json);

  for (const reports::ScenarioResult& refusal : plan.invalid)
    Print("{}", reports::ShowResult(refusal, false));
  int status = plan.invalid.empty() ? kExitPassed : kExitBadInput;
  const bisect::BisectOptions options{.seeds = flags.seeds,
                                      .threads = flags.parallel,
                                      .finds_traits = !arc.has_binaries(),
                                      .interrupted = &CatchCtrlC(),
                                      .play = std::bind_front(&exec::TestedArc::Play, &arc)};
  std::vector<reports::Bisection> bisections;
  reports::RealParts real;
  for (const bisect::VariantReleases& variant : plan.variants) {
    reports::Bisection bisection = bisect::Bisect(variant, options);
    if (*options.interrupted) {
      Print("interrupted with {} unfinished\n", plan.variants.size() - bisections.size());
      status = kExitInterrupted;
      break;
    }
    const bool is_first = bisections.empty() && plan.invalid.empty();
    Print("{}{}", is_first ? "" : "\n", reports::ShowBisection(bisection));
    status = std::max(status, BisectionStatus(bisection));
    real.Add(bisection.real);
    bisections.push_back(std::move(bisection));
  }
  if (!real.empty()) Print("\n{}", reports::ShowRealParts(real));
  if (json != nullptr) {
    json->Write(reports::BisectionJson(bisections, plan.invalid, status != kExitInterrupted));
    json->Commit();
  }
  return status;
}

}  // namespace

Command BisectCommand() {
  const auto flags = std::make_shared<BisectFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "bisect",
       .summary = "Name the releases, and the traits, that change a scenario's verdict",
       .example = "arcsim bisect stuck.yaml --from 0.10.0 --seeds 10",
       .options =
           {{"SCENARIO", "", "Scenario files, or folders of them", &flags->paths, true},
            {"--variant", "NAME", "Only this variant (default: each in turn)",
             &flags->selection.variant},
            {"--from", "RELEASE", "The oldest release to try (default: the oldest modelled)",
             &flags->from},
            {"--to", "RELEASE", "The newest release to try (default: latest)", &flags->to},
            {"--seeds", "N", "How many seeds to try on each release (default 3)", &flags->seeds},
            {"--seed", "N", "The first of them, in place of the scenario's own", &flags->load.seed},
            {"--set", "INSTALL.PATH=VALUE", "As for `run`", &flags->load.overrides},
            {"--parallel", "N", "How many runs at once (default: one for each core)",
             &flags->parallel},
            {"--json", "FILE", "Write the verdicts, changes and traits as JSON", &flags->json}},
       .run = [flags] { return BisectScenarios(*flags); }});
}

}  // namespace arcsim::cli
