#include <algorithm>
#include <array>
#include <functional>

#include <fmt/format.h>

#include "core/base/text.h"
#include "reports/bisection.h"
#include "reports/escape.h"

namespace arcsim::reports {
namespace {

std::string_view VerdictBadge(const ReleaseRuns& release) {
  static constexpr std::array<std::string_view, 5> kBadges = {"PASS", "FAIL", "VARIES", "INVALID",
                                                              "ERROR"};
  return kBadges.at(static_cast<std::size_t>(release.Verdict()));
}

std::string_view VerdictPhrase(const ReleaseRuns& release) {
  if (release.Verdict() == ReleaseVerdict::kDependsOnSeed) return "depends on the seed";
  return release.Verdict() == ReleaseVerdict::kPassed ? "passes" : "fails";
}

bool VariesBySeed(const ReleaseRuns& release) {
  return release.Verdict() == ReleaseVerdict::kDependsOnSeed;
}

std::string WhyNotPassed(const ReleaseRuns& release, const std::string& file) {
  const ScenarioResult* deciding = release.DecidingRun();
  if (deciding == nullptr) return "";
  const Failure& failure = deciding->failures.at(0);
  Strings parts;
  if (VariesBySeed(release)) {
    parts.push_back(
        fmt::format("fails with {} of {} seeds, first {}",
                    std::ranges::count(release.runs, Verdict::kFailed, &ScenarioResult::verdict),
                    release.runs.size(), deciding->seed));
  }
  parts.push_back(failure.location.file == file && failure.location.line > 0
                      ? fmt::format("line {}", failure.location.line)
                      : failure.location.ToString());
  parts.insert(parts.end(), {failure.step, failure.message});
  std::erase(parts, "");
  return Printable(Join(parts, ": "));
}

// Messages are not compared, since they hold times and paths that differ from release to release.
bool ShareRow(const ReleaseRuns& a, const ReleaseRuns& b) {
  if (a.Verdict() != b.Verdict() || VariesBySeed(a)) return false;
  return a.DecidingRun() == nullptr || EndAtSameStep(*a.DecidingRun(), *b.DecidingRun());
}

std::string ShowReleaseRows(const Bisection& bisection) {
  std::string text;
  for (auto first = bisection.releases.begin(); first != bisection.releases.end();) {
    const auto end = std::find_if_not(first + 1, bisection.releases.end(),
                                      std::bind_front(ShareRow, std::cref(*first)));
    const std::string range =
        end - first == 1 ? first->release : first->release + " to " + std::prev(end)->release;
    const std::string outcome = fmt::format("{:<7} {}", VerdictBadge(*first),
                                            WhyNotPassed(*first, bisection.scenario.file));
    text += fmt::format("  {:<16}  {}\n", range, Trim(outcome));
    first = end;
  }
  return text;
}

std::string ShowTraitSet(const TraitSet& set, const std::string& later_release) {
  std::string text;
  for (const ChangedTrait& trait : set.traits) {
    text += fmt::format("    {}: {}{}\n      {}\n", trait.name, trait.held,
                        trait.release == later_release ? "" : " (from " + trait.release + ")",
                        trait.summary);
    if (trait.pull_request != 0)
      text += fmt::format("      {}{}\n", kPullRequestUrl, trait.pull_request);
  }
  return text;
}

std::string WhyUnexplained(const Bisection& bisection) {
  if (!bisection.pinned_versions.empty()) return "the versions that the steps name may matter";
  if (!bisection.real.charts.empty()) return "traits do not change the charts of --charts";
  return "the version's number itself may matter";
}

std::string TraitsHeading(const Bisection& bisection, const VerdictChange& change) {
  if (change.explanation == TraitSearch::kNotSought) return "";
  if (change.explanation == TraitSearch::kUnexplained) {
    return fmt::format(" {}; {}.",
                       change.differing_traits == 0
                           ? "No trait differs"
                           : "The traits that differ do not reproduce this, even all together",
                       WhyUnexplained(bisection));
  }
  if (change.alternatives.size() > 1) return " Each of these is enough to account for that:";
  const std::size_t count = change.alternatives.at(0).traits.size();
  if (count == 1) return " One trait accounts for that:";
  return fmt::format(" These {} traits together account for that{}:", count,
                     change.explanation == TraitSearch::kFewest
                         ? ", and no fewer do"
                         : "; none can be left out, but another set may be smaller");
}

std::string ShowVerdictChange(const Bisection& bisection, const VerdictChange& change) {
  const ReleaseRuns& before = bisection.releases.at(change.before);
  const ReleaseRuns& after = bisection.releases.at(change.after);
  std::string text =
      fmt::format("\n  {} {}, where {} {}.{}{}\n", after.release, VerdictPhrase(after),
                  before.release, VerdictPhrase(before),
                  change.after - change.before > 1
                      ? " The change may be in a release between them, which has no verdict."
                      : "",
                  TraitsHeading(bisection, change));
  Strings sets;
  for (const TraitSet& set : change.alternatives) sets.push_back(ShowTraitSet(set, after.release));
  text += Join(sets, "    or\n");
  if (sets.size() == 1 && !change.alternatives.front().needed) {
    text += fmt::format(
        "    Undoing that on {} does not restore the verdict of {}, so other traits play a part.\n",
        after.release, before.release);
  }
  if (VariesBySeed(before) || VariesBySeed(after)) {
    text += "    Since the verdict depends on the seed, this may be chance; try more --seeds.\n";
  }
  return text;
}

std::string ShowNoChange(const Bisection& bisection) {
  const auto judged = std::ranges::count_if(bisection.releases, &ReleaseRuns::IsJudged);
  if (judged < 2)
    return "\n  Fewer than two releases have a verdict, so there is nothing to compare.\n";
  return fmt::format(
      "\n  The verdict never changes: it {} on all {} releases{}.\n",
      VerdictPhrase(*std::ranges::find_if(bisection.releases, &ReleaseRuns::IsJudged)), judged,
      judged < std::ssize(bisection.releases) ? " that have a verdict" : "");
}

}  // namespace

std::string ShowBisection(const Bisection& bisection) {
  const std::vector<std::uint64_t>& seeds = bisection.seeds;
  std::string text = fmt::format(
      "{}  ({}, {}{})\n", Printable(bisection.scenario.Title()), Printable(bisection.scenario.file),
      bisection.real.binaries.empty() ? "" : "real ARC, ",
      seeds.size() == 1 ? fmt::format("seed {}", seeds.at(0))
                        : fmt::format("seeds {} to {}", seeds.at(0), seeds.back()));
  if (!bisection.pinned_versions.empty()) {
    text += fmt::format(
        "  note: its steps name {}, whichever release is tried{}\n",
        Printable(Join(bisection.pinned_versions, " and ")),
        bisection.real.binaries.empty() ? "; a trait that is tried applies there too" : "");
  }
  text += ShowReleaseRows(bisection);
  if (bisection.changes.empty()) return text + ShowNoChange(bisection);
  for (const VerdictChange& change : bisection.changes)
    text += ShowVerdictChange(bisection, change);
  return text;
}

}  // namespace arcsim::reports
