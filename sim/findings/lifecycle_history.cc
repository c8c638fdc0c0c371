#include "sim/findings/lifecycle_history.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"

namespace arcsim::sim {
namespace {

std::string SetPrefixOf(const std::string& runner) { return runner.substr(0, runner.rfind('-')); }

// Counts `termination` as part of the streak of `earlier`, if it came soon enough after.
void ContinueStreak(const Termination& earlier, Termination& termination) {
  if (termination.time - earlier.time > kMaxNormalDelay) return;
  termination.streak = earlier.streak + (termination.time > earlier.time ? 1 : 0);
  termination.streak_began = earlier.streak_began;
}

bool IsInterruption(const Termination& termination) {
  return !termination.exit_code || (termination.exit_code != 0 && !termination.error);
}

}  // namespace

bool BeginsDeletion(const event::ObjectChanged& change) {
  return change.before != nullptr && !Has(*change.before, "metadata", "deletionTimestamp") &&
         (change.after == nullptr || Has(*change.after, "metadata", "deletionTimestamp"));
}

void LifecycleHistory::Observe(Time now, const event::Any& happened) {
  if (const auto* registration = std::get_if<event::Runner>(&happened)) Note(*registration);
  if (const auto* container = std::get_if<event::Container>(&happened)) Note(now, *container);
  if (const auto* job = std::get_if<event::Job>(&happened)) Note(*job);
  if (const auto* registration = std::get_if<event::ScaleSet>(&happened)) Note(*registration);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource == kube::kPods.plural) NotePod(now, *change);
    if (names::IsArcApi(change->group)) NoteOwner(*change);
    if (change->resource == names::kScaleSets.plural) {
      const scaleset::ScaleSet scale_set(Latest(*change));
      if (!scale_set.id()) scale_sets_named_[scale_set.github_name()].insert(scale_set.key());
    }
  }
}

void LifecycleHistory::Note(const event::Runner& registration) {
  const auto runner = runners_.find(registration.name);
  if (runner == runners_.end()) return;
  runner->second.registration = registration;
  if (registration.online && !registration.removed) {
    runner->second.was_online = true;
    failed_starts_.erase(SetPrefixOf(registration.name));
  }
}

void LifecycleHistory::Note(const event::Job& job) {
  const auto runner = runners_.find(job.runner);
  if (runner == runners_.end() || runner->second.job == job.id) return;
  runner->second.job = job.id;
  if (const kube::Object* pod = state_.Find(kube::kPods.kind, runner->second.object.second))
    runner->second.job_pod = pod->uid();
}

void LifecycleHistory::Note(const event::ScaleSet& registration) {
  if (labels_sent_.contains(registration.id)) return;
  for (const kube::Key& key : scale_sets_named_[registration.name]) {
    const kube::Object* object = state_.Find(names::kScaleSets.kind, key);
    if (object == nullptr) continue;
    const scaleset::ScaleSet scale_set(*object);
    if (!scale_set.id() && scale_set.github_name() == registration.name)
      labels_sent_[registration.id] = scale_set.extra_labels();
  }
}

void LifecycleHistory::Note(Time now, const event::Container& container) {
  const kube::Object* pod = state_.Find(kube::kPods.kind, {container.ns, container.pod});
  if (pod == nullptr) return;
  if (!container.exit_code) {
    const auto history = pods_.find(pod->key());
    if (history != pods_.end() && history->second.ended == container.container) {
      history->second.ended.reset();
    }
    return;
  }
  const bool init =
      !FindItem(At(pod->spec(), "initContainers"), "name", container.container).is_null();
  if (init && container.exit_code == 0) return;
  const Json& spec = FindItem(At(pod->spec(), "containers"), "name", container.container);
  const RunnerHistory* runner = RunnerNamed(pod->name());
  const bool lacks_command = container.container == names::kRunnerContainer && runner != nullptr &&
                             !runner->was_online && !Has(spec, "command") && !Has(spec, "args");
  NoteTermination(*pod, {.time = now,
                         .kind = init ? Termination::Kind::kInitContainerExited
                                      : Termination::Kind::kContainerExited,
                         .container = container.container,
                         .exit_code = container.exit_code,
                         .lacks_command = lacks_command});
}

