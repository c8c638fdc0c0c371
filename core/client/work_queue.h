#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "core/base/status.h"
#include "core/kube/key_index.h"
#include "core/kube/object.h"
#include "core/runtime/sync.h"
#include "core/runtime/token_bucket.h"

namespace arcsim::kube {

// When to reconcile again after a success, like controller-runtime's reconcile.Result.
struct Next {
  // Waits for the next event.
  static Next Done() { return {}; }
  // Runs again with the backoff of a failure.
  static Next Requeue() { return {.requeue = true}; }
  static Next After(Duration delay) { return {.delay = delay}; }

  bool requeue = false;
  Duration delay{};
};

// Keys that need reconciling. A key is queued at most once and held by at most one worker; one that
// is added while held runs again afterwards.
class WorkQueue {
 public:
  using Reconciler = std::function<Task<Result<Next>>(Key)>;

  struct Options {
    // The wait after a failure starts here and doubles with each further one in a row.
    Duration first_retry = 5ms;
    Duration longest_retry = 1000s;
    // A bucket that the retries of all keys share.
    std::optional<RateLimit> retry_limit;
    // If set, it acts as controller-runtime's priority queue: an event for a key cancels the key's
    // timer, and keys from an informer's first list go last. If not, it acts as client-go's queue,
    // where the timer still fires after an event.
    bool prioritised = false;
  };

  WorkQueue(Clock& clock, Options options);

  // `initial` marks a key that comes from an informer's first list.
  void Add(const Key& key, bool initial = false);
  // Of two timers for a key, the sooner is kept.
  void AddAfter(const Key& key, Duration delay);

  // One worker; spawn as many as are wanted. Runs until cancelled.
  Task<> Work(Reconciler reconcile);

 private:
  // Ready keys run in this order: low priority last, then by arrival.
  using QueuePosition = std::pair<bool, std::uint64_t>;
  struct Entry {
    bool dirty = false;
    bool processing = false;
    bool low_priority = false;
    QueuePosition position;
    int failures = 0;
    std::optional<Time> due;
    Timer timer;
  };

  // These two take the key that `entries_` holds, and not a copy.
  void MarkDirty(const Key& key, Entry& entry, bool low_priority);
  void Enqueue(const Key& key, Entry& entry);
  void Schedule(const Key& key, Duration delay, bool low_priority);
  void Finish(const Key& key, bool low_priority, const Result<Next>& outcome);
  Duration RetryDelay(Entry& entry);

  Clock& clock_;
  Options options_;
  std::optional<TokenBucket> retry_bucket_;
  Signal key_ready_;
  KeyIndex<Entry> entries_;
  // These point to the keys of `entries_`.
  std::map<QueuePosition, const Key*> ready_;
  std::uint64_t arrivals_ = 0;
};

}  // namespace arcsim::kube
