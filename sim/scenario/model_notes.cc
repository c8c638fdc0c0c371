#include "sim/scenario/model_notes.h"

#include <fmt/format.h>

#include "controller/names/kinds.h"
#include "core/kube/storage.h"
#include "fakes/cluster/kubelet/image_rules.h"
#include "sim/findings/explanation.h"
#include "sim/scenario/formats.h"
#include "sim/scenario/not_modelled.h"
#include "sim/world/known_images.h"

namespace arcsim::sim {
namespace {

// The variables are as written. Whether one is set is all that matters here.
cluster::Launch LaunchAsWritten(const kube::Object& pod, const Json& container) {
  cluster::Launch launch{.image = Text(container, "image"),
                         .command = ToStrings(At(container, "command")),
                         .args = ToStrings(At(container, "args")),
                         .pod = pod.shared(),
                         .container = Text(container, "name")};
  for (const Json& variable : Items(container, "env")) {
    launch.env[Text(variable, "name")] =
        Has(variable, "valueFrom") ? "set" : Text(variable, "value");
  }
  return launch;
}

}  // namespace

ModelNotes::ModelNotes(Trace& trace, const WorldOptions& options)
    : options_(options),
      subscription_(trace.Subscribe([this](Time now, const event::Any& happened) {
        if (const auto* change = std::get_if<event::ObjectChanged>(&happened)) Observe(*change);
        if (!options_.notes_leniency) return;
        if (const auto* job = std::get_if<event::Job>(&happened)) Observe(now, *job);
        if (const auto* runner = std::get_if<event::Runner>(&happened)) Observe(now, *runner);
      })) {}

void ModelNotes::Observe(const event::ObjectChanged& change) {
  if (change.after == nullptr || change.resource == kube::kEvents.plural) return;
  // What the table looks for in a pod cannot change, and no other kind that is written often has
  // it.
  const bool often_written = change.resource == kube::kPods.plural ||
                             names::IsArcApi(change.group) ||
                             change.resource == kube::kLeases.plural;
  if (change.before != nullptr && often_written) return;
  const kube::Object object(change.after);
  for (const NotModelled& row : NotModelledTable()) {
    if ((!row.kind.empty() && row.kind != object.kind()) || given_.contains(row.note)) continue;
    if (row.is_in == nullptr || row.is_in(object)) Add(KindAndName(object), row.note);
  }
  if (options_.notes_leniency && change.resource == kube::kPods.plural) ObserveLenientPod(object);
}

void ModelNotes::ObserveLenientPod(const kube::Object& pod) {
  if (!kube::ClaimsOf(pod).empty())
    AddLeniency(KindAndName(pod), "mounts a claim without binding it");
  for (const char* list : {"initContainers", "containers"}) {
    for (const Json& container : Items(pod.spec(), list)) {
      if (Has(FindItem(At(container, "env"), "name", "ACTIONS_RUNNER_CONTAINER_HOOKS"))) {
        AddLeniency(KindAndName(pod), "makes no workflow pods");
      }
      const std::string user = UserOfImage(Text(container, "image"));
      if (!user.empty() && (EarlyExitOf(LaunchAsWritten(pod, container)) ||
                            !cluster::CheckRunAsNonRoot(cluster::Pod(pod), container, user).ok())) {
        AddLeniency(KindAndName(pod),
                    "runs a container whose image would not work as it is set up");
      }
    }
  }
}

void ModelNotes::Observe(Time now, const event::Job& job) {
  if (const auto before = open_jobs_.find(job.id); before != open_jobs_.end()) {
    CheckTimeLimitOf(before->second, now);
  }
  if (job.completed) {
    open_jobs_.erase(job.id);
  } else {
    open_jobs_.insert_or_assign(job.id, job);
  }
}

void ModelNotes::Observe(Time now, const event::Runner& runner) {
  const github::Parameters& own = options_.github;
  const github::Parameters& published = PublishedLimits();
  const std::string subject = "Runner " + runner.name;
  if (runners_.contains(runner.id)) {
    CheckOfflineLimit(runner.id, now);
  } else {
    registrations_.push_back(now);
    while (registrations_.front() + github::kRegistrationWindow <= now) registrations_.pop_front();
    if (!own.registration_limit && std::ssize(registrations_) > published.registration_limit) {
      AddLeniency(subject, "lets runners register faster than GitHub does");
    }
    if (!own.runner_group_limit && std::ssize(runners_) >= published.runner_group_limit) {
      AddLeniency(subject, "lets a group hold more runners than GitHub does");
    }
    if (!own.runner_name_limit && std::ssize(runner.name) > published.runner_name_limit) {
      AddLeniency(subject, "takes a longer name than GitHub does");
    }
  }
  std::optional<Time>& offline_since = runners_[runner.id];
  offline_since = runner.online ? std::nullopt : std::optional(offline_since.value_or(now));
  if (runner.removed) runners_.erase(runner.id);
}

void ModelNotes::CheckTimeLimits(Time now) {
  for (const auto& [id, job] : open_jobs_) CheckTimeLimitOf(job, now);
  for (const auto& [id, offline_since] : runners_) CheckOfflineLimit(id, now);
}

void ModelNotes::CheckTimeLimitOf(const event::Job& job, Time now) {
  const auto limit =
      job.started ? &github::Parameters::job_timeout : &github::Parameters::queue_timeout;
  if (options_.github.*limit || now - job.started.value_or(job.queued) <= PublishedLimits().*limit)
    return;
  AddLeniency(fmt::format("Job {}", job.id), job.started
                                                 ? "lets a job run for longer than GitHub does"
                                                 : "lets a job wait for longer than GitHub does");
}

void ModelNotes::CheckOfflineLimit(std::int64_t runner, Time now) {
  const std::optional<Time>& since = runners_.at(runner);
  if (options_.github.offline_runner_timeout || !since ||
      now - *since <= PublishedLimits().offline_runner_timeout) {
    return;
  }
  AddLeniency(fmt::format("Runner {}", runner),
              "keeps an offline runner for longer than GitHub does");
}

void ModelNotes::AddLeniency(std::string_view subject, std::string_view what) {
  Add(subject, fmt::format("format 1 {}; write `format: 2` for what would really happen", what));
}

void ModelNotes::Add(std::string_view subject, std::string_view note) {
  if (!given_.emplace(note).second) return;
  notes_.push_back(fmt::format("{}: {}", subject, note));
  if (on_note_) on_note_(notes_.back());
}

}  // namespace arcsim::sim
