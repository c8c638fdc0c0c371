#include "fakes/cluster/kubelet/output.h"

#include <algorithm>

#include "core/base/text.h"

namespace arcsim::cluster {

std::string Output::Line::Format(bool stamped) const {
  return (stamped ? FormatTime(time, 9) + " " : "") + text + "\n";
}

void Output::Append(std::string text) {
  const Line& line = lines_.emplace_back(Line{clock_.Now(), std::move(text)});
  std::erase_if(followers_, [](const Follower& follower) { return follower.pipe.expired(); });
  for (const Follower& follower : followers_) {
    follower.pipe.lock()->Push({.text = line.Format(follower.stamped)});
  }
  if (lines_.size() > capacity_) lines_.pop_front();
}

void Output::End() {
  ended_ = true;
  for (const Follower& follower : std::exchange(followers_, {})) {
    if (const auto pipe = follower.pipe.lock()) pipe->Close();
  }
}

Response Output::Read(const Params& query) {
  const bool stamped = query.Get("timestamps") == "true";
  Time since = ParseTime(query.Get("sinceTime")).value_or(Time());
  if (const auto seconds = ParseInt(query.Get("sinceSeconds"))) {
    since = clock_.Now() - FromSeconds(static_cast<double>(*seconds));
  }
  const std::int64_t kept = std::ssize(lines_);
  const std::int64_t tail = ParseInt(query.Get("tailLines")).value_or(kept);

  Response response{.headers = {{"content-type", "text/plain"}}};
  for (const Line& line :
       lines_ | std::views::drop(kept - std::clamp<std::int64_t>(tail, 0, kept))) {
    if (line.time >= since) response.text += line.Format(stamped);
  }
  if (query.Get("follow") == "true" && !ended_) {
    const auto pipe = std::make_shared<Pipe>(clock_);
    if (!response.text.empty()) pipe->Push({.text = std::exchange(response.text, {})});
    followers_.push_back({pipe, stamped});
    response.stream = pipe;
  }
  return response;
}

}  // namespace arcsim::cluster
