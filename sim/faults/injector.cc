#include "sim/faults/injector.h"

#include <fmt/format.h>

#include "sim/history/event_fields.h"

namespace arcsim::sim {
namespace {

std::pair<std::string, std::int64_t> UidAndRestarts(const kube::Object& pod) {
  const Json::array_t& containers = Items(pod.status(), "containerStatuses");
  return {pod.uid(), containers.empty() ? 0 : Int(containers.front(), "restartCount")};
}

// A fault on creating pods is meant for ARC, but the scheduler's binding would match it too and use
// it up. So Kubernetes' own components are exempt, unless the filter names a user or a subresource.
bool IsExemptControlPlane(const Filter& filter, const Json& request) {
  const bool from_control_plane =
      Text(request, "pod").empty() && Text(request, "user").starts_with("system:");
  const Json& written = filter.pattern.source();
  return from_control_plane && !written.contains("user") && Text(written, "subresource").empty();
}

// A fault on requests has several possible effects, and findings tell them apart.
std::string KindOfStrike(const Fault& fault, const kube::Key& pod) {
  const auto* requests = std::get_if<Fault::OnRequests>(&fault.effect);
  if (requests == nullptr) return fault.kind;
  if (!pod.name.empty()) return "crash";
  if (requests->request_fault.lose_reply) return "loseReply";
  return requests->request_fault.hang ? fault.kind + ": hang" : fault.kind;
}

}  // namespace

FaultInjector::FaultInjector(World& world, const Saved& saved, const Time& began)
    : world_(world), saved_(saved), began_(began) {
  world.kube_gateway().set_fault_source([this](const event::ApiRequest& request) {
    return faults_.empty() ? RequestFault{} : FaultForRequest(Subject::kRequests, request);
  });
  world.github_gateway().set_fault_source([this](const event::GitHubCall& call) {
    return faults_.empty() ? RequestFault{} : FaultForRequest(Subject::kCalls, call);
  });
  world.cluster().SetRejectionRule(std::bind_front(&FaultInjector::Rejects, this));
  world.cluster().SetPullFailureRule(std::bind_front(&FaultInjector::FailsPull, this));
}

FaultInjector::~FaultInjector() {
  world_.kube_gateway().set_fault_source(nullptr);
  world_.github_gateway().set_fault_source(nullptr);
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
  world_.trace().Emit(event::Milestone{"fault", fault.description, fault.description, fault.kind});
  if (const auto* once = std::get_if<Fault::Once>(&fault.effect)) {
    once->act(world_);
    return;
  }
  injected.active = true;
  if (fault.lasts)
    injected.timer = world_.clock().After(*fault.lasts, [this, &injected] { End(injected); });
  UpdateConditions();
  if (std::holds_alternative<Fault::OnPods>(fault.effect) ||
      std::holds_alternative<Fault::RejectPods>(fault.effect) ||
      std::holds_alternative<Fault::CancelJobs>(fault.effect)) {
    WatchPodsAndJobs();
  }
}

bool FaultInjector::Skips(Injected& injected) { return injected.skipped++ < injected.fault.skip; }

void FaultInjector::Heal(const std::string& name) {
  for (Injected& injected : faults_) {
    if (name == "all" || injected.fault.name == name) End(injected);
  }
}

std::vector<Fault> FaultInjector::RequiredButNotTriggered() const {
  std::vector<Fault> untriggered;
  for (const Injected& injected : faults_) {
    if (injected.fault.required && injected.triggers == 0) untriggered.push_back(injected.fault);
  }
  return untriggered;
}

void FaultInjector::CountTrigger(Injected& injected, const std::string& target,
                                 const kube::Key& pod) {
  const Fault& fault = injected.fault;
  world_.trace().Emit(event::Milestone{"strike", fmt::format("{} on {}", fault.description, target),
                                       fault.description, KindOfStrike(fault, pod), pod.ns,
                                       pod.name});
  if (++injected.triggers == injected.fault.times) End(injected);
}

void FaultInjector::End(Injected& injected) {
  injected.timer.Cancel();
  if (!std::exchange(injected.active, false)) return;
  world_.trace().Emit(event::Milestone{"heal", injected.fault.description});
  UpdateConditions();
}

void FaultInjector::UpdateConditions() {
  const Conditions previous = std::exchange(conditions_, {});
  for (const auto& [injected, effect] : Active<Fault::Lasting>()) effect->add_to(conditions_);
  conditions_.ApplyTo(world_, previous);
}

// The delays of all matching faults add up. The oldest one that replaces the reply ends the search.
RequestFault FaultInjector::FaultForRequest(Subject subject, const event::Any& call) {
  Json record;
  RequestFault sum;
  for (const auto& [injected, effect] : Active<Fault::OnRequests>()) {
    if (effect->filter.subject != subject) continue;
    if (record.is_null()) {
      record = ToRecord(call);
      record["time"] = ToSeconds(world_.clock().Now() - began_);
    }
    if (!effect->filter.pattern.Matches(record, saved_)) continue;
    if (IsExemptControlPlane(effect->filter, record) || Skips(*injected)) continue;
    const kube::Key killed = ScheduleAfterEffects(*effect, Text(record, "pod"));
    const Duration delay = sum.delay + effect->request_fault.delay;
    sum = effect->request_fault;
    sum.delay = delay;
    CountTrigger(*injected,
                 subject == Subject::kCalls ? Text(record, "operation")
                                            : Text(record, "verb") + " " + Text(record, "resource"),
                 killed);
    if (sum.code != 0 || sum.hang || sum.lose_reply) break;
  }
  return sum;
}

kube::Key FaultInjector::ScheduleAfterEffects(const Fault::OnRequests& effect,
                                              const std::string& caller) {
  constexpr int kKilled = 137;
  if (effect.holds_caches > Duration{}) {
    Inject({.effect = Fault::CacheLag(effect.holds_caches),
            .description = "caches held back",
            .lasts = effect.holds_caches});
  }
  kube::Key killed;
  if (!effect.kills_caller) return killed;
  for (const auto& [key, pod] : world_.state().objects("Pod")) {
    if (key.name != caller) continue;
    // One tick after the delay, the server has done the work and the reply has not yet arrived.
    kills_.push_back(world_.clock().After(effect.request_fault.delay + Duration(1), [this, key] {
      world_.cluster().Strike(key, cluster::PodFault::kCrash, kKilled);
    }));
    killed = key;
  }
  return killed;
}

bool FaultInjector::Rejects(const kube::Object& pod) {
  for (const auto& [injected, pods] : Active<Fault::RejectPods>()) {
    if (!pods->filter.pattern.Matches(pod.json(), saved_) || Skips(*injected)) continue;
    CountTrigger(*injected, "Pod " + pod.key().ToString(), pod.key());
    return true;
  }
  return false;
}

bool FaultInjector::FailsPull(const std::string& image) {
  for (const auto& [injected, pulls] : Active<Fault::FailPulls>()) {
    if (!pulls->image.Matches(image, saved_)) continue;
    CountTrigger(*injected, image);
    return true;
  }
  return false;
}

// Treats the pods and jobs that exist as just changed, and subscribes to further changes.
void FaultInjector::WatchPodsAndJobs() {
  subscription_ = world_.trace().Subscribe(
      [this](Time /*now*/, const event::Any& happened) { OnEvent(happened); });
  for (const event::Job& job : world_.state().jobs().All()) OnEvent(job);
  for (const auto& [key, pod] : world_.state().objects("Pod")) {
    OnEvent(event::ObjectChanged{.resource = "pods", .after = pod.shared()});
  }
}

void FaultInjector::OnEvent(const event::Any& happened) {
  if (const auto* job = std::get_if<event::Job>(&happened)) {
    changed_jobs_.insert(job->id);
    if (job->state == event::JobState::kRunning) {
      job_on_runner_[job->runner] = job->id;
      const std::set<kube::Key>& pods = pods_by_name_[job->runner];
      changed_pods_.insert(pods.begin(), pods.end());
    } else if (const auto known = job_on_runner_.find(job->runner);
               known != job_on_runner_.end() && known->second == job->id) {
      job_on_runner_.erase(known);
    }
  } else if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource != "pods") return;
    const kube::Key key = Latest(*change).key();
    std::set<kube::Key>& same_name = pods_by_name_[key.name];
    if (change->after == nullptr) {
      same_name.erase(key);
      if (same_name.empty()) pods_by_name_.erase(key.name);
      return;
    }
    same_name.insert(key);
    changed_pods_.insert(key);
  } else {
    return;
  }
  // An observer of the trace must not act on the world, so that is left to a timer with no delay.
  next_pass_ = world_.clock().After({}, [this] {
    CancelChangedJobs();
    ActOnChangedPods();
  });
}

