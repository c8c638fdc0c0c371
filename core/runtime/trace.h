#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/runtime/clock.h"
#include "core/runtime/events.h"

namespace arcsim {

// A world's history, as a stream: it tells observers of each event as it happens and keeps nothing.
class Trace {
 public:
  // An observer only records. It must not act on the world, emit or subscribe.
  using Observer = std::function<void(Time, const event::Any&)>;
  // The observer is called for as long as this is kept.
  using Subscription = std::shared_ptr<Observer>;

  explicit Trace(Clock& clock) : clock_(clock) {}

  [[nodiscard]] Subscription Subscribe(Observer observer);

  // For events of one type; `observer` takes (Time, const Event&).
  template <class Event, class Function>
  [[nodiscard]] Subscription On(Function observer) {
    return Subscribe([observer = std::move(observer)](Time time, const event::Any& any) {
      if (const auto* wanted = std::get_if<Event>(&any)) observer(time, *wanted);
    });
  }

  void Emit(const event::Any& happened);

 private:
  Clock& clock_;
  std::vector<std::weak_ptr<Observer>> observers_;
};

}  // namespace arcsim
