// Plays every shipped scenario, dumps its end state as kubectl would, and compares what Diagnose
// says of that with the findings of the run itself.

#include <thread>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"
#include "sim/dump/diagnose.h"
#include "sim/dump/read.h"
#include "sim/dump/same_cause.h"
#include "sim/dump/testing.h"
#include "sim/findings/diagnosis.h"
#include "sim/findings/finding_table.h"
#include "sim/scenario/parallel.h"
#include "sim/scenario/simulate.h"
#include "sim/scenario/suite.h"

namespace arcsim::dump {
namespace {

using Findings = std::vector<reports::Finding>;

// Without the logs and with them. They are empty if the cluster has nothing of ARC.
using Reports = std::array<reports::DumpReport, 2>;

Reports DiagnoseState(const sim::State& state, const std::string& logs,
                      const DiagnoseOptions& options) {
  try {
    ClusterDump dump = ReadDump(
        {{"dump.json", Dump(testing::ListOf(testing::ItemsOf(state)))}, {"arc.log", logs}});
    reports::DumpReport with_logs = Diagnose(dump, options);
    dump.logs.clear();
    return {Diagnose(dump, options), std::move(with_logs)};
  } catch (const InputError& error) {
    EXPECT_TRUE(error.cause().starts_with("there is no object of ARC")) << error.what();
    return {};
  }
}

bool Explains(const Findings& simulated, const reports::Finding& in_dump) {
  return std::ranges::any_of(simulated, [&](const reports::Finding& finding) {
    return HasSameRoot(in_dump, finding) || IsPartOf(in_dump, finding);
  });
}

// A simulation finds a broken scale set only through a job that waits for it. These are its
// findings if every scale set that it ever had is given jobs at the end, and waiting at all is a
// finding.
Findings FindingsWithJobs(const sim::Scenario& scenario) {
  VirtualClock clock;
  Trace trace(clock);
  const sim::State state(trace);
  const sim::Diagnosis diagnosis(trace, state, {.job_waiting = 0s});
  std::set<std::string> scale_sets;
  const auto observe = [&](Time /*now*/, const event::Any& happened) {
    trace.Emit(happened);
    for (const auto& [key, scale_set] : state.objects(names::kScaleSets.kind))
      scale_sets.insert(scaleset::ScaleSet(scale_set).github_name());
  };
  Findings findings;
  const auto queue_jobs = [&](sim::World& world, const reports::ScenarioResult& /*result*/) {
    for (const std::string& name : std::set(scale_sets)) world.github().Queue({.runs_on = {name}});
    findings = diagnosis.Findings(clock.Now());
  };
  sim::SimulateOn(clock, scenario,
                  {.keep_digest = false, .observe = observe, .after_steps = queue_jobs});
  return findings;
}

struct Comparison {
  Findings simulated;
  Reports reports;
  // Only if the dump has findings that `simulated` does not explain.
  Findings simulated_with_jobs;
};

Comparison Compare(const sim::Scenario& scenario) {
  Comparison compared;
  testing::LogRecorder recorder;
  const auto take_dump = [&](sim::World& world, const reports::ScenarioResult& result) {
    compared.simulated = result.findings;
    compared.reports = DiagnoseState(world.state(), recorder.Print(world.state()),
                                     {world.clock().Now(), true, scenario.settings.thresholds});
  };
  sim::Simulate(scenario, {.keep_digest = false,
                           .observe = std::bind_front(&testing::LogRecorder::Observe, &recorder),
                           .after_steps = take_dump});
  std::erase_if(compared.simulated,
                [](const reports::Finding& finding) { return finding.id == sim::kIgnoredValueId; });
  const bool is_explained =
      std::ranges::all_of(compared.reports, [&](const reports::DumpReport& report) {
        return std::ranges::all_of(report.findings, std::bind_front(Explains, compared.simulated));
      });
  if (!is_explained) compared.simulated_with_jobs = FindingsWithJobs(scenario);
  return compared;
}

struct Tally {
  int same = 0;
  // A finding has the start of the chain.
  int stops_short = 0;
  // No finding is about it, and only the list of what the dump lacks says why.
  int not_shown = 0;
  int wrong = 0;
  int quiet = 0;
  // Of scenarios that end with no findings, but in which a job would wait for the same cause.
  int latent = 0;
};

void Judge(const Comparison& compared, const reports::DumpReport& report, Tally& tally) {
  bool is_wrong = false;
  for (const reports::Finding& finding : report.findings) {
    if (Explains(compared.simulated, finding) || Explains(compared.simulated_with_jobs, finding))
      continue;
    ADD_FAILURE() << "the simulation has nothing like " << finding.id << ": " << finding.Message();
    is_wrong = true;
  }
  const auto has_first_cause = [&](const reports::Finding& finding) {
    return HasSameRoot(finding, compared.simulated.front());
  };
  if (is_wrong) {
    ++tally.wrong;
  } else if (compared.simulated.empty()) {
    ++(report.findings.empty() ? tally.quiet : tally.latent);
  } else if (std::ranges::any_of(report.findings, has_first_cause) ||
             std::ranges::any_of(report.too_new, has_first_cause)) {
    ++tally.same;
  } else {
    const auto is_part = [&](const reports::Finding& finding) {
      return IsPartOf(finding, compared.simulated.front());
    };
    const bool is_shown = std::ranges::any_of(report.findings, is_part) ||
                          std::ranges::any_of(report.too_new, is_part);
    ++(is_shown ? tally.stops_short : tally.not_shown);
  }
}

TEST(ShippedDumpsTest, ADumpOfAnEndStateGivesTheSameCauseOrStopsShortAndIsNeverWrong) {
  // The largest scenarios take most of the time, and are about speed.
  constexpr std::int64_t kMostJobs = 1000;
  std::array<Tally, 2> tallies;
  std::vector<sim::Scenario> scenarios;
  for (sim::Entry& entry : sim::LoadSuite({"scenarios"}, {}, {})) {
    if (std::get<sim::Scenario>(entry).jobs < kMostJobs)
      scenarios.push_back(std::get<sim::Scenario>(std::move(entry)));
  }
  std::vector<Comparison> compared(scenarios.size());
  sim::RunInParallel(
      scenarios.size(), static_cast<int>(std::max(1U, std::thread::hardware_concurrency())),
      [&](std::size_t index) {
        compared[index] = Compare(scenarios[index]);
        return sim::Outcome();
      },
      [&](std::size_t index, const sim::Outcome& /*unused*/) {
        SCOPED_TRACE(scenarios[index].file + " " + scenarios[index].variant);
        for (std::size_t i = 0; i < tallies.size(); ++i)
          Judge(compared[index], compared[index].reports.at(i), tallies.at(i));
      });
  for (const Tally& tally : tallies) {
    fmt::print(
        "{} logs: {} same, {} stop short, {} not shown, {} wrong; of those with no findings, {} "
        "give none and {} "
        "a latent one\n",
        &tally == tallies.data() ? "without" : "with", tally.same, tally.stops_short,
        tally.not_shown, tally.wrong, tally.quiet, tally.latent);
  }
  // Saying nothing is never wrong, so these keep that from passing.
  EXPECT_GE(tallies[0].same, 30);
  EXPECT_GE(tallies[1].same, 70);
}

}  // namespace
}  // namespace arcsim::dump
