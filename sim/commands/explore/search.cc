#include "sim/commands/explore/search.h"

#include <atomic>
#include <future>

namespace arcsim::explore {
namespace {

constexpr std::size_t kRepeatEvery = 20;

void OnThreads(int threads, const std::function<void()>& work) {
  std::vector<std::future<void>> running;
  running.reserve(threads);
  for (int i = 0; i < threads; ++i) running.push_back(std::async(std::launch::async, work));
  for (std::future<void>& thread : running) thread.get();
}

}  // namespace

SearchResult Search(const Script& script, const Planner& planner, Lab& lab,
                    const SearchOptions& options) {
  const auto started = std::chrono::steady_clock::now();
  const auto in_budget = [&] {
    return !options.budget || std::chrono::steady_clock::now() - started < *options.budget;
  };
  SearchResult found;
  // By cause, the numbers of the runs that failed with it.
  std::map<std::string, std::set<std::size_t>> failures;
  std::mutex noting;
  std::atomic<std::size_t> next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t run = next++; run < options.runs && in_budget(); run = next++) {
      const Trial trial{script, planner.PlanOf(run)};
      const reports::ScenarioResult result = lab.Play(trial);
      const bool repeats = run % kRepeatEvery != 1 || lab.Play(trial).digest == result.digest;
      const std::optional<Symptom> symptom = SymptomOf(result);

      const std::lock_guard lock(noting);
      if (result.internal_error || !repeats) {
        found.own_faults.emplace_back(
            trial, repeats ? result.failures.front().message : "a second run had another digest");
      } else if (symptom) {
        failures[symptom->cause].insert(run);
      } else if (result.verdict != reports::Verdict::kPassed) {
        ++found.inconclusive;
      }
      options.progress(++found.runs, failures.size());
    }
  });

  std::vector<std::pair<std::string, std::set<std::size_t>>> causes(failures.begin(),
                                                                    failures.end());
  std::ranges::sort(causes, {}, [](const auto& cause) { return *cause.second.begin(); });
  found.discoveries.resize(causes.size());
  next = 0;
  OnThreads(options.threads, [&] {
    for (std::size_t i = next++; i < causes.size(); i = next++) {
      const auto& [cause, runs] = causes[i];
      Trial trial = lab.Shrink({script, planner.PlanOf(*runs.begin())}, cause);
      found.discoveries[i] = {runs.size(), trial, SymptomOf(lab.Play(trial)).value()};
    }
  });
  return found;
}

}  // namespace arcsim::explore
