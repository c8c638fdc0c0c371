#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>

#include "core/runtime/sync.h"
#include "fakes/github/state/context.h"

namespace arcsim::github {

struct QueueMessage {
  std::int64_t id = 0;
  std::string body;  // A JSON array of job messages, or empty if only the statistics changed.
};

// A scale set's message queue. Job messages are batched, and get their id, when a poll takes them.
class MessageQueue {
 public:
  explicit MessageQueue(Context& context);

  void Post(const Json& job_message);
  // Sends an empty message, if the parameters say that such are sent.
  void NoteStatisticsChanged();

  // What a poll should get now, if anything.
  std::optional<QueueMessage> Take(std::int64_t last_seen_id);
  // Returns false if there is no such message.
  bool Acknowledge(std::int64_t id) { return unacknowledged_.erase(id) > 0; }
  // Drops what was delivered, and starts the ids again.
  void Restart();

  // Resumes when Take may have something new, at `deadline`, or on Wake.
  Signal::Waiter Wait(Time deadline);
  void Wake() { changed_.NotifyAll(); }

 private:
  void ScheduleBatch();

  Context& context_;
  Signal changed_;
  std::deque<std::string> pending_;
  std::optional<Time> batch_due_;
  std::map<std::int64_t, std::string> unacknowledged_;
  std::int64_t next_id_;
};

}  // namespace arcsim::github
