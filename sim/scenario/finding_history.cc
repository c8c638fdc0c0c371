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
    const auto size =
        static_cast<std::int64_t>(state_.Count(kube::kPods.kind)) + state_.jobs().last_id();
    const Duration gap = std::max<Duration>({1s, (next_sample_ - began_) / 100, size * 10ms});
    next_sample_ += std::chrono::floor<std::chrono::seconds>(gap);
  }
}

void FindingHistory::Record(Time time, const std::vector<reports::Finding>& findings) {
  for (const reports::Finding& finding : findings) {
    const Duration since_start = time - began_;
    const auto [entry, is_new] =
        places_.try_emplace({finding.id, finding.object}, Place{seen_.size()});
    if (is_new) seen_.push_back({.finding = finding, .first = since_start, .last = since_start});
    Place& place = entry->second;
    reports::SeenFinding& seen = seen_[place.index];
    Strings chain;
    for (const reports::Cause& cause : finding.causes) chain.emplace_back(cause.code.name());
    // As a finding ends, its causes pass through those of a healthy start, which explain nothing.
    const Duration held = place.held_for[chain] += since_start - seen.last;
    if (held >= place.held_for[place.longest]) {
      place.longest = std::move(chain);
      seen.finding = finding;
    }
    seen.last = since_start;
    seen.ended = false;
  }
}

}  // namespace arcsim::sim
