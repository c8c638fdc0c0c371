#pragma once

#include <deque>
#include <map>
#include <string>

#include "core/base/text_index.h"
#include "core/kube/resource.h"
#include "fakes/apiserver/storage/table.h"

namespace arcsim::apiserver {

// The user that the trace shows for the server's own writes.
inline const std::string kServerUser = "system:apiserver";

// All that the server keeps, as etcd would. Like etcd, it drops an Event an hour after its last
// write.
class Store {
 public:
  Store(Clock& clock, Trace& trace);

  // Made on first use; it lives as long as the store. All versions of a resource share one.
  Table& TableOf(const kube::Resource& resource);
  Revision revision() const { return context_.revision; }

 private:
  struct Expiry {
    Time deadline;
    // The Event as that write left it.
    SharedJson written;
  };

  void NoteEvent(const Change* change);
  void ExpireEvents();
  void AwaitNextExpiry();

  StoreContext context_;
  TextIndex<std::map<std::string, Table>> tables_;  // By plural, and then group.
  std::deque<Expiry> expiries_;
  Timer expiry_timer_;
  Table::Subscription events_;
};

}  // namespace arcsim::apiserver
