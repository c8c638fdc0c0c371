#include "fakes/github/state/session.h"

namespace arcsim::github {

Session::Poll::Poll(std::shared_ptr<Session> session) : session_(std::move(session)) {
  ++session_->polls_;
  session_->timeout_timer_.Cancel();
  session_->SetTimedOut(false);
}

Session::Poll::~Poll() {
  if (--session_->polls_ == 0) session_->StartTimeout();
}

Session::Session(Context& context, std::string owner, std::function<void()> on_change)
    : clock_(context.clock),
      timeout_(context.parameters.session_timeout),
      id_(context.random.Uuid()),
      owner_(std::move(owner)),
      on_change_(std::move(on_change)) {
  StartTimeout();
}

void Session::StartTimeout() {
  timeout_timer_ = clock_.After(timeout_, [this] { SetTimedOut(true); });
}

void Session::SetTimedOut(bool timed_out) {
  if (std::exchange(timed_out_, timed_out) != timed_out) on_change_();
}

}  // namespace arcsim::github
