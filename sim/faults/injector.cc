#include "sim/faults/injector.h"

#include <fmt/format.h>

#include "sim/history/event_fields.h"

namespace arcsim::sim {
namespace {

std::pair<std::string, std::int64_t> LifeOf(const kube::Object& pod) {
  const Json::array_t& containers = Items(pod.status(), "containerStatuses");
  return {pod.uid(), containers.empty() ? 0 : Int(containers.front(), "restartCount")};
}

// A fault on creating pods is meant for ARC, and should not be spent on the scheduler's binding.
bool SparesControlPlane(const Filter& filter, const Json& request) {
  const bool from_control_plane =
      Text(request, "pod").empty() && Text(request, "user").starts_with("system:");
  const Json& written = filter.pattern.source();
  return from_control_plane && !written.contains("user") && Text(written, "subresource").empty();
}

}  // namespace

FaultInjector::FaultInjector(World& world, const Saved& saved, const Time& began)
    : world_(world), saved_(saved), began_(began) {
  world.kube_gateway().set_interferer([this](const event::ApiRequest& request) {
    return faults_.empty() ? Interference{} : Interfere(Subject::kRequests, request);
  });
  world.github_gateway().set_interferer([this](const event::GitHubCall& call) {
    return faults_.empty() ? Interference{} : Interfere(Subject::kCalls, call);
  });
  world.cluster().SetRejectionRule(std::bind_front(&FaultInjector::Rejects, this));
  world.cluster().SetPullFailureRule(std::bind_front(&FaultInjector::FailsPull, this));
}

FaultInjector::~FaultInjector() {
  world_.kube_gateway().set_interferer(nullptr);
  world_.github_gateway().set_interferer(nullptr);
  world_.cluster().SetRejectionRule(nullptr);
  world_.cluster().SetPullFailureRule(nullptr);
}

template <class Effect>
std::vector<std::pair<FaultInjector::Injected*, const Effect*>> FaultInjector::Active() {
  std::vector<std::pair<Injected*, const Effect*>> active;
  for (Injected& injected : faults_) {
    const Effect* effect = std::get_if<Effect>(&injected.fault.effect);
    if (injected.active && effect != nullptr) active.emplace_back(&injected, effect);
  }
  return active;
}

void FaultInjector::Inject(Fault fault) {
  Injected& injected = faults_.emplace_back(Injected{std::move(fault)});
  if (injected.fault.after == Duration{}) {
    Begin(injected);
  } else {
    injected.timer =
        world_.clock().After(injected.fault.after, [this, &injected] { Begin(injected); });
  }
}

void FaultInjector::Begin(Injected& injected) {
  const Fault& fault = injected.fault;
  world_.trace().Emit(event::Milestone{"fault", fault.description});
  if (const auto* forgetting = std::get_if<Fault::Forgetting>(&fault.effect)) {
    world_.github().Forget(forgetting->memory);
    return;
  }
  injected.active = true;
  if (fault.lasts)
    injected.timer = world_.clock().After(*fault.lasts, [this, &injected] { End(injected); });
  ApplyLastingEffects();
  if (std::holds_alternative<Fault::Pods>(fault.effect) ||
      std::holds_alternative<Fault::Cancellation>(fault.effect)) {
    WatchForVictims();
  }
}

bool FaultInjector::Skips(Injected& injected) { return injected.skipped++ < injected.fault.skip; }

void FaultInjector::Heal(const std::string& name) {
  for (Injected& injected : faults_) {
    if (name == "all" || injected.fault.name == name) End(injected);
  }
}

std::vector<Fault> FaultInjector::Unstruck() const {
  std::vector<Fault> unstruck;
  for (const Injected& injected : faults_) {
    if (injected.fault.must_strike && injected.strikes == 0) unstruck.push_back(injected.fault);
  }
  return unstruck;
}

void FaultInjector::CountStrike(Injected& injected, const std::string& target) {
  world_.trace().Emit(
      event::Milestone{"strike", fmt::format("{} on {}", injected.fault.description, target)});
  if (++injected.strikes == injected.fault.times) End(injected);
}

void FaultInjector::End(Injected& injected) {
  injected.timer.Cancel();
  if (!std::exchange(injected.active, false)) return;
  world_.trace().Emit(event::Milestone{"heal", injected.fault.description});
  if (const auto* revoked = std::get_if<Fault::RevokedToken>(&injected.fault.effect)) {
    world_.github().SetRevoked(revoked->token, false);
  }
  ApplyLastingEffects();
}

// Faults may overlap, so each setting is worked out anew from all that are active.
void FaultInjector::ApplyLastingEffects() {
  Duration cache_lag{};
  for (const auto& [injected, effect] : Active<Fault::CacheLag>()) {
    cache_lag = std::max(cache_lag, effect->lag);
  }
  world_.pod_network().SetWatchLag(cache_lag);

  Duration deregistration_lag{};
  for (const auto& [injected, effect] : Active<Fault::DeregistrationLag>()) {
    deregistration_lag = std::max(deregistration_lag, effect->lag);
  }
  world_.github().SetDeregistrationLag(deregistration_lag);

  int skew = 0;
  for (const auto& [injected, effect] : Active<Fault::AssignedJobsSkew>()) skew += effect->skew;
  world_.github().SetAssignedJobsSkew(skew);

  for (const auto& [injected, effect] : Active<Fault::RevokedToken>()) {
    world_.github().SetRevoked(effect->token, true);
  }
}

// Delays add up, and the oldest fault that decides the outcome has the last word.
Interference FaultInjector::Interfere(Subject subject, const event::Any& call) {
  Json record;
  Interference sum;
  for (const auto& [injected, traffic] : Active<Fault::Traffic>()) {
    if (traffic->filter.subject != subject) continue;
    if (record.is_null()) {
      record = ToRecord(call);
      record["time"] = ToSeconds(world_.clock().Now() - began_);
    }
    if (!traffic->filter.pattern.Matches(record, saved_)) continue;
    if (SparesControlPlane(traffic->filter, record) || Skips(*injected)) continue;
    FollowUp(*traffic, Text(record, "pod"));
    const Duration delay = sum.delay + traffic->interference.delay;
    sum = traffic->interference;
    sum.delay = delay;
    CountStrike(*injected, subject == Subject::kCalls
                               ? Text(record, "operation")
                               : Text(record, "verb") + " " + Text(record, "resource"));
    if (sum.code != 0 || sum.hang || sum.lose_reply) break;
  }
  return sum;
}

void FaultInjector::FollowUp(const Fault::Traffic& traffic, const std::string& caller) {
  constexpr int kKilled = 137;
  if (traffic.holds_caches > Duration{}) {
    Inject({.effect = Fault::CacheLag{traffic.holds_caches},
            .description = "caches held back",
            .lasts = traffic.holds_caches});
  }
  if (!traffic.kills_caller) return;
  for (const auto& [key, pod] : world_.state().objects("Pod")) {
    if (key.name != caller) continue;
    // The server does its work within the instant, and its reply is still on the way in the next.
    kills_.push_back(world_.clock().After(traffic.interference.delay + Duration(1), [this, key] {
      world_.cluster().Strike(key, cluster::PodFault::kCrash, kKilled);
    }));
  }
}

bool FaultInjector::Rejects(const kube::Object& pod) {
  for (const auto& [injected, pods] : Active<Fault::Pods>()) {
    if (pods->strike || !pods->filter.pattern.Matches(pod.json(), saved_) || Skips(*injected))
      continue;
    CountStrike(*injected, "Pod " + pod.key().ToString());
    return true;
  }
  return false;
}

bool FaultInjector::FailsPull(const std::string& image) {
  for (const auto& [injected, pulls] : Active<Fault::Pulls>()) {
    if (!pulls->image.Matches(image, saved_)) continue;
    CountStrike(*injected, image);
    return true;
  }
  return false;
}

// Takes stock of the pods and jobs that there are, and from then on hears of each change.
void FaultInjector::WatchForVictims() {
  subscription_ = world_.trace().Subscribe(
      [this](Time /*now*/, const event::Any& happened) { Notice(happened); });
  for (const auto& [id, job] : world_.state().jobs()) Notice(job);
  for (const auto& [key, pod] : world_.state().objects("Pod")) {
    Notice(event::ObjectChanged{.resource = "pods", .after = pod.shared()});
  }
}

void FaultInjector::Notice(const event::Any& happened) {
  if (const auto* job = std::get_if<event::Job>(&happened)) {
    noticed_jobs_.insert(job->id);
    if (job->state == event::JobState::kRunning) {
      job_on_runner_[job->runner] = job->id;
      const std::set<kube::Key>& pods = pods_by_name_[job->runner];
      noticed_pods_.insert(pods.begin(), pods.end());
    } else if (const auto known = job_on_runner_.find(job->runner);
               known != job_on_runner_.end() && known->second == job->id) {
      job_on_runner_.erase(known);
    }
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource != "pods") return;
    const kube::Key key = Latest(*change).key();
    std::set<kube::Key>& namesakes = pods_by_name_[key.name];
    if (change->after == nullptr) {
      namesakes.erase(key);
      if (namesakes.empty()) pods_by_name_.erase(key.name);
      return;
    }
    namesakes.insert(key);
    noticed_pods_.insert(key);
  } else {
    return;
  }
  // An observer must not act on the world, so the strike comes next instead.
  next_strike_ = world_.clock().After({}, [this] {
    CancelNoticedJobs();
    StrikeNoticedPods();
  });
}

