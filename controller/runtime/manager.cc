#include "controller/runtime/manager.h"

#include <algorithm>

#include <fmt/format.h>

#include "controller/runtime/flags.h"
#include "controller/runtime/leader_election.h"
#include "controller/runtime/panic.h"
#include "core/base/text.h"
#include "core/runtime/await.h"

namespace arcsim::runtime {
namespace {

constexpr Duration kCacheSyncTimeout = 2min;

}  // namespace

Manager::Manager(Process& process, kube::Client& client, Options options)
    : process_(process), client_(client), options_(std::move(options)), exited_(process.clock) {}

Cache& Manager::CacheOf(const kube::Resource& resource) {
  const auto found = std::ranges::find(caches_, resource, &Cache::resource);
  if (found != caches_.end()) return *found;
  return caches_.emplace_back(client_, process_.random, resource, options_.namespaces,
                              kube::Informer::Options{.streaming_list = options_.streaming_list,
                                                      .log = process_.log,
                                                      .decode = options_.decode});
}

void Manager::Preload(const kube::Resource& resource) { preloaded_.push_back(&CacheOf(resource)); }

Controller& Manager::AddController(const kube::Resource& resource,
                                   kube::WorkQueue::Reconciler reconcile, int workers) {
  return controllers_.emplace_back(process_.clock, CacheOf(resource), std::move(reconcile),
                                   std::max(workers, 1), options_.queue);
}

Task<int> Manager::Run() {
  TaskGroup tasks(process_.clock);
  tasks.Spawn(AwaitStop());
  tasks.Spawn(Lead(tasks));
  co_await exited_.Wait();
  co_return exit_code_;
}

Task<> Manager::AwaitStop() {
  co_await process_.stop.Wait();
  process_.log.Info("Wait completed, proceeding to shutdown the manager");
  Exit(0);
}

Task<> Manager::Lead(TaskGroup& tasks) {
  const std::string& ns =
      Lookup(process_.files, fmt::format("{}/namespace", kServiceAccountFolder));
  const bool elects = !options_.leader_election_id.empty();
  if (elects && ns.empty()) {
    Fail(
        Status::Error("unable to find leader election namespace: not running in-cluster, please "
                      "specify LeaderElectionNamespace"));
    co_return;
  }
  for (Cache* cache : preloaded_) cache->Start(tasks);
  for (Cache* cache : preloaded_) co_await cache->WaitUntilSynced();
  if (!elects) co_return co_await StartControllers(tasks);

  LeaderElection election(process_, client_, {std::string(Trim(ns)), options_.leader_election_id},
                          options_.lease_requests_time_out);
  co_await election.Acquire();
  tasks.Spawn(StartControllers(tasks));
  co_await election.RenewUntilLost();
  Fail(Status::Error("leader election lost"));
}

Task<> Manager::StartControllers(TaskGroup& tasks) {
  for (Cache& cache : caches_) cache.Start(tasks);
  co_await WithTimeout(process_.clock, kCacheSyncTimeout, SyncCaches());
  for (const Controller& controller : controllers_) {
    const auto late = std::ranges::find(controller.sources_, false, &Cache::synced);
    if (late == controller.sources_.end()) continue;
    const kube::Resource& source = (*late)->resource();
    Fail(
        Status::Error(fmt::format("failed to wait for {0} caches to sync kind source: *{1}.{2}: "
                                  "timed out waiting for cache to be synced for Kind *{1}.{2}",
                                  Lower(controller.resource_.kind), source.version, source.kind)));
    co_return;
  }
  for (Controller& controller : controllers_) {
    process_.log.Info("Starting workers");
    for (int worker = 0; worker < controller.workers_; ++worker) {
      tasks.Spawn(controller.queue_.Work(
          [this, &controller](kube::Key key) { return Reconcile(controller, std::move(key)); }));
    }
  }
}

Task<> Manager::SyncCaches() {
  for (Cache& cache : caches_) co_await cache.WaitUntilSynced();
}

Task<Result<kube::Next>> Manager::Reconcile(Controller& controller, kube::Key key) {
  if (exited_.is_set()) co_return kube::Next::Done();
  Status failure;
  try {
    Result<kube::Next> outcome = co_await controller.reconcile_(key);
    if (outcome.ok()) co_return outcome;
    failure = outcome.status();
  } catch (const Panic& panic) {
    failure = Status::Error(fmt::format("panic: {} [recovered]", panic.what()));
    process_.log.Error(fmt::format("Observed a panic: {}", panic.what()));
    if (!options_.recover_panics) {
      process_.log.Error(failure.message());
      Exit(kUsageExit);
      co_return failure;
    }
  }
  process_.log.Error(
      fmt::format("Reconciler error ({} {})", controller.resource_.kind, key.ToString()), failure);
  co_return failure;
}

void Manager::Crash(const Panic& panic) {
  process_.log.Error(fmt::format("panic: {}", panic.what()));
  Exit(kUsageExit);
}

void Manager::Fail(const Status& cause) {
  process_.log.Error("problem running manager", cause);
  Exit(1);
}

void Manager::Exit(int code) {
  if (exited_.is_set()) return;
  exit_code_ = code;
  exited_.Set();
}

}  // namespace arcsim::runtime
