#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "core/net/pipe.h"

namespace arcsim::cluster {

// The last lines that one run of a container wrote, for the log subresource.
class Output {
 public:
  Output(Clock& clock, std::size_t capacity) : clock_(clock), capacity_(capacity) {}
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output() { End(); }

  void Append(std::string text);
  // Ends the streams of `kubectl logs --follow`.
  void End();

  // Heeds tailLines, sinceSeconds, sinceTime, timestamps and follow.
  Response Read(const Params& query);

 private:
  struct Line {
    Time time;
    std::string text;

    std::string Format(bool stamped) const;
  };
  struct Follower {
    std::weak_ptr<Pipe> pipe;
    bool stamped = false;
  };

  Clock& clock_;
  std::size_t capacity_;
  std::deque<Line> lines_;
  std::vector<Follower> followers_;
  bool ended_ = false;
};

}  // namespace arcsim::cluster