void FaultInjector::CancelNoticedJobs() {
  for (const std::int64_t id : std::exchange(noticed_jobs_, {})) {
    for (const auto& [injected, cancellation] : Active<Fault::Cancellation>()) {
      const event::Job& job = world_.state().jobs().at(id);
      if (job.completed || !cancellation->jobs.pattern.Matches(ToRecord(job), saved_) ||
          Skips(*injected))
        continue;
      if (world_.github().Cancel(id)) CountStrike(*injected, fmt::format("job {}", id));
    }
  }
}

void FaultInjector::StrikeNoticedPods() {
  for (const kube::Key& key : std::exchange(noticed_pods_, {})) {
    const kube::Object* present = world_.state().Find("Pod", key);
    if (present == nullptr) continue;
    const kube::Object pod = *present;
    for (const auto& [injected, pods] : Active<Fault::Pods>()) {
      if (injected->struck_pods.contains(LifeOf(pod)) || !CanStrike(*pods, pod)) continue;
      const bool skipped = Skips(*injected);
      if (!skipped &&
          !world_.cluster().Strike(key, *pods->strike, pods->exit_code, pods->container))
        continue;
      injected->struck_pods.insert(LifeOf(pod));
      if (!skipped) CountStrike(*injected, "Pod " + key.ToString());
    }
  }
}

bool FaultInjector::CanStrike(const Fault::Pods& pods, const kube::Object& pod) const {
  if (!pods.strike || !pods.filter.pattern.Matches(pod.json(), saved_)) return false;
  const bool needs_running =
      pods.strike != cluster::PodFault::kVanish && pods.strike != cluster::PodFault::kLoseNode;
  if (needs_running && Text(pod.status(), "phase") != "Running") return false;
  if (!pods.running_job) return true;
  const auto job = job_on_runner_.find(pod.name());
  return job != job_on_runner_.end() &&
         pods.running_job->pattern.Matches(ToRecord(world_.state().jobs().at(job->second)), saved_);
}

}  // namespace arcsim::sim
