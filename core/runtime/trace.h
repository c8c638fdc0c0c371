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
    Subscription subscription =
        Subscribe([observer = std::move(observer)](Time time, const event::Any& any) {
          if (const auto* wanted = std::get_if<Event>(&any)) observer(time, *wanted);
        });
    observers_.back()->only = event::Any(Event()).index();
    return subscription;
  }

  void Emit(const event::Any& happened);

 private:
  struct Subscriber {
    Observer observer;
    // The index in event::Any of the one type that it wants, if it does not want all.
    std::size_t only = std::variant_npos;
    bool running = false;
    bool ended = false;
  };

  Clock& clock_;
  std::vector<std::shared_ptr<Subscriber>> observers_;
};

}  // namespace arcsim
