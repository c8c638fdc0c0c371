#include "sim/commands/diff/command.h"

#include <fmt/format.h>

#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/common/console.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/load_flags.h"
#include "sim/commands/common/output.h"
#include "sim/commands/common/parallel_flag.h"
#include "sim/commands/diff/sides.h"
#include "sim/scenario/parallel.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

struct DiffFlags {
  Strings paths;
  sim::Selection selection;
  LoadFlags load;
  int parallel = 1;
  int limit = 10;
  exec::Options exec;
  exec::Options base;
  std::string record;
  std::string against;
};

struct DiffResult {
  int status = kExitPassed;
  std::string text;
  reports::RealParts left_real;
  reports::RealParts right_real;
  // What the right side did, if it is to be recorded.
  std::optional<diff::RunSummary> summary;
};

DiffResult Refused(const reports::ScenarioResult& result) {
  return {result.internal_error ? kExitInternalError : kExitBadInput,
          reports::ShowResult(result, false)};
}

std::string ShowComparison(const diff::Comparison& comparison, const diff::Sides::Played& played,
                           const diff::SideNames& names, const DiffFlags& flags) {
  const reports::ScenarioResult& result = played.left.result;
  std::string text =
      fmt::format("{}  {}  ({}{}{})\n{}", comparison.agrees() ? "SAME" : "DIFF",
                  reports::Printable(result.Title()), reports::Printable(result.file),
                  flags.load.arc == "all" ? ", ARC " + result.arc : "",
                  comparison.verdict.empty() ? fmt::format(", both {}", Name(result.verdict)) : "",
                  comparison.Show(flags.limit));
  for (const auto& [side, summary] :
       {std::pair(names.left, &played.left), {names.right, &played.right}}) {
    // A record keeps only the line of a failure, which the verdict has shown.
    if (!summary->result.played) continue;
    for (const reports::Failure& failure : summary->result.failures) {
      text += fmt::format("  the {} run failed\n{}", side, reports::ShowFailure(failure));
    }
  }
  for (const std::string& note : played.notes)
    text += fmt::format("  note: {}\n", reports::Printable(note));
  return text;
}

DiffResult DiffScenario(const diff::Sides& sides, const sim::Entry& left, const sim::Entry& right,
                        const DiffFlags& flags) {
  for (const sim::Entry* entry : {&left, &right}) {
    if (const auto* refusal = std::get_if<reports::ScenarioResult>(entry)) return Refused(*refusal);
  }
  diff::Sides::Played played =
      sides.Play(std::get<sim::Scenario>(left), std::get<sim::Scenario>(right));
  for (const diff::RunSummary* summary : {&played.left, &played.right}) {
    const reports::ScenarioResult& result = summary->result;
    if (result.verdict == reports::Verdict::kInvalid || result.internal_error)
      return Refused(result);
  }
  const auto comparison = diff::Comparison::Of(played.left, played.right, sides.names());
  DiffResult diffed{comparison.agrees() ? kExitPassed : kExitFailed,
                    ShowComparison(comparison, played, sides.names(), flags)};
  diffed.left_real = played.left.result.real;
  diffed.right_real = played.right.result.real;
  if (!flags.record.empty()) diffed.summary = std::move(played.right);
  return diffed;
}

// Both lists hold the same runs in the same order, unless one side refuses a file that the other
// reads.
void RequireSameRuns(const std::vector<sim::Entry>& left, const std::vector<sim::Entry>& right) {
  for (const auto& [one, other] : {std::pair(&left, &right), {&right, &left}}) {
    for (std::size_t i = 0; i < std::min(one->size(), other->size()); ++i) {
      const auto* refusal = std::get_if<reports::ScenarioResult>(&(*one)[i]);
      if (refusal == nullptr || (*one)[i].index() == (*other)[i].index()) continue;
      throw refusal->ToInputError();
    }
  }
}

reports::RealParts RealPartsOfBothSides(const std::vector<DiffResult>& diff_results) {
  reports::RealParts both;
  reports::RealParts right;
  for (const DiffResult& diffed : diff_results) {
    both.Add(diffed.left_real);
    right.Add(diffed.right_real);
  }
  both.Add(right);
  if (!right.charts.empty() && right.charts != both.charts) both.charts += " and " + right.charts;
  return both;
}

