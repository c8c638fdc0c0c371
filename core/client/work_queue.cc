#include "core/client/work_queue.h"

#include <cmath>

namespace arcsim::kube {

WorkQueue::WorkQueue(Clock& clock, Options options)
    : clock_(clock), options_(options), key_ready_(clock) {
  if (options.retry_limit) retry_bucket_.emplace(*options.retry_limit);
}

void WorkQueue::Add(const Key& key, bool initial) {
  auto& [held_key, entry] = *entries_.try_emplace(key).first;
  if (options_.prioritised) {
    entry.due.reset();
    entry.timer.Cancel();
  }
  MarkDirty(held_key, entry, options_.prioritised && initial);
}

void WorkQueue::AddAfter(const Key& key, Duration delay) { Schedule(key, delay, false); }

Task<> WorkQueue::Work(Reconciler reconcile) {
  while (true) {
    while (ready_.empty()) co_await key_ready_.Wait();
    const Key key = *ready_.extract(ready_.begin()).mapped();
    Entry& entry = entries_.at(key);
    entry.dirty = false;
    entry.processing = true;
    const bool low_priority = entry.low_priority;
    Finish(key, low_priority, co_await reconcile(key));
    // The reconcile may have finished without suspending, so yield to let other tasks run.
    if (!ready_.empty()) co_await clock_.Sleep({});
  }
}

void WorkQueue::MarkDirty(const Key& key, Entry& entry, bool low_priority) {
  if (entry.dirty) {
    const bool promoted = entry.low_priority && !low_priority;
    if (!promoted) return;
    if (!entry.processing) ready_.erase(entry.position);
  }
  entry.dirty = true;
  entry.low_priority = low_priority;
  entry.position = {low_priority, ++arrivals_};
  if (!entry.processing) Enqueue(key, entry);
}

void WorkQueue::Enqueue(const Key& key, Entry& entry) {
  ready_.emplace(entry.position, &key);
  key_ready_.NotifyOne();
}

void WorkQueue::Schedule(const Key& key, Duration delay, bool low_priority) {
  auto& [held_key, entry] = *entries_.try_emplace(key).first;
  const Time due = clock_.Now() + delay;
  if ((options_.prioritised && entry.dirty) || (entry.due && *entry.due <= due)) return;
  entry.due = due;
  entry.timer = clock_.At(due, [this, &held_key, &entry, low_priority] {
    entry.due.reset();
    MarkDirty(held_key, entry, low_priority);
  });
}

void WorkQueue::Finish(const Key& key, bool low_priority, const Result<Next>& outcome) {
  auto& [held_key, entry] = *entries_.find(key);
  entry.processing = false;
  if (!outcome.ok() || (outcome->requeue && outcome->delay == Duration{})) {
    Schedule(key, RetryDelay(entry), low_priority);
  } else {
    entry.failures = 0;
    if (outcome->delay > Duration{}) Schedule(key, outcome->delay, low_priority);
  }
  if (entry.dirty) {
    // A key that was added during its reconcile goes to the back of client-go's queue. In the
    // priority queue it keeps the position that it got when it was added.
    if (!options_.prioritised) entry.position.second = ++arrivals_;
    Enqueue(held_key, entry);
  } else if (!entry.due) {
    entries_.erase(key);
  }
}

Duration WorkQueue::RetryDelay(Entry& entry) {
  const Duration doubled =
      FromSeconds(std::ldexp(ToSeconds(options_.first_retry), entry.failures++));
  const Duration shared = retry_bucket_ ? retry_bucket_->Reserve(clock_.Now()) : Duration{};
  return std::max(std::min(doubled, options_.longest_retry), shared);
}

}  // namespace arcsim::kube
