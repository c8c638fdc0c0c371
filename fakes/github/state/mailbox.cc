#include "fakes/github/state/mailbox.h"

#include <algorithm>

namespace arcsim::github {

Mailbox::Mailbox(Context& context)
    : context_(context), changed_(context.clock), next_id_(context.parameters.first_message_id) {}

void Mailbox::Post(const Json& job_message) {
  pending_.push_back(Dump(job_message));
  NoteNews();
}

void Mailbox::NoteStatisticsChanged() {
  if (context_.parameters.statistics_messages) NoteNews();
}

void Mailbox::NoteNews() {
  if (!batch_due_) batch_due_ = context_.clock.Now() + context_.parameters.batch_window;
  Wake();
}

std::optional<Delivery> Mailbox::Take(std::int64_t last_seen_id) {
  const Parameters& parameters = context_.parameters;
  const auto again =
      unacknowledged_.upper_bound(parameters.last_message_id_hides ? last_seen_id : 0);
  if (again != unacknowledged_.end()) return Delivery{again->first, again->second};
  if (!batch_due_ || context_.clock.Now() < *batch_due_) return std::nullopt;

  Delivery delivery{.id = next_id_++};
  for (std::int64_t taken = 0; taken < parameters.batch_size && !pending_.empty(); ++taken) {
    delivery.body += taken == 0 ? '[' : ',';
    delivery.body += pending_.front();
    pending_.pop_front();
  }
  if (!delivery.body.empty()) delivery.body += ']';
  if (pending_.empty()) batch_due_.reset();
  unacknowledged_.emplace(delivery.id, delivery.body);
  return delivery;
}

void Mailbox::Restart() {
  unacknowledged_.clear();
  next_id_ = context_.parameters.first_message_id;
}

Signal::Waiter Mailbox::Wait(Time deadline) {
  return changed_.WaitUntil(std::min(deadline, batch_due_.value_or(deadline)));
}

}  // namespace arcsim::github