int Diff(const DiffFlags& flags) {
  CheckParallelFlag(flags.parallel);
  if (!flags.record.empty() && !flags.against.empty()) {
    throw InputError("--record keeps what binaries do, and with --against none run");
  }
  const diff::Sides sides(flags.exec, flags.base, flags.against);
  Strings inputs = FilesOf(flags.exec);
  std::ranges::move(FilesOf(flags.base), std::back_inserter(inputs));
  const auto load = [&](sim::LoadOptions options) {
    return sim::LoadSuite(flags.paths, flags.selection, flags.load.LaidOver(std::move(options)),
                          &inputs);
  };
  const std::vector<sim::Entry> left = load(sides.AdjustLeft({}));
  const std::vector<sim::Entry> right = load(sides.AdjustRight({}));
  RequireSameRuns(left, right);
  RequireDistinctFiles({flags.record}, inputs);
  const std::unique_ptr<OutputFile> record_file = OpenIfNamed(flags.record);

  std::vector<DiffResult> diff_results(right.size());
  const auto diff_one = [&](std::size_t index) {
    diff_results[index] = DiffScenario(sides, left.at(index), right[index], flags);
    return sim::Outcome();
  };
  sim::RunInParallel(right.size(), flags.parallel, diff_one,
                     [&](std::size_t index, const sim::Outcome& /*unused*/) {
                       Print("{}", diff_results[index].text);
                     });
  if (record_file != nullptr) {
    diff::Record record;
    for (const DiffResult& diffed : diff_results) {
      if (diffed.summary) record.Add(*diffed.summary);
    }
    record_file->Write(record.ToText());
    record_file->Commit();
  }

  const auto count = [&](int status) {
    return std::ranges::count(diff_results, status, &DiffResult::status);
  };
  Print("\n{} same, {} different{}\n", count(kExitPassed), count(kExitFailed),
        count(kExitBadInput) > 0 ? fmt::format(", {} invalid", count(kExitBadInput)) : "");
  Print("{}", reports::ShowRealParts(RealPartsOfBothSides(diff_results)));
  return std::ranges::max(diff_results, {}, &DiffResult::status).status;
}

}  // namespace

Command DiffCommand() {
  const auto flags = std::make_shared<DiffFlags>();
  return WithExecFlags(
      flags->exec,
      {
          .name = "diff",
          .summary = "Compare real binaries with arcsim's ARC, or with another build",
          .example = "arcsim diff scenarios/scaling --exec-controller ./manager --exec-listener "
                     "./ghalistener",
          .options =
              {
                  {"PATH", "", "Scenario files, and folders to search for them", &flags->paths,
                   true},
                  {"--limit", "N", "How many differences of each sort to show (default 10)",
                   &flags->limit},
                  {"--parallel", "N", "How many scenarios to compare at once (default 1)",
                   &flags->parallel},
                  {"--arc", "RELEASE", "As for `run`", &flags->load.arc},
                  {"--seed", "N", "As for `run`", &flags->load.seed},
                  {"--variant", "NAME", "As for `run`", &flags->selection.variant},
                  {"--tag", "TAG", "As for `run`", &flags->selection.tags},
                  {"--filter", "TEXT", "As for `run`", &flags->selection.text},
                  {"--set", "INSTALL.PATH=VALUE", "As for `run`", &flags->load.overrides},
                  {"--base-controller", "PATH",
                   "Compare with this other build, and not with arcsim's ARC",
                   &flags->base.controller},
                  {"--base-listener", "PATH", "Its listener (default: --exec-listener)",
                   &flags->base.listener},
                  {"--base-charts", "DIR", "Its charts (default: --charts)", &flags->base.charts},
                  {"--record", "FILE", "Keep what the binaries did", &flags->record},
                  {"--against", "FILE",
                   "Compare arcsim's ARC with what --record kept, with no binaries",
                   &flags->against},
              },
          .run = [flags] { return Diff(*flags); },
      });
}

}  // namespace arcsim::cli
