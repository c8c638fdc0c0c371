#pragma once

#include <cstdint>
#include <map>

#include "core/runtime/clock.h"
#include "core/runtime/task.h"

namespace arcsim {

// Owns tasks that run side by side, and cancels those that are left when it is destroyed: declare
// it after everything they use. An exception that escapes a task comes out of Clock::Step.
//
// A task must not cancel or destroy the group that it runs in; it can set a Timer to do so.
class TaskGroup {
 public:
  explicit TaskGroup(Clock& clock) : clock_(clock) {}
  TaskGroup(const TaskGroup&) = delete;
  TaskGroup& operator=(const TaskGroup&) = delete;
  ~TaskGroup() { CancelAll(); }

  // The task starts in this instant, after the work that is already due.
  void Spawn(Task<> task);
  // Newest first, since a task may use what an older one owns.
  void CancelAll();
  bool empty() const { return running_.empty(); }

 private:
  struct Running {
    Task<> task;
    Timer timer;
  };

  Task<> Supervise(std::uint64_t id, Task<> task);

  Clock& clock_;
  std::map<std::uint64_t, Running> running_;
  std::uint64_t spawned_ = 0;
};

}  // namespace arcsim