void FaultInjector::CancelChangedJobs() {
  for (const std::int64_t id : std::exchange(changed_jobs_, {})) {
    for (const auto& [injected, cancellation] : Active<Fault::CancelJobs>()) {
      const event::Job& job = world_.state().jobs().at(id);
      if (job.completed || !cancellation->filter.pattern.Matches(ToRecord(job), saved_) ||
          Skips(*injected))
        continue;
      if (world_.github().Cancel(id)) CountTrigger(*injected, fmt::format("job {}", id));
    }
  }
}

void FaultInjector::ActOnChangedPods() {
  for (const kube::Key& key : std::exchange(changed_pods_, {})) {
    const kube::Object* present = world_.state().Find("Pod", key);
    if (present == nullptr) continue;
    const kube::Object pod = *present;
    for (const auto& [injected, pods] : Active<Fault::OnPods>()) {
      if (injected->handled_pods.contains(UidAndRestarts(pod)) || !Selects(*pods, pod)) continue;
      const bool skipped = Skips(*injected);
      if (!skipped && !pods->act(world_, key)) continue;
      injected->handled_pods.insert(UidAndRestarts(pod));
      if (!skipped) CountTrigger(*injected, "Pod " + key.ToString(), key);
    }
  }
}

bool FaultInjector::Selects(const Fault::OnPods& pods, const kube::Object& pod) const {
  if (!pods.filter.pattern.Matches(pod.json(), saved_)) return false;
  if (pods.needs_running && Text(pod.status(), "phase") != "Running") return false;
  if (!pods.running_job) return true;
  const auto job = job_on_runner_.find(pod.name());
  return job != job_on_runner_.end() &&
         pods.running_job->pattern.Matches(ToRecord(world_.state().jobs().at(job->second)), saved_);
}

}  // namespace arcsim::sim
