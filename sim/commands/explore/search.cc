#include "sim/commands/explore/search.h"

#include <atomic>
#include <future>
#include <map>
#include <set>

#include "sim/commands/explore/shrink.h"

namespace arcsim::explore {
namespace {

// One run in this many is played twice, to check that arcsim is deterministic.
constexpr std::size_t kRepeatEvery = 20;

void OnThreads(int threads, const std::function<void()>& work) {
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (int i = 0; i < threads; ++i) running.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : running) thread.get();
}

}  // namespace

SearchResult Search(const std::function<Trial(std::size_t)>& trial_of, const PlayTrial& play,
                    const SearchOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  const auto in_budget = [&] {
    return !options.budget || std::chrono::steady_clock::now() - started < *options.budget;
  };
  SearchResult found;
  // By signature, the numbers of the runs that failed with it.
  std::map<Signature, std::set<std::size_t>> failures;
  std::mutex mutex;
  std::atomic<std::size_t> next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t run = next++; run < options.runs && in_budget(); run = next++) {
      const Trial trial = trial_of(run);
      const reports::ScenarioResult result = play(trial);
      const bool repeats = run % kRepeatEvery != 1 || play(trial).digest == result.digest;
      const std::optional<FailedCheck> check = FailedCheckOf(result);

      const std::lock_guard lock(mutex);
      if (result.internal_error || !repeats) {
        found.internal_errors.emplace_back(
            trial, repeats ? result.failures.front().message : "a second run had another digest");
      } else if (check) {
        failures[check->signature].insert(run);
      } else if (result.verdict != reports::Verdict::kPassed) {
        ++found.inconclusive;
      }
      options.progress(++found.runs, failures.size());
    }
  });

  std::vector<std::pair<Signature, std::set<std::size_t>>> causes(failures.begin(), failures.end());
  std::ranges::sort(causes, {}, [](const auto& cause) { return *cause.second.begin(); });
  found.groups.resize(causes.size());
  next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t i = next++; i < causes.size(); i = next++) {
      const auto& [signature, runs] = causes[i];
      const Trial trial = Shrink(trial_of(*runs.begin()), [&](const Trial& smaller) {
        const std::optional<FailedCheck> check = FailedCheckOf(play(smaller));
        return check && check->signature == signature;
      });
      found.groups[i] = {runs.size(), trial, FailedCheckOf(play(trial)).value()};
    }
  });
  return found;
}

}  // namespace arcsim::explore
