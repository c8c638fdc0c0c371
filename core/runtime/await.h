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

// Steps the clock until `task` ends, which must be within a day. For code that is not itself run by
// the clock: tests and main functions.
template <class T>
T RunToCompletion(Clock& clock, Task<T> task) {
  Finished<T> outcome;
  Latch done(clock);
  TaskGroup group(clock);
  group.Spawn(await_internal::Keep(std::move(task), outcome, done));
  const Time deadline = clock.Now() + 24h;
  while (!outcome && clock.Now() < deadline) clock.Step(deadline);
  ARCSIM_CHECK(outcome.has_value());
  if constexpr (!std::is_void_v<T>) return std::move(*outcome);
}

}  // namespace arcsim
