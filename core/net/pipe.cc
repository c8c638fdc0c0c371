#include "core/net/pipe.h"

namespace arcsim {

void Pipe::Push(Frame frame) {
  if (closed_) return;
  frame.sent = changed_.clock().Now();
  frames_.push_back(std::move(frame));
  changed_.NotifyAll();
}

void Pipe::Close() {
  closed_ = true;
  changed_.NotifyAll();
}

Task<std::optional<Frame>> Pipe::Next() {
  while (frames_.empty() && !closed_) co_await changed_.Wait();
  if (frames_.empty()) co_return std::nullopt;
  Frame frame = std::move(frames_.front());
  frames_.pop_front();
  co_return frame;
}

}  // namespace arcsim
