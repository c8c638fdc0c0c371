// Proves every remedy. scenarios/remedies/CODE.yaml brings about a finding with that remedy,
// applies it in the steps from "The remedy" up to "The result", and expects the finding to end. The
// same scenario without those steps must fail, with the finding still there.

#include <filesystem>
#include <set>
#include <thread>

#include <gmock/gmock.h>
#include <re2/re2.h>

#include "core/base/text.h"
#include "reports/terminal.h"
#include "sim/dump/diagnose.h"
#include "sim/dump/read.h"
#include "sim/dump/testing.h"
#include "sim/scenario/parallel.h"
#include "sim/scenario/step_context.h"
#include "sim/scenario/suite.h"

namespace arcsim {
namespace {

using Findings = std::vector<reports::Finding>;
using ::testing::IsEmpty;

// These are printed for an error that arcsim does not know, so nothing modelled may get them.
const Strings& FallbackRemedies() {
  static const Strings codes = {"fix-error", "avoid-panic"};
  return codes;
}

bool HasRemedy(const reports::Finding& finding, const std::string& code) {
  return std::ranges::any_of(finding.remedy,
                             [&](const reports::Remedy& step) { return step.code.name() == code; });
}

// Of those with this remedy, counting each that was merged.
std::int64_t CountOf(const Findings& findings, const std::string& remedy) {
  std::int64_t count = 0;
  for (const reports::Finding& finding : findings)
    count += HasRemedy(finding, remedy) ? finding.count : 0;
  return count;
}

// What `arcsim diagnose` finds in dumps of one moment, with more or less in them.
struct Dumps {
  Findings complete;
  Findings incomplete;
};

Dumps DiagnoseDumps(sim::World& world, const std::string& logs, const sim::Thresholds& thresholds) {
  const auto diagnose = [&](Json::array_t items, const std::string& log) {
    const std::string objects = Dump(dump::testing::ListOf(std::move(items)));
    return dump::Diagnose(dump::ReadDump({{"dump.json", objects}, {"arc.log", log}}),
                          {world.clock().Now(), true, thresholds})
        .findings;
  };
  Json::array_t everything;
  for (const auto& [kind, objects] : world.state().objects_by_kind()) {
    for (const auto& [key, object] : objects.sorted()) everything.push_back(object.json());
  }
  Dumps dumps{.complete = diagnose(everything, logs)};
  const auto add_without = [&](const Strings& kinds, const std::string& log) {
    Json::array_t items = dump::testing::ItemsOf(world.state());
    std::erase_if(items,
                  [&](const Json& item) { return std::ranges::count(kinds, Text(item, "kind")); });
    std::ranges::copy(diagnose(std::move(items), log), std::back_inserter(dumps.incomplete));
  };
  add_without({}, "");
  add_without({"Pod", "Event"}, "");
  add_without({"Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"}, logs);
  return dumps;
}

// One scenario of scenarios/remedies, played with and without its remedy.
class Proof {
 public:
  explicit Proof(sim::Scenario scenario)
      : scenario_(std::move(scenario)),
        remedy_(std::filesystem::path(scenario_.file).stem()),
        uses_dumps_(std::ranges::count(scenario_.settings.tags, "dump") > 0) {}

  void Play() {
    sim::Scenario watched = scenario_;
    const auto first = std::ranges::find(watched.steps, "The remedy", &sim::Step::name);
    const auto end = std::ranges::find(first, watched.steps.end(), "The result", &sim::Step::name);
    if (end == watched.steps.end()) return;

    dump::testing::LogRecorder logs;
    const auto dumps_of = [&](sim::World& world) {
      return uses_dumps_
                 ? DiagnoseDumps(world, logs.Print(world.state()), scenario_.settings.thresholds)
                 : Dumps();
    };
    first->action = [&, apply = first->action](sim::StepContext& context, kube::Client& client) {
      before_ = context.Findings();
      dumps_before_ = dumps_of(context.world());
      return apply(context, client);
    };
    const auto take_dumps = [&](sim::World& world, const reports::ScenarioResult& /*result*/) {
      dumps_after_ = dumps_of(world);
    };
    with_ = sim::Simulate(watched,
                          {.keep_digest = false,
                           .observe = std::bind_front(&dump::testing::LogRecorder::Observe, &logs),
                           .after_steps = take_dumps})
                .result;
    watched.steps.erase(first, end);
    without_ = sim::Simulate(watched, {.keep_digest = false}).result;
  }

