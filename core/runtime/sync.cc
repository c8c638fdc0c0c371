#include "core/runtime/sync.h"

namespace arcsim {

void Signal::Waiter::await_suspend(std::coroutine_handle<> task) {
  task_ = task;
  place_ = signal_->waiters_.insert(signal_->waiters_.end(), this);
  queued_ = true;
  if (deadline_ != Time::max()) timer_ = signal_->clock_.At(deadline_, task);
}

bool Signal::Waiter::await_resume() {
  Leave();
  return notified_;
}

void Signal::Waiter::Leave() {
  if (std::exchange(queued_, false)) signal_->waiters_.erase(place_);
}

Signal::~Signal() {
  while (!waiters_.empty()) waiters_.front()->Leave();
}

void Signal::NotifyOne() {
  if (waiters_.empty()) return;
  Waiter& waiter = *waiters_.front();
  waiter.Leave();
  waiter.notified_ = true;
  waiter.timer_ = clock_.After({}, waiter.task_);
}

void Signal::NotifyAll() {
  while (!waiters_.empty()) NotifyOne();
}

void Latch::Set() {
  set_ = true;
  signal_.NotifyAll();
}

Task<> Latch::Wait() {
  if (!set_) co_await signal_.Wait();
}

Task<bool> Latch::WaitFor(Duration timeout) {
  if (!set_) co_await signal_.WaitUntil(clock().Now() + timeout);
  co_return set_;
}

void Mutex::Leave::operator()(Mutex* mutex) const {
  const bool held = place == mutex->queue_.begin();
  mutex->queue_.erase(place);
  if (held && !mutex->queue_.empty()) mutex->queue_.front().Set();
}

Task<Mutex::Guard> Mutex::Lock() {
  const auto place = queue_.emplace(queue_.end(), clock_);
  Guard guard(this, Leave{place});
  if (place != queue_.begin()) co_await place->Wait();
  co_return guard;
}

}  // namespace arcsim
