#include "sim/faults/generators.h"

#include <array>

#include <fmt/format.h>

namespace arcsim::sim {
namespace {

template <class List>
const auto& PickFrom(const List& list, Random& random) {
  return list[random.Below(list.size())];
}

std::string SecondsUpTo(Duration most, Random& random) {
  return fmt::format("{}s", random.Below(most / 1s + 1));
}

Json FaultAt(const InjectionPoint& point, const char* option, Json value, std::uint64_t times = 1) {
  return {{point.subject, point.filter},
          {"skip", point.skip},
          {"times", times},
          {option, std::move(value)},
          {"optional", true}};
}

// Sets `option` to true at one injection point.
FaultGenerator FlagGenerator(int position, std::string name, const char* option) {
  const auto at_point = [option](const InjectionPoint& point) {
    return FaultAt(point, option, true);
  };
  const auto at_random = [at_point](const FaultTargets& targets, Random& random) {
    return targets.points.empty() ? Json() : at_point(PickFrom(targets.points, random));
  };
  return {position, std::move(name), at_random, at_point};
}

Json RandomErrors(const FaultTargets& targets, Random& random) {
  if (targets.points.empty()) return nullptr;
  const InjectionPoint& point = PickFrom(targets.points, random);
  const int code = PickFrom(std::array{429, 500, 503}, random);
  return FaultAt(point, "code", code, 1 + random.Below(6));
}

Json RandomCacheLag(const FaultTargets& targets, Random& random) {
  return {{"cacheLag", PickFrom(Strings{"50ms", "500ms", "2s", "10s"}, random)},
          {"after", SecondsUpTo(targets.length, random)},
          {"for", SecondsUpTo(2min, random)}};
}

Json HoldCachesAcrossWrite(const InjectionPoint& point) {
  return point.subject == "requests" ? FaultAt(point, "holdCaches", "3s") : Json();
}

Json RandomTiming(const FaultTargets& /*targets*/, Random& random) {
  const std::string most = PickFrom(Strings{"10ms", "100ms", "1s"}, random);
  const std::string timing = PickFrom(Strings{"watch", "kubeRequest", "githubRequest"}, random);
  return {{"timings", {{timing, {{"min", "1ms"}, {"max", most}}}}}};
}

Json RandomCancellation(const FaultTargets& targets, Random& random) {
  return {{"jobs", {{"state", PickFrom(Strings{"queued", "assigned", "running"}, random)}}},
          {"do", "cancel"},
          {"skip", random.Below(targets.jobs + 1)},
          {"optional", true}};
}

Json RandomDeadConnections(const FaultTargets& targets, Random& random) {
  return {{"deadConnections", PickFrom(Strings{"github", "kubernetes", "all"}, random)},
          {"after", SecondsUpTo(targets.length, random)}};
}

Json FaultOnNewPod(const std::string& action, const FaultTargets& targets, Random& random) {
  return {{"pods", Json::object()},
          {"do", action},
          {"skip", random.Below(targets.pods + 1)},
          {"optional", true}};
}

Json FaultOnPod(const std::string& action, const FaultTargets& targets, Random& random) {
  Json fault = FaultOnNewPod(action, targets, random);
  // A fault takes a pod as it starts, unless the fault begins later or waits for the pod's job.
  const std::uint64_t when = random.Below(3);
  if (when == 0) fault["after"] = SecondsUpTo(targets.length, random);
  if (when == 1) fault["runningJob"] = Json::object();
  if (when < 2) fault["skip"] = random.Below(4);
  return fault;
}

}  // namespace

FaultGenerator KillGenerator(int position) { return FlagGenerator(position, "kill", "killCaller"); }

FaultGenerator LoseReplyGenerator(int position) {
  return FlagGenerator(position, "loseReply", "loseReply");
}

FaultGenerator ErrorsGenerator(int position) { return {position, "errors", RandomErrors}; }

FaultGenerator CacheLagGenerator(int position) {
  return {position, "cacheLag", RandomCacheLag, HoldCachesAcrossWrite};
}

FaultGenerator OrderGenerator(int position) { return {position, "order", RandomTiming}; }

FaultGenerator CancelGenerator(int position) { return {position, "cancel", RandomCancellation}; }

FaultGenerator DeadConnectionsGenerator(int position) {
  return {position, "deadConnections", RandomDeadConnections};
}

FaultGenerator PodGenerator(int position, const std::string& action) {
  return {position, action, std::bind_front(FaultOnPod, action)};
}

FaultGenerator NewPodGenerator(int position, const std::string& action) {
  return {position, action, std::bind_front(FaultOnNewPod, action)};
}

}  // namespace arcsim::sim
