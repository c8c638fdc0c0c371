#pragma once

#include <functional>
#include <memory>
#include <string>

#include "fakes/github/state/context.h"

namespace arcsim::github {

// A listener's message session for a scale set. It times out if there is no poll for a while.
// Another listener can then open a session, and until one does, the first listener can resume.
class Session {
 public:
  // A poll in progress, which keeps the session alive.
  class Poll {
   public:
    explicit Poll(std::shared_ptr<Session> session);
    Poll(const Poll&) = delete;
    Poll& operator=(const Poll&) = delete;
    ~Poll();

   private:
    std::shared_ptr<Session> session_;
  };

  // `on_change` is called when it times out or resumes.
  Session(Context& context, std::string owner, std::function<void()> on_change);

  const std::string& id() const { return id_; }
  const std::string& owner() const { return owner_; }
  bool timed_out() const { return timed_out_; }

 private:
  void StartTimeout();
  void SetTimedOut(bool timed_out);

  Clock& clock_;
  Duration timeout_;
  std::string id_;
  std::string owner_;
  std::function<void()> on_change_;
  int polls_ = 0;
  bool timed_out_ = false;
  Timer timeout_timer_;
};

}  // namespace arcsim::github
