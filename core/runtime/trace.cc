#include "core/runtime/trace.h"

namespace arcsim {

Trace::Subscription Trace::Subscribe(Observer observer) {
  std::erase_if(observers_, [](const auto& known) { return known.observer.expired(); });
  auto subscription = std::make_shared<Observer>(std::move(observer));
  observers_.push_back({subscription});
  return subscription;
}

void Trace::Emit(const event::Any& happened) {
  const Time now = clock_.Now();
  for (const auto& known : observers_) {
    if (known.only != std::variant_npos && known.only != happened.index()) continue;
    if (const Subscription observer = known.observer.lock()) (*observer)(now, happened);
  }
}

}  // namespace arcsim
