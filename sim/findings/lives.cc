#include "sim/findings/lives.h"

#include <fmt/format.h>

namespace arcsim::sim {
namespace {

std::string SetPrefixOf(const std::string& runner) { return runner.substr(0, runner.rfind('-')); }

void Continue(const Ending& earlier, Ending& ending) {
  if (ending.time - earlier.time > kLongestQuiet) return;
  ending.streak = earlier.streak + (ending.time > earlier.time ? 1 : 0);
  ending.streak_began = earlier.streak_began;
}

}  // namespace

bool BeginsDeletion(const event::ObjectChanged& change) {
  return change.before != nullptr && !Has(*change.before, "metadata", "deletionTimestamp") &&
         (change.after == nullptr || Has(*change.after, "metadata", "deletionTimestamp"));
}

void Lives::Observe(Time now, const event::Any& happened) {
  if (const auto* registration = std::get_if<event::Runner>(&happened)) Note(*registration);
  if (const auto* container = std::get_if<event::Container>(&happened)) Note(now, *container);
  if (const auto* job = std::get_if<event::Job>(&happened)) Note(*job);
  if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) {
    if (change->resource == "pods") NotePod(now, *change);
    if (change->group.starts_with("actions.")) NoteOwner(*change);
  }
}

void Lives::Note(const event::Runner& registration) {
  const auto runner = runners_.find(registration.name);
  if (runner == runners_.end()) return;
  runner->second.registration = registration;
  if (registration.online && !registration.removed) {
    runner->second.was_online = true;
    failed_starts_.erase(SetPrefixOf(registration.name));
  }
}

void Lives::Note(const event::Job& job) {
  const auto runner = runners_.find(job.runner);
  if (runner == runners_.end() || runner->second.job == job.id) return;
  runner->second.job = job.id;
  if (const kube::Object* pod = state_.Find("Pod", runner->second.object.second))
    runner->second.job_pod = pod->uid();
}

void Lives::Note(Time now, const event::Container& container) {
  const kube::Object* pod = state_.Find("Pod", {container.ns, container.pod});
  if (pod == nullptr) return;
  if (!container.exit_code) {
    const auto known = pods_.find(pod->key());
    if (known != pods_.end() && known->second.ended == container.container) {
      known->second.ended.reset();
    }
    return;
  }
  const bool init =
      !FindItem(At(pod->spec(), "initContainers"), "name", container.container).is_null();
  if (init && container.exit_code == 0) return;
  End(*pod, container.container,
      {.time = now,
       .how = fmt::format("its {}container {} exited with code {}", init ? "init " : "",
                          container.container, *container.exit_code),
       .exit_code = container.exit_code});
}

void Lives::NotePod(Time now, const event::ObjectChanged& change) {
  const kube::Object pod = Latest(change);
  if (change.before == nullptr) {
    if (const auto known = pods_.find(pod.key()); known != pods_.end()) known->second.ended.reset();
  } else if (Has(pod.status(), "reason") && !Has(*change.before, "status", "reason")) {
    // This says more than the exit of a container that was killed for it.
    pods_[pod.key()].ended.reset();
    End(pod, "",
        {.time = now,
         .how = fmt::format("Kubernetes failed it as {}: {}", Text(pod.status(), "reason"),
                            Text(pod.status(), "message"))});
  } else if (BeginsDeletion(change)) {
    End(pod, "", {.time = now, .how = DescribeDeletion(pod, change.user), .deleted = true});
  }
  // Only runners and listeners are given another pod of the same name.
  const std::string& owner = Text(pod.controller(), "kind");
  if (change.after == nullptr && owner != "AutoscalingListener" && !runners_.contains(pod.name())) {
    pods_.erase(pod.key());
  }
}

std::string Lives::DescribeDeletion(const kube::Object& pod, const std::string& user) const {
  const std::string& owner = Text(pod.controller(), "kind");
  if (const Deletion* deletion = FindIn(deletions_, {owner, pod.key()})) {
    return fmt::format("{} deleted its {}", deletion->user, owner);
  }
  return user + " deleted it";
}

void Lives::NoteOwner(const event::ObjectChanged& change) {
  if (change.before != nullptr && change.after != nullptr && !BeginsDeletion(change)) return;
  const kube::Object object = Latest(change);
  const KindAndKey id{object.kind(), object.key()};
  if (object.kind().starts_with("Autoscaling")) {
    if (change.before == nullptr) deletions_.erase(id);
    if (BeginsDeletion(change)) deletions_.insert_or_assign(id, Deletion{object, change.user});
  } else if (object.kind().ends_with("Runner") && change.before == nullptr) {
    runners_[object.name()] = {.object = id};
  } else if (object.kind().ends_with("Runner") && change.after == nullptr) {
    runners_.erase(object.name());
    if (state_.Find("Pod", object.key()) == nullptr) pods_.erase(object.key());
  }
}

void Lives::End(const kube::Object& pod, std::string part, Ending ending) {
  Pod& known = pods_[pod.key()];
  // Whatever ends first takes the rest with it.
  if (known.ended) return;
  known.ended = std::move(part);
  if (const Trouble* error = evidence_.LastError(pod.key())) ending.error = *error;
  ending.streak_began = ending.time;

  const Runner* runner = RunnerNamed(pod.name());
  const bool retired = runner != nullptr && runner->was_online && ending.exit_code == 0;
  if (runner != nullptr && runner->job == 0 && !retired && !ending.deleted) {
    const auto [set, is_first] =
        failed_starts_.try_emplace(SetPrefixOf(pod.name()), pod.key(), ending);
    // Pods that fail side by side are one attempt, not a streak.
    if (!is_first &&
        (set->second.first == pod.key() || pod.created() + 1s >= set->second.second.time)) {
      Ending latest = ending;
      Continue(set->second.second, latest);
      set->second = {pod.key(), std::move(latest)};
    }
  }
  if (known.ending) Continue(*known.ending, ending);
  known.ending = std::move(ending);
}

const Ending* Lives::LastEnding(const kube::Key& pod) const {
  const Pod* known = FindIn(pods_, pod);
  return known != nullptr && known->ending ? &*known->ending : nullptr;
}

const Ending* Lives::FailedStart(const std::string& runner) const {
  const auto* failed = FindIn(failed_starts_, SetPrefixOf(runner));
  return failed != nullptr ? &failed->second : nullptr;
}

}  // namespace arcsim::sim
