#include "sim/dump/runner_tally.h"

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"
#include "sim/dump/arc_objects.h"

namespace arcsim::dump {
namespace {

constexpr Duration kChurnWindow = 5min;
constexpr Duration kLongestFailedStart = 30s;
constexpr std::size_t kFewestForChurn = 6;

bool HasJobOrStaysUp(const ClusterDump& dump, const scaleset::Runner& runner, Time taken) {
  if (HasAnyJob(runner)) return true;
  const kube::Object* pod = dump.Find(kube::kPods, runner.key());
  if (pod == nullptr) return false;
  const Json& state = At(scaleset::Pod(*pod).StatusOf(names::kRunnerContainer), "state");
  return taken - ParseTime(Text(state, "running", "startedAt")).value_or(taken) >
         kLongestFailedStart;
}

}  // namespace

bool RunnerTally::IsChurning() const { return !any_healthy && gone.size() >= kFewestForChurn; }

std::map<kube::Key, RunnerTally> TallyRunners(const ClusterDump& dump, Time taken) {
  std::map<kube::Key, RunnerTally> tallies;
  for (const auto& [key, set] : dump.Of(names::kRunnerSets)) tallies[key];
  for (const auto& [key, runner] : dump.Of(names::kRunners)) {
    const auto tally = tallies.find({key.ns, Text(runner.controller(), "name")});
    if (tally == tallies.end()) continue;
    ++tally->second.present;
    tally->second.any_healthy |= HasJobOrStaysUp(dump, scaleset::Runner(runner), taken);
  }
  for (const auto& [name, event] : dump.Of(kube::kEvents)) {
    const Json& about = At(event.json(), "involvedObject");
    const kube::Key pod{Text(about, "namespace"), Text(about, "name")};
    const Time time = ParseTime(Text(event.json(), "lastTimestamp")).value_or(Time());
    if (Text(event.json(), "reason") != "Started" || taken - time > kChurnWindow ||
        dump.Find(names::kRunners, pod) != nullptr || dump.Find(kube::kPods, pod) != nullptr)
      continue;
    if (const kube::Object* set = RunnerSetFor(dump, pod.name))
      tallies[set->key()].gone[pod.name] = time;
  }
  return tallies;
}

}  // namespace arcsim::dump
