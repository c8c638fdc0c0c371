#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "controller/github/session.h"
#include "controller/listener/exporter.h"
#include "controller/listener/scaler.h"

namespace arcsim::listener {

// What a MessageLoop works with. All of it outlives the loop.
struct Context {
  Process& process;
  const releases::ListenerTraits& traits;
  const Config& config;
  actions::Session& session;
  Scaler& scaler;
  Exporter& exporter;
};

// Opens a session, scales for its statistics, polls and scales until it is stopped, and closes the
// session. One subclass is ARC's own listener, and the others are those of actions/scaleset.
class MessageLoop {
 public:
  static std::unique_ptr<MessageLoop> For(Context context);

  explicit MessageLoop(Context context) : context_(context) {}
  virtual ~MessageLoop() = default;

  // Always returns a failure, which after a stop is "context canceled". Before 0.15.1, it
  // finishes handling the current message before it stops.
  Task<Status> Run();

 protected:
  virtual Task<Status> Open() = 0;
  virtual Task<Status> Close() = 0;
  // Acknowledges the message, acquires its jobs and records them, in the subclass's order.
  virtual Task<Status> Receive(const actions::Message& message) = 0;
  // Receives the message, and then scales.
  virtual Task<Status> Handle(const actions::Message& message);

  const Context& context() const { return context_; }
  const Log& log() const { return context_.process.log; }
  // The request ids of the message's JobAvailable entries.
  std::vector<std::int64_t> AvailableJobIds(const actions::Message& message) const;
  Task<Status> Acknowledge(const actions::Message& message) const;
  Task<Status> RecordStarts(const actions::Message& message) const;
  void RecordCompletions(const actions::Message& message) const;

 private:
  Task<Status> Listen();
  Task<Status> Scale(PollResult poll) const;
  Task<Status> ScaleAfterEmptyPoll() const;

  Context context_;
};

}  // namespace arcsim::listener
