#pragma once

#include <concepts>
#include <optional>
#include <utility>

#include "core/base/status.h"
#include "core/client/work_queue.h"

namespace arcsim::scaleset {

using kube::Next;

// How one step of a reconcile ended. It either lets the reconcile continue, or ends it with a
// failure or with what the work queue is to do next.
class [[nodiscard]] Step {
 public:
  static Step Continue() { return {}; }
  // Success ends the reconcile with Next::Done().
  Step(Status status) : status_(std::move(status)), next_(Next::Done()) {}
  Step(Next next) : next_(next) {}

  bool continues() const { return !next_; }
  bool ok() const { return status_.ok(); }
  const Status& status() const { return status_; }
  Next next() const { return next_.value_or(Next::Done()); }

 private:
  Step() = default;

  Status status_;
  std::optional<Next> next_;
};

// Ends the reconcile with the failure, or else asks for another.
inline Step ThenRequeue(const Status& status) {
  return status.ok() ? Step(Next::Requeue()) : Step(status);
}

// Returns a Step to the caller, unless it says to continue. For a Status, use ARCSIM_CO_TRY.
#define ARCSIM_CO_STEP(...)                                                                    \
  do {                                                                                         \
    if (const std::same_as<Step> auto step = (__VA_ARGS__); !step.continues()) co_return step; \
  } while (false)

}  // namespace arcsim::scaleset
