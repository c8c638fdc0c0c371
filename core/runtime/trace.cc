#include "core/runtime/trace.h"

namespace arcsim {

Trace::Subscription Trace::Subscribe(Observer observer) {
  std::erase_if(observers_, [](const auto& known) { return known.observer.use_count() <= 1; });
  auto subscription = std::make_shared<Observer>(std::move(observer));
  observers_.push_back({subscription});
  return subscription;
}

void Trace::Emit(const event::Any& happened) {
  const Time now = clock_.Now();
  for (Subscriber& known : observers_) {
    if (known.observer.use_count() <= 1) {
      known.observer.reset();
    } else if (known.only == std::variant_npos || known.only == happened.index()) {
      (*known.observer)(now, happened);
    }
  }
}

}  // namespace arcsim
