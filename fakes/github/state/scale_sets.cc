#include "fakes/github/state/scale_sets.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::github {

ScaleSets::ScaleSets(Context& context, Jobs& jobs, Runners& runners)
    : context_(context), jobs_(jobs), runners_(runners), groups_{{kDefaultGroupId, "Default"}} {
  for (const std::string& name : context.parameters.runner_groups.value_or(Strings())) {
    if (!FindGroup(name)) groups_.push_back({std::ssize(groups_) + 1, name});
  }
}

std::optional<Group> ScaleSets::FindGroup(std::string_view name) {
  for (const Group& group : groups_) {
    if (EqualIgnoringCase(group.name, name)) return group;
  }
  if (context_.parameters.runner_groups || name.empty()) return std::nullopt;
  return groups_.emplace_back(std::ssize(groups_) + 1, std::string(name));
}

std::optional<Group> ScaleSets::FindGroup(std::int64_t id) const {
  if (id < 1 || id > std::ssize(groups_)) return std::nullopt;
  return groups_[id - 1];
}

std::shared_ptr<Pool> ScaleSets::Find(const Scope& scope, std::int64_t id) const {
  const auto found = pools_.find(id);
  return found != pools_.end() && found->second->scope == scope ? found->second : nullptr;
}

std::shared_ptr<Pool> ScaleSets::Find(const Scope& scope, std::int64_t group_id,
                                      std::string_view name) const {
  const auto found = ids_.find({scope, group_id, Lower(name)});
  return found == ids_.end() ? nullptr : pools_.at(found->second);
}

std::string ScaleSets::NameOf(std::int64_t id) const {
  return id >= 1 && id <= std::ssize(names_) ? names_[id - 1] : "";
}

ScaleSets::Name ScaleSets::NameOf(const Pool& pool) {
  return {pool.scope, pool.scale_set->group.id, Lower(pool.scale_set->name)};
}

std::shared_ptr<Pool> ScaleSets::Create(Scope scope, Group group, std::string name,
                                        Strings labels) {
  if (labels.empty() || !context_.parameters.extra_labels) labels = {name};
  auto pool = std::make_shared<Pool>(std::move(scope), std::move(labels),
                                     std::make_unique<ScaleSet>(context_));
  names_.push_back(name);
  ScaleSet& scale_set = *pool->scale_set;
  scale_set.id = std::ssize(names_);
  scale_set.name = std::move(name);
  scale_set.group = std::move(group);
  pools_[scale_set.id] = pool;
  ids_[NameOf(*pool)] = scale_set.id;
  Publish(*pool);
  jobs_.AddPool(pool);
  return pool;
}

void ScaleSets::Move(Pool& pool, Group group, std::string name) {
  ScaleSet& scale_set = *pool.scale_set;
  ids_.erase(NameOf(pool));
  names_[scale_set.id - 1] = name;
  // ARC never updates labels, so the old name stays one, and jobs can ask for the new one too.
  if (name != scale_set.name && std::ranges::count(pool.labels, name) == 0) {
    pool.labels.push_back(name);
  }
  scale_set.name = std::move(name);
  scale_set.group = std::move(group);
  ids_[NameOf(pool)] = scale_set.id;
  Publish(pool);
  jobs_.AddPool(pools_.at(scale_set.id));
}

void ScaleSets::Remove(const std::shared_ptr<Pool>& pool, bool silently) {
  ScaleSet& scale_set = *pool->scale_set;
  scale_set.removed = true;
  jobs_.RemovePool(pool);

  std::vector<Registration*> without_job;
  for (const auto& [name, id] : runners_.In(pool->scope)) {
    Registration* runner = runners_.Find(pool->scope, id);
    if (runner->pool == pool && !runner->busy) without_job.push_back(runner);
  }
  for (Registration* runner : without_job) {
    silently ? runners_.RemoveSilently(*runner, kCauseRunnerForgotten)
             : runners_.RemoveAndNotify(*runner);
  }

  CloseSession(*pool);
  ids_.erase(NameOf(*pool));
  pools_.erase(scale_set.id);
}

void ScaleSets::ForgetAll() {
  while (!pools_.empty()) {
    const std::shared_ptr<Pool> pool = pools_.begin()->second;
    Remove(pool, /*silently=*/true);
  }
}

void ScaleSets::OpenSession(Pool& pool, std::string owner) {
  ScaleSet& scale_set = *pool.scale_set;
  scale_set.session =
      std::make_shared<Session>(context_, std::move(owner), [this, &pool] { Publish(pool); });
  if (!context_.parameters.messages_outlive_session) scale_set.message_queue.Restart();
  Publish(pool);
}

void ScaleSets::CloseSession(Pool& pool) {
  pool.scale_set->session.reset();
  pool.scale_set->message_queue.Wake();
  Publish(pool);
}

void ScaleSets::ForgetSessions() {
  for (const auto& [id, pool] : pools_) {
    if (pool->scale_set->session) CloseSession(*pool);
  }
}

void ScaleSets::SetAssignedJobsSkew(int skew) {
  assigned_jobs_skew_ = skew;
  for (const auto& [id, pool] : pools_) pool->scale_set->message_queue.NoteStatisticsChanged();
}

Json ScaleSets::StatisticsOf(const Pool& pool) const {
  const Parameters& parameters = context_.parameters;
  const std::int64_t assigned = std::ssize(pool.assigned_jobs) + pool.running_jobs;
  Json statistics;
  statistics["totalAvailableJobs"] = pool.offered_jobs.size();
  statistics["totalAcquiredJobs"] = parameters.flow == Flow::kAcquire ? assigned : 0;
  statistics["totalAssignedJobs"] = std::max<std::int64_t>(assigned + assigned_jobs_skew_, 0);
  statistics["totalRunningJobs"] = pool.running_jobs;
  statistics["totalRegisteredRunners"] =
      parameters.registered_before_connecting ? pool.registered_runners : pool.online_runners;
  statistics["totalBusyRunners"] = pool.busy_runners;
  statistics["totalIdleRunners"] = pool.idle_runners.size();
  return statistics;
}

void ScaleSets::Publish(const Pool& pool) {
  const ScaleSet& scale_set = *pool.scale_set;
  context_.trace.Emit(event::ScaleSet{.id = scale_set.id,
                                      .name = scale_set.name,
                                      .group = scale_set.group.name,
                                      .labels = pool.labels,
                                      .session = scale_set.has_listener(),
                                      .removed = scale_set.removed});
}

}  // namespace arcsim::github