  // Adds the codes of the causes and remedies that it proves.
  void Judge(std::set<std::string>& proven) const {
    SCOPED_TRACE(scenario_.file + " " + scenario_.variant);
    ASSERT_TRUE(with_) << "it needs a step named `The remedy`, and then one named `The result`";
    ASSERT_EQ(with_->verdict, reports::Verdict::kPassed) << reports::ShowResult(*with_, false);
    ASSERT_EQ(without_->verdict, reports::Verdict::kFailed) << "it passes without the remedy";
    ASSERT_GT(CountOf(before_, remedy_), 0) << "no finding has the remedy " << remedy_;
    for (const reports::Finding& finding : before_) {
      if (!HasRemedy(finding, remedy_)) continue;
      // A job that has failed stays failed, so there the remedy must keep the next from failing.
      const bool is_past = IsOneOf(finding.id, {"failed-job", "killed-job"});
      EXPECT_EQ(CountOf(with_->findings, remedy_), is_past ? CountOf(before_, remedy_) : 0);
      EXPECT_GT(std::ranges::count(without_->findings, finding.id, &reports::Finding::id), 0)
          << finding.id << " ends without the remedy too";
      AddCodes(finding, proven);
    }
    if (uses_dumps_) JudgeDumps(proven);
  }

 private:
  static void AddCodes(const reports::Finding& finding, std::set<std::string>& codes) {
    const Json record = finding.ToRecord();
    for (const char* list : {"causes", "remedy"}) {
      for (const Json& code : Items(record, list)) codes.insert(AsText(code));
    }
  }

  // A finding that asks for more of the cluster must stop asking once the dump has everything.
  void JudgeDumps(std::set<std::string>& proven) const {
    EXPECT_EQ(dumps_after_.complete.size(), 0);
    EXPECT_GT(CountOf(dumps_before_.complete, remedy_), 0);
    for (const Findings* findings : {&dumps_before_.complete, &dumps_before_.incomplete}) {
      for (const reports::Finding& finding : *findings) {
        const std::string last(finding.remedy.back().code.name());
        const bool asks_for_more = finding.causes.back().IsUnknown() || last == "dump-roles";
        if (asks_for_more) EXPECT_EQ(CountOf(dumps_before_.complete, last), 0) << last;
        if (asks_for_more || HasRemedy(finding, remedy_)) AddCodes(finding, proven);
      }
    }
  }

  sim::Scenario scenario_;
  std::string remedy_;
  bool uses_dumps_;
  Findings before_;
  Dumps dumps_before_;
  Dumps dumps_after_;
  std::optional<reports::ScenarioResult> with_;
  std::optional<reports::ScenarioResult> without_;
};

int Threads() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

TEST(RemediesTest, EachCauseAndRemedyHasAScenarioInWhichTheRemedyEndsTheFinding) {
  std::vector<Proof> proofs;
  for (sim::Entry& entry : sim::LoadSuite({"scenarios/remedies"}, {}, {})) {
    ASSERT_TRUE(std::holds_alternative<sim::Scenario>(entry))
        << "see `arcsim lint scenarios/remedies`";
    proofs.emplace_back(std::get<sim::Scenario>(std::move(entry)));
  }
  std::set<std::string> proven(FallbackRemedies().begin(), FallbackRemedies().end());
  sim::RunInParallel(
      proofs.size(), Threads(),
      [&](std::size_t index) {
        proofs[index].Play();
        return sim::Outcome();
      },
      [&](std::size_t index, const sim::Outcome& /*unused*/) { proofs[index].Judge(proven); });
  for (Strings unproven : {reports::CauseCode::AllNames(), reports::RemedyCode::AllNames()}) {
    std::erase_if(unproven, [&](const std::string& code) { return proven.contains(code); });
    EXPECT_THAT(unproven, IsEmpty()) << Join(unproven, " ");
  }
}

TEST(RemediesTest, NoShippedScenarioGetsTheRemedyForAnUnknownError) {
  const std::vector<sim::Entry> entries = sim::LoadSuite({"scenarios"}, {}, {});
  sim::RunInParallel(
      entries.size(), Threads(),
      [&](std::size_t index) {
        return sim::Simulate(std::get<sim::Scenario>(entries[index]),
                             {.keep_digest = false, .keep_finding_history = true});
      },
      [&](std::size_t /*index*/, const sim::Outcome& outcome) {
        for (const reports::SeenFinding& seen : outcome.result.finding_history) {
          for (const std::string& code : FallbackRemedies()) {
            EXPECT_FALSE(HasRemedy(seen.finding, code))
                << outcome.result.file << ": " << seen.finding.Message();
          }
        }
      });
}

// A release in a remedy must come from its evidence, and so from the release that is running.
TEST(RemediesTest, NoRemedyHasAReleaseInItsWording) {
  for (const reports::Wording& remedy : reports::kRemedies)
    EXPECT_FALSE(RE2::PartialMatch(std::string(remedy.text), R"(\d\.\d+\.\d)")) << remedy.code;
}

}  // namespace
}  // namespace arcsim
