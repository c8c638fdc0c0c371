#include <array>

#include <fmt/format.h>

#include "reports/bisection.h"

namespace arcsim::reports {
namespace {

constexpr int kBisectionFormat = 1;

std::string_view StatusName(const ReleaseRuns& release) {
  static constexpr std::array<std::string_view, 5> kNames = {"passed", "failed", "dependsOnSeed",
                                                             "invalid", "internalError"};
  return kNames.at(static_cast<std::size_t>(release.Verdict()));
}

std::string_view ExplanationName(TraitSearch explanation) {
  static constexpr std::array<std::string_view, 4> kNames = {"fewest", "irreducible", "unexplained",
                                                             "notSought"};
  return kNames.at(static_cast<std::size_t>(explanation));
}

Json FirstFailureJson(const ScenarioResult& run) {
  const Failure& failure = run.failures.at(0);
  return {{"file", failure.location.file},
          {"line", failure.location.line},
          {"step", failure.step},
          {"message", failure.message}};
}

Json ReleaseJson(const ReleaseRuns& release) {
  Json json = {
      {"arc", release.release}, {"status", StatusName(release)}, {"failedSeeds", Json::array()}};
  for (const ScenarioResult& run : release.runs) {
    if (run.verdict == Verdict::kFailed) json["failedSeeds"].push_back(run.seed);
  }
  if (const ScenarioResult* deciding = release.DecidingRun())
    json["failure"] = FirstFailureJson(*deciding);
  return json;
}

Json TraitSetJson(const TraitSet& set) {
  Json traits = Json::array();
  for (const ChangedTrait& trait : set.traits) {
    Json json = {{"name", trait.name},
                 {"summary", trait.summary},
                 {"arc", trait.release},
                 {"value", trait.held}};
    if (trait.pull_request != 0) {
      json["pullRequest"] = fmt::format("{}{}", kPullRequestUrl, trait.pull_request);
    }
    traits.push_back(std::move(json));
  }
  return {{"traits", std::move(traits)}, {"needed", set.needed}};
}

Json ChangeJson(const Bisection& bisection, const VerdictChange& change) {
  const ReleaseRuns& before = bisection.releases.at(change.before);
  const ReleaseRuns& after = bisection.releases.at(change.after);
  Json alternatives = Json::array();
  for (const TraitSet& set : change.alternatives) alternatives.push_back(TraitSetJson(set));
  return {{"arc", after.release},
          {"status", StatusName(after)},
          {"previousArc", before.release},
          {"previousStatus", StatusName(before)},
          {"explanation", ExplanationName(change.explanation)},
          {"alternatives", std::move(alternatives)}};
}

Json VariantJson(const ScenarioResult& scenario) {
  return {{"file", scenario.file}, {"name", scenario.name}, {"variant", scenario.variant}};
}

}  // namespace

std::string BisectionJson(const std::vector<Bisection>& bisections,
                          const std::vector<ScenarioResult>& invalid, bool finished) {
  Json report = {{"format", kBisectionFormat},
                 {"finished", finished},
                 {"scenarios", Json::array()},
                 {"invalid", Json::array()}};
  for (const Bisection& bisection : bisections) {
    Json json = VariantJson(bisection.scenario);
    json["pinnedVersions"] = bisection.pinned_versions;
    for (const char* list : {"seeds", "releases", "changes"}) json[list] = Json::array();
    for (const std::uint64_t seed : bisection.seeds) json["seeds"].push_back(seed);
    for (const ReleaseRuns& release : bisection.releases)
      json["releases"].push_back(ReleaseJson(release));
    for (const VerdictChange& change : bisection.changes)
      json["changes"].push_back(ChangeJson(bisection, change));
    if (!bisection.real.empty()) json["real"] = bisection.real.ToJson();
    report["scenarios"].push_back(std::move(json));
  }
  for (const ScenarioResult& refusal : invalid) {
    Json json = VariantJson(refusal);
    json["failure"] = FirstFailureJson(refusal);
    report["invalid"].push_back(std::move(json));
  }
  return DumpIndented(report) + '\n';
}

}  // namespace arcsim::reports
