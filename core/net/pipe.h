#pragma once

#include <cstddef>
#include <deque>

#include "core/net/http.h"
#include "core/runtime/sync.h"

namespace arcsim {

// A Stream that a server writes to. The reader owns it, so the server's weak_ptr expires when the
// reader hangs up.
class Pipe final : public Stream {
 public:
  explicit Pipe(Clock& clock) : changed_(clock) {}

  // Stamps the frame with the time. Frames pushed after Close are dropped.
  void Push(Frame frame);
  // The reader still gets the frames that are waiting.
  void Close();
  bool closed() const { return closed_; }
  std::size_t backlog() const { return frames_.size(); }

  Task<std::optional<Frame>> Next() override;

 private:
  Signal changed_;
  std::deque<Frame> frames_;
  bool closed_ = false;
};

}  // namespace arcsim
