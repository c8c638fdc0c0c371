#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <type_traits>
#include <utility>

namespace arcsim {

namespace task_internal {

class PromiseBase {
 public:
  struct ResumeCaller {
    bool await_ready() const noexcept { return false; }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> /*done*/) const noexcept {
      return caller;
    }
    void await_resume() const noexcept {}

    std::coroutine_handle<> caller;
  };

  std::suspend_always initial_suspend() const noexcept { return {}; }
  ResumeCaller final_suspend() const noexcept { return {caller_}; }
  void unhandled_exception() { exception_ = std::current_exception(); }

  void set_caller(std::coroutine_handle<> caller) { caller_ = caller; }
  void RethrowIfFailed() const {
    if (exception_) std::rethrow_exception(exception_);
  }

 private:
  std::coroutine_handle<> caller_ = std::noop_coroutine();
  std::exception_ptr exception_;
};

template <class T>
class Promise : public PromiseBase {
 public:
  template <class Value = T>
    requires std::is_convertible_v<Value, T>
  void return_value(Value&& value) {
    value_.emplace(std::forward<Value>(value));
  }
  T Take() { return std::move(*value_); }

 private:
  std::optional<T> value_;
};

template <>
class Promise<void> : public PromiseBase {
 public:
  void return_void() const {}
  void Take() const {}
};

}  // namespace task_internal

// A coroutine that starts when it is awaited, or spawned in a TaskGroup.
//
// Destroying a Task cancels it: its frame and those of all it awaits are destroyed, so destructors
// run and nothing else does. That is how a program is killed with no clean-up.
//
// A reference parameter is safe if the caller awaits the Task in the same statement. A spawned Task
// takes its arguments by value, or by reference to what outlives its group. A lambda that captures
// must not be a coroutine: its captures die before its frame.
template <class T = void>
class [[nodiscard]] Task {
 public:
  struct promise_type : task_internal::Promise<T> {
    Task get_return_object() { return Task(Handle::from_promise(*this)); }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Task& operator=(Task&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Task() {
    if (handle_) handle_.destroy();
  }

  bool await_ready() const { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) {
    handle_.promise().set_caller(caller);
    return handle_;
  }
  T await_resume() {
    handle_.promise().RethrowIfFailed();
    return handle_.promise().Take();
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;
  explicit Task(Handle handle) : handle_(handle) {}

  Handle handle_;
};

}  // namespace arcsim
