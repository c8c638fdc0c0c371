#include "sim/commands/diff/run_summary.h"

#include <deque>

#include <fmt/format.h>

#include "core/base/text.h"
#include "sim/commands/diff/normalizer.h"

namespace arcsim::diff {
namespace {

constexpr Duration kQuietPeriod = 5s;
constexpr Duration kLongestSettling = 150s;

// Events and Leases differ with timing alone. CRDs are large, and only the chart writes them.
bool IsCompared(std::string_view kind) {
  return kind != "Event" && kind != "Lease" && kind != kube::kCustomResourceDefinitions.kind;
}

std::string NameOf(const kube::Object& object) {
  return object.kind() + " " + object.key().ToString();
}

// Whether a request gets 404 or 409 depends on timing, so those are counted with the successes.
std::string WithOutcome(const std::string& kind, int code) {
  if (code == 0) return kind + " (unanswered)";
  return code < 400 || code == 404 || code == 409 ? kind : fmt::format("{} ({})", kind, code);
}

class RunObserver {
 public:
  void Observe(Time now, const event::Any& happened) {
    if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
      const kube::Object object = sim::Latest(*change);
      normalizer_.Learn(object);
      if (!IsCompared(object.kind())) return;
      NoteChange(now, object);
      writers_[NameOf(object)].insert(change->user);
    } else if (const auto* request = std::get_if<event::ApiRequest>(&happened)) {
      const std::string& verb = request->verb;
      if (request->pod.empty() || IsOneOf(verb, {"get", "list", "watch"})) return;
      users_in_pods_.insert(request->user);
      const std::string part = request->subresource.empty() ? "" : "/" + request->subresource;
      ++writes_[WithOutcome(fmt::format("{} {}{}", verb, request->resource, part), request->code)];
    } else if (const auto* call = std::get_if<event::GitHubCall>(&happened)) {
      ++calls_[WithOutcome(call->operation, call->code)];
    }
  }

  void Settle(sim::World& world) const {
    Clock& clock = world.clock();
    const Time began = clock.Now();
    const auto is_running = [](const auto& job) {
      return job.second.state == event::JobState::kRunning;
    };
    while (true) {
      const bool busy = std::ranges::any_of(world.state().jobs().unfinished(), is_running);
      const Time rested = busy ? Time::max() : std::max(began, last_change_) + kQuietPeriod;
      const Time end = std::min(rested, began + kLongestSettling);
      if (clock.Now() >= end) return;
      clock.Step(end);
    }
  }

  RunSummary Summarize(const sim::State& state, Time now) const {
    RunSummary summary{.writes = writes_, .calls = calls_};
    for (const auto& [kind, objects] : state.objects_by_kind()) {
      if (!IsCompared(kind)) continue;
      for (const auto& [key, object] : objects.sorted()) {
        const kube::Object normal = Normalized(object);
        summary.objects[NameOf(normal)].push_back(normal.json());
        if (!WasWrittenFromPod(object)) summary.untouched_by_arc.insert(NameOf(normal));
      }
    }
    for (const auto& [time, object] : latest_changes_) {
      if (now - time < kQuietPeriod) summary.restless.insert(NameOf(Normalized(object)));
    }
    for (const auto& [id, set] : state.scale_sets()) {
      summary.objects["GitHub's scale set " + set.name].push_back(
          {{"group", set.group}, {"labels", set.labels}, {"session", set.session}});
    }
    for (const auto& [id, runner] : state.runners()) {
      summary.objects["GitHub's runner of " + runner.scale_set].push_back(
          {{"online", runner.online}, {"busy", runner.busy}});
    }
    return summary;
  }

 private:
  kube::Object Normalized(const kube::Object& object) const {
    return kube::Object(Share(normalizer_.Normalize(object)));
  }

  bool WasWrittenFromPod(const kube::Object& object) const {
    const auto writers = writers_.find(NameOf(object));
    return writers != writers_.end() &&
           std::ranges::any_of(writers->second, [&](const std::string& user) {
             return users_in_pods_.contains(user);
           });
  }

  void NoteChange(Time now, const kube::Object& object) {
    last_change_ = now;
    latest_changes_.emplace_back(now, object);
    while (now - latest_changes_.front().first >= kQuietPeriod) latest_changes_.pop_front();
  }

  Normalizer normalizer_;
  Time last_change_;
  std::deque<std::pair<Time, kube::Object>> latest_changes_;
  // By object, the users that have written it.
  std::map<std::string, std::set<std::string>> writers_;
  std::set<std::string> users_in_pods_;
  Counts writes_;
  Counts calls_;
};

}  // namespace

RunSummary PlayAndSummarize(const sim::Player& play, const sim::Scenario& scenario) {
  RunObserver observer;
  RunSummary summary;
  const auto summarize = [&](sim::World& world, const reports::ScenarioResult& result) {
    if (result.verdict != reports::Verdict::kInvalid) observer.Settle(world);
    summary = observer.Summarize(world.state(), world.clock().Now());
  };
  sim::Outcome outcome =
      play(scenario, {.keep_digest = false,
                      .observe = std::bind_front(&RunObserver::Observe, &observer),
                      .after_steps = summarize});
  summary.result = std::move(outcome.result);
  return summary;
}

}  // namespace arcsim::diff
