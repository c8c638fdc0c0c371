#include "sim/commands/explore/planner.h"

#include <fmt/format.h>

namespace arcsim::explore {
namespace {

Json AtMoment(const Moment& moment, const char* effect, Json value, std::uint64_t times = 1) {
  return {{moment.subject, moment.filter},
          {"skip", moment.skip},
          {"times", times},
          {effect, std::move(value)},
          {"optional", true}};
}

template <class List>
const auto& OneOf(const List& list, Random& random) {
  return list[random.Below(list.size())];
}

std::string SecondsUpTo(std::uint64_t most, Random& random) {
  return fmt::format("{}s", random.Below(most + 1));
}

}  // namespace

const Strings& FaultKinds() {
  static const Strings kinds = {"kill",  "loseReply", "cacheLag", "order",  "errors",
                                "evict", "reject",    "crash",    "vanish", "cancel"};
  return kinds;
}

Planner::Planner(const Baseline& baseline, Strings kinds, std::uint64_t seed)
    : baseline_(baseline), kinds_(std::move(kinds)), seed_(seed) {
  // The first of every kind of write comes before the second of any, so that few runs reach far.
  std::vector<Moment> moments = baseline.moments();
  std::ranges::stable_sort(moments, {}, &Moment::skip);
  for (const Moment& moment : moments) {
    const bool is_write = moment.subject == "requests";
    if (Allows("kill")) systematic_.push_back(AtMoment(moment, "killCaller", true));
    if (Allows("loseReply")) systematic_.push_back(AtMoment(moment, "loseReply", true));
    if (Allows("cacheLag") && is_write) systematic_.push_back(AtMoment(moment, "holdCaches", "3s"));
  }
}

bool Planner::Allows(const std::string& kind) const { return std::ranges::count(kinds_, kind) > 0; }

Plan Planner::PlanOf(std::size_t run) const {
  if (run % 2 == 0 && run / 2 < systematic_.size()) return {{systematic_[run / 2]}, seed_};
  Random random(Random(seed_).Next() + run);
  random = random.Fork();
  Plan plan{.seed = random.Below(1'000'000)};
  // A few kinds at a time find more than all at once, which mostly hide each other.
  const Strings chosen = {OneOf(kinds_, random), OneOf(kinds_, random), OneOf(kinds_, random)};
  for (std::uint64_t faults = 1 + random.Below(5); faults > 0; --faults) {
    Json fault = RandomFault(OneOf(chosen, random), random);
    if (!fault.is_null()) plan.faults.push_back(std::move(fault));
  }
  return plan;
}

Json Planner::RandomFault(const std::string& kind, Random& random) const {
  const std::uint64_t seconds = baseline_.result().virtual_time / 1s;
  if (kind == "order") {
    const std::string most = OneOf(Strings{"10ms", "100ms", "1s"}, random);
    const std::string timing = OneOf(Strings{"watch", "kubeRequest", "githubRequest"}, random);
    return {{"timings", {{timing, {{"min", "1ms"}, {"max", most}}}}}};
  }
  if (kind == "cacheLag") {
    return {{"cacheLag", OneOf(Strings{"50ms", "500ms", "2s", "10s"}, random)},
            {"after", SecondsUpTo(seconds, random)},
            {"for", SecondsUpTo(120, random)}};
  }
  if (kind == "cancel") {
    return {{"jobs", {{"state", OneOf(Strings{"queued", "assigned", "running"}, random)}}},
            {"do", "cancel"},
            {"skip", random.Below(baseline_.jobs() + 1)},
            {"optional", true}};
  }
  if (kind == "kill" || kind == "loseReply" || kind == "errors") {
    if (baseline_.moments().empty()) return nullptr;
    const Moment& moment = OneOf(baseline_.moments(), random);
    if (kind != "errors")
      return AtMoment(moment, kind == "kill" ? "killCaller" : "loseReply", true);
    return AtMoment(moment, "code", OneOf(std::array{429, 500, 503}, random), 1 + random.Below(6));
  }
  Json fault = {{"pods", Json::object()},
                {"do", kind},
                {"skip", random.Below(baseline_.pods() + 1)},
                {"optional", true}};
  if (kind == "reject") return fault;
  // A pod is struck as it starts unless the fault comes later, or waits for its job.
  const std::uint64_t when = random.Below(3);
  if (when == 0) fault["after"] = SecondsUpTo(seconds, random);
  if (when == 1) fault["runningJob"] = Json::object();
  if (when < 2) fault["skip"] = random.Below(4);
  return fault;
}

}  // namespace arcsim::explore
