#include "sim/world/pod_network.h"

#include "core/runtime/sync.h"

namespace arcsim::sim {

struct PodNetwork::Lag {
  explicit Lag(Clock& clock) : changed(clock) {}

  Duration length{};
  Signal changed;
};

// Delays each event from when it was sent, so that events stay in order and do not queue up.
class PodNetwork::DelayedWatch final : public Stream {
 public:
  DelayedWatch(std::shared_ptr<Stream> source, std::shared_ptr<Lag> lag, Delay delay, Random random)
      : source_(std::move(source)), lag_(std::move(lag)), delay_(delay), random_(random) {}

  Task<std::optional<Frame>> Next() override {
    std::optional<Frame> frame = co_await source_->Next();
    if (!frame) co_return frame;
    const Time due = frame->sent + delay_.Sample(random_);
    while (lag_->changed.clock().Now() < due + lag_->length) {
      co_await lag_->changed.WaitUntil(due + lag_->length);
    }
    co_return frame;
  }

 private:
  std::shared_ptr<Stream> source_;
  std::shared_ptr<Lag> lag_;
  Delay delay_;
  Random random_;
};

PodNetwork::PodNetwork(Clock& clock, Random random, const Timings& timings, std::string api_origin,
                       Transport& api_server, Transport& github)
    : clock_(clock),
      random_(random),
      timings_(timings),
      api_origin_(std::move(api_origin)),
      api_server_(api_server),
      github_(github),
      lag_(std::make_shared<Lag>(clock)) {}

Task<Result<Response>> PodNetwork::Send(Request request) {
  // The runner's timings already cover its own traffic.
  if (request.path.starts_with("/_runner/")) co_return co_await github_.Send(std::move(request));
  const bool to_api = request.origin == api_origin_;
  const Duration trip = (to_api ? timings_.kube_request : timings_.github_request).Sample(random_);
  co_await clock_.Sleep(trip / 2);
  Result<Response> reply = co_await (to_api ? api_server_ : github_).Send(std::move(request));
  if (to_api && reply.ok() && reply->stream != nullptr) {
    reply->stream = std::make_shared<DelayedWatch>(std::move(reply->stream), lag_, timings_.watch,
                                                   random_.Fork());
  }
  co_await clock_.Sleep(trip - trip / 2);
  co_return reply;
}

void PodNetwork::SetWatchLag(Duration lag) {
  lag_->length = lag;
  lag_->changed.NotifyAll();
}

}  // namespace arcsim::sim
