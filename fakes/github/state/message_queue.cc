#include "fakes/github/state/message_queue.h"

#include <algorithm>

namespace arcsim::github {

MessageQueue::MessageQueue(Context& context)
    : context_(context), changed_(context.clock), next_id_(context.parameters.first_message_id) {}

void MessageQueue::Post(const Json& job_message) {
  pending_.push_back(Dump(job_message));
  ScheduleBatch();
}

void MessageQueue::NoteStatisticsChanged() {
  if (context_.parameters.statistics_messages) ScheduleBatch();
}

void MessageQueue::ScheduleBatch() {
  if (!batch_due_) batch_due_ = context_.clock.Now() + context_.parameters.batch_window;
  Wake();
}

std::optional<QueueMessage> MessageQueue::Take(std::int64_t last_seen_id) {
  const Parameters& parameters = context_.parameters;
  const auto again =
      unacknowledged_.upper_bound(parameters.last_message_id_hides ? last_seen_id : 0);
  if (again != unacknowledged_.end()) return QueueMessage{again->first, again->second};
  if (!batch_due_ || context_.clock.Now() < *batch_due_) return std::nullopt;

  QueueMessage batch{.id = next_id_++};
  for (std::int64_t taken = 0; taken < parameters.batch_size && !pending_.empty(); ++taken) {
    batch.body += taken == 0 ? '[' : ',';
    batch.body += pending_.front();
    pending_.pop_front();
  }
  if (!batch.body.empty()) batch.body += ']';
  if (pending_.empty()) batch_due_.reset();
  unacknowledged_.emplace(batch.id, batch.body);
  return batch;
}

void MessageQueue::Restart() {
  unacknowledged_.clear();
  next_id_ = context_.parameters.first_message_id;
}

Signal::Waiter MessageQueue::Wait(Time deadline) {
  return changed_.WaitUntil(std::min(deadline, batch_due_.value_or(deadline)));
}

}  // namespace arcsim::github
