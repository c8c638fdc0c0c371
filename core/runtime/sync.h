#pragma once

#include <coroutine>
#include <list>
#include <memory>

#include "core/runtime/clock.h"
#include "core/runtime/task.h"

namespace arcsim {

// A condition variable for tasks. It remembers nothing: wait in a loop that tests the condition.
class Signal {
 public:
  class [[nodiscard]] Waiter {
   public:
    Waiter(Signal& signal, Time deadline) : signal_(&signal), deadline_(deadline) {}
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    ~Waiter() { Leave(); }

    bool await_ready() const { return false; }
    void await_suspend(std::coroutine_handle<> task);
    // False if the deadline came first.
    bool await_resume();

   private:
    friend class Signal;
    void Leave();

    Signal* signal_;
    Time deadline_;
    std::coroutine_handle<> task_;
    std::list<Waiter*>::iterator place_;
    bool queued_ = false;
    bool notified_ = false;
    Timer timer_;
  };

  explicit Signal(Clock& clock) : clock_(clock) {}
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;
  // Tasks that still wait are never notified.
  ~Signal();

  Waiter Wait() { return {*this, Time::max()}; }
  Waiter WaitUntil(Time deadline) { return {*this, deadline}; }

  // Waiters resume in the order they came, after the caller has suspended.
  void NotifyOne();
  void NotifyAll();

  Clock& clock() const { return clock_; }

 private:
  Clock& clock_;
  std::list<Waiter*> waiters_;
};

// A flag that is set once and can be waited for.
class Latch {
 public:
  explicit Latch(Clock& clock) : signal_(clock) {}

  bool is_set() const { return set_; }
  void Set();
  Task<> Wait();
  // Returns is_set(), as soon as it is true or the time has passed.
  Task<bool> WaitFor(Duration timeout);

  Clock& clock() const { return signal_.clock(); }

 private:
  Signal signal_;
  bool set_ = false;
};

// Lets one task at a time through, in the order they came.
class Mutex {
  struct Leave {
    void operator()(Mutex* mutex) const;

    std::list<Latch>::iterator place;
  };

 public:
  using Guard = std::unique_ptr<Mutex, Leave>;

  explicit Mutex(Clock& clock) : clock_(clock) {}

  Task<Guard> Lock();

 private:
  Clock& clock_;
  // The waiting tasks; the first holds the lock.
  std::list<Latch> queue_;
};

}  // namespace arcsim
