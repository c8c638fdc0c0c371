#include "sim/commands/merge/command.h"

#include <fmt/format.h>
#include <unistd.h>

#include "reports/read_results.h"
#include "reports/terminal.h"
#include "sim/commands/common/bench_output.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exploration_output.h"
#include "sim/commands/common/reporter.h"
#include "sim/commands/merge/shard_files.h"

namespace arcsim::cli {
namespace {

using ShardFiles = std::vector<merge::ShardFile>;

struct MergeFlags {
  Strings paths;
  ReportFlags reports;
  std::string csv;
  std::string out;
};

void RefuseFlag(const std::string& value, std::string_view flag, const ShardFiles& files) {
  if (!value.empty())
    throw InputError(
        fmt::format("shards of `{}` do not take {}", files.front().shard.command, flag));
}

// Gives a mistake in a shard's content the name of its file.
template <class Read>
auto ReadFrom(const merge::ShardFile& file, Read read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError({file.path}, error.cause());
  }
}

[[noreturn]] void RefuseUnfinished(const merge::ShardFile& file) {
  throw InputError({file.path},
                   fmt::format("shard {} did not finish; run it again", file.shard.ToString()));
}

int MergeRuns(const MergeFlags& flags, const ShardFiles& files) {
  RefuseFlag(flags.csv, "--csv", files);
  RefuseFlag(flags.out, "--out", files);
  std::map<std::size_t, sim::Outcome> outcomes;
  for (const merge::ShardFile& file : files) {
    const std::vector<std::size_t> positions = file.shard.PositionsIn(file.shard.total);
    const Json::array_t& scenarios = Items(file.json, "scenarios");
    if (scenarios.size() != positions.size()) RefuseUnfinished(file);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      outcomes[positions[i]] = {
          .result = ReadFrom(file, [&] { return reports::ResultFromJson(scenarios[i]); }),
          .timeline = Text(scenarios[i], "timeline")};
    }
  }
  Reporter reporter(flags.reports, flags.paths);
  for (auto& [position, outcome] : outcomes) {
    Print("{}", reports::ShowResult(outcome.result, reports::WantsColour(STDOUT_FILENO)));
    reporter.Add(position, std::move(outcome));
  }
  Print("\n{}", reports::ShowSummary(reporter.suite()));
  return reporter.Finish();
}

int MergeSweeps(const MergeFlags& flags, const ShardFiles& files) {
  RefuseFlag(flags.reports.junit, "--junit", files);
  RefuseFlag(flags.out, "--out", files);
  std::optional<reports::SweepRuns> whole;
  for (const merge::ShardFile& file : files) {
    reports::SweepRuns part =
        ReadFrom(file, [&] { return reports::SweepRuns::FromJson(file.json); });
    if (part.runs.size() != file.shard.PositionsIn(part.size()).size()) RefuseUnfinished(file);
    if (!whole) {
      whole = std::move(part);
      continue;
    }
    whole->runs.merge(part.runs);
    whole->blank.wall_time += part.blank.wall_time;
  }
  return BenchOutput(flags.reports.json, flags.csv, flags.reports.html, flags.paths).Finish(*whole);
}

int MergeSearches(const MergeFlags& flags, const ShardFiles& files) {
  RefuseFlag(flags.reports.junit, "--junit", files);
  RefuseFlag(flags.reports.html, "--html", files);
  RefuseFlag(flags.csv, "--csv", files);
  if (flags.out.empty()) throw InputError("shards of `explore` need --out, for their failures");
  reports::Exploration whole{.name = Text(files.front().json, "name")};
  for (const merge::ShardFile& file : files) {
    const reports::Exploration part = reports::Exploration::FromJson(file.json);
    if (part.interrupted) RefuseUnfinished(file);
    whole.Add(part);
  }
  return ExplorationOutput(flags.out, flags.reports.json, flags.paths).Finish(whole);
}

int Merge(const MergeFlags& flags) {
  const ShardFiles files = merge::ReadShards(flags.paths);
  const std::string& command = files.front().shard.command;
  if (command == "run") return MergeRuns(flags, files);
  if (command == "bench") return MergeSweeps(flags, files);
  if (command == "explore") return MergeSearches(flags, files);
  throw InputError({files.front().path}, "is not a shard of `run`, `bench` or `explore`");
}

}  // namespace

Command MergeCommand() {
  const auto flags = std::make_shared<MergeFlags>();
  return {
      .name = "merge",
      .summary = "Join the shards of a run, bench or explore into what one machine would give",
      .example = "arcsim merge shard-1.json shard-2.json shard-3.json --html report.html",
      .options = {{"SHARD", "", "The --json file of each shard, in any order", &flags->paths, true},
                  {"--json", "FILE", "Write the whole result as JSON", &flags->reports.json},
                  {"--junit", "FILE", "For `run`: write JUnit XML", &flags->reports.junit},
                  {"--html", "FILE", "For `run` and `bench`: write the page", &flags->reports.html},
                  {"--csv", "FILE", "For `bench`: write a row for each setting", &flags->csv},
                  {"--out", "DIR", "For `explore`: where to write each failure", &flags->out}},
      .run = [flags] { return Merge(*flags); }};
}

}  // namespace arcsim::cli
