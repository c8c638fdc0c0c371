#include "sim/commands/explore/search.h"

#include <atomic>
#include <future>
#include <map>

#include "sim/commands/explore/shrink.h"

namespace arcsim::explore {
namespace {

// One run in this many is played twice, to check that arcsim is deterministic.
constexpr std::size_t kRepeatEvery = 20;

// The first run of a group may have failed by rare luck, and a later one for a solid reason.
constexpr std::size_t kMostRunsReplayed = 3;

// By their numbers, runs that failed with one signature.
using FailedRuns = std::map<std::size_t, FailedCheck>;

void OnThreads(int threads, const std::function<void()>& work) {
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (int i = 0; i < threads; ++i) running.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : running) thread.get();
}

std::optional<FailedCheck> PlayForSameFailure(const PlayTrial& play, const Trial& trial,
                                              const Signature& signature) {
  std::optional<FailedCheck> check = FailedCheckOf(play(trial));
  return check && check->signature == signature ? check : std::nullopt;
}

FailureGroup Shrunk(FailureGroup group, const PlayTrial& play) {
  group.trial = Shrink(group.trial, [&](const Trial& smaller) {
    const auto check = PlayForSameFailure(play, smaller, group.check.signature);
    if (check) group.check = *check;
    return check.has_value();
  });
  return group;
}

FailureGroup Replayed(FailureGroup group, const PlayTrial& play) {
  int recurred = 0;
  for (int replay = 0; replay < kReplays; ++replay) {
    if (PlayForSameFailure(play, group.trial, group.check.signature)) ++recurred;
  }
  group.recurred = recurred;
  return group;
}

FailureGroup GroupOf(const FailedRuns& runs, const TrialOfRun& trial_of, const PlayTrial& play,
                     bool repeatable) {
  FailureGroup group;
  std::size_t replayed = 0;
  for (const auto& [run, check] : runs) {
    group = {runs.size(), trial_of(run), check};
    if (repeatable) return Shrunk(group, play);
    group = Replayed(group, play);
    if (group.recurred > 0) {
      // Shrinking can follow a lucky failure, to a trial that hardly ever fails.
      const FailureGroup shrunk = Replayed(Shrunk(group, play), play);
      return shrunk.recurred > 0 ? shrunk : group;
    }
    if (++replayed == kMostRunsReplayed) break;
  }
  return group;
}

}  // namespace

SearchResult Search(const TrialOfRun& trial_of, const PlayTrial& play,
                    const SearchOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  const auto in_budget = [&] {
    return !options.budget || std::chrono::steady_clock::now() - started < *options.budget;
  };
  const auto interrupted = [&] { return options.interrupted != nullptr && *options.interrupted; };
  SearchResult found;
  std::map<Signature, FailedRuns> failures;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t run = next++; run < options.runs && in_budget(); run = next++) {
      if (!options.shard.Has(run)) continue;
      const Trial trial = trial_of(run);
      const reports::ScenarioResult result = play(trial);
      const bool repeats =
          !options.repeatable || run % kRepeatEvery != 1 || play(trial).digest == result.digest;
      const std::optional<FailedCheck> check = FailedCheckOf(result);
      if (interrupted()) return;

      const std::lock_guard lock(mutex);
      if (result.internal_error || !repeats) {
        found.internal_errors.emplace_back(
            trial, repeats ? result.failures.front().message : "a second run had another digest",
            run);
      } else if (check) {
        failures[check->signature].emplace(run, *check);
      } else if (result.verdict != reports::Verdict::kPassed) {
        ++found.inconclusive;
      }
      options.progress(++found.runs, failures.size());
    }
  });

  std::ranges::sort(found.internal_errors, {}, &InternalError::run);
  std::vector<const FailedRuns*> causes;
  causes.reserve(failures.size());
  for (const auto& [signature, runs] : failures) causes.push_back(&runs);
  std::ranges::sort(causes, {}, [](const FailedRuns* runs) { return runs->begin()->first; });
  std::vector<FailureGroup> groups(causes.size());
  const PlayTrial replay = [&](const Trial& trial) {
    return interrupted() ? reports::ScenarioResult() : play(trial);
  };
  next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t i = next++; i < causes.size(); i = next++) {
      groups[i] = GroupOf(*causes[i], trial_of, replay, options.repeatable);
      groups[i].first_run = causes[i]->begin()->first;
    }
  });
  for (FailureGroup& group : groups) {
    (group.recurred == 0 ? found.unconfirmed : found.groups).push_back(std::move(group));
  }
  return found;
}

}  // namespace arcsim::explore
