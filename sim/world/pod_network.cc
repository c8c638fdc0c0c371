#include "sim/world/pod_network.h"

#include "core/net/pipe.h"
#include "core/runtime/sync.h"

namespace arcsim::sim {
namespace {

// client-go pings a connection that has been quiet for 30 s, and closes it 15 s later.
constexpr Duration kDeadApiConnectionNoticed = 45s;

}  // namespace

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

  // Whatever the server sends from now on is lost, and in the end the reader finds the watch over.
  void Kill() {
    if (std::exchange(dead_, true)) return;
    noticed_ = lag_->changed.clock().After(kDeadApiConnectionNoticed, [this] {
      if (auto* pipe = dynamic_cast<Pipe*>(source_.get())) pipe->Close();
    });
  }

  Task<std::optional<Frame>> Next() override {
    std::optional<Frame> frame = co_await source_->Next();
    while (frame && dead_) frame = co_await source_->Next();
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
  bool dead_ = false;
  Timer noticed_;
};

PodNetwork::PodNetwork(Clock& clock, Random random, const Timings& timings, std::string api_origin,
                       Transport& api_server, Transport& github, Egress egress)
    : clock_(clock),
      random_(random),
      timings_(timings),
      api_origin_(std::move(api_origin)),
      api_server_(api_server),
      github_(github),
      egress_(std::move(egress)),
      lag_(std::make_shared<Lag>(clock)) {}

Task<Result<Response>> PodNetwork::Send(Request request) {
  const bool to_api = request.origin == api_origin_;
  if (!egress_.is_open() && !request.headers.Has(Egress::kAlreadyConnected)) {
    ARCSIM_CO_TRY(co_await egress_.Connect(clock_, request, to_api));
  }
  // The runner's timings already cover its own traffic.
  if (request.path.starts_with("/_runner/")) co_return co_await github_.Send(std::move(request));
  const int epoch = github_epoch_;
  const Duration trip = (to_api ? timings_.kube_request : timings_.github_request).Sample(random_);
  co_await clock_.Sleep(trip / 2);
  Result<Response> reply = co_await (to_api ? api_server_ : github_).Send(std::move(request));
  if (to_api && reply.ok() && reply->stream != nullptr) {
    const auto watch = std::make_shared<DelayedWatch>(std::move(reply->stream), lag_,
                                                      timings_.watch, random_.Fork());
    std::erase_if(watches_, [](const auto& other) { return other.expired(); });
    watches_.push_back(watch);
    reply->stream = watch;
  }
  co_await clock_.Sleep(trip - trip / 2);
  // Nothing tells the caller, which waits until its own time limit.
  if (!to_api && epoch != github_epoch_) co_await std::suspend_always();
  co_return reply;
}

void PodNetwork::KillApiConnections() {
  for (const auto& watch : watches_) {
    if (const auto open = watch.lock()) open->Kill();
  }
}

void PodNetwork::SetWatchLag(Duration lag) {
  lag_->length = lag;
  lag_->changed.NotifyAll();
}

}  // namespace arcsim::sim
