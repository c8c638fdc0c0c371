#include "fakes/github/state/runners.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace arcsim::github {
namespace {

void Tell(const Registration& runner, std::string_view type, SharedJson details = nullptr) {
  if (const auto pipe = runner.connection.lock())
    pipe->Push({std::string(type), std::move(details)});
}

}  // namespace

// The runner's end of its connection to the service.
class Runners::Connection final : public Stream {
 public:
  Connection(std::shared_ptr<Pipe> pipe, std::int64_t runner_id, std::weak_ptr<Runners*> runners)
      : pipe_(std::move(pipe)), runner_id_(runner_id), runners_(std::move(runners)) {}
  ~Connection() override {
    if (const auto runners = runners_.lock()) (*runners)->OnHangUp(runner_id_);
  }

  Task<std::optional<Frame>> Next() override { return pipe_->Next(); }
  void OnReaderHung() override {
    if (const auto runners = runners_.lock()) (*runners)->OnHung(runner_id_);
  }

 private:
  std::shared_ptr<Pipe> pipe_;
  std::int64_t runner_id_;
  std::weak_ptr<Runners*> runners_;
};

Runners::Runners(Context& context) : context_(context), self_(std::make_shared<Runners*>(this)) {}

// GitHub publishes these limits, but not its answers, so the codes and the words are our own.
Status Runners::CheckLimits(const Scope& scope, std::int64_t group_id, std::string_view name) {
  const Parameters& limits = context_.parameters;
  if (limits.runner_name_limit && std::ssize(name) > *limits.runner_name_limit) {
    return {
        400, "",
        fmt::format("A runner's name can have at most {} characters.", *limits.runner_name_limit)};
  }
  if (limits.runner_group_limit && group_sizes_[{scope, group_id}] >= *limits.runner_group_limit) {
    return {400, "",
            fmt::format("The runner group is full, with {} runners.", *limits.runner_group_limit)};
  }
  if (!limits.registration_limit) return {};
  std::deque<Time>& times = registration_times_[scope];
  while (!times.empty() && times.front() + kRegistrationWindow <= context_.clock.Now()) {
    times.pop_front();
  }
  if (std::ssize(times) < *limits.registration_limit) return {};
  return {429, "",
          fmt::format("At most {} runners can register in 5 minutes.", *limits.registration_limit)};
}

Registration& Runners::Register(std::shared_ptr<Pool> pool, std::string name, Lifetime lifetime) {
  scale_set_ids_.push_back(pool->scale_set ? static_cast<std::int32_t>(pool->scale_set->id) : 0);
  const std::int64_t id = std::ssize(scale_set_ids_);
  const bool name_was_free = names_[pool->scope].emplace(name, id).second;
  ARCSIM_CHECK(name_was_free);
  ++pool->registered_runners;

  Registration& runner = runners_[id];
  runner.id = id;
  runner.name = std::move(name);
  runner.key = fmt::format("{}-{}", id, context_.random.Hex(16));
  runner.group_id = pool->scale_set ? pool->scale_set->group.id : kDefaultGroupId;
  ++group_sizes_[{pool->scope, runner.group_id}];
  if (context_.parameters.registration_limit) {
    registration_times_[pool->scope].push_back(context_.clock.Now());
  }
  runner.pool = std::move(pool);
  runner.lifetime = lifetime;
  Publish(runner, false);
  GiveUpAfter(runner, context_.parameters.offline_runner_timeout);
  return runner;
}

Registration& Runners::RegisterLegacy(const Scope& scope, std::string name, Strings labels,
                                      Lifetime lifetime) {
  if (Registration* replaced = FindByName(scope, name)) RemoveSilently(*replaced, kCauseRunnerLost);
  std::shared_ptr<Pool>& pool = legacy_pools_[{scope, labels}];
  if (!pool) {
    pool = std::make_shared<Pool>(scope, std::move(labels));
    jobs_->AddPool(pool);
  }
  return Register(pool, std::move(name), lifetime);
}

