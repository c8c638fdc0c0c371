#include "sim/commands/diff/command.h"

#include <iostream>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/escape.h"
#include "reports/terminal.h"
#include "sim/commands/common/exec_flags.h"
#include "sim/commands/common/release_flag.h"
#include "sim/commands/diff/comparison.h"
#include "sim/scenario/suite.h"

namespace arcsim::cli {
namespace {

struct DiffFlags {
  Strings paths;
  sim::Selection selection;
  std::optional<std::uint64_t> seed;
  std::string arc;
  Strings overrides;
  int parallel = 1;
  int limit = 10;
  exec::Options exec;
};

struct Judgement {
  int status = kExitPassed;
  std::string text;
};

std::vector<sim::Entry> LoadForDiff(const DiffFlags& flags) {
  sim::LoadOptions options = exec::RealArc::Adjust({.seed = flags.seed});
  if (!flags.arc.empty()) options.releases = {ReleaseFlag(flags.arc).version};
  for (const std::string& text : flags.overrides) {
    options.overrides.push_back(sim::ValueOverride::ParseFlag(text));
  }
  return sim::LoadSuite(flags.paths, flags.selection, options);
}

Judgement Refused(const reports::ScenarioResult& result) {
  return {kExitBadInput, reports::ShowResult(result, false)};
}

// Both sides play the same shortened scenario, under the same timings.
Judgement PlayBoth(const sim::Scenario& scenario, const exec::RealArc& arc, std::size_t limit) {
  exec::Paced paced = arc.Pace(scenario);
  const diff::Account simulated = diff::TakeAccount(sim::Simulate, paced.scenario);
  if (simulated.result.verdict == reports::Verdict::kInvalid) return Refused(simulated.result);
  net::RealClock real_clock;
  arc.Install(paced.scenario.settings.world, real_clock);
  const diff::Account real =
      diff::TakeAccount(std::bind_front(sim::SimulateOn, std::ref(real_clock)), paced.scenario);
  if (real.result.verdict == reports::Verdict::kInvalid) return Refused(real.result);

  const auto comparison = diff::Comparison::Of(simulated, real);
  std::string text = fmt::format(
      "{}  {}  ({}{})\n{}", comparison.agrees() ? "SAME" : "DIFF",
      reports::Printable(real.result.Title()), reports::Printable(scenario.file),
      comparison.verdict.empty() ? fmt::format(", both {}", Name(real.result.verdict)) : "",
      comparison.Show(limit));
  for (const auto& [side, account] : {std::pair("simulated", &simulated), {"real", &real}}) {
    for (const reports::Failure& failure : account->result.failures) {
      text += fmt::format("  the {} run failed\n{}", side, reports::ShowFailure(failure));
    }
  }
  std::ranges::copy(real.result.notes, std::back_inserter(paced.notes));
  for (const std::string& note : paced.notes)
    text += fmt::format("  note: {}\n", reports::Printable(note));
  return {comparison.agrees() ? kExitPassed : kExitFailed, text};
}

int Diff(const DiffFlags& flags) {
  if (flags.parallel < 1) throw InputError("--parallel must be 1 or more");
  const auto arc = exec::RealArc::From(flags.exec);
  if (!arc) throw InputError("`diff` needs --exec-controller, --exec-listener or both");
  const std::vector<sim::Entry> entries = LoadForDiff(flags);

  std::vector<Judgement> judgements(entries.size());
  const auto judge = [&](std::size_t index) {
    const auto* scenario = std::get_if<sim::Scenario>(&entries[index]);
    judgements[index] = scenario != nullptr
                            ? PlayBoth(*scenario, *arc, flags.limit)
                            : Refused(std::get<reports::ScenarioResult>(entries[index]));
    return sim::Outcome();
  };
  sim::RunInParallel(entries.size(), flags.parallel, judge,
                     [&](std::size_t index, const sim::Outcome& /*unused*/) {
                       std::cout << judgements[index].text << std::flush;
                     });

  const auto count = [&](int status) {
    return std::ranges::count(judgements, status, &Judgement::status);
  };
  std::cout << fmt::format(
      "\n{} same, {} different{}\n", count(kExitPassed), count(kExitFailed),
      count(kExitBadInput) > 0 ? fmt::format(", {} invalid", count(kExitBadInput)) : "");
  return std::ranges::max(judgements, {}, &Judgement::status).status;
}

}  // namespace

Command DiffCommand() {
  const auto flags = std::make_shared<DiffFlags>();
  return WithExecFlags(
      flags->exec,
      {
          .name = "diff",
          .summary = "Play scenarios with arcsim's ARC and with real binaries, and compare the two",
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
                  {"--arc", "RELEASE", "The ARC release, for variants that name none", &flags->arc},
                  {"--seed", "N", "As for `run`", &flags->seed},
                  {"--variant", "NAME", "As for `run`", &flags->selection.variant},
                  {"--tag", "TAG", "As for `run`", &flags->selection.tags},
                  {"--filter", "TEXT", "As for `run`", &flags->selection.text},
                  {"--set", "INSTALL.PATH=VALUE", "As for `run`", &flags->overrides},
              },
          .run = [flags] { return Diff(*flags); },
      });
}

}  // namespace arcsim::cli
