#include "core/net/real/io_clock.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <fcntl.h>

#include "core/runtime/sync.h"

namespace arcsim::net {

IoClock::IoClock() : io_(std::make_unique<boost::asio::io_context>(1)) {}

IoClock::~IoClock() = default;

bool IoClock::PollOutside() {
  io_->restart();
  return io_->poll() > 0;
}

Task<Status> IoClock::Readable(int descriptor) {
  // Asio closes what it is given, and two waits on one descriptor must not collide.
  const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
  if (copy < 0) co_return Status::Error(std::generic_category().message(errno));
  boost::asio::posix::stream_descriptor watched(*io_, copy);
  const auto ready = std::make_shared<Latch>(*this);
  watched.async_wait(boost::asio::posix::stream_descriptor::wait_read,
                     [ready](boost::system::error_code) { ready->Set(); });
  co_await ready->Wait();
  co_return Status();
}

}  // namespace arcsim::net