Registration* Runners::Find(const Scope& scope, std::int64_t id) {
  const auto found = runners_.find(id);
  return found != runners_.end() && found->second.pool->scope == scope ? &found->second : nullptr;
}

Registration* Runners::FindByName(const Scope& scope, std::string_view name) {
  const ByName& names = In(scope);
  const auto found = names.find(name);
  return found == names.end() ? nullptr : &runners_.at(found->second);
}

Registration* Runners::FindByKey(std::string_view key) {
  const auto found = runners_.find(ParseInt(key.substr(0, key.find('-'))).value_or(0));
  return found != runners_.end() && found->second.key == key ? &found->second : nullptr;
}

const Runners::ByName& Runners::In(const Scope& scope) const {
  static const ByName none;
  const auto found = names_.find(scope);
  return found == names_.end() ? none : found->second;
}

std::int64_t Runners::ScaleSetOf(std::int64_t id) const {
  return id >= 1 && id <= std::ssize(scale_set_ids_) ? scale_set_ids_[id - 1] : 0;
}

bool Runners::CanConnect(const Registration& runner) const {
  return !runner.online && !runner.busy &&
         (!runner.has_connected || context_.parameters.reusable_jit_config);
}

std::shared_ptr<Stream> Runners::Connect(Registration& runner) {
  ARCSIM_CHECK(CanConnect(runner));
  auto pipe = std::make_shared<Pipe>(context_.clock);
  runner.connection = pipe;
  runner.has_connected = true;
  runner.hung = false;
  runner.hang_up.Cancel();
  Update(runner, /*online=*/true, /*busy=*/false);
  BecomeIdle(runner);
  return std::make_shared<Connection>(std::move(pipe), runner.id, self_);
}

const std::string& Runners::StartJob(std::int64_t runner_id, const Job& job) {
  Registration& runner = runners_.at(runner_id);
  runner.pool->idle_runners.erase(runner_id);
  runner.job_id = job.id();
  Update(runner, /*online=*/true, /*busy=*/true);
  GiveUpAfter(runner,
              runner.hung ? std::optional(context_.parameters.lost_runner_timeout) : std::nullopt);
  Json details;
  details["name"] = kJobName;
  details["nanoseconds"] = job.spec.duration.count();
  details["fails"] = job.spec.fails;
  if (job.spec.has_container == true) {
    details["container"] = {{"image", job.spec.container.image},
                            {"credentials", job.spec.container.has_credentials}};
  } else if (job.spec.has_container == false) {
    details["container"] = false;
  }
  Tell(runner, kJobFrame, Share(std::move(details)));
  return runner.name;
}

bool Runners::SetAsideIfHung(std::int64_t runner_id) {
  const Registration& runner = runners_.at(runner_id);
  if (runner.hung) runner.pool->idle_runners.erase(runner_id);
  return runner.hung;
}

void Runners::CancelJob(std::int64_t runner_id) {
  Registration& runner = runners_.at(runner_id);
  runner.job_id = 0;
  Tell(runner, kCancelFrame);
  GiveUpAfter(runner, context_.parameters.cancel_timeout);
}

void Runners::Release(Registration& runner, std::string_view cause) {
  if (!runner.busy) {
    if (!cause.empty()) GoOffline(runner);
    return;
  }
  if (const std::int64_t job = std::exchange(runner.job_id, 0); job != 0) jobs_->Finish(job, cause);

  if (runner.lifetime == Lifetime::kEphemeral) {
    if (deregistration_lag_ == 0s) return RemoveSilently(runner, cause);
    runner.awaiting_removal = true;
    Update(runner, /*online=*/false, /*busy=*/false);
    return GiveUpAfter(runner, deregistration_lag_);
  }
  const bool carries_on = runner.lifetime == Lifetime::kPersistent &&
                          (cause.empty() || cause.starts_with(kCauseRunnerError));
  Update(runner, runner.online && carries_on, /*busy=*/false);
  if (runner.online) return BecomeIdle(runner);
  GiveUpAfter(runner, context_.parameters.offline_runner_timeout);
}

