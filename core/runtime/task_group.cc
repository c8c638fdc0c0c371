#include "core/runtime/task_group.h"

namespace arcsim {

void TaskGroup::Spawn(Task<> task) {
  const std::uint64_t id = ++spawned_;
  Task<> supervisor = Supervise(id, std::move(task));
  Timer start = clock_.After({}, supervisor.await_suspend(std::noop_coroutine()));
  running_.emplace_hint(running_.end(), id, Running{std::move(supervisor), std::move(start)});
}

void TaskGroup::CancelAll() {
  // Destructors in a task's frame may use this group, so each task is removed from the map before
  // it is destroyed.
  while (!running_.empty()) running_.extract(std::prev(running_.end()));
}

Task<> TaskGroup::Supervise(std::uint64_t id, Task<> task) {
  std::exception_ptr escaped;
  try {
    co_await task;
  } catch (...) {
    escaped = std::current_exception();
  }
  // A frame cannot destroy itself, so the clock does it next.
  running_.at(id).timer = clock_.After({}, [this, id, escaped] {
    running_.extract(id);
    if (escaped) std::rethrow_exception(escaped);
  });
}

}  // namespace arcsim