void LifecycleHistory::NotePod(Time now, const event::ObjectChanged& change) {
  const kube::Object pod = Latest(change);
  const std::string& owner = Text(pod.controller(), "kind");
  if (change.before == nullptr) {
    if (const auto history = pods_.find(pod.key()); history != pods_.end())
      history->second.ended.reset();
  } else if (Has(pod.status(), "reason") && !Has(*change.before, "status", "reason")) {
    // The reason, such as Evicted, replaces the exit of a container that was killed because of it.
    pods_[pod.key()].ended.reset();
    NoteTermination(pod, {.time = now,
                          .kind = Termination::Kind::kPodFailed,
                          .reason = Text(pod.status(), "reason"),
                          .message = Text(pod.status(), "message")});
  } else if (BeginsDeletion(change)) {
    const Deletion* of_owner = FindIn(deletions_, {owner, pod.key()});
    NoteTermination(pod, {.time = now,
                          .kind = Termination::Kind::kDeleted,
                          .user = of_owner != nullptr ? of_owner->user : change.user,
                          .owner_kind = of_owner != nullptr ? owner : ""});
  }
  // Only the status tells why a container was killed, and that comes after its exit.
  if (const auto history = pods_.find(pod.key()); history != pods_.end() && history->second.ended) {
    Termination& last = *history->second.termination;
    const Json& status = FindItem(At(pod.status(), "containerStatuses"), "name", last.container);
    if (Text(status, "state", "terminated", "reason") == "OOMKilled") last.reason = "OOMKilled";
  }
  // Only runners and listeners are given another pod of the same name.
  if (change.after == nullptr && owner != names::kListeners.kind &&
      !runners_.contains(pod.name())) {
    pods_.erase(pod.key());
  }
}

void LifecycleHistory::NoteOwner(const event::ObjectChanged& change) {
  if (change.before != nullptr && change.after != nullptr && !BeginsDeletion(change)) return;
  const kube::Object object = Latest(change);
  const KindAndKey id{object.kind(), object.key()};
  if (object.kind() == names::kScaleSets.kind || object.kind() == names::kListeners.kind) {
    if (change.before == nullptr) deletions_.erase(id);
    if (BeginsDeletion(change)) deletions_.insert_or_assign(id, Deletion{object, change.user});
  } else if (names::IsRunnerKind(object.kind()) && change.before == nullptr) {
    runners_[kube::SharedName(object)] = {.object = id};
  } else if (names::IsRunnerKind(object.kind()) && change.after == nullptr) {
    runners_.erase(kube::SharedName(object));
    if (state_.Find(kube::kPods.kind, object.key()) == nullptr) pods_.erase(object.key());
  }
}

void LifecycleHistory::NoteTermination(const kube::Object& pod, Termination termination) {
  PodHistory& history = pods_[pod.key()];
  // Only the first thing to end in a pod counts, since the rest end because of it.
  if (history.ended) return;
  history.ended = termination.container;
  termination.pod = pod.key();
  if (const RepeatedError* error = errors_.LastError(pod.key()))
    termination.error = std::make_shared<const RepeatedError>(*error);
  termination.streak_began = termination.time;

  const RunnerHistory* runner = RunnerNamed(pod.name());
  const bool deleted = termination.kind == Termination::Kind::kDeleted;
  const bool finished = runner != nullptr && runner->was_online && termination.exit_code == 0;
  if (runner != nullptr && runner->job == 0 && !finished && !deleted) {
    const auto [set, is_first] = failed_starts_.try_emplace(SetPrefixOf(pod.name()), termination);
    // Pods that were running at the same time are one attempt, and do not lengthen the streak.
    if (!is_first && (set->second.pod == pod.key() || pod.created() + 1s >= set->second.time)) {
      Termination latest = termination;
      ContinueStreak(set->second, latest);
      set->second = std::move(latest);
    }
  }
  if (history.termination) ContinueStreak(*history.termination, termination);
  if (history.termination && IsInterruption(*history.termination))
    history.interruption = std::make_shared<const Termination>(*history.termination);
  history.termination = std::move(termination);
}

const LifecycleHistory::RunnerHistory* LifecycleHistory::RunnerNamed(
    const std::string& name) const {
  const auto found = runners_.find(name);
  return found != runners_.end() ? &found->second : nullptr;
}

const Termination* LifecycleHistory::LastTermination(const kube::Key& pod) const {
  const PodHistory* history = FindIn(pods_, pod);
  return history != nullptr && history->termination ? &*history->termination : nullptr;
}

const Termination* LifecycleHistory::LastInterruption(const kube::Key& pod) const {
  const Termination* last = LastTermination(pod);
  return last == nullptr || IsInterruption(*last) ? last : pods_.at(pod).interruption.get();
}

const Termination* LifecycleHistory::FailedStart(const std::string& runner) const {
  return FindIn(failed_starts_, SetPrefixOf(runner));
}

}  // namespace arcsim::sim
