#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

#include "sim/scenario/simulate.h"

namespace arcsim::cli {

// Tells whoever waits for a long command how far it has come. A short one shows nothing. Many
// threads may use one at once.
class Progress {
 public:
  using WallTime = std::chrono::steady_clock::time_point;

  struct Display {
    // On standard error: a line that is redrawn if that is a terminal, and else one now and then.
    static Display OfStandardError();

    Duration first_after{};
    Duration every{};
    std::function<void(const std::string&)> show;
    std::function<WallTime()> now = std::chrono::steady_clock::now;
  };

  explicit Progress(Display display = Display::OfStandardError());
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  // A player that plays as `player` does, and shows its progress. This must outlive it.
  sim::Player Watching(sim::Player player);

 private:
  struct Run;

  void Observe(Run& run, Time now, const event::Any& happened);
  std::string Describe(const Run& run, Time now, WallTime wall) const;

  Display display_;
  WallTime began_;
  std::atomic<WallTime> next_;
  std::atomic<std::int64_t> runs_done_ = 0;
};

}  // namespace arcsim::cli
