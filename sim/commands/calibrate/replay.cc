#include "sim/commands/calibrate/replay.h"

#include <ranges>
#include <set>

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"
#include "core/base/text.h"
#include "core/kube/storage.h"
#include "sim/commands/common/job_run.h"
#include "sim/history/latency.h"
#include "sim/scenario/step_context.h"

namespace arcsim::calibrate {
namespace {

using reports::WaitCause;

// Learns from a run's trace what each job waited for.
class WaitObserver {
 public:
  explicit WaitObserver(sim::World& world)
      : timings_(world.options().timings),
        state_(world.state()),
        latency_(world.trace()),
        subscription_(world.trace().Subscribe(std::bind_front(&WaitObserver::OnEvent, this))) {}

  Replay Read(const sim::ReplayedJobs& replayed, std::size_t most) const {
    Replay replay{.limits = limits_,
                  .added_nodes = !nodes_added_.empty(),
                  .claimed_volumes = claimed_volumes_};
    for (const auto& [id, past] : replayed) {
      if (replay.jobs.size() == most) break;
      const event::Job& simulated = state_.jobs().at(id);
      ReplayedJob& job = replay.jobs.emplace_back(ReplayedJob{past, simulated.scale_set});
      if (job.scale_set.empty()) job.scale_set = Join(simulated.runs_on, "+");
      job.pulled_on = Lookup(pulling_pods_, simulated.runner);
      if (simulated.started) Explain(waits_.at(id), job);
    }
    return replay;
  }

 private:
  void OnEvent(Time now, const event::Any& happened) {
    if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
      if (change->after != nullptr) OnWrite(now, *change);
    } else if (const auto* job = std::get_if<event::Job>(&happened)) {
      // The latency meter subscribed first, so it has just added this job's wait.
      if (job->state == event::JobState::kRunning) waits_[job->id] = latency_.last_wait();
    } else if (const auto* container = std::get_if<event::Container>(&happened)) {
      const kube::Object* pod = state_.Find(kube::kPods.kind, {container->ns, container->pod});
      if (pod != nullptr && container->container == names::kRunnerContainer)
        nodes_with_image_.insert(Text(pod->spec(), "nodeName"));
    }
  }

  void OnWrite(Time now, const event::ObjectChanged& change) {
    const kube::Object object(change.after);
    if (change.resource == kube::kNodes.plural && change.before == nullptr) {
      nodes_added_.insert(now);
    } else if (change.resource == kube::kPods.plural) {
      const std::string& node = Text(object.spec(), "nodeName");
      if (!node.empty() && !nodes_with_image_.contains(node)) pulling_pods_[object.name()] = node;
    } else if (change.resource == kube::kClaims.plural) {
      claimed_volumes_ = claimed_volumes_ || Has(object.controller());
    } else if (change.resource == names::kScaleSets.plural) {
      const scaleset::ScaleSet scale_set(object);
      const RunnerLimits latest{scale_set.min_runners(), scale_set.max_runners()};
      RunnerLimits& limits = limits_.try_emplace(scale_set.github_name(), latest).first->second;
      limits.min = std::max(limits.min, latest.min);
      limits.max = limits.max && latest.max ? std::max(limits.max, latest.max) : std::nullopt;
    }
  }

  // The thresholds need not be exact, since a fit compares the same jobs on both sides.
  void Explain(const sim::JobWait& wait, ReplayedJob& job) const {
    const auto& [at_max, assignment, listener, runner_set, pod_creation, scheduling, startup,
                 connecting] = wait.stages;
    const bool was_unschedulable =
        scheduling > 3 * (timings_.schedule.Mean() + timings_.volume_provision.Mean());
    // A pod that asked for a node may get room on an old one first.
    const Duration provision = 3 * timings_.node_provision.Mean();
    const auto node = nodes_added_.lower_bound(wait.queued);
    job.wait = wait.total;
    job.waited_for_node = was_unschedulable && scheduling < provision &&
                          node != nodes_added_.end() && *node < wait.queued + provision;
    if (at_max > 1s || (was_unschedulable && !job.waited_for_node)) {
      job.cause = WaitCause::kLimit;
    } else if (job.waited_for_node || (!job.pulled_on.empty() && startup > 0s)) {
      job.cause = WaitCause::kNewNode;
    } else if (pod_creation > 5 * timings_.github_request.Mean() + 200ms) {
      job.cause = WaitCause::kOtherRunners;
    } else {
      job.cause = assignment == wait.total ? WaitCause::kAssignment : WaitCause::kNewRunner;
    }
  }

  Timings timings_;
  const sim::State& state_;
  sim::LatencyMeter latency_;
  std::map<std::int64_t, sim::JobWait> waits_;
  std::map<std::string, RunnerLimits> limits_;
  // A pod's own claim is provisioned anew for each runner.
  bool claimed_volumes_ = false;
  std::set<Time> nodes_added_;
  std::set<std::string> nodes_with_image_;
  StringMap pulling_pods_;  // Each with its node.
  Trace::Subscription subscription_;
};

// Expectations of waits would fail under the timings that a fit tries, and waiting for the last
// job would keep a run from ending early.
void SkipChecksAndFinalWaits(sim::Scenario& scenario) {
  bool is_final = true;
  for (sim::Step& step : scenario.steps | std::views::reverse) {
    is_final = is_final && (step.is_assertion || step.verb == "wait");
    if (is_final || step.verb == "always") sim::Skip(step);
  }
}

bool HaveStarted(sim::StepContext& context, std::size_t jobs) {
  if (context.replayed_jobs().size() < jobs) return false;
  const auto first = context.replayed_jobs().begin();
  return std::none_of(first, std::next(first, static_cast<std::ptrdiff_t>(jobs)),
                      [&](const auto& entry) {
                        const event::Job& job = context.world().state().jobs().at(entry.first);
                        return !job.started && !job.completed;
                      });
}

}  // namespace

Replay PlayHistory(sim::Scenario scenario, const Timings& timings, std::uint64_t seed_offset,
                   std::size_t jobs) {
  scenario.settings.world.timings = timings;
  scenario.settings.world.seed += seed_offset;
  SkipChecksAndFinalWaits(scenario);
  std::optional<WaitObserver> observer;
  sim::StepContext* playing = nullptr;
  bool had_enough = false;
  Replay replay;
  const sim::JobRunHooks hooks{
      .begin =
          [&](sim::StepContext& context) {
            playing = &context;
            observer.emplace(context.world());
          },
      .end =
          [&](sim::StepContext& context) {
            replay = observer->Read(context.replayed_jobs(), jobs);
          },
      .has_enough = [&] { return had_enough = had_enough || HaveStarted(*playing, jobs); }};
  reports::ScenarioResult result = sim::PlayUntilJobsEnd(std::move(scenario), {}, hooks).result;
  // A run that is ended early may fail for a fault that had yet to strike.
  if (result.verdict != reports::Verdict::kPassed && !had_enough) {
    const reports::Failure& failure = result.failures.front();
    if (result.internal_error) throw std::logic_error(failure.message);
    throw InputError(failure.location, "the history cannot be replayed: " + failure.message);
  }
  replay.notes = std::move(result.notes);
  return replay;
}

}  // namespace arcsim::calibrate
