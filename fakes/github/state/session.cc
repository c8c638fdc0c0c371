#include "fakes/github/state/session.h"

namespace arcsim::github {

Session::Poll::Poll(std::shared_ptr<Session> session) : session_(std::move(session)) {
  ++session_->polls_;
  session_->lapse_.Cancel();
  session_->SetLapsed(false);
}

Session::Poll::~Poll() {
  if (--session_->polls_ == 0) session_->StartLapsing();
}

Session::Session(Context& context, std::string owner, std::function<void()> on_change)
    : clock_(context.clock),
      timeout_(context.parameters.session_timeout),
      id_(context.random.Uuid()),
      owner_(std::move(owner)),
      on_change_(std::move(on_change)) {
  StartLapsing();
}

void Session::StartLapsing() {
  lapse_ = clock_.After(timeout_, [this] { SetLapsed(true); });
}

void Session::SetLapsed(bool lapsed) {
  if (std::exchange(lapsed_, lapsed) != lapsed) on_change_();
}

}  // namespace arcsim::github
