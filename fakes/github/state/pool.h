#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>

#include "fakes/github/state/message_queue.h"
#include "fakes/github/state/scope.h"
#include "fakes/github/state/session.h"

namespace arcsim::github {

// The group "Default", which legacy runners join.
inline constexpr std::int64_t kDefaultGroupId = 1;

struct Group {
  std::int64_t id = 0;
  std::string name;
};

struct ScaleSet {
  explicit ScaleSet(Context& context) : message_queue(context), created(context.clock.Now()) {}

  bool has_listener() const { return session && !session->timed_out(); }

  std::int64_t id = 0;
  std::string name;
  Group group;
  // What its listener last said it can hold. Until one has polled, that is nothing.
  std::int64_t capacity = 0;
  MessageQueue message_queue;
  std::shared_ptr<Session> session;
  Time created;
  bool removed = false;
};

// Runners that are alike, and the jobs given to them: a scale set's, or the legacy runners of one
// scope that have the same labels.
struct Pool {
  Scope scope;
  Strings labels;  // As they were given.
  std::unique_ptr<ScaleSet> scale_set;

  // Kept by Runners.
  std::set<std::int64_t> idle_runners;
  std::int64_t registered_runners = 0;
  std::int64_t online_runners = 0;
  std::int64_t busy_runners = 0;

  // Kept by Jobs.
  std::set<std::int64_t> offered_jobs;
  std::set<std::int64_t> assigned_jobs;
  std::int64_t running_jobs = 0;
};

}  // namespace arcsim::github
