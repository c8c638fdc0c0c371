#include "sim/scenario/finding_history.h"

#include "core/kube/resource.h"

namespace arcsim::sim {

FindingHistory::FindingHistory(Trace& trace, Trace::Subscription before_state, const State& state,
                               Thresholds thresholds)
    : state_(state), diagnosis_(trace, state, thresholds), subscription_(std::move(before_state)) {
  *subscription_ = [this](Time now, const event::Any& /*happened*/) { SampleBefore(now); };
}

void FindingHistory::Note(Time now, const std::vector<reports::Finding>& findings) {
  SampleBefore(now);
  Record(now, findings);
}

std::vector<reports::SeenFinding> FindingHistory::Finish(
    Time now, const std::vector<reports::Finding>& findings) {
  SampleBefore(now);
  subscription_.reset();
  for (reports::SeenFinding& seen : seen_) seen.ended = true;
  Record(now, findings);
  return std::move(seen_);
}

void FindingHistory::SampleBefore(Time now) {
  while (next_sample_ < now) {
    Record(next_sample_, diagnosis_.Findings(next_sample_));
    // The gap grows with the time, so that a year takes under 1,500 samples, and with the size of
    // the world, which is what a sample costs.
    const auto size = std::ssize(state_.objects(kube::kPods.kind)) + std::ssize(state_.jobs());
    const Duration gap = std::max<Duration>({1s, (next_sample_ - began_) / 100, size * 10ms});
    next_sample_ += std::chrono::floor<std::chrono::seconds>(gap);
  }
}

void FindingHistory::Record(Time time, const std::vector<reports::Finding>& findings) {
  for (const reports::Finding& finding : findings) {
    const auto [place, is_new] = places_.try_emplace({finding.id, finding.object}, seen_.size());
    const Duration first = is_new ? time - began_ : seen_[place->second].first;
    reports::SeenFinding seen{.finding = finding, .first = first, .last = time - began_};
    if (is_new) {
      seen_.push_back(std::move(seen));
    } else {
      seen_[place->second] = std::move(seen);
    }
  }
}

}  // namespace arcsim::sim
