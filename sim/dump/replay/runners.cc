// A dump has nothing from GitHub. A runner or a listener whose container is running is taken to be
// connected, unless something in the dump says that it cannot be.

#include "controller/names/keys.h"
#include "controller/names/kinds.h"
#include "controller/scaleset/views/views.h"
#include "sim/dump/arc_objects.h"
#include "sim/dump/read_objects.h"
#include "sim/dump/replay/replay.h"
#include "sim/findings/error_history.h"

namespace arcsim::dump {
namespace {

struct OnlinePeriod {
  Time from;
  // None if it is still online.
  std::optional<Time> until;
};

// When the pod's node stopped reporting, if it has.
std::optional<Time> NodeLostAt(const Replay& replay, const kube::Object& pod) {
  const kube::Object* node = replay.dump.Find(kube::kNodes, {"", Text(pod.spec(), "nodeName")});
  if (node == nullptr) return std::nullopt;
  const Json& ready = FindItem(At(node->status(), "conditions"), "type", "Ready");
  if (Text(ready, "status") != "Unknown") return std::nullopt;
  return TimeIn(At(ready, "lastTransitionTime"), replay.taken);
}

// Where the dump leaves it open, this assumes that the runner was online for as long as possible,
// so that no finding is raised too early.
std::optional<OnlinePeriod> LastOnline(const Replay& replay, const scaleset::Runner& runner) {
  const Time created = runner.created();
  // Whatever has become of the pod, GitHub keeps a runner that has a job for about ten minutes.
  constexpr Duration kGitHubRunnerTimeout = 10min + sim::kMaxNormalDelay;
  if (const auto deleted = DeletionBegan(runner);
      deleted && HasAnyJob(runner) && runner.HasFinalizer(names::kRegistrationFinalizer) &&
      replay.taken - *deleted < kGitHubRunnerTimeout) {
    return OnlinePeriod{created};
  }
  const kube::Object* pod = replay.dump.Find(kube::kPods, runner.key());
  if (pod == nullptr && runner.phase() == names::kRunning) {
    if (!replay.dump.coverage.Lists(kube::kPods, runner.ns())) return OnlinePeriod{created};
    // Its pod went between the moments at which kubectl listed the two kinds.
    if (runner.ready() && runner.failure_count() == 0) return OnlinePeriod{created, replay.taken};
  }
  Time trouble_began = pod != nullptr ? pod->created() : Time::max();
  if (pod != nullptr) {
    const scaleset::Pod view(*pod);
    const Json& state = At(view.StatusOf(names::kRunnerContainer), "state");
    if (Has(state, "running") && view.phase() == names::kRunning)
      return OnlinePeriod{TimeIn(At(state, "running", "startedAt"), created),
                          NodeLostAt(replay, *pod)};
    const Time started = TimeIn(At(state, "terminated", "startedAt"), created);
    const Time ended = TimeIn(At(state, "terminated", "finishedAt"), started);
    if (HasAnyJob(runner) || ended - started > sim::kMaxNormalDelay)
      return OnlinePeriod{started, std::max(ended, trouble_began)};
  }
  for (const auto& [uid, when] : Entries(runner.status(), "failures"))
    trouble_began = std::min(trouble_began, TimeIn(when, created));
  if (trouble_began == Time::max() || trouble_began - created < sim::kMaxNormalDelay)
    return std::nullopt;
  return OnlinePeriod{created, trouble_began};
}

bool SeemsToPoll(const ClusterDump& dump, const kube::Key& listener) {
  const PodLog* log = sim::FindIn(dump.logs, listener);
  if (log == nullptr) return true;
  // A listener logs each poll, and each returns within a minute.
  return !log->ends_in_error &&
         (!log->last_poll || dump.newest - *log->last_poll < sim::kMaxRetryInterval);
}

}  // namespace

void ReplayRunners(Replay& replay) {
  for (const auto& [key, object] : replay.dump.Of(names::kRunners)) {
    const scaleset::Runner runner(object);
    event::Runner registration{.id = runner.id(), .name = key.name};
    if (runner.id() != 0) replay.Add(runner.created(), registration);
    const std::optional<OnlinePeriod> period = LastOnline(replay, runner);
    if (!period) continue;
    const Time from = std::max(period->from, runner.created());
    registration.online = true;
    registration.busy = HasAnyJob(runner);
    replay.Add(from, registration);
    registration.online = registration.busy = false;
    if (period->until) replay.Add(std::max(from, *period->until), registration);
  }
}

void ReplayPolls(Replay& replay) {
  for (const auto& [key, listener] : replay.dump.Of(names::kListeners)) {
    const kube::Object* scale_set =
        replay.dump.Find(names::kScaleSets, scaleset::Listener(listener).scale_set());
    if (scale_set == nullptr || !SeemsToPoll(replay.dump, key)) continue;
    replay.Add(replay.taken,
               event::GitHubCall{.pod = key.name,
                                 .scale_set = scaleset::ScaleSet(*scale_set).github_name(),
                                 .operation = "poll",
                                 .code = 200});
  }
}

}  // namespace arcsim::dump
