#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <ranges>
#include <set>
#include <string>

#include "core/runtime/events.h"

namespace arcsim::sim {

// The latest record of every job of a run. Nearly all of a long run's jobs have ended, and those
// are kept in a fifth of the room, so records are given out by value.
class JobTable {
 public:
  void Put(const event::Job& job);

  // GitHub numbers jobs from 1, in the order in which they were queued.
  std::int64_t last_id() const { return std::ssize(ended_); }
  bool contains(std::int64_t id) const;
  event::Job at(std::int64_t id) const;
  // In the order of their ids.
  auto All() const {
    return std::views::iota(std::int64_t{1}, last_id() + 1) |
           std::views::filter([this](std::int64_t id) { return contains(id); }) |
           std::views::transform([this](std::int64_t id) { return at(id); });
  }
  const std::map<std::int64_t, event::Job>& unfinished() const { return unfinished_; }

 private:
  // What many ended jobs have in common.
  struct Outcome {
    Strings runs_on;
    std::string result;
    std::string cause;
    std::string scale_set;
    // The runner's name without its random ending.
    std::string runner_prefix;

    auto operator<=>(const Outcome&) const = default;
  };
  struct Ended {
    const Outcome* outcome = nullptr;
    std::string runner_suffix;
    Time queued;
    // These two are Time::max() for a job that never got so far.
    Time assigned;
    Time started;
    Time completed;
  };

  std::map<std::int64_t, event::Job> unfinished_;
  std::set<Outcome> outcomes_;
  // By id - 1. A job that has not ended has no outcome.
  std::deque<Ended> ended_;
};

}  // namespace arcsim::sim
