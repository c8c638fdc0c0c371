#include "sim/commands/bench/command.h"

#include <fmt/format.h>

#include "sim/commands/bench/bench.h"
#include "sim/commands/bench/goal.h"
#include "sim/commands/common/bench_output.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/output.h"
#include "sim/commands/common/parallel_flag.h"
#include "sim/commands/common/progress.h"
#include "sim/commands/common/shard_flag.h"

namespace arcsim::cli {
namespace {

constexpr std::size_t kMostRuns = 100'000;

struct BenchFlags {
  std::string file;
  Strings sweeps;
  Strings overrides;
  std::string arc;
  std::string variant;
  std::optional<std::uint64_t> seed;
  int seeds = 1;
  std::string warm_up = "0";
  std::string patience = "1h";
  Strings objectives;
  std::string cost;
  int parallel = CoreCount();
  ShardFlag shard;
  std::string json;
  std::string csv;
  std::string html;
  exec::Options exec;
};

sim::SweepPlan ReadPlan(const BenchFlags& flags, const exec::TestedArc& arc) {
  std::vector<sim::Sweep> sweeps;
  if (!flags.arc.empty()) sweeps.push_back(sim::Sweep::Parse("arc=" + flags.arc));
  std::ranges::transform(flags.sweeps, std::back_inserter(sweeps), sim::Sweep::Parse);
  sim::LoadOptions options = arc.Adjust({.seed = flags.seed});
  // The short delays of a run in real time would only make the measured waits wrong.
  options.default_timings = {};
  std::ranges::transform(flags.overrides, std::back_inserter(options.overrides),
                         sim::ValueOverride::ParseFlag);
  sim::SweepPlan plan = sim::PlanSweep(flags.file, flags.variant, sweeps, options);
  if (plan.points.size() * flags.seeds > kMostRuns) {
    throw InputError(fmt::format("--seeds and --sweep make more than {} runs", kMostRuns));
  }
  return plan;
}

// A terminal gets one line that changes, and a log a line for each tenth.
void ShowProgress(std::size_t done, std::size_t total) {
  const std::string line = fmt::format("{} of {} runs done", done, total);
  if (CanShowStatusLine()) {
    ShowStatusLine(done < total ? line : "");
  } else if (total > 1 && done * 10 / total != (done - 1) * 10 / total) {
    PrintError("{}\n", line);
  }
}

// All that the shards of one sweep must agree in.
Json WorkOf(const BenchFlags& flags) {
  return {{"sweep", flags.sweeps},
          {"set", flags.overrides},
          {"arc", flags.arc},
          {"variant", flags.variant},
          {"seed", flags.seed ? Json(*flags.seed) : Json()},
          {"seeds", flags.seeds},
          {"warmUp", flags.warm_up},
          {"patience", flags.patience},
          {"slo", flags.objectives},
          {"cost", flags.cost}};
}

int Bench(const BenchFlags& flags) {
  if (flags.seeds < 1) throw InputError("--seeds must be 1 or more");
  CheckParallelFlag(flags.parallel);
  sim::BenchOptions options{
      .seeds = flags.seeds,
      .threads = flags.parallel,
      .trial = {.warm_up = sim::ReadDurationFlag("--warm-up", flags.warm_up),
                .run = {.patience = sim::ReadDurationFlag("--patience", flags.patience)}},
      .progress = ShowProgress};
  std::vector<reports::Objective> objectives = sim::ReadObjectives(flags.objectives);
  const exec::TestedArc arc(flags.exec);
  PrintFallbackNote(arc);
  Progress progress;
  options.trial.run.play = progress.Watching(std::bind_front(&exec::TestedArc::PlayPaced, &arc));
  const sim::SweepPlan plan = ReadPlan(flags, arc);
  sim::ResolveScaleSets(objectives, plan);
  const auto cost = sim::ReadCost(flags.cost, plan);
  FlagWarnings warnings;
  for (const sim::SweepPlan::Point& point : plan.points) warnings.Print(point.scenario);
  Strings inputs = plan.inputs;
  std::ranges::move(FilesOf(flags.exec), std::back_inserter(inputs));
  const std::optional<reports::Shard> shard = flags.shard.Read("bench", WorkOf(flags), inputs);
  if (shard && (flags.json.empty() || !flags.csv.empty() || !flags.html.empty()))
    throw InputError(
        "with --shard, give only --json; `arcsim merge` then writes the other reports");
  options.shard = shard.value_or(reports::Shard());
  BenchOutput output(flags.json, flags.csv, flags.html, inputs);

  options.trial.run.simulate.interrupted = &CatchCtrlC();
  if (CanShowStatusLine())
    ShowProgress(0, options.shard.PositionsIn(plan.points.size() * flags.seeds).size());
  reports::SweepRuns sweep = sim::RunBench(plan, options);
  sweep.blank.objectives = objectives;
  sweep.blank.cost = cost;
  return shard ? output.FinishShard(sweep, *shard) : output.Finish(sweep);
}

}  // namespace

Command BenchCommand() {
  const auto flags = std::make_shared<BenchFlags>();
  return WithExecFlags(
      flags->exec,
      {.name = "bench",
       .summary = "Measure the simulated wait of a scenario's jobs, and its cost, over settings",
       .example =
           "arcsim bench bench/workloads/poisson.yaml --sweep linux.minRunners=0,2,5 --seeds 5 "
           "--slo p95=5s",
       .options =
           {{"SCENARIO", "", "A scenario's file; it needs jobs, but no expectation", &flags->file,
             true},
            {"--sweep", "KEY=A,B,C",
             "Try each value of INSTALL.PATH, `arc`, or a path under cluster, timings or github; "
             "repeat it for every combination",
             &flags->sweeps},
            {"--seeds", "N", "Run each setting with this many seeds, for confidence intervals",
             &flags->seeds},
            {"--seed", "N", "The first seed, in place of the scenario's own", &flags->seed},
            {"--warm-up", "DURATION", "Leave out this much simulated time from the first job on",
             &flags->warm_up},
            {"--patience", "DURATION",
             "Give up on waiting jobs once none has run for this long (default 1h, simulated)",
             &flags->patience},
            {"--slo", "[NAME:]p95=30s",
             "Name the cheapest setting within this limit, or exit 1. It is on all jobs pooled, on "
             "the scale set NAME, or with '*' on each; repeatable",
             &flags->objectives},
            {"--cost", "price|cpu|nodes|idle",
             "What cheapest means: money, CPU-hours, node-hours or idle runner-hours (default: "
             "price if every node group has one, else idle)",
             &flags->cost},
            {"--set", "INSTALL.PATH=VALUE",
             "Override a Helm value of an install, or a setting, as --sweep names them; repeatable",
             &flags->overrides},
            {"--arc", "RELEASE", "Short for --sweep arc=RELEASE", &flags->arc},
            {"--variant", "NAME", "Only this variant", &flags->variant},
            {"--parallel", "N", "How many runs at once (default: one for each core)",
             &flags->parallel},
            flags->shard.AsOption(),
            {"--json", "FILE", "Write the figures, and those of each run, as JSON", &flags->json},
            {"--csv", "FILE", "Write a row for each setting", &flags->csv},
            {"--html", "FILE", "Write a page with plots", &flags->html}},
       .run = [flags] { return Bench(*flags); }});
}

}  // namespace arcsim::cli
