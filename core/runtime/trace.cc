#include "core/runtime/trace.h"

namespace arcsim {

Trace::Subscription Trace::Subscribe(Observer observer) {
  std::erase_if(observers_, [](const auto& known) { return known->ended; });
  const auto subscriber = std::make_shared<Subscriber>(Subscriber{std::move(observer)});
  observers_.push_back(subscriber);
  // The subscription's deleter marks its end, since locking a weak_ptr for each event is slow. An
  // observer that is running is destroyed by Emit, once it has returned.
  return {&subscriber->observer, [subscriber](Observer* /*observer*/) {
            subscriber->ended = true;
            if (!subscriber->running) subscriber->observer = nullptr;
          }};
}

void Trace::Emit(const event::Any& happened) {
  const Time now = clock_.Now();
  for (const auto& known : observers_) {
    if (known->ended || (known->only != std::variant_npos && known->only != happened.index()))
      continue;
    known->running = true;
    known->observer(now, happened);
    known->running = false;
    // It may have ended its own subscription.
    if (known->ended) known->observer = nullptr;
  }
}

}  // namespace arcsim
