#pragma once

#include <functional>
#include <utility>

namespace arcsim::exec {

// Calls a function when its scope is left, which for a task includes being cancelled.
class OnExit {
 public:
  explicit OnExit(std::function<void()> action) : action_(std::move(action)) {}
  OnExit(const OnExit&) = delete;
  OnExit& operator=(const OnExit&) = delete;
  ~OnExit() { action_(); }

 private:
  std::function<void()> action_;
};

}  // namespace arcsim::exec
