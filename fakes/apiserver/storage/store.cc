#include "fakes/apiserver/storage/store.h"

#include "core/kube/object.h"
#include "fakes/apiserver/errors.h"

namespace arcsim::apiserver {
namespace {

constexpr Duration kEventLifetime = 1h;
// Events of the same minute share a lease in etcd, and so expire together.
constexpr Duration kLeaseReuse = 1min;

}  // namespace

Store::Store(Clock& clock, Trace& trace)
    : context_{clock, trace},
      events_(
          TableOf(kube::kEvents).Subscribe([this](const Change* change) { NoteEvent(change); })) {}

Table& Store::TableOf(const kube::Resource& resource) {
  auto& of_plural = tables_[resource.plural];
  return of_plural.try_emplace(resource.group, context_, resource.group, resource.plural)
      .first->second;
}

void Store::NoteEvent(const Change* change) {
  if (change == nullptr || !change->after) return;
  expiries_.push_back({change->time + kEventLifetime, change->after});
  if (expiries_.size() == 1) AwaitNextExpiry();
}

void Store::ExpireEvents() {
  Table& events = TableOf(kube::kEvents);
  for (; !expiries_.empty() && expiries_.front().deadline <= context_.clock.Now();
       expiries_.pop_front()) {
    const kube::Object written(expiries_.front().written);
    if (events.Find(written.ns(), written.name()) == written.shared())
      events.Remove(written.ns(), written.name(), kServerUser);
  }
  if (!expiries_.empty()) AwaitNextExpiry();
}

void Store::AwaitNextExpiry() {
  expiry_timer_ =
      context_.clock.At(expiries_.front().deadline + kLeaseReuse, [this] { ExpireEvents(); });
}

}  // namespace arcsim::apiserver
