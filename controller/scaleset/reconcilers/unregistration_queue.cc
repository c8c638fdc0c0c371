#include "controller/scaleset/reconcilers/unregistration_queue.h"

#include <algorithm>

#include "controller/runtime/panic.h"
#include "controller/scaleset/reconcilers/runner_registration.h"

namespace arcsim::scaleset {
namespace {

constexpr std::int64_t kFewestRemovalWorkers = 4;

}  // namespace

void UnregistrationQueue::Add(const Runner& runner, std::int64_t id) {
  if (claimed_.emplace(runner.key(), id).second) Enqueue({runner, id});
}

void UnregistrationQueue::Enqueue(Entry entry) {
  ready_.push_back(std::move(entry));
  if (busy_workers_ >= std::max(context_.settings.workers.runners, kFewestRemovalWorkers)) return;
  ++busy_workers_;
  tasks_.Spawn(Work());
}

Task<> UnregistrationQueue::EnqueueLater(Entry entry) {
  co_await context_.clock.Sleep(kBusyRunnerRetry);
  Enqueue(std::move(entry));
}

Task<> UnregistrationQueue::Work() {
  while (!ready_.empty()) {
    Entry entry = std::move(ready_.front());
    ready_.pop_front();
    const Status removed = co_await Remove(entry);
    if (removed.Is(actions::kJobStillRunning)) {
      context_.log.Info("Runner is still executing a job, retrying the removal later");
      tasks_.Spawn(EnqueueLater(std::move(entry)));
      continue;
    }
    std::ignore = context_.LogIfFailed(
        "Failed to remove the runner from the service; leaving the runner for the service to clean "
        "up",
        removed);
    claimed_.erase({entry.runner.key(), entry.id});
  }
  --busy_workers_;
}

Task<Status> UnregistrationQueue::Remove(const Entry& entry) {
  try {
    ARCSIM_CO_ASSIGN(const GitHubClient github,
                     co_await context_.github.ClientFor(entry.runner.github()));
    co_return co_await RemoveRunnerIfKnown(*github, entry.id);
  } catch (const runtime::Panic& panic) {
    // Go recovers a panic only inside a reconcile.
    context_.manager.Crash(panic);
    co_return Status();
  }
}

}  // namespace arcsim::scaleset