void Runners::RemoveAndNotify(Registration& runner) {
  Tell(runner, kRemovedFrame);
  RemoveSilently(runner, kCauseRunnerForgotten);
}

void Runners::RemoveSilently(Registration& runner, std::string_view cause) {
  const auto node = runners_.extract(runner.id);
  Pool& pool = *runner.pool;
  names_[pool.scope].erase(runner.name);
  pool.idle_runners.erase(runner.id);
  --pool.registered_runners;
  --group_sizes_[{pool.scope, runner.group_id}];
  pool.online_runners -= std::exchange(runner.online, false) ? 1 : 0;
  pool.busy_runners -= std::exchange(runner.busy, false) ? 1 : 0;
  if (runner.job_id != 0) jobs_->Finish(runner.job_id, cause);
  Publish(runner, true);
}

void Runners::RemoveAllSilently() {
  // This comes first. Otherwise, ending one runner's job could start a new job on another runner
  // that is about to be removed.
  for (auto& [id, runner] : runners_) runner.pool->idle_runners.clear();
  while (!runners_.empty()) RemoveSilently(runners_.begin()->second, kCauseRunnerForgotten);
}

// This runs in a destructor, perhaps while the whole simulation is being destroyed, so most of the
// work is deferred to a timer.
void Runners::OnHangUp(std::int64_t id) {
  const auto found = runners_.find(id);
  if (found == runners_.end() || !found->second.online) return;
  Registration& runner = found->second;
  runner.pool->idle_runners.erase(id);
  runner.hang_up = context_.clock.After(0s, [this, &runner] { GoOffline(runner); });
}

void Runners::OnHung(std::int64_t id) {
  const auto found = runners_.find(id);
  if (found == runners_.end() || !found->second.online) return;
  Registration& runner = found->second;
  runner.hung = true;
  if (runner.job_id != 0) GiveUpAfter(runner, context_.parameters.lost_runner_timeout);
  runner.hang_up = context_.clock.After(context_.parameters.runner_session_timeout,
                                        [this, &runner] { GoOffline(runner); });
}

void Runners::GoOffline(Registration& runner) {
  if (!runner.online) return;
  runner.pool->idle_runners.erase(runner.id);
  Update(runner, /*online=*/false, runner.busy);
  if (!runner.busy) return GiveUpAfter(runner, context_.parameters.offline_runner_timeout);
  // For one that hung, the time has been counting since then.
  if (runner.job_id != 0 && !runner.hung)
    GiveUpAfter(runner, context_.parameters.lost_runner_timeout);
}

void Runners::BecomeIdle(Registration& runner) {
  runner.pool->idle_runners.insert(runner.id);
  GiveUpAfter(runner, context_.parameters.idle_runner_timeout);
  jobs_->Fill(runner.pool);
}

void Runners::GiveUpAfter(Registration& runner, std::optional<Duration> timeout) {
  runner.give_up_timer.Cancel();
  if (!timeout) return;
  runner.give_up_timer = context_.clock.After(*timeout, [this, &runner] {
    if (runner.busy && runner.lifetime != Lifetime::kEphemeral) {
      Release(runner, kCauseRunnerLost);
    } else {
      RemoveSilently(runner, kCauseRunnerLost);
    }
  });
}

void Runners::Update(Registration& runner, bool online, bool busy) {
  Pool& pool = *runner.pool;
  pool.online_runners += static_cast<int>(online) - static_cast<int>(runner.online);
  pool.busy_runners += static_cast<int>(busy) - static_cast<int>(runner.busy);
  runner.online = online;
  runner.busy = busy;
  Publish(runner, false);
}

void Runners::Publish(const Registration& runner, bool removed) {
  ScaleSet* scale_set = runner.pool->scale_set.get();
  context_.trace.Emit(event::Runner{.id = runner.id,
                                    .name = runner.name,
                                    .scale_set = scale_set != nullptr ? scale_set->name : "",
                                    .online = runner.online,
                                    .busy = runner.busy,
                                    .removed = removed});
  if (scale_set != nullptr) scale_set->message_queue.NoteStatisticsChanged();
}

}  // namespace arcsim::github
