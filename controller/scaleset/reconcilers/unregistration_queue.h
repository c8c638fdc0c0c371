#pragma once

#include <cstdint>
#include <deque>
#include <set>
#include <utility>

#include "controller/scaleset/reconcilers/context.h"
#include "core/runtime/task_group.h"

namespace arcsim::scaleset {

// Removes runners from GitHub outside any reconcile. A runner that still has a job is tried again
// without limit. After any other error, or when the controller restarts, it stays registered.
class UnregistrationQueue {
 public:
  explicit UnregistrationQueue(Context& context) : context_(context), tasks_(context.clock) {}

  // Does nothing if that registration is already waiting or being removed.
  void Add(const Runner& runner, std::int64_t id);

 private:
  struct Entry {
    Runner runner;
    std::int64_t id;
  };

  void Enqueue(Entry entry);
  Task<> EnqueueLater(Entry entry);
  Task<> Work();
  Task<Status> Remove(const Entry& entry);

  Context& context_;
  std::deque<Entry> ready_;
  std::set<std::pair<kube::Key, std::int64_t>> claimed_;
  std::int64_t busy_workers_ = 0;
  TaskGroup tasks_;
};

}  // namespace arcsim::scaleset
