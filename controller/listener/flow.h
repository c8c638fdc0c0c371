#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "controller/github/session.h"
#include "controller/listener/exporter.h"
#include "controller/listener/scaler.h"

namespace arcsim::listener {

// What a flow works with. All of it outlives the flow.
struct Tools {
  Process& process;
  const releases::ListenerTraits& traits;
  const Config& config;
  actions::Session& session;
  Scaler& scaler;
  Exporter& exporter;
};

// The life of a session: open, scale, then poll and scale until stopped, and close. ARC's own
// listener and that of actions/scaleset are its two forms.
class Flow {
 public:
  static std::unique_ptr<Flow> For(Tools tools);

  explicit Flow(Tools tools) : tools_(tools) {}
  virtual ~Flow() = default;

  // Never succeeds: a stop is a failure too. A message in hand is finished first.
  Task<Status> Run();

 protected:
  virtual Task<Status> Open() = 0;
  virtual Task<Status> Close() = 0;
  // All that comes before scaling, in this form's order.
  virtual Task<Status> Receive(const actions::Message& message) = 0;

  const Tools& tools() const { return tools_; }
  const Log& log() const { return tools_.process.log; }
  // The ids of the jobs that are there to be acquired.
  std::vector<std::int64_t> Available(const actions::Message& message) const;
  Task<Status> Acknowledge(const actions::Message& message) const;
  Task<Status> RecordStarts(const actions::Message& message) const;
  void RecordCompletions(const actions::Message& message) const;

 private:
  Task<Status> Listen();
  Task<Status> Handle(const actions::Message& message);
  Task<Status> Scale(Batch batch) const;

  Tools tools_;
};

}  // namespace arcsim::listener
