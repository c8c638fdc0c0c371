#pragma once

#include <functional>
#include <memory>
#include <string>

#include "fakes/github/state/context.h"

namespace arcsim::github {

// A listener's hold on a scale set. With no poll for a while it lapses: it no longer keeps another
// listener out, but its own can still come back to it.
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

  // `on_change` is called when it lapses or comes back.
  Session(Context& context, std::string owner, std::function<void()> on_change);

  const std::string& id() const { return id_; }
  const std::string& owner() const { return owner_; }
  bool lapsed() const { return lapsed_; }

 private:
  void StartLapsing();
  void SetLapsed(bool lapsed);

  Clock& clock_;
  Duration timeout_;
  std::string id_;
  std::string owner_;
  std::function<void()> on_change_;
  int polls_ = 0;
  bool lapsed_ = false;
  Timer lapse_;
};

}  // namespace arcsim::github
