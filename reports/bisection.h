#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reports/results.h"

// What `arcsim bisect` found, as data, and the formats made from it.
namespace arcsim::reports {

// A pull request's number goes after this.
inline constexpr std::string_view kPullRequestUrl =
    "https://github.com/actions/actions-runner-controller/pull/";

// Whether neither run passed, and both were stopped by the same step with the same verdict.
bool EndAtSameStep(const ScenarioResult& a, const ScenarioResult& b);

enum class ReleaseVerdict { kPassed, kFailed, kDependsOnSeed, kInvalid, kInternalError };

// One variant of a scenario on one release.
struct ReleaseRuns {
  ReleaseVerdict Verdict() const;
  // Whether its verdict says anything about the release.
  bool IsJudged() const;
  // The first run that shows why the verdict is not kPassed, or else null.
  const ScenarioResult* DecidingRun() const;

  std::string release;
  // One for each seed, in order.
  std::vector<ScenarioResult> runs;
};

struct ChangedTrait {
  std::string name;
  std::string summary;
  // The release at which it changed, whether that release has it, and by which pull request, or 0.
  std::string release;
  bool held = false;
  int pull_request = 0;
};

// Traits that, changed together on the earlier release, give the later one's verdict.
struct TraitSet {
  std::vector<ChangedTrait> traits;
  // Whether changing them back on the later release also gives the earlier one's verdict.
  bool needed = false;
};

enum class TraitSearch {
  // No smaller set accounts for the change.
  kFewest,
  // None of the set can be left out, but there may be another that is smaller.
  kIrreducible,
  // Even all the traits that differ do not reproduce the change.
  kUnexplained,
  // Real binaries ran, and they have no traits.
  kNotSought
};

struct VerdictChange {
  // Indexes of the bisection's releases. None of those between the two is judged.
  std::size_t before = 0;
  std::size_t after = 0;
  TraitSearch explanation = TraitSearch::kNotSought;
  std::size_t differing_traits = 0;
  // Each of these is enough by itself.
  std::vector<TraitSet> alternatives;
};

// One variant of a scenario across releases.
struct Bisection {
  // Only the file, the name and the variant are read.
  ScenarioResult scenario;
  std::vector<std::uint64_t> seeds;
  // The versions, tags and charts that its steps name, and which stay the same on every release.
  Strings pinned_versions;
  // Oldest first.
  std::vector<ReleaseRuns> releases;
  std::vector<VerdictChange> changes;
  RealParts real;
};

// Whole lines, for people.
std::string ShowBisection(const Bisection& bisection);

// What --json writes. Users' programs read it, so fields are only ever added.
std::string BisectionJson(const std::vector<Bisection>& bisections,
                          const std::vector<ScenarioResult>& invalid, bool finished);

}  // namespace arcsim::reports
