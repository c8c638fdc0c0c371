#pragma once

#include <optional>
#include <type_traits>
#include <variant>

#include "core/base/check.h"
#include "core/runtime/sync.h"
#include "core/runtime/task_group.h"

namespace arcsim {

// What a task gave, or nothing if it was cancelled first.
template <class T>
using Finished = std::optional<std::conditional_t<std::is_void_v<T>, std::monostate, T>>;

namespace await_internal {

template <class T>
Task<> Keep(Task<T> task, Finished<T>& outcome, Latch& done) {
  if constexpr (std::is_void_v<T>) {
    co_await task;
    outcome.emplace();
  } else {
    outcome.emplace(co_await task);
  }
  done.Set();
}

inline Task<> SetAfter(Latch& cause, Latch& effect) {
  co_await cause.Wait();
  effect.Set();
}

}  // namespace await_internal

// Runs `task`, and cancels it if it takes longer than `timeout`.
template <class T>
Task<Finished<T>> WithTimeout(Clock& clock, Duration timeout, Task<T> task) {
  Finished<T> outcome;
  Latch done(clock);
  TaskGroup group(clock);
  group.Spawn(await_internal::Keep(std::move(task), outcome, done));
  co_await done.WaitFor(timeout);
  co_return outcome;
}

// Runs `task`, and cancels it if `interruption` is set first.
template <class T>
Task<Finished<T>> Unless(Latch& interruption, Task<T> task) {
  Finished<T> outcome;
  if (interruption.is_set()) co_return outcome;
  Latch done(interruption.clock());
  TaskGroup group(interruption.clock());
  group.Spawn(await_internal::Keep(std::move(task), outcome, done));
  group.Spawn(await_internal::SetAfter(interruption, done));
  co_await done.Wait();
  co_return outcome;
}

// Starts a task for code that is not itself run by the clock, and keeps what the task gives.
template <class T>
class Awaited {
 public:
  Awaited(Clock& clock, Task<T> task) : done_(clock), group_(clock) {
    group_.Spawn(await_internal::Keep(std::move(task), outcome_, done_));
  }

  Finished<T>& outcome() { return outcome_; }
  // Ends once there is an outcome.
  Task<> Wait() { return done_.Wait(); }

 private:
  Finished<T> outcome_;
  Latch done_;
  TaskGroup group_;
};

// Steps the clock until `task` ends, which must be within a day. For code that is not itself run by
// the clock: tests and main functions.
template <class T>
T RunToCompletion(Clock& clock, Task<T> task) {
  Awaited<T> awaited(clock, std::move(task));
  const Time deadline = clock.Now() + 24h;
  while (!awaited.outcome() && clock.Now() < deadline) clock.Step(deadline);
  ARCSIM_CHECK(awaited.outcome().has_value());
  if constexpr (!std::is_void_v<T>) return std::move(*awaited.outcome());
}

}  // namespace arcsim
