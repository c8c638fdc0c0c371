#pragma once

#include <memory>

#include "core/base/status.h"
#include "core/runtime/clock.h"
#include "core/runtime/task.h"

namespace boost::asio {
class io_context;  // NOLINT(readability-identifier-naming): the name is Asio's.
}

namespace arcsim::net {

// A Clock that also hears from sockets, signals and descriptors. What they report joins the one
// queue, so code runs exactly as it does on a VirtualClock. A subclass says how time passes.
class IoClock : public Clock {
 public:
  IoClock();
  ~IoClock() override;

  // Waits until reading `descriptor` would not block: a pipe or pidfd, say. Makes it non-blocking.
  Task<Status> Readable(int descriptor);

  boost::asio::io_context& io() { return *io_; }

 protected:
  // Takes what the sockets and descriptors have to report, and says if there was anything.
  bool PollOutside();

 private:
  std::unique_ptr<boost::asio::io_context> io_;
};

}  // namespace arcsim::net
